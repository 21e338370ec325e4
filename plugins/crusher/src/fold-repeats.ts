import { formatCount, truncateToLine } from '@reins/base'
import { type Entry, foldEntries } from './entry.ts'

/** A shorter match is as likely to be a coincidence between rows, and is easier to read in place. */
const MIN_REPEATED_LINES = 5
const QUOTE_LENGTH = 50

/** Replaces exact repeats with a reference to lines that are shown above. Nothing is lost. */
export function foldRepeats(entries: Entry[]): Entry[] {
  const result: Entry[] = []
  const isShown = new Uint8Array(entries.length)
  const occurrences = new Map<string, { first: number; latest: number }>()

  const isSame = (source: number, index: number): boolean =>
    entries[index]?.kind === 'text' && entries[source]?.text === entries[index].text

  /** Matches any number of complete copies of the block between `source` and `start`. */
  function findAdjacentRepeat(source: number, start: number): { length: number; description: string } {
    const period = start - source
    let length = 0
    while (isShown[source + (length % period)] && isSame(source + length, start + length)) length++
    const copyCount = Math.floor(length / period)
    const block = period === 1 ? 'line' : `${period} lines`
    return { length: copyCount * period, description: `the ${block} above, ${formatCount(copyCount, 'more time')}` }
  }

  function findEarlierBlock(source: number, start: number): { length: number; description: string } {
    let length = 0
    while (isShown[source + length] && isSame(source + length, start + length)) length++
    const { text = '', firstLine = 0 } = entries[source] ?? {}
    // The result has no line numbers, so the marker also quotes the start of the block.
    const quote = truncateToLine(text.slice(0, 4 * QUOTE_LENGTH), QUOTE_LENGTH)
    return { length, description: `same as lines ${firstLine}-${firstLine + length - 1}, from "${quote}"` }
  }

  let foldedUntil = 0
  for (const [index, entry] of entries.entries()) {
    if (index < foldedUntil) continue
    const earlier = occurrences.get(entry.text)
    if (earlier) {
      const adjacent = findAdjacentRepeat(earlier.latest, index)
      const distant = /\w/.test(entry.text) ? findEarlierBlock(earlier.first, index) : adjacent
      const { length, description } = adjacent.length >= distant.length ? adjacent : distant
      const [marker] =
        length >= MIN_REPEATED_LINES ? foldEntries(entries.slice(index, index + length), description) : []
      if (marker?.kind === 'fold') {
        result.push(marker)
        foldedUntil = index + length
        continue
      }
    }
    result.push(entry)
    isShown[index] = 1
    occurrences.set(entry.text, { first: earlier?.first ?? index, latest: index })
  }
  return result
}
