import type * as acp from '@agentclientprotocol/sdk'
import { PERMISSION_MODES, type PermissionMode } from '@reins/config'
import { getModeRestriction } from '@reins/permissions'
import { type Conversation, MODE_NAMES } from '@reins/runtime'

const DESCRIPTIONS: Record<PermissionMode, string> = {
  default: 'Asks before editing files or running commands',
  acceptEdits: 'Edits files in the project without asking',
  plan: 'Reads and plans without making changes',
  auto: 'A small model classifies tool calls that no rule matches',
  dontAsk: 'Denies tool calls that no rule allows',
  bypassPermissions: 'Allows tool calls that no rule denies',
}

export function getModeState({ project, mode }: Conversation): acp.SessionModeState {
  const modes = PERMISSION_MODES.filter((id) => id === mode || !getModeRestriction(project, id))
  return {
    currentModeId: mode,
    availableModes: modes.map((id) => ({ id, name: MODE_NAMES[id], description: DESCRIPTIONS[id] })),
  }
}
