import { UserError } from '@reins/base'
import { describeNearestMatch } from '../change/nearest.ts'
import { findOccurrences } from '../change/occurrences.ts'
import { foldLookalikes } from '../lookalikes.ts'
import { reindentHunk } from './indentation.ts'
import type { Hunk } from './parse.ts'

const MAX_LISTED_MATCHES = 10

/** The comparisons of lines, strictest first. The first one that finds a hunk applies. */
const COMPARISONS: { ignores?: string; fold: (line: string) => string }[] = [
  { fold: (line) => line },
  { ignores: 'trailing whitespace', fold: (line) => line.trimEnd() },
  { ignores: 'indentation', fold: (line) => line.trim() },
  { ignores: 'look-alike characters', fold: (line) => foldLookalikes(line).trim() },
]

export interface LocatedHunk {
  hunk: Hunk
  /** The position of the hunk in its update, from 1. */
  number: number
  /** The index of the first line that the hunk covers, and the number of lines. */
  start: number
  length: number
  /** The difference from the file that the match ignored. */
  ignores: string | undefined
}

/** A located hunk, and every index at which it could start, in ascending order. */
type Candidate = LocatedHunk & { starts: number[] }

/** Finds each hunk in `lines`, and returns them in file order. Throws if one has no position, or more than one. */
export function locateHunks(lines: string[], hunks: Hunk[]): LocatedHunk[] {
  const searcher = new LineSearcher(lines)
  const candidates: Candidate[] = []
  let cursor = 0
  for (const [index, hunk] of hunks.entries()) {
    const candidate = searcher.findHunk(hunk, index + 1, cursor) ?? searcher.findHunk(hunk, index + 1, 0)
    if (!candidate) throw createMismatchError(searcher, hunk, index + 1)
    if (candidate.start < cursor) assertUnambiguous(candidate, Infinity)
    else cursor = candidate.start + candidate.length
    candidates.push(candidate)
  }
  const sorted = candidates.toSorted((a, b) => a.start - b.start)
  for (const [index, candidate] of sorted.entries()) {
    const next = sorted[index + 1]
    if (next && candidate.start + candidate.length > next.start) {
      throw new UserError('bad-patch', `Hunks ${candidate.number} and ${next.number} overlap. Merge them.`)
    }
    // Hunks are in file order, so a match after the next hunk is not an alternative.
    assertUnambiguous(candidate, next && next.number > candidate.number ? next.start : Infinity)
  }
  return sorted.map((located) => (located.ignores ? correctIndentation(located, lines) : located))
}

function correctIndentation(located: LocatedHunk, fileLines: string[]): LocatedHunk {
  const { hunk, number, start, length } = located
  const matched = fileLines.slice(start, start + length)
  const lines = reindentHunk(hunk.lines, matched)
  if (lines) return { ...located, hunk: { ...hunk, lines } }
  throw new UserError(
    'no-match',
    `Hunk ${number} is indented differently from line ${start + 1} on, so the indentation of its added lines is unknown. The file has:\n${matched.join('\n')}`,
  )
}

function assertUnambiguous({ hunk, number, starts, length }: Candidate, limit: number): void {
  const alternatives = starts.filter((start) => start + length <= limit)
  if (alternatives.length < 2 || hunk.lines.every(({ sign }) => sign === ' ')) return
  const lineNumbers = alternatives.slice(0, MAX_LISTED_MATCHES).map((start) => start + 1)
  throw new UserError(
    'ambiguous',
    `Hunk ${number} matches more than once (line ${lineNumbers.join(', ')}). Add context lines, or "@@ " and a unique line above it.`,
  )
}

function createMismatchError(searcher: LineSearcher, hunk: Hunk, number: number): UserError {
  const missingAnchor = hunk.anchors.find((anchor) => searcher.findAnchor(anchor).length === 0)
  const expected = listSideLines(hunk, '-')
  const isMisplaced = missingAnchor === undefined && searcher.findHunk({ ...hunk, anchors: [] }, number, 0)
  if (isMisplaced) return new UserError('no-match', `Hunk ${number} does not follow its "@@" lines in the file.`)
  const subject = missingAnchor === undefined ? `Hunk ${number}` : `The "@@" line of hunk ${number}`
  const hint = describeNearestMatch(searcher.lines.join('\n'), missingAnchor ?? expected.join('\n'))
  return new UserError('no-match', `${subject} is not in the file. ${hint}`)
}

