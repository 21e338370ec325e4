import { stateFor } from '@reins/base'
import type { Skill } from '@reins/catalog'
import { grant, markFolder } from '@reins/permissions'
import { addHooks, type Conversation } from '@reins/runtime'
import { grantAllowedTools } from './render.ts'

const getTurnDisposers = stateFor((_: Conversation): (() => void)[] => [])

/** Applies a skill's permission rules until the end of the turn. */
export function applyTurnRules(conversation: Conversation, skill: Skill): void {
  getTurnDisposers(conversation).push(
    grantAllowedTools(conversation, skill),
    grant(conversation, skill.disallowedTools, `the skill ${skill.name}`, 'deny'),
  )
}

export function revokeTurnRules(conversation: Conversation): void {
  for (const undo of getTurnDisposers(conversation).splice(0)) undo()
}

/** Adds a skill's hooks and read access to its files, for the rest of the conversation. */
export function applyPersistentEffects(
  conversation: Conversation,
  { directory, hooks, file, variables, isUntrusted }: Skill,
): void {
  // A plugin's skills share files across the plugin.
  const readable = variables['CLAUDE_PLUGIN_ROOT'] ?? directory
  if (readable !== undefined && !isUntrusted) markFolder(conversation, readable, 'read')
  if (hooks !== undefined) addHooks(conversation, { scope: 'skill', file, hooks, variables, isUntrusted })
}
