/** A segment of Markdown. Concatenating a text's segments reproduces it exactly. */
export type MarkdownSegment =
  | { kind: 'prose' | 'comment'; text: string }
  | { kind: 'span'; text: string; code: string }
  /** `info` is what follows the opening backticks. */
  | { kind: 'fence'; text: string; code: string; info: string }

/** A fence may be inside a list or a block quote. A comment is recognized only at the start of a line. */
const BLOCK_START = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)]) )?(`{3,}(?=[^`\n]*$)|~{3,})(.*)$|^ {0,3}<!--/gm

/** Splits `text` into prose, fenced code, code spans and block comments, in one pass. */
export function splitMarkdown(text: string): MarkdownSegment[] {
  const segments: MarkdownSegment[][] = []
  const starts = new RegExp(BLOCK_START)
  const lastCommentEnd = text.lastIndexOf('-->')
  let offset = 0
  for (let start = starts.exec(text); start; start = starts.exec(text)) {
    const [opening, marker, info = ''] = start
    if (marker === undefined && start.index > lastCommentEnd) continue
    const block: MarkdownSegment =
      marker === undefined
        ? { kind: 'comment', text: text.slice(start.index, text.indexOf('-->', start.index) + 3) }
        : parseFence(text, start.index, opening, marker, info.trim())
    segments.push(splitInlineSegments(text.slice(offset, start.index)), [block])
    offset = starts.lastIndex = start.index + block.text.length
  }
  return [...segments.flat(), ...splitInlineSegments(text.slice(offset))].filter((segment) => segment.text !== '')
}

function parseFence(text: string, from: number, opening: string, marker: string, info: string): MarkdownSegment {
  const closings = /^[ \t>]*(`{3,}|~{3,})[ \t]*$/gm
  closings.lastIndex = from + opening.length
  const closing = text.matchAll(closings).find(([, run]) => run?.startsWith(marker))
  const end = closing?.index ?? text.length
  const code = text.slice(from + opening.length + 1, end).trimEnd()
  return { kind: 'fence', text: text.slice(from, end + (closing?.[0].length ?? 0)), code, info }
}

/** A code span ends at the next backtick run of the same length within its paragraph. */
function splitInlineSegments(text: string): MarkdownSegment[] {
  const ends = new Map<number, number>()
  const lastOfLength = new Map<number, number>()
  const runs = [...text.matchAll(/`+|\n[ \t]*\n/g)]
  for (const { 0: run, index } of runs) {
    if (!run.startsWith('`')) lastOfLength.clear()
    else {
      const before = lastOfLength.get(run.length)
      if (before !== undefined) ends.set(before, index)
      lastOfLength.set(run.length, index)
    }
  }
  const segments: MarkdownSegment[] = []
  let offset = 0
  for (const { 0: run, index } of runs) {
    const end = ends.get(index)
    if (index < offset || end === undefined || text[index - 1] === '\\') continue
    segments.push({ kind: 'prose', text: text.slice(offset, index) })
    offset = end + run.length
    segments.push({ kind: 'span', text: text.slice(index, offset), code: text.slice(index + run.length, end) })
  }
  return [...segments, { kind: 'prose', text: text.slice(offset) }]
}
