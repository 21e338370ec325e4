import { existsSync } from 'node:fs'
import { type Flags, type Launch, resolveLaunchPath, splitWords } from '@reins/config'

const isPhrase = (value: string): boolean => /\s|^\/[^/]+$/.test(value)

const isRuleList = (value: string): boolean =>
  splitWords([value.replace(/\((?:[^()]|\([^()]*\))*\)/g, '')]).every((word) =>
    /^(?:[A-Z]\w*|[A-Za-z\d.-]*[_*][\w.*-]*)$/.test(word),
  )

const isPath = (value: string, launch: Launch): boolean => existsSync(resolveLaunchPath(launch, value))

/** The variadic flags, each with a predicate for a valid value. */
const VARIADIC_FLAGS = [
  ['allowedTools', isRuleList],
  ['disallowedTools', isRuleList],
  ['tools', isRuleList],
  ['addDir', isPath],
  ['mcpConfig', (value: string, launch: Launch) => value.trimStart().startsWith('{') || isPath(value, launch)],
  ['betas', (value: string) => /^[\w,-]+$/.test(value)],
] as const

/**
 * Extracts the prompt. In `--allowedTools Read "fix it"` the variadic flag consumes it, so a last value that is a
 * phrase or a slash command, and is not valid for the flag, becomes the prompt.
 */
export function separatePrompt(launch: Launch, words: string[], flags: Flags): { prompt: string; flags: Flags } {
  if (words.length > 0) return { prompt: words.join(' '), flags }
  if (typeof flags.debug === 'string' && isPhrase(flags.debug)) {
    return { prompt: flags.debug, flags: { ...flags, debug: true } }
  }
  for (const [key, isValidValue] of VARIADIC_FLAGS) {
    const values = flags[key] ?? []
    const last = values.at(-1) ?? ''
    if (values.length > 1 && isPhrase(last) && !isValidValue(last, launch)) {
      return { prompt: last, flags: { ...flags, [key]: values.slice(0, -1) } }
    }
  }
  return { prompt: '', flags }
}

export function formatMissingPromptError(flags: Flags): string {
  const message = 'No prompt provided. Pass one, as in `reins -p "fix the test"`, or pipe it in.'
  const last = VARIADIC_FLAGS.map(([key]) => flags[key] ?? [])
    .find(({ length }) => length > 1)
    ?.at(-1)
  return last === undefined
    ? message
    : `${message} "${last}" was parsed as a value of the preceding flag: put the prompt first, or after "--".`
}
