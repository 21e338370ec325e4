import type { Project } from '@reins/config'
import type { Conversation, SandboxPlacement } from '@reins/runtime'
import { matchesAllSubcommands } from '../analysis.ts'
import { getUnavailableReason } from './availability.ts'

export const isSandboxEnabled = ({ settings }: Project): boolean => settings.get('sandbox.enabled')

export const mayLeaveSandbox = ({ settings }: Project): boolean => settings.get('sandbox.allowUnsandboxedCommands')

export function resolvePlacement(
  conversation: Conversation,
  command: string,
  requestsEscape = false,
): SandboxPlacement {
  const { project } = conversation
  const { settings } = project
  if (
    !isSandboxEnabled(project) ||
    matchesAllSubcommands(settings.get('sandbox.excludedCommands'), command, conversation)
  ) {
    return { isSandboxed: false }
  }
  if (getUnavailableReason(project) || (requestsEscape && mayLeaveSandbox(project)))
    return { isSandboxed: false, sandbox: 'escape' }
  return { isSandboxed: true, sandbox: settings.get('sandbox.autoAllowBashIfSandboxed') ? 'inside' : undefined }
}
