/** The source text of a top-level front matter key. */
export interface FrontMatterEntry {
  key: string
  line: number
  /** The text after the colon. */
  head: string
  /** The continuation lines. */
  rest: string[]
  /** The entry's layout is not valid YAML. */
  isLoose: boolean
}

/** Values of these keys often continue over lines that resemble keys, such as `user: "hi"` in an example. */
const PROSE_KEYS = new Set(['description', 'when_to_use'])

/** The number of lines after a key that are searched for its value. The bound keeps the time linear. */
const LOOK_AHEAD = 20

const KEY = /^([ \t]*)(["']?)([\w-]+)\2[ \t]*:([^]*)$/

const isUnindented = (line: string): boolean => /^(?![\s#]|-\s|-$)./.test(line)

/**
 * Splits `block` into keys without parsing YAML, so that an error in one value affects no other. `knownKeys` are never
 * skipped.
 */
export function splitEntries(block: string, firstLine: number, knownKeys: readonly string[]): FrontMatterEntry[] {
  const lines = dedent(block.split('\n'))
  const hasStrayLines = lines.some((line) => isUnindented(line) && !KEY.test(line))
  const entries: FrontMatterEntry[] = []
  for (const [index, line] of lines.entries()) {
    const current = entries.at(-1)
    const continuesProse = hasStrayLines && current !== undefined && PROSE_KEYS.has(current.key)
    const [, indent, , key, head = ''] = KEY.exec(line) ?? []
    const isKnown = key !== undefined && knownKeys.includes(key)
    const isKey = key !== undefined && (indent ? isKnown && !canNest(current, indent) : isKnown || !continuesProse)
    const start = { line: firstLine + index, rest: [] }
    if (isKey) entries.push({ ...start, key, head: head.trim(), isLoose: indent !== '' || /^\S/.test(head) })
    else if (!isUnindented(line)) current?.rest.push(line)
    else if (current && (continuesProse || continuesList(current, line))) {
      current.rest.push(line)
      current.isLoose = true
    } else entries.push({ ...start, key: '', head: line, isLoose: true })
  }
  return entries
}

/** Whether a key with this indentation could be part of the entry's value. If not, it was indented by mistake. */
function canNest(entry: FrontMatterEntry | undefined, indent: string): boolean {
  if (!entry) return false
  const { head, rest } = entry
  if (/^[[{]/.test(head)) return !/[\]}]$/.test(rest.at(-1) ?? head)
  const opening = rest.slice(0, LOOK_AHEAD).find((line) => /^\s*[^\s#]/.test(line))
  const [, first = indent, dash] = /^(\s*)(- )?/.exec(opening ?? indent) ?? []
  return /^([|>&#]|$)/.test(head) && indent.length >= first.length + (dash ? 1 : 0)
}

function continuesList({ head, rest }: FrontMatterEntry, line: string): boolean {
  const before = (rest.at(-1) ?? head).trimEnd()
  return before === '' || before.endsWith(',') || before.endsWith('[') || line.startsWith(']')
}

export function dedent(lines: string[]): string[] {
  const first = lines.find((line) => line.trim() !== '') ?? ''
  const indent = first.slice(0, first.length - first.trimStart().length)
  return indent ? lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)) : lines
}
