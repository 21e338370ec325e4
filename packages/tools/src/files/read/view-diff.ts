import type { StructuredPatchHunk } from 'diff'
import { computeDiff, listHunks } from '../diff/diff.ts'

/** A diff is harder to read than the text, so it must be at most this fraction of the text's length. */
const MAX_LENGTH_RATIO = 1 / 3
const NUMBERED_LINE = /^\d+\t/

/**
 * Formats the Read result `newText` as a diff against `oldText`, an earlier result for the same range. Returns undefined
 * if the full text should be sent. The diff starts with a note, because pruning takes a result that starts with a line
 * number for a copy that supersedes earlier ones.
 */
export async function formatReadDiff(oldText: string, newText: string): Promise<string | undefined> {
  const [oldPage, newPage] = [parsePage(oldText), parsePage(newText)]
  if (!oldPage || !newPage) return undefined
  const maxLength = newText.length * MAX_LENGTH_RATIO
  // A lower bound of the diff's length, which avoids the quadratic time of diffing unrelated texts.
  const addedLength = [...new Set(newPage.lines).difference(new Set(oldPage.lines))].join('').length
  if (addedLength > maxLength) return undefined

  const { first, lines, notes } = newPage
  const hunks = listHunks(await computeDiff(Buffer.from(oldPage.lines.join('')), Buffer.from(lines.join(''))))
  const range = `lines ${first}-${first + lines.length - 1}`
  const isPartial = first > 1 || notes.length > 0 || oldPage.notes.length > 0
  const summary =
    hunks.length === 0
      ? `The file has changed, but the text of ${range} is as in your last full Read of this range.`
      : `Changed. This is a diff of ${range} against your last full Read of this range: "-" is gone` +
        `${isPartial ? ' from the range' : ''}, "+" is new, and the rest is the same. Line numbers are current.`
  const diff = [
    `[${summary} Read again for the full text.]`,
    ...hunks.flatMap((hunk) => formatHunk(hunk, first - 1)),
    ...notes,
  ].join('\n')
  return diff.length <= maxLength ? diff : undefined
}

/** Each of `lines` ends with LF. Returns undefined if `text` has no lines, or if they have anchors. */
function parsePage(text: string): { first: number; lines: string[]; notes: string[] } | undefined {
  if (!NUMBERED_LINE.test(text)) return undefined
  const rows = text.split('\n')
  const lines = rows.filter((row) => NUMBERED_LINE.test(row)).map((row) => `${row.replace(NUMBERED_LINE, '')}\n`)
  return { first: Number.parseInt(text, 10), lines, notes: rows.slice(lines.length) }
}

/** `offset` is the number of the file's lines before the range. */
function formatHunk({ oldStart, oldLines, newStart, newLines, lines }: StructuredPatchHunk, offset: number): string[] {
  let lineNumber = newStart + offset
  return [
    `@@ -${oldStart + offset},${oldLines} +${lineNumber},${newLines} @@`,
    ...lines.map((line) => `${line[0]}${line.startsWith('-') ? '' : lineNumber++}\t${line.slice(1)}`),
  ]
}
