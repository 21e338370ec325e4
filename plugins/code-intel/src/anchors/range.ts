import { UserError } from '@reins/base'
import { computeLineTag, formatWithAnchors } from './anchor.ts'

const ANCHOR = /^(\d+)(#[0-9a-z]{3})(?:\s|$)/
const CONTEXT_LINES = 3
const MAX_SHOWN_LENGTH = 2000

export interface RangeEdit {
  start: string
  end?: string | undefined
  new_text: string
}

export interface PlannedRange {
  /** 1-based line number. */
  first: number
  oldLines: string[]
  newLines: string[]
  /** The same change as input for the Edit tool. */
  replacement: { old_string: string; new_string: string }
}

export const splitLines = (text: string): string[] => (text ? text.replace(/\n$/, '').split('\n') : [])

/** Converts an anchored edit to an Edit replacement. `text` must have LF line endings. Throws if an anchor is stale. */
export function planRange(text: string, { start, end = start, new_text }: RangeEdit): PlannedRange {
  const lines = splitLines(text)
  const [first, last] = [resolveAnchor(lines, start), resolveAnchor(lines, end || start)]
  if (last < first) throw new UserError('bad-input', `end (line ${last}) is before start (line ${first}).`)
  const newLines = splitLines(new_text.replaceAll('\r\n', '\n'))
  if (newLines.length > 0 && newLines.every((line) => /^\d+#[0-9a-z]{3}\t/.test(line))) {
    throw new UserError('bad-input', 'new_text has anchors in front of its lines. Give the lines alone.')
  }
  const oldLines = lines.slice(first - 1, last)
  // Edit requires a unique `old_string`, so context lines are added until it is unique.
  for (let margin = 0; ; margin = margin * 2 + 1) {
    const [above, below] = [lines.slice(Math.max(0, first - 1 - margin), first - 1), lines.slice(last, last + margin)]
    const lacksFinalNewline = last + margin >= lines.length && !text.endsWith('\n')
    const joinWithContext = (middle: string[]): string => {
      const allLines = [...above, ...middle, ...below]
      return allLines.join('\n') + (allLines.length === 0 || (lacksFinalNewline && allLines.at(-1)) ? '' : '\n')
    }
    const old_string = joinWithContext(oldLines)
    if (text.indexOf(old_string) === text.lastIndexOf(old_string)) {
      return { first, oldLines, newLines, replacement: { old_string, new_string: joinWithContext(newLines) } }
    }
  }
}

function resolveAnchor(lines: string[], anchor: string): number {
  const [, digits, tag] = ANCHOR.exec(anchor.trim()) ?? []
  if (!digits) throw new UserError('bad-input', `"${anchor}" is not an anchor. Copy one from Read, such as 12#a3f.`)
  const number = Number(digits)
  const line = lines[number - 1]
  if (line !== undefined && computeLineTag(line) === tag) return number
  const from = Math.max(1, Math.min(number, lines.length) - CONTEXT_LINES)
  const nearby = formatWithAnchors(lines.slice(from - 1, number + CONTEXT_LINES), from).slice(0, MAX_SHOWN_LENGTH)
  throw new UserError('stale-anchor', `The anchor ${digits}${tag} is stale, so nothing was changed. Now:\n${nearby}`)
}
