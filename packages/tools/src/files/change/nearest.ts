import { normalizeLineEndings } from '@reins/base'
import { addLineNumbers } from '../read/page.ts'
import { findInvisibleMismatch } from './invisible-differences.ts'
import { findOccurrences } from './occurrences.ts'

const MAX_SHOWN_LINES = 30
const MAX_SHOWN_LENGTH = 300
/** These limits keep the search linear in the size of the file. */
const MAX_COMPARED_LINES = 12
const MAX_COMPARED_LENGTH = 400
const MIN_SIMILARITY = 0.3
const MAX_CANDIDATE_LINES = 10_000
const MAX_ANCHOR_WORDS = 24
const MAX_COUNTED_OCCURRENCES = 1000

/** Describes the closest match in `text` for a `searchText` that was not found. */
export function describeNearestMatch(text: string, searchText: string): string {
  const lines = text.split('\n')
  const mismatch = findInvisibleMismatch(text, normalizeLineEndings(searchText))
  if (mismatch) {
    const { startIndex, differingIndex, descriptions } = mismatch
    const end = startIndex + searchText.trimEnd().split('\n').length
    return `The nearest text differs only in whitespace or look-alike characters. ${descriptions.join(' ')} ${formatExcerpt(lines, startIndex, end, differingIndex)}`
  }
  const searchLines = searchText.trim().split('\n')
  const start = findNearestStart(lines, searchLines, listCandidateLines(text, lines, searchText))
  if (start === undefined) return 'Nothing in the file resembles it. Read the file again.'
  const found = lines.slice(start, start + searchLines.length)
  const differing = found.findIndex((line, index) => line.trim() !== searchLines[index]?.trim())
  const hint = differing === -1 ? 'differs only in whitespace' : `first differs at line ${start + differing + 1}`
  return `The nearest text ${hint}. ${formatExcerpt(lines, start, start + found.length, start + differing)}`
}

/** Shows the lines from index `start` to `end`, or those around `differingIndex` if there are too many. */
function formatExcerpt(lines: string[], start: number, end: number, differingIndex: number): string {
  const first = Math.max(start, differingIndex - MAX_SHOWN_LINES / 2)
  const shown = lines.slice(first, Math.min(end, first + MAX_SHOWN_LINES)).map(truncateLine)
  return `Copy from it exactly, without the line numbers:\n${addLineNumbers(shown, first + 1)}`
}

/** Returns the indexes of the lines to compare. In a large file, those are near the rarest word of `searchText`. */
function listCandidateLines(text: string, lines: string[], searchText: string): Iterable<number> {
  if (lines.length <= MAX_CANDIDATE_LINES) return lines.keys()
  const [anchor] = [...new Set(searchText.match(/[\p{L}\d_]{1,32}/gu))]
    .toSorted((a, b) => b.length - a.length)
    .slice(0, MAX_ANCHOR_WORDS)
    .map((word) => ({ word, count: [...findOccurrences(text, word, false).take(MAX_COUNTED_OCCURRENCES)].length }))
    .filter(({ count }) => count > 0)
    .toSorted((a, b) => a.count - b.count)
  const radius = searchText.split('\n').length - 1
  const candidates: number[] = []
  for (let index = 0; anchor && index < lines.length && candidates.length < MAX_CANDIDATE_LINES; index++) {
    if (!lines[index]?.includes(anchor.word)) continue
    const first = Math.max(index - radius, (candidates.at(-1) ?? -1) + 1)
    for (let near = first; near <= index + radius; near++) candidates.push(near)
  }
  return candidates
}

/** Each candidate line votes for the start index at which it would align with a similar line of `searchLines`. */
function findNearestStart(lines: string[], searchLines: string[], candidates: Iterable<number>): number | undefined {
  const probes = searchLines
    .map((line, index) => ({ index, words: tokenizeLine(line) }))
    .filter(({ words }) => words.size > 0)
    .toSorted((a, b) => b.words.size - a.words.size)
    .slice(0, MAX_COMPARED_LINES)
  const votes = new Float32Array(lines.length)
  for (const lineIndex of candidates) {
    const words = tokenizeLine(lines[lineIndex] ?? '')
    for (const probe of probes) {
      const start = lineIndex - probe.index
      if (start >= 0) votes[start] = (votes[start] ?? 0) + computeSimilarity(words, probe.words) / probes.length
    }
  }
  const best = votes.reduce((most, vote) => Math.max(most, vote), 0)
  return best >= MIN_SIMILARITY ? votes.indexOf(best) : undefined
}

/** Splits words into short tokens, so that a misspelled name still resembles the correct one. */
function tokenizeLine(line: string): Set<string> {
  return new Set(line.slice(0, MAX_COMPARED_LENGTH).match(/[A-Za-z][a-z]{0,3}|\d+|\S/g))
}

/** Mainly the fraction of `searchWords` that is present, since the search line may be only a part of the real one. */
function computeSimilarity(words: Set<string>, searchWords: Set<string>): number {
  let shared = 0
  for (const word of searchWords) if (words.has(word)) shared++
  return shared / (searchWords.size + (words.size - shared) / 4)
}

function truncateLine(line: string): string {
  return line.length > MAX_SHOWN_LENGTH ? `${line.slice(0, MAX_SHOWN_LENGTH).toWellFormed()}…` : line
}