/** Returns the old (`-`) or new (`+`) lines of a hunk, with its context. */
export const listSideLines = ({ lines }: Hunk, side: '-' | '+'): string[] =>
  lines.filter(({ sign }) => sign === ' ' || sign === side).map(({ text }) => text)

class LineSearcher {
  readonly lines: string[]
  /** By comparison, the folded lines with a line feed before and after each. */
  readonly #texts = new Map<object, string>()

  constructor(lines: string[]) {
    this.lines = lines
  }

  /** Returns the matches of `hunk` that start at index `from` or later. */
  findHunk(hunk: Hunk, number: number, from: number): Candidate | undefined {
    const expected = listSideLines(hunk, '-')
    const { length } = expected
    const scopes = this.#findScopes(hunk.anchors)
    if (scopes?.length === 0) return undefined
    for (const comparison of COMPARISONS) {
      const insertionPoints = scopes && !hunk.isAtEnd ? scopes.map((index) => index + 1) : [this.lines.length]
      let starts = (length > 0 ? this.#findLines(expected, comparison) : insertionPoints).filter((at) => at >= from)
      if (hunk.isAtEnd && starts.at(-1) === this.lines.length - length) starts = starts.slice(-1)
      else if (scopes && length > 0) starts = selectFirstFrom(scopes, starts)
      const [start] = starts
      if (start !== undefined) return { hunk, number, start, length, starts, ignores: comparison.ignores }
    }
    // A blank line that separates two hunks is parsed as context.
    const last = hunk.lines.at(-1)
    if (last?.sign !== ' ' || last.text !== '' || hunk.lines.at(-2)?.text === '' || length < 2) return undefined
    return this.findHunk({ ...hunk, lines: hunk.lines.slice(0, -1) }, number, from)
  }

  /** Models abbreviate an anchor, such as `def run` for `def run(self):`, so a part of a line is the fallback. */
  findAnchor(anchor: string): number[] {
    for (const comparison of COMPARISONS.slice(2)) {
      const indexes = this.#findLines([anchor], comparison)
      if (indexes.length > 0) return indexes
    }
    return this.lines.flatMap((line, index) => (line.includes(anchor) ? [index] : []))
  }

  /** Returns the indexes at which the innermost anchor follows the others, or undefined without anchors. */
  #findScopes(anchors: string[]): number[] | undefined {
    let scopes: number[] | undefined
    for (const anchor of anchors) {
      const indexes = this.findAnchor(anchor)
      scopes = scopes ? selectFirstFrom(scopes, indexes) : indexes
    }
    return scopes
  }

  #findLines(expected: string[], comparison: (typeof COMPARISONS)[number]): number[] {
    const joinLines = (lines: string[]): string => `\n${lines.map(comparison.fold).join('\n')}\n`
    if (this.lines.length === 0) return []
    const text = this.#texts.getOrInsertComputed(comparison, () => joinLines(this.lines))
    const indexes: number[] = []
    let [lineIndex, lineFeed] = [0, 0]
    for (const offset of findOccurrences(text, joinLines(expected), true)) {
      for (; lineFeed < offset; lineIndex++) lineFeed = text.indexOf('\n', lineFeed + 1)
      indexes.push(lineIndex)
    }
    return indexes
  }
}

/** Returns, without duplicates, the first of `indexes` that is at or after each of `bounds`. Both are ascending. */
function selectFirstFrom(bounds: number[], indexes: number[]): number[] {
  let passedCount = 0
  return indexes.filter((index) => {
    const previousCount = passedCount
    while ((bounds[passedCount] ?? Infinity) <= index) passedCount++
    return passedCount > previousCount
  })
}
