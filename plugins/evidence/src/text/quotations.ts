import { findOccurrences, normalizeText } from './normalize.ts'

// An unclosed double quotation continues into the next paragraph, so it matches the rest of this one.
const QUOTATION = new RegExp(
  [
    '“([^”"]+)(?:[”"]|$)',
    '„([^“”]+)(?:[“”]|$)',
    '«([^»]+)(?:»|$)',
    '「([^」]+)(?:」|$)',
    '『([^』]+)(?:』|$)',
    String.raw`(?<![A-Za-z\d])["＂]([^"”＂]+)(?:["”＂]|$)`,
    String.raw`(?<![A-Za-z\d.,!?)])['‘](?![\s\d])((?:[^'‘’]|(?<=[A-Za-z])['’](?=[A-Za-z]))+)['’](?![A-Za-z])`,
  ].join('|'),
  'g',
)
const OMISSION = /\.{3,}|(?:\. ){2}\.|\[[^[\]]*\]/
const EDGE_PUNCTUATION = /^[\s',;:。]+|(?<![\s'.,;:!?。—])[\s'.,;:!?。—]+$/g

export interface Quotation {
  text: string
  start: number
  end: number
}

export function findQuotations(text: string): Quotation[] {
  return [...text.matchAll(QUOTATION)].map((match) => ({
    text: match.slice(1).join(''),
    start: match.index,
    end: match.index + match[0].length,
  }))
}

/**
 * Whether `quotation` occurs in the normalized `excerpt`. Ellipses and bracketed insertions are allowed; reordering is
 * not.
 */
export function isQuotedFrom(quotation: string, excerpt: string): boolean {
  const text = excerpt.toLowerCase()
  // "[T]he" only changes a capital.
  const pieces = normalizeText(quotation.replace(/\[(\p{L})\](?=\p{L})/gu, '$1'))
    .toLowerCase()
    .split(OMISSION)
  let from = 0
  for (const piece of pieces.map((rawPiece) => rawPiece.replace(EDGE_PUNCTUATION, '')).filter(Boolean)) {
    const index = findOccurrences(piece, text, from).next().value
    if (index === undefined) return false
    from = index + piece.length
  }
  return from > 0
}
