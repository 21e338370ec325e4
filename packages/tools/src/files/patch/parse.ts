import { truncateToLine, UserError } from '@reins/base'

export interface HunkLine {
  sign: ' ' | '-' | '+'
  text: string
}

export interface Hunk {
  /** The text of each `@@` line before the hunk, outermost first. */
  anchors: string[]
  lines: HunkLine[]
  isAtEnd: boolean
}

export type PatchOperation =
  | { kind: 'add'; path: string; content: string }
  | { kind: 'delete'; path: string }
  | { kind: 'update'; path: string; moveTo: string | undefined; hunks: Hunk[] }

const BEGIN = '*** Begin Patch'
const END = '*** End Patch'
const END_OF_FILE = '*** End of File'
const HEADER = /^\*\*\* (Add|Delete|Update) File:(.*)$/s
const MOVE = /^\*\*\* Move to:(.*)$/s
/** The line ranges of a unified diff, which models emit out of habit. They are rarely correct, so they are ignored. */
const LINE_RANGES = /^-\d+(?:,\d+)? \+\d+(?:,\d+)? @@.*/s
/** The file names of a unified diff, before its first hunk. */
const DIFF_HEADER = [/^--- \S/, /^\+\+\+ \S/, /^@@/]
/** A here-document or a code fence around the patch. */
const WRAPPER_START = /^(?:(?:apply_?patch\s*)?<<-?\s*['"]?\w+['"]?|```\w*)$/
const WRAPPER_END = /^(?:\w+|```)$/
const HEADER_HINT = 'Expected "*** Add File: PATH", "*** Delete File: PATH" or "*** Update File: PATH"'

interface SourceLine {
  text: string
  number: number
}

/** Throws a `UserError` that names the first invalid line. */
export function parsePatch(patch: string): PatchOperation[] {
  const sections: { kind: string; path: string; header: SourceLine; body: SourceLine[] }[] = []
  for (const line of extractBody(patch)) {
    const section = sections.at(-1)
    // In an update, an indented header is a context line.
    const [, kind, path = ''] = HEADER.exec(section?.kind === 'Update' ? line.text : line.text.trimStart()) ?? []
    if (kind) sections.push({ kind, path: parsePath(path, line), header: line, body: [] })
    else if (section) section.body.push(line)
    else if (line.text.trim()) throw createSyntaxError(line, HEADER_HINT)
  }
  if (sections.length === 0) throw new UserError('bad-patch', `The patch changes no file. ${HEADER_HINT}.`)
  return sections.map(({ kind, path, header, body: paddedBody }) => {
    const body = paddedBody.slice(0, paddedBody.findLastIndex(({ text }) => text !== '') + 1)
    if (kind === 'Add') return { kind: 'add', path, content: parseAddedContent(body) }
    if (kind === 'Update') return parseUpdate(path, header, body)
    // Some models list the lines of the deleted file.
    const unexpected = body.find(({ text }) => !/^(?:-|@@|\s*$)/.test(text))
    if (unexpected) throw createSyntaxError(unexpected, HEADER_HINT)
    return { kind: 'delete', path }
  })
}

/** Returns the lines between the markers. Consecutive patches are concatenated. */
function extractBody(patch: string): SourceLine[] {
  let lines = patch
    .trim()
    .split(/\r?\n/)
    .map((text, index) => ({ text, number: index + 1 }))
  const matchesLine = (index: number, pattern: RegExp): boolean => pattern.test(lines.at(index)?.text.trim() ?? '')
  if (matchesLine(0, WRAPPER_START) && matchesLine(-1, WRAPPER_END)) lines = lines.slice(1, -1)
  if (lines[0]?.text.trim() !== BEGIN) {
    throw new UserError('bad-patch', `The first line of the patch must be "${BEGIN}". A unified diff is not accepted.`)
  }
  // Without this marker, the patch may have been truncated in the middle of a file.
  if (lines.at(-1)?.text.trim() !== END)
    throw new UserError('bad-patch', `The last line of the patch must be "${END}".`)
  return lines.slice(1, -1).filter(({ text }) => ![BEGIN, END].includes(text.trimEnd()))
}

function parsePath(text: string, line: SourceLine): string {
  const path = text.trim()
  if (path === '' || path.endsWith('/')) throw createSyntaxError(line, 'Expected the path of a file')
  return path
}

function parseAddedContent(body: SourceLine[]): string {
  return body
    .filter(({ text }, index) => text.trimEnd() !== (index === 0 ? '@@' : END_OF_FILE))
    .map((line) => {
      if (line.text === '' || line.text.startsWith('+')) return `${line.text.slice(1)}\n`
      throw createSyntaxError(line, 'Each line of an added file must start with "+"')
    })
    .join('')
}

function parseUpdate(path: string, header: SourceLine, body: SourceLine[]): PatchOperation {
  const [first = header] = body
  const target = MOVE.exec(first.text)?.[1]
  const moveTo = target === undefined ? undefined : parsePath(target, first)
  const hunks: Hunk[] = []
  const lines = body.slice(moveTo === undefined ? 0 : 1)
  const hasDiffHeader = DIFF_HEADER.every((pattern, index) => pattern.test(lines[index]?.text ?? ''))
  for (const line of lines.slice(hasDiffHeader ? 2 : 0)) {
    const { text } = line
    const previous = hunks.at(-1)
    const isAnchor = text.startsWith('@@')
    if (previous?.isAtEnd && !isAnchor) {
      if (text.trim()) throw createSyntaxError(line, `Expected "@@" or another file after "${END_OF_FILE}"`)
      continue
    }
    const isNewHunk = !previous || (isAnchor && previous.lines.length > 0)
    const hunk = isNewHunk ? { anchors: [], lines: [], isAtEnd: false } : previous
    if (isNewHunk) hunks.push(hunk)
    const sign = text[0] ?? ' '
    if (isAnchor) {
      const anchor = text
        .slice(2)
        .trim()
        .replace(LINE_RANGES, '')
        .replace(/(?:^| )@@$/, '')
      if (anchor) hunk.anchors.push(anchor)
    } else if (text.trimEnd() === END_OF_FILE) hunk.isAtEnd = true
    else if (sign === ' ' || sign === '-' || sign === '+') hunk.lines.push({ sign, text: text.slice(1) })
    else if (!text.startsWith(String.raw`\ No newline`)) {
      throw createSyntaxError(line, 'Each line of a hunk must start with " " (context), "-" or "+"')
    }
  }
  if (moveTo === undefined && hunks.every((hunk) => hunk.lines.every(({ sign }) => sign === ' '))) {
    throw createSyntaxError(header, 'The update has no line that starts with "-" or "+"')
  }
  return { kind: 'update', path, moveTo, hunks: hunks.filter((hunk) => hunk.lines.length > 0) }
}

function createSyntaxError({ text, number }: SourceLine, message: string): UserError {
  return new UserError('bad-patch', `${message}, at line ${number} of the patch: ${truncateToLine(text, 200)}`)
}
