import { createHash } from 'node:crypto'

/** Scripts that put no space between words, with their punctuation. */
const UNSPACED = String.raw`[\u3000-\u30FF\u3400-\u9FFF\u{20000}-\u{323AF}]`
const AROUND_UNSPACED = new RegExp(` (?=${UNSPACED})|(?<=${UNSPACED}) `, 'gu')
const WORD_CHARACTER = String.raw`[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{Nd}]`
/** Matches in the middle of a word or a number, its sign included. */
const INSIDE_TOKEN = new RegExp(
  String.raw`(?<=${WORD_CHARACTER})(?:${WORD_CHARACTER}|'t\b)|(?<=\d)[.,]\d|(?<=\d[.,]|(?:^|[\s(])[-.])\d`,
  'uy',
)

/** Text with typographic variation removed, and the offset at which each original line starts. */
export interface NormalizedText {
  text: string
  lineStarts: number[]
}

export function normalizeLines(original: string): NormalizedText {
  const lines = normalizeCharacters(original).split('\n')
  const parts: string[] = []
  const lineStarts: number[] = []
  let length = 0
  for (const line of lines.map((rawLine) => rawLine.trim())) {
    const last = parts.at(-1)
    if (line && last) {
      const joinedEnd = joinLineEnd(last.slice(-2), line.slice(0, 2))
      parts[parts.length - 1] = last.slice(0, -2) + joinedEnd
      length += joinedEnd.length - Math.min(last.length, 2)
    }
    lineStarts.push(length)
    if (line) parts.push(line)
    length += line.length
  }
  return { text: parts.join(''), lineStarts }
}

export const normalizeText = (original: string): string => normalizeLines(original).text

/** Keeps every line break, so that lines can still be counted. */
function normalizeCharacters(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    // Normalising would make 102 of 10², and 11⁄2 of 1½.
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, '^$&')
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/g, ' ')
    .replace(/(?<=\d)，(?=\d)/g, '， ')
    .normalize('NFKC')
    .replace(/\u00AD(?=\n)/g, '-')
    .replace(/^(?:[ \t]*>(?= |$))+/gm, '')
    .replace(/\[([^[\]\n]*)\]\([^()\s]*\)/g, '$1')
    .replace(/(?<=\d)[*_](?=\d)/g, ' ')
    .replace(/[\p{Cf}*_`]/gu, '')
    .replace(/["‘’‚‛“”„‟«»′「」『』]/g, "'")
    .replace(/[‐‑‒–−]/g, '-')
    .replace(/[—―]+|-{2,}|(?<!\S)-(?!\S)/g, ' — ')
    .replace(/[^\S\n]+/g, ' ')
    // A hyphen at the end of a line may or may not belong to the word, so none inside a word counts.
    .replace(/(?<=\p{L})- ?(?=\p{L})/gu, '')
    .replace(AROUND_UNSPACED, '')
}

/** Returns the replacement for a line's `end` when the next line, which begins with `start`, is joined to it. */
function joinLineEnd(end: string, start: string): string {
  if (/\p{L}-$/u.test(end) && /^\p{L}/u.test(start)) return end.slice(0, -1)
  return /\S-$/.test(end) || `${end} ${start}`.search(AROUND_UNSPACED) === end.length ? end : `${end} `
}

/** Yields each offset at which `part` occurs in `text` on token boundaries: "5%" does not occur in "15%". */
export function* findOccurrences(part: string, text: string, from = 0): Generator<number, undefined> {
  const isInsideToken = (offset: number): boolean => {
    INSIDE_TOKEN.lastIndex = offset
    return INSIDE_TOKEN.test(text)
  }
  if (part === '') return
  for (let index = text.indexOf(part, from); index !== -1; index = text.indexOf(part, index + 1)) {
    if (!isInsideToken(index) && !isInsideToken(index + part.length)) yield index
  }
}

export const hashJson = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex')
