import { formatCount } from '@reins/base'
import { createMarker, type Entry } from './entry.ts'
import { createTemplateCounter, findError, listErrors } from './errors.ts'

const LINES_BEFORE_ERROR = 2
const LINES_AFTER_ERROR = 30
/** An allowance for the marker in front of an entry that has no selected neighbour. */
const MARKER_LENGTH = 60
const MIN_CLIPPED_LENGTH = 2000
const CHARACTERS_AROUND_ERROR = 120
const MAX_ERRORS_IN_LINE = 4

/** Selects at most `limit` characters of `original`: both ends, errors with their reports, and rare lines. */
export function truncateEntries(original: Entry[], limit: number): Entry[] {
  const maxLength = Math.floor(Math.max(Math.min(MIN_CLIPPED_LENGTH, limit / 10), limit / 2 / original.length))
  const entries = original.map((entry) => ({ ...entry, text: clipLine(entry.text, maxLength) }))
  const selected = new Set<number>()
  let remainingLength = limit

  /** Selects `candidates` in order, until they have used `share` of the remaining length. */
  function selectEntries(candidates: Iterable<number>, share: number): void {
    const floor = remainingLength * (1 - share)
    for (const index of candidates) {
      const entry = entries[index]
      if (!entry || entry.kind === 'gap' || selected.has(index)) continue
      const cost = entry.text.length + 1 + (selected.has(index - 1) || selected.has(index + 1) ? 0 : MARKER_LENGTH)
      if (remainingLength - cost < floor) return
      selected.add(index)
      remainingLength -= cost
    }
  }

  const countTemplate = createTemplateCounter()
  const ranks = entries.map(({ text }) => countTemplate(text))
  const indexes = [...entries.keys()]
  const isError = original.map(({ kind, text }) => kind === 'text' && findError(text) >= 0)
  // The first error of each template precedes the second of any, so a flood of one error hides no other.
  const errors = indexes.filter((index) => isError[index]).toSorted((a, b) => (ranks[a] ?? 0) - (ranks[b] ?? 0))
  const firstErrors = errors.filter((index) => ranks[index] === 1)
  const listReportLines = (index: number): number[] =>
    indexes.slice(Math.max(0, index - LINES_BEFORE_ERROR), index + LINES_AFTER_ERROR + 1)

  // The first and last entries go first because they may be clipped lines that exceed the shares below.
  selectEntries([0, entries.length - 1], 1)
  selectEntries(indexes, 0.1)
  selectEntries(indexes.toReversed(), 0.15)
  selectEntries(firstErrors, 0.4)
  selectEntries(firstErrors.values().flatMap(listReportLines), 0.6)
  selectEntries(errors, 0.8)
  selectEntries(
    indexes.filter((index) => ranks[index] === 1),
    0.5,
  )
  selectEntries(indexes, 0.5)
  selectEntries(indexes.toReversed(), 1)

  const result: Entry[] = []
  let omitted: Entry | undefined
  let omittedCount = 0
  let errorCount = 0
  for (const [index, entry] of entries.entries()) {
    if (selected.has(index)) {
      result.push(entry)
      continue
    }
    omitted ??= entry
    omittedCount++
    errorCount += entry.errorCount ?? Number(isError[index])
    if (index + 1 < entries.length && !selected.has(index + 1)) continue
    const rows = omitted.column ? `${formatCount(omittedCount, 'row')} from column ${omitted.column} ` : ''
    result.push(createGap(omitted.firstLine, entry.lastLine, errorCount, rows))
    omitted = undefined
    omittedCount = errorCount = 0
  }
  return result
}

export function createGap(firstLine: number, lastLine: number, errorCount: number, subject = ''): Entry {
  const description = `${subject}omitted${errorCount > 0 ? `, about ${errorCount} with errors` : ''}`
  return { ...createMarker('gap', firstLine, lastLine, description), errorCount }
}

/** Keeps both ends of a line that exceeds `maxLength`, and the first errors between them. */
function clipLine(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text
  const half = Math.ceil(maxLength / 2)
  const middle = text.slice(half, -half)
  const parts = [text.slice(0, half)]
  let shownUntil = 0
  for (const index of listErrors(middle)) {
    if (index < shownUntil || parts.length > MAX_ERRORS_IN_LINE) continue
    shownUntil = index + CHARACTERS_AROUND_ERROR
    parts.push(middle.slice(Math.max(0, index - CHARACTERS_AROUND_ERROR), shownUntil))
  }
  return [...parts, text.slice(-half)].join(' [… omitted] ')
}
