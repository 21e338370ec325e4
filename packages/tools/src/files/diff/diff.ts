// Line diffs whose cost is proportional to the size of the change, rather than the size of the file.
import { decodeText, normalizeLineEndings, parseByteOrderMark } from '@reins/base'
import type { StructuredPatchHunk } from 'diff'
import { findLineChanges, type LineChange } from './line-changes.ts'
import { expandToLines, getLineNumber } from './lines.ts'

const CONTEXT_LINES = 3
const COMPARISON_BLOCK_BYTES = 64 * 1024

/** The lines from the first to the last difference, with their context, and the changes of each hunk among them. */
export interface Diff {
  firstLineNumber: number
  oldLines: string[]
  newLines: string[]
  changesByHunk: LineChange[][]
}

/** A change of line endings alone yields no hunk. */
export async function computeDiff(oldFile: Buffer, newFile: Buffer): Promise<Diff> {
  const [oldBytes, newBytes] = [toComparableBytes(oldFile), toComparableBytes(newFile)]
  const { start, suffixLength } = findChangedRegion(oldBytes, newBytes)
  // Each line keeps its LF, so a last line without one differs from the same text with one.
  const [oldLines = [], newLines = []] = [oldBytes, newBytes].map(
    (bytes) =>
      normalizeLineEndings(bytes.toString('utf8', start, bytes.length - suffixLength)).match(/[^\n]*\n|[^\n]+/g) ?? [],
  )
  const changesByHunk: LineChange[][] = []
  for (const change of await findLineChanges(oldLines, newLines)) {
    const changes = changesByHunk.at(-1)
    if (changes && change.oldStart - (changes.at(-1)?.oldEnd ?? 0) <= 2 * CONTEXT_LINES) changes.push(change)
    else changesByHunk.push([change])
  }
  return { firstLineNumber: getLineNumber(oldBytes, start), oldLines, newLines, changesByHunk }
}

export function listHunks(diff: Diff): StructuredPatchHunk[] {
  return diff.changesByHunk.map((changes) => ({
    ...getHunkRange(diff, changes),
    lines: [...generateHunkLines(diff, changes)],
  }))
}

/** The patch ends at the last complete line within `maxLength` characters. The counts cover all hunks. */
export function formatDiff(diff: Diff, maxLength: number): { patch: string; added: number; removed: number } {
  let length = 0
  const lines: string[] = []
  for (const line of generatePatchLines(diff)) {
    length += line.length + 1
    if (length > maxLength) break
    lines.push(line)
  }
  const changes = diff.changesByHunk.flat()
  return {
    patch: lines.join('\n'),
    added: changes.reduce((sum, { newStart, newEnd }) => sum + newEnd - newStart, 0),
    removed: changes.reduce((sum, { oldStart, oldEnd }) => sum + oldEnd - oldStart, 0),
  }
}

/** Returns UTF-8 without a byte order mark. */
function toComparableBytes(bytes: Buffer): Buffer {
  const { encoding, markLength } = parseByteOrderMark(bytes)
  return encoding === 'utf-8' ? bytes.subarray(markLength) : Buffer.from(decodeText(bytes))
}

function findChangedRegion(oldBytes: Buffer, newBytes: Buffer): { start: number; suffixLength: number } {
  const maxLength = Math.min(oldBytes.length, newBytes.length)
  const commonPrefix = countCommonBytes(maxLength, (from, to) => oldBytes.compare(newBytes, from, to, from, to) === 0)
  const commonSuffix = countCommonBytes(maxLength - commonPrefix, (from, to) =>
    oldBytes.subarray(-to, oldBytes.length - from).equals(newBytes.subarray(-to, newBytes.length - from)),
  )
  const changed = { start: commonPrefix, end: oldBytes.length - commonSuffix }
  const { start, end } = expandToLines(oldBytes, changed, CONTEXT_LINES)
  return { start, suffixLength: oldBytes.length - end }
}

/** Compares blocks, because `memcmp` is far faster than a loop over bytes. */
function countCommonBytes(maxLength: number, isEqual: (from: number, to: number) => boolean): number {
  let length = 0
  for (let block = COMPARISON_BLOCK_BYTES; block >= 1; block /= 2) {
    while (length + block <= maxLength && isEqual(length, length + block)) length += block
  }
  return length
}

function* generatePatchLines(diff: Diff): Generator<string> {
  for (const changes of diff.changesByHunk) {
    const { oldStart, oldLines, newStart, newLines } = getHunkRange(diff, changes)
    yield `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`
    yield* generateHunkLines(diff, changes)
  }
}

function getHunkRange({ oldLines, firstLineNumber }: Diff, changes: LineChange[]): Omit<StructuredPatchHunk, 'lines'> {
  const { oldStart = 0, newStart = 0 } = changes[0] ?? {}
  const { oldEnd = 0, newEnd = 0 } = changes.at(-1) ?? {}
  const leadingCount = Math.min(CONTEXT_LINES, oldStart)
  const contextCount = leadingCount + Math.min(CONTEXT_LINES, oldLines.length - oldEnd)
  const [oldCount, newCount] = [oldEnd - oldStart + contextCount, newEnd - newStart + contextCount]
  return {
    oldStart: oldCount && firstLineNumber + oldStart - leadingCount,
    oldLines: oldCount,
    newStart: newCount && firstLineNumber + newStart - leadingCount,
    newLines: newCount,
  }
}

function* generateHunkLines({ oldLines, newLines }: Diff, changes: LineChange[]): Generator<string> {
  function* prefixLines(prefix: string, lines: string[], start: number, end: number): Generator<string> {
    for (const line of lines.slice(start, end)) {
      const hasLineFeed = line.endsWith('\n')
      yield prefix + (hasLineFeed ? line.slice(0, -1) : line)
      if (!hasLineFeed && oldLines.length > 0) yield String.raw`\ No newline at end of file`
    }
  }
  let contextStart = Math.max(0, (changes[0]?.oldStart ?? 0) - CONTEXT_LINES)
  for (const { oldStart, oldEnd, newStart, newEnd } of changes) {
    yield* prefixLines(' ', oldLines, contextStart, oldStart)
    yield* prefixLines('-', oldLines, oldStart, oldEnd)
    yield* prefixLines('+', newLines, newStart, newEnd)
    contextStart = oldEnd
  }
  yield* prefixLines(' ', oldLines, contextStart, contextStart + CONTEXT_LINES)
}
