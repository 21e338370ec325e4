import { type Environment, stateFor } from '@reins/base'
import { readEnv } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import type { ConfinedCommand } from './helper/messages.ts'

/** The running confined commands. While one runs, git outside the sandbox sees its placeholders too. */
export const getConfinedCommands = stateFor((_main: Conversation) => new Set<ConfinedCommand>())

/** Appends the git settings of `commands` to those already in `env`. */
export function withGitSettings(env: Environment, commands: Iterable<ConfinedCommand>): Environment {
  const settings = [...commands].flatMap(({ gitConfig }) => gitConfig)
  if (settings.length === 0) return env
  const first = readEnv(env, 'GIT_CONFIG_COUNT') ?? 0
  const variables = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ])
  return { ...env, ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(first + settings.length) }
}
