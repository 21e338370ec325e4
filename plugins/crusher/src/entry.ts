import { stripAnsi } from '@reins/base'

/** One line of the result, and the lines of the original output that it represents. */
export interface Entry {
  /** `gap` marks lines that were never loaded; `fold` marks lines that carry no information. */
  kind: 'text' | 'fold' | 'gap'
  text: string
  /** 1-based. */
  firstLine: number
  lastLine: number
  /** For a table row: the 1-based column of `firstLine` at which its object starts. */
  column?: number
  /** For a gap: how many of its lines mention an error. */
  errorCount?: number
}

/** The forms in which git, tqdm, curl, pip and others draw progress. A CSV row that ends in a percentage is not one. */
const PROGRESS_METER = /\d%(?:\|| \(\d| ?\[)|[=#█━]{3}|\d ?[a-z]{1,3}\/s\b|--:--:--|^[^,;\t]{0,80}\d% *$/i

/** Splits `text` into lines, without escape sequences and without progress meters that were drawn over. */
export function parseEntries(text: string, firstLine = 1): Entry[] {
  const lines = stripAnsi(text).replaceAll('\0', '␀').split('\n')
  if (lines.at(-1) === '') lines.pop()
  return lines.map((line, index) => ({
    kind: 'text',
    text: line.includes('\r') ? removeOverwrittenProgress(line) : line,
    firstLine: firstLine + index,
    lastLine: firstLine + index,
  }))
}

/** Other text before a carriage return is kept: it can be an error, or a row of a file with CR line endings. */
function removeOverwrittenProgress(line: string): string {
  const frames = line.split('\r').filter(Boolean)
  return frames.filter((frame, index) => index === frames.length - 1 || !PROGRESS_METER.test(frame)).join('\r')
}

/** Creates the note that replaces the lines from `firstLine` to `lastLine`. */
export function createMarker(kind: 'fold' | 'gap', firstLine: number, lastLine: number, description: string): Entry {
  const range = lastLine > firstLine ? `lines ${firstLine}-${lastLine}` : `line ${firstLine}`
  return { kind, text: `[… ${range}: ${description}]`, firstLine, lastLine }
}

/** Returns one marker for `entries`, or `entries` itself if the marker would save too little. */
export function foldEntries(entries: Entry[], description: string): Entry[] {
  const marker = createMarker('fold', entries[0]?.firstLine ?? 0, entries.at(-1)?.lastLine ?? 0, description)
  return measureEntries(entries) > 2 * marker.text.length ? [marker] : entries
}

export const measureEntries = (entries: Entry[]): number => entries.reduce((sum, { text }) => sum + text.length + 1, 0)
