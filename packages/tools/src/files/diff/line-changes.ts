import type { ChangeObject } from 'diff'

const DIFF_TIMEOUT_MS = 500
/** jsdiff first hashes every line, which past this count takes longer than the edit itself. */
const MAX_HASHED_LINES = 50_000
/** Without hashing, the time is quadratic in the number of changed lines. */
const MAX_UNHASHED_EDITS = 200

/** Old lines that are replaced by new lines, as half-open ranges of indexes. */
export interface LineChange {
  oldStart: number
  oldEnd: number
  newStart: number
  newEnd: number
}

/** Returns the changes that turn `oldLines` into `newLines`. They are minimal unless that would be slow to compute. */
export async function findLineChanges(oldLines: string[], newLines: string[]): Promise<LineChange[]> {
  const changes: LineChange[] = []
  let [oldStart, newStart] = [0, 0]
  // Everything between two matched lines is a change.
  const addMatch = (oldEnd: number, newEnd: number): void => {
    if (oldEnd > oldStart || newEnd > newStart) changes.push({ oldStart, oldEnd, newStart, newEnd })
    oldStart = oldEnd + 1
    newStart = newEnd + 1
  }
  if (oldLines.length > MAX_HASHED_LINES && oldLines.length === newLines.length) {
    // As after a `replace_all` that adds and removes no lines.
    oldLines.forEach((line, index) => line === newLines[index] && addMatch(index, index))
  } else if (oldLines.length > 0) {
    let [oldIndex, newIndex] = [0, 0]
    for (const { added, removed, count } of await diffLines(oldLines, newLines)) {
      if (added) newIndex += count
      else if (removed) oldIndex += count
      else for (let matched = 0; matched < count; matched++) addMatch(oldIndex++, newIndex++)
    }
  }
  addMatch(oldLines.length, newLines.length)
  return changes
}

/** Returns no runs after a timeout, so that every line counts as changed. */
async function diffLines(oldLines: string[], newLines: string[]): Promise<ChangeObject<string[]>[]> {
  const { diffArrays } = await import('diff')
  const timeout = DIFF_TIMEOUT_MS
  // A comparator turns the hashing off.
  const unhashedRuns =
    oldLines.length > MAX_HASHED_LINES &&
    diffArrays(oldLines, newLines, { comparator: (a, b) => a === b, maxEditLength: MAX_UNHASHED_EDITS, timeout })
  return unhashedRuns || (diffArrays(oldLines, newLines, { timeout }) ?? [])
}
