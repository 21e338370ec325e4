// Text replacement in which LF matches whichever line ending the file has at that position.
import { findOccurrences } from './occurrences.ts'

export interface Span {
  start: number
  end: number
}

/**
 * Yields the spans of `searchText` in `text`, by default without overlaps. A `searchText` that contains CR is matched
 * literally.
 */
export function* findSpans(text: string, searchText: string, { overlapping = false } = {}): Generator<Span> {
  // Normalizing copies the file, and matters only to a match that spans lines.
  const isLiteral = searchText.includes('\r') || !searchText.includes('\n') || !text.includes('\r')
  const searched = isLiteral ? text : text.replaceAll('\r\n', '\n')
  const [mapStart, mapEnd] = isLiteral ? [] : [createOffsetMapper(text), createOffsetMapper(text)]
  for (const start of findOccurrences(searched, searchText, overlapping)) {
    const end = start + searchText.length
    yield { start: mapStart?.(start) ?? start, end: mapEnd?.(end) ?? end }
  }
}

/** Returns a function that maps increasing offsets in the LF-normalized text to offsets in `text`. */
function createOffsetMapper(text: string): (position: number) => number {
  let dropped = 0
  let next = text.indexOf('\r\n')
  return (position) => {
    for (; next !== -1 && next < position + dropped; dropped++) next = text.indexOf('\r\n', next + 2)
    return position + dropped
  }
}

export function replaceAllMatches(
  text: string,
  searchText: string,
  replacement: string,
): { text: string; count: number } {
  const isLiteral = searchText.includes('\r') || !replacement.includes('\n') || !text.includes('\r\n')
  const lastLineFeed = text.lastIndexOf('\n')
  let result = ''
  let [copied, count, lineFeed] = [0, 0, -1]
  for (const { start, end } of findSpans(text, searchText)) {
    // New lines use the ending of the line in which the match starts, or of the previous line at the end of the file.
    if (lineFeed < Math.min(start, lastLineFeed)) lineFeed = text.indexOf('\n', Math.min(start, lastLineFeed))
    const lineEnd = text[lineFeed - 1] === '\r' ? '\r\n' : '\n'
    result += text.slice(copied, start)
    result += isLiteral ? replacement : applyLineEndings(replacement, text.slice(start, end), lineEnd)
    copied = end
    count++
  }
  return { text: result + text.slice(copied), count }
}

/** Returns `content` with the line endings of `text`. Content that contains CR is used literally. */
export function replaceEntireText(text: string, content: string): string {
  if (content.includes('\r') || !text.includes('\r\n')) return content
  const isMostlyCrlf = text.split('\r\n').length * 2 > text.split('\n').length
  return applyLineEndings(content, text, isMostlyCrlf ? '\r\n' : '\n')
}

/**
 * A line that is also in `oldText` keeps its ending, as does one that replaces another. The rest get `defaultEnding`.
 */
function applyLineEndings(newText: string, oldText: string, defaultEnding: string): string {
  const oldLines = oldText.split('\n').slice(0, -1)
  const lines = newText.split('\n')
  const rest = lines.pop() ?? ''
  const oldLinesByText = Map.groupBy(oldLines.toReversed(), (line) => line.replace(/\r$/, ''))
  const ended = lines.map((line, index) => {
    if (line.endsWith('\r')) return `${line}\n`
    const inPlace = lines.length === oldLines.length ? oldLines[index] : undefined
    const reference = oldLinesByText.get(line)?.pop() ?? inPlace
    return line + (reference === undefined ? defaultEnding : reference.endsWith('\r') ? '\r\n' : '\n')
  })
  return ended.join('') + rest
}
