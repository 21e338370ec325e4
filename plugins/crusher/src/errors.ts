// Finds lines that mention an error. This only ranks lines, so a misclassification hides nothing below the output
// limit.

/** Sorted literals, because V8 then tests each shared prefix once. */
const ERROR_WORDS =
  'abort|aborted|aborting|assertion|cannot|conflict|could not|crash|crashed|critical|denied|err|error|errors|' +
  'exception|fail|failed|failing|fails|failure|failures|fatal|killed|no such|not found|not ok|out of memory|panic|' +
  'panicked|refused|segmentation fault|severe|timed out|traceback|unable to|undefined reference'
/** A word inside a path or a name, as in `src/error.ts` or `--fail-fast`, or a count of zero, is not an error. */
const ERROR_WORD = new RegExp(
  String.raw`\b(?:${ERROR_WORDS})(?![\w/-]|\.\w|"?\s?[:=]\s?(?:0\b(?!\.\d)|null|false|none|\[\]|""))`,
  'gi',
)
const NEGATION = /(?:\b(?:0|no|without) |[/.-])$/i
/** A class name such as `TypeError`, or a cross. The bytes of a cross are for text that was read as Latin-1. */
const ERROR_MARK = /(?:Error|Exception)\b(?!\.\w)(?<=\w[A-Z][a-z]+)|[✕-✘❌]|\xE2\x9C[\x95-\x98]/g

/** Returns the index of the first mention of an error in `text`, or -1. */
export function findError(text: string): number {
  const index = findErrorWord(text, 0)
  return index < 0 ? text.search(ERROR_MARK) : index
}

/** Returns the indexes of the mentions of errors in `text`, in ascending order. */
export function listErrors(text: string): number[] {
  // Searching for a substring is many times faster than the pattern, and most output has none of these.
  const mayHaveMark = ['Error', 'Exception', '\xE2', '✕', '✖', '✗', '✘', '❌'].some((mark) => text.includes(mark))
  const indexes = mayHaveMark ? Array.from(text.matchAll(ERROR_MARK), ({ index }) => index) : []
  for (let index = -1; (index = findErrorWord(text, index + 1)) >= 0;) indexes.push(index)
  return indexes.toSorted((a, b) => a - b)
}

function findErrorWord(text: string, start: number): number {
  ERROR_WORD.lastIndex = start
  for (let match; (match = ERROR_WORD.exec(text));) {
    if (!NEGATION.test(text.slice(Math.max(0, match.index - 9), match.index))) return match.index
  }
  return -1
}

/** Counts lines that differ only in their numbers. The returned function returns the count, including `line`. */
export function createTemplateCounter(): (line: string) => number {
  const counts = new Map<string, number>()
  return (line) => {
    const template = line.slice(0, 200).replace(/\d[\da-f]*/g, '')
    const count = (counts.get(template) ?? 0) + 1
    counts.set(template, count)
    return count
  }
}
