/** A title or link, a colour or movement, and any other escape sequence. */
// oxlint-disable-next-line no-control-regex
const ESCAPE = /\x1B\][^\x07\x1B\x9C]*(?:\x07|\x1B\\|\x9C)|(?:\x1B\[|\x9B)[0-?]*[ -/]*[@-~]|\x1B[ -/]*[0-~]/g

/** Node's `stripVTControlCharacters` takes quadratic time on titles that are never closed. */
export function stripAnsi(text: string): string {
  // Searching for a character is many times faster than the pattern, and most text has neither.
  return text.includes('\x1B') || text.includes('\x9B') ? text.replace(ESCAPE, '') : text
}

/**
 * Removes escape sequences, control characters and bidirectional overrides, so that `text` is safe to print to a
 * terminal.
 */
export function stripControlCharacters(text: string): string {
  return stripAnsi(text).replace(/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu, '')
}

/** Collapses `text` to one line of at most `length` characters. */
export function truncateToLine(text: string, length: number): string {
  const line = text.trim().replace(/\s+/g, ' ')
  return line.length > length ? `${line.slice(0, length - 1).toWellFormed()}…` : line
}

export function formatCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

/** Escapes `system-reminder` tags, so that untrusted text cannot close its reminder and impersonate the user. */
export const escapeReminderTags = (text: string): string => text.replace(/<(?=\/?system-reminder)/gi, '&lt;')

/** Wraps `text` in a Markdown code block whose fence is longer than any backtick run inside it. */
export function formatCodeBlock(text: string, language = ''): string {
  const fence = '`'.repeat(text.matchAll(/`+/g).reduce((maxLength, [run]) => Math.max(maxLength, run.length), 2) + 1)
  return `${fence}${language}\n${text}\n${fence}`
}

/** Splits `args` into its first word and the remainder. */
export function splitSubcommand(args: string): [verb: string, rest: string] {
  const [, verb = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(args.trim()) ?? []
  return [verb, rest]
}
