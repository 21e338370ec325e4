import { type Environment, shellQuote, statIfPresent, UserError } from '@reins/base'
import { fillPlaceholders, type Handler } from '@reins/compat/hooks'
import type { HookSource } from '@reins/runtime'

type Variables = Record<string, string>

/** A value that a shell interprets identically with or without quoting. */
const PLAIN_VALUE = /^[\w./@+-]+$/

/** Returns the executable and arguments of a handler with `args`, which runs without a shell. */
export function buildExecArgv(
  { command, args = [] }: Handler<'command'>,
  variables: Variables,
  { options = {} }: HookSource,
): string[] {
  const optionValues = Object.fromEntries(Object.entries(options).map(([key, value]) => [`user_config.${key}`, value]))
  return [command, ...args].map((word) => fillPlaceholders(word, { ...variables, ...optionValues }))
}

/** Returns a bash command in which each placeholder expands to a single literal word. */
export async function buildHookScript(command: string, variables: Variables): Promise<string> {
  const names = Object.keys(variables).filter((name) => command.includes(name))
  return names.every((name) => PLAIN_VALUE.test(variables[name] ?? ''))
    ? fillPlaceholders(command, variables)
    : (await import('@reins/compat/hooks/shell')).quotePlaceholders(command, names)
}

/** Returns the shell and its arguments for a handler without `args`. */
export async function buildShellArgv(
  { command, shell }: Handler<'command'>,
  variables: Variables,
  env: Environment,
): Promise<string[]> {
  if (command.includes('${user_config.')) {
    throw new UserError(
      'option-in-shell',
      'a shell would read the value of ${user_config.…} as code. Use "args", or $CLAUDE_PLUGIN_OPTION_<KEY>',
    )
  }
  if (shell === 'powershell') {
    const fromEnv = Object.fromEntries(Object.keys(variables).map((name) => [name, `\${env:${name}}`]))
    return ['pwsh', '-NoProfile', '-NonInteractive', '-Command', fillPlaceholders(command, fromEnv)]
  }
  const script = await buildHookScript(command, variables)
  const prefix = env['CLAUDE_CODE_SHELL_PREFIX']
  if (!prefix) return ['bash', '-c', script]
  return ['bash', '-c', `${statIfPresent(prefix) ? shellQuote(prefix) : prefix} ${shellQuote(script)}`]
}
