// Detects a comment such as "... rest unchanged ..." that a model wrote instead of the code that it should have kept.
import { UserError } from '@reins/base'
import { classifyComment, isCommentLike } from './omission-comments.ts'

const MAX_LINE_LENGTH = 200
/** A bare ellipsis or a loose wording also occurs in real code, so it counts only if this many lines are lost, net. */
const MIN_NET_LOSS = 3

interface Omission {
  comment: string
  /** The number of old lines that the comment replaces. */
  lostCount: number
}

/** Throws if `newText` has an omission comment where `oldText` has code. */
export function assertNoOmission(oldText: string, newText: string): void {
  const omission = findOmission(oldText, newText)
  if (!omission) return
  throw new UserError(
    'omission',
    `"${omission.comment}" is a placeholder for omitted code, and writing it would delete ${omission.lostCount} existing line(s). Send the complete text, or edit only the lines that change. To write this comment on purpose, delete those lines first, and add it in a second edit.`,
  )
}

export function findOmission(oldText: string, newText: string): Omission | undefined {
  if (oldText === '') return undefined
  const newLines = splitTrimmedLines(newText)
  let comparison: LineComparison | undefined
  for (const [index, comment] of newLines.entries()) {
    if (comment.length > MAX_LINE_LENGTH || !isCommentLike(comment)) continue
    comparison ??= new LineComparison(splitTrimmedLines(oldText), newLines)
    if (!comparison.isAdded(comment)) continue
    const { lostCount, addedCount } = comparison.countChangesAround(index)
    // A single line that was replaced by another has only been edited.
    if (lostCount <= Math.min(addedCount, 1)) continue
    const kind = classifyComment(comment, newLines[index - 1] ?? '')
    // An ordinary comment precedes the new code that it describes.
    const next = newLines[index + 1] ?? ''
    const isPlaceholder = kind === 'ellipsis' || (kind === 'loose' && !(isContent(next) && comparison.isAdded(next)))
    if (kind === 'phrase' || (isPlaceholder && lostCount - addedCount >= MIN_NET_LOSS)) return { comment, lostCount }
  }
  return undefined
}

const splitTrimmedLines = (text: string): string[] => text.split('\n').map((line) => line.trim())

class LineComparison {
  readonly #oldLines: string[]
  readonly #newLines: string[]
  readonly #oldIndexes: Map<string, number[]>
  readonly #newIndexes: Map<string, number[]>
  #lastRegion = { end: -1, lostCount: 0, addedCount: 0 }

  constructor(oldLines: string[], newLines: string[]) {
    this.#oldLines = oldLines
    this.#newLines = newLines
    this.#oldIndexes = Map.groupBy(oldLines.keys(), (index) => oldLines[index] ?? '')
    this.#newIndexes = Map.groupBy(newLines.keys(), (index) => newLines[index] ?? '')
  }

  /** Whether `line` occurs more often in the new text. */
  isAdded(line: string): boolean {
    return this.#countGrowth(line) > 0
  }

  /**
   * Counts the lines of code that were removed and added between the nearest anchors of new line `index`, excluding that
   * line. `index` must increase with each call.
   */
  countChangesAround(index: number): { lostCount: number; addedCount: number } {
    if (index < this.#lastRegion.end) return this.#lastRegion
    let [start, end] = [index - 1, index + 1]
    while (start >= 0 && this.#findAnchor(start) === undefined) start--
    while (end < this.#newLines.length && this.#findAnchor(end) === undefined) end++
    const removed = this.#oldLines.slice((this.#findAnchor(start) ?? -1) + 1, this.#findAnchor(end))
    const added = this.#newLines.slice(start + 1, end).toSpliced(index - start - 1, 1)
    this.#lastRegion = {
      end,
      lostCount: removed.filter((line) => isContent(line) && this.#countGrowth(line) < 0).length,
      addedCount: added.filter((line) => isContent(line) && this.isAdded(line)).length,
    }
    return this.#lastRegion
  }

  /** An anchor is a line that occurs exactly once in each text. Returns its old index. */
  #findAnchor(newIndex: number): number | undefined {
    const line = this.#newLines[newIndex] ?? ''
    const indexes = this.#oldIndexes.get(line)
    return isContent(line) && indexes?.length === 1 && this.#countGrowth(line) === 0 ? indexes[0] : undefined
  }

  #countGrowth(line: string): number {
    return (this.#newIndexes.get(line)?.length ?? 0) - (this.#oldIndexes.get(line)?.length ?? 0)
  }
}

/** Excludes blank lines, punctuation and line comments, so that a comment may be reworded. */
const isContent = (line: string): boolean => /[\p{L}\d]/u.test(line) && !/^(?:\/\/|# |\/\*|<!--)/.test(line)
