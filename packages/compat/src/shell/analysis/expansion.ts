import { UNKNOWN } from '../../rules/index.ts'
import { type Budget, ITEM_COST } from './budget.ts'

// During expansion, each quoted character of a word is preceded by a backslash.

const MAX_ALTERNATIVES = 256

export const escapeLiteral = (text: string): string => text.replace(/[\\*?[\]{},~.]/g, '\\$&')

export const unescapeWord = (word: string): string => word.replace(/\\([^])/g, '$1')

/** Masks the escaped characters of `word`, so that a search finds only unquoted ones. */
const maskEscapes = (word: string): string => word.replace(/\\[^]/g, '__')

export const isGlob = (word: string): boolean => /[*?]|^[^[]*\[.*\]/s.test(maskEscapes(word))

/** Whether `text`, with its quoting ignored, contains a list or range in braces. */
export const mayContainBraceList = (text: string): boolean =>
  /^(?:[^{]|\$\{)*(?<!\$)\{(?:[^,.]|\.(?!\.))*(?:,|\.\.).*\}/s.test(text)

export function expandTilde(word: string, home: string): string {
  return word.replace(/^~[^/]*/, (prefix) => (prefix === '~' ? escapeLiteral(home) : UNKNOWN))
}

export function expandBraces(word: string, budget: Budget): string[] {
  if (!word.includes('{')) return [word]
  const expanded: string[] = []
  const pending = [word]
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    budget.addWork(ITEM_COST + next.length)
    const alternatives = expandOnce(next)
    if (alternatives && alternatives.length > MAX_ALTERNATIVES) return [UNKNOWN]
    if (alternatives) pending.push(...alternatives.toReversed())
    else expanded.push(next)
    if (expanded.length + pending.length > MAX_ALTERNATIVES) return [UNKNOWN]
  }
  return [...new Set(expanded)]
}

/** Expands the first-closing brace pair that contains a list or a range. */
function expandOnce(word: string): string[] | undefined {
  const open: number[][] = []
  for (const { 0: mark, index } of maskEscapes(word).matchAll(/[{},]/g)) {
    if (mark === '{') open.push([])
    open.at(-1)?.push(index)
    const boundaries = mark === '}' ? open.pop() : undefined
    if (!boundaries) continue
    const [start = 0] = boundaries
    const pieces = boundaries.slice(1).map((end, position) => word.slice((boundaries[position] ?? 0) + 1, end))
    const choices = pieces.length > 1 ? pieces : expandRange(pieces[0] ?? '')
    if (choices) return choices.map((choice) => word.slice(0, start) + choice + word.slice(index + 1))
  }
  // Bash has its own rules for pairing unbalanced braces.
  return /^[^{]*\{(?:[^,.]|\.(?!\.))*(?:,|\.\.).*\}/s.test(maskEscapes(word).replaceAll('{}', ''))
    ? [UNKNOWN]
    : undefined
}

function expandRange(text: string): string[] | undefined {
  if (!/^-?\w+\.\.-?\w+(?:\.\.-?\d+)?$/.test(text)) return undefined
  const [, first, last] = /^([1-9]\d?|0)\.\.([1-9]\d?)$/.exec(text)?.map(Number) ?? []
  if (first === undefined || last === undefined || first > last) return [UNKNOWN]
  return Array.from({ length: last - first + 1 }, (_, index) => String(first + index))
}

/** Joins `words` with shell quoting, so that a word containing a space is never mistaken for two. */
export function formatWords(words: string[]): string {
  return words.map((word) => (/^[^\s'"|;&<>()]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ')
}
