import { dedent, type FrontMatterEntry } from './entries.ts'

/** Whether `text` starts with no YAML indicator and does not resemble a mapping. */
const isPlainScalar = (text: string): boolean => /^[^-?:,[\]{}#&*!|>'"%@`]/.test(text) && !/:(\s|$)/.test(text)

const ITEM = /^\s*-\s/

/**
 * Parses the few value forms that nearly all files use, and returns undefined for any other. This fast path saves most
 * projects the time to load a YAML parser.
 */
export function parseSimpleValue({ head, rest, isLoose }: FrontMatterEntry): string | string[] | undefined {
  if (isLoose) return undefined
  const lines = rest.filter((line) => line.trim() !== '' && !line.startsWith('#'))
  if (lines.length === 0) return /^\[.*\]$/.test(head) ? parseFlowList(head) : parseScalar(head)
  if (head === '' && lines.every((line) => ITEM.test(line)))
    return parseScalars(lines.map((line) => line.replace(ITEM, '')))
  if (!/^[|>]-?$/.test(head) || !lines.every((line) => line.startsWith(' '))) return undefined
  const text = dedent(rest.filter((line) => !line.startsWith('#')))
    .join('\n')
    .trim()
  if (head.startsWith('|')) return text
  return /\n\s/.test(text) ? undefined : text.replaceAll('\n', ' ')
}

/** Detects the most common errors, such as `*.ts`, `[a] [b]` and `Use for: joins`, without a parser. */
export function hasObviousSyntaxError({ head, rest }: FrontMatterEntry): boolean {
  const errorPattern = /^([`@%]|\*([*./]|$)|\[[^[\]"']*\]\s*[^\s#]|\w[^#]*:(\s|$))/
  return errorPattern.test(head) && rest.every((line) => line.trim() === '')
}

/** Returns the most likely intended value of an entry that is not valid YAML. */
export function parseLenientValue(entry: FrontMatterEntry): string | string[] {
  const lines = entry.rest.filter((line) => !/^\s*(#|$)/.test(line))
  if (!/^(#|$)/.test(entry.head) || !ITEM.test(lines[0] ?? '')) return stripQuotes(getSourceText(entry))
  return lines.map((line) => stripQuotes(line.replace(ITEM, '').trim()))
}

export function getSourceText({ head, rest }: FrontMatterEntry): string {
  return [/^[|>][-+]?$/.test(head) ? '' : head, ...rest.map((line) => line.trim())].join('\n').trim()
}

export function stripQuotes(text: string): string {
  return /^"[^"]*"$|^'[^']*'$/.test(text) ? text.slice(1, -1) : text
}

function parseScalar(text: string): string | undefined {
  if (/^"[^"\\]*"$|^'[^']*'$/.test(text)) return text.slice(1, -1)
  const bare = stripComment(text)
  if (/^(~|null|)$/i.test(bare)) return ''
  return isPlainScalar(bare) ? bare : undefined
}

/** YAML would also truncate `issue #12` and `Bash(grep # *)`, which is never intended. */
function stripComment(text: string): string {
  const before = text.slice(0, /^#|\s#(?!\d)|$/.exec(text)?.index)
  return before.lastIndexOf('(') > before.lastIndexOf(')') ? text : before.trimEnd()
}

function parseFlowList(text: string): string[] | undefined {
  const inner = text.slice(1, -1)
  return /[[\]{}#]/.test(inner) ? undefined : parseScalars(inner.split(',').filter((item) => item.trim() !== ''))
}

function parseScalars(texts: string[]): string[] | undefined {
  const values = texts.map((text) => parseScalar(text.trim()))
  return values.every((value) => value !== undefined) ? values : undefined
}
