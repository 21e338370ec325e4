import type { LineRange } from '../read/page.ts'

export interface Mention extends LineRange {
  path: string
}

/** An `@` after a letter is part of an email address, and one in a code span is code. */
const MENTION = /(?<=^|[\s([{,，、：（])@(?:"([^"\n]{1,1024})"(\S{0,32})|((?:\\ |\S){1,1024}))/g
const LINES = /^(.*?)(?::|#L?)(\d+)(?:-L?(\d+))?$/
const PUNCTUATION = /(?:['’]s|[^\p{L}\p{N}])$/u
const MAX_TRIMMED = 6

/**
 * Returns the candidate interpretations of each mention in `text`, most likely first. Only the file system can tell
 * whether trailing punctuation belongs to the sentence or to the name.
 */
export function parseMentions(text: string): Mention[][] {
  return [...text.matchAll(MENTION)].map(([, quoted, tail = '', bare = '']) => {
    if (quoted === undefined)
      return listTrimmedVariants(bare.replaceAll('\\ ', ' ')).filter(isPlausiblePath).flatMap(listInterpretations)
    const range = listTrimmedVariants(tail).flatMap(parseLineRange)[0]
    return range ? [{ ...range, path: quoted }] : listInterpretations(quoted)
  })
}

function listTrimmedVariants(word: string, remainingCount = MAX_TRIMMED): string[] {
  const shorter = word.replace(PUNCTUATION, '')
  return shorter && shorter !== word && remainingCount > 0
    ? [word, ...listTrimmedVariants(shorter, remainingCount - 1)]
    : [word]
}

/** `@/` is far more often an import alias than the file system root. */
const isPlausiblePath = (word: string): boolean => /[\p{L}\p{N}]|^\.\/$/u.test(word)

const listInterpretations = (word: string): Mention[] => [
  { path: word },
  ...parseLineRange(word).filter(({ path }) => path),
]

function parseLineRange(word: string): Mention[] {
  const [, path, from, to = from] = LINES.exec(word) ?? []
  if (path === undefined) return []
  const offset = Math.max(1, Math.min(Number(from), Number(to)))
  return [{ path, offset, limit: Math.max(Number(from), Number(to), offset) - offset + 1 }]
}
