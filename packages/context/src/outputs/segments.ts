import type { TextChunks } from './store.ts'

/** A line without its line feed, or a piece of a very long one. */
export interface Segment {
  /** The line number, 1-based. */
  line: number
  /** The segment's character offset in the line. */
  start: number
  text: string
  endsLine: boolean
}

const MAX_SEGMENT = 16_384

/** Splits text of any size in bounded memory. Yields one batch per chunk, to avoid a promise per line. */
export async function* splitIntoSegments(source: TextChunks): AsyncGenerator<Segment[]> {
  let line = 1
  let start = 0
  let rest = ''
  for await (const chunk of source) {
    const batch: Segment[] = []
    const lines = (rest + chunk).split('\n')
    for (const [index, lineText] of lines.entries()) {
      rest = lineText
      while (rest.length > MAX_SEGMENT) {
        const cut = alignToCodePoint(rest, MAX_SEGMENT)
        batch.push({ line, start, text: rest.slice(0, cut), endsLine: false })
        start += cut
        rest = rest.slice(cut)
      }
      if (index === lines.length - 1) break
      batch.push({ line: line++, start, text: rest, endsLine: true })
      start = 0
    }
    yield batch
  }
  if (rest) yield [{ line, start, text: rest, endsLine: true }]
}

/** Returns `index`, or `index - 1` if `index` would split a surrogate pair. */
export function alignToCodePoint(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index
}
