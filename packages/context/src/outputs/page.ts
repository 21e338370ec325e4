import { runInNewContext } from 'node:vm'
import { hasCode, stripAnsi, UserError } from '@reins/base'
import { alignToCodePoint, type Segment, splitIntoSegments } from './segments.ts'
import type { TextChunks } from './store.ts'

export interface PageRequest {
  /** The first line, 1-based. */
  offset: number
  /** The start column in that line, 1-based. */
  column: number
  /** The maximum number of lines or matches. */
  limit: number
  /** The maximum number of characters. */
  maxChars: number
}

/** The number of characters shown on each side of a match in a long line. */
const CONTEXT_CHARS = 200
const MAX_SHORT_LINE_LENGTH = 1000
const MAX_SEARCH_MS = 2000

/** Returns numbered lines, followed by the continuation offset if more remain. */
export async function readOutputRange(
  source: TextChunks,
  { offset, column, limit, maxChars }: PageRequest,
): Promise<string> {
  let page = ''
  let shownLine = 0
  let lineCount = 0
  for await (const batch of splitIntoSegments(source)) {
    for (const segment of batch) {
      const { line } = segment
      lineCount = line
      const rest = sliceSegment(segment, offset, column)
      if (!rest) continue
      const label = line === shownLine ? '' : `${shownLine ? '\n' : ''}${line}\t`
      const remainingChars = maxChars - page.length - label.length
      // A line is split only if it is the first on the page.
      const needsNextPage = shownLine > 0 && label !== '' && rest.text.length > remainingChars
      if (needsNextPage || line - offset >= limit) return finalizePage(page, formatContinuation(line, 0))
      shownLine = line
      const cut = alignToCodePoint(rest.text, Math.max(0, remainingChars))
      page += label + rest.text.slice(0, cut)
      if (cut < rest.text.length) return finalizePage(page, formatContinuation(line, rest.start + cut))
    }
  }
  return shownLine ? finalizePage(page) : `[There is nothing there. The output ends at line ${lineCount}.]`
}

/**
 * Returns the lines that match `pattern` case-insensitively. For a long line, returns only the context of each match.
 */
export async function searchOutput(source: TextChunks, pattern: string, request: PageRequest): Promise<string> {
  const findMatches = createSegmentMatcher(pattern)
  const rows: string[] = []
  let size = 0
  for await (const batch of splitIntoSegments(source)) {
    const segments = batch.flatMap((segment) => sliceSegment(segment, request.offset, request.column) ?? [])
    for (const { line, start, text } of runWithTimeout(() => segments.flatMap(findMatches))) {
      const row = `${line}${start > 0 ? `, column ${start + 1}` : ''}\t${text}`
      size += row.length + 1
      if (rows.length >= request.limit || size > request.maxChars)
        return finalizePage(rows.join('\n'), formatContinuation(line, start))
      rows.push(row)
    }
  }
  return rows.length > 0 ? finalizePage(rows.join('\n')) : '[Nothing matches.]'
}

/** Returns the part of `segment` at or after line `offset` and `column`. */
function sliceSegment(segment: Segment, offset: number, column: number): Segment | undefined {
  if (segment.line < offset) return undefined
  const skipped = segment.line === offset ? column - 1 - segment.start : 0
  if (skipped <= 0) return segment
  return skipped < segment.text.length
    ? { ...segment, start: column - 1, text: segment.text.slice(skipped) }
    : undefined
}

function createSegmentMatcher(pattern: string): (segment: Segment) => Segment[] {
  const expression = compilePattern(pattern)
  /** The tail of the previous segment, because a match may span two segments. */
  let previousTail = ''
  return (segment) => {
    const overlap = previousTail.length
    const text = previousTail + segment.text
    previousTail = segment.endsLine ? '' : text.slice(-CONTEXT_CHARS)
    if (overlap === 0 && text.length <= MAX_SHORT_LINE_LENGTH) {
      return stripAnsi(text).search(expression) >= 0 ? [segment] : []
    }
    const found: Segment[] = []
    let shownTo = overlap
    for (const { index, 0: match } of text.matchAll(expression)) {
      if (index + match.length <= shownTo) continue
      const start = Math.max(0, index - CONTEXT_CHARS)
      shownTo = index + Math.min(match.length, MAX_SHORT_LINE_LENGTH) + CONTEXT_CHARS
      found.push({ ...segment, start: segment.start - overlap + start, text: text.slice(start, shownTo) })
    }
    return found
  }
}

/** An invalid regular expression, such as `main(`, is searched for literally. */
function compilePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'gi')
  } catch {
    return new RegExp(pattern.replace(/\W/g, String.raw`\$&`), 'gi')
  }
}

/**
 * Runs `work` with a timeout. Regular expression matching can take exponential time, and only `vm` can interrupt it.
 */
function runWithTimeout<Result>(work: () => Result): Result {
  try {
    return runInNewContext('work()', { work }, { timeout: MAX_SEARCH_MS })
  } catch (error) {
    // The error comes from the `vm` context, so it is not an instance of this context's `Error`.
    if (!hasCode(Object.assign(new Error(), error), 'ERR_SCRIPT_EXECUTION_TIMEOUT')) throw error
    throw new UserError('slow-pattern', 'The pattern takes too long to match. Use a simpler one.')
  }
}

const formatContinuation = (line: number, start: number): string =>
  `\n[There is more. Continue with offset=${line}${start > 0 ? ` column=${start + 1}` : ''}.]`

const finalizePage = (page: string, note = ''): string => stripAnsi(page).toWellFormed() + note
