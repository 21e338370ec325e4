import { formatCount } from '@reins/base'
import { foldLookalikes } from '../lookalikes.ts'
import { getLineNumber } from '../diff/lines.ts'
import { findOccurrences } from './occurrences.ts'

const MAX_LISTED_DIFFERENCES = 3
const MAX_LISTED_RUNS = 8
/** A visible character with its combining marks or Hangul jamo, or a line feed, and the invisible characters before it. */
const UNIT = /([[\s\p{DI}]--\n]*)(\n|[^\s\p{DI}][\p{M}\u1161-\u11FF]*|$)/gv

const NAMES: Record<string, string> = {
  '\r': 'carriage return',
  '\u00A0': 'no-break space',
  '\u00AD': 'soft hyphen',
  '\u2002': 'en space',
  '\u2003': 'em space',
  '\u2009': 'thin space',
  '\u200B': 'zero-width space',
  '\u200C': 'zero-width non-joiner',
  '\u200D': 'zero-width joiner',
  '\u200E': 'left-to-right mark',
  '\u200F': 'right-to-left mark',
  '\u2011': 'non-breaking hyphen',
  '\u2013': 'en dash',
  '\u2014': 'em dash',
  '\u2018': 'left single quotation mark',
  '\u2019': 'right single quotation mark',
  '\u201C': 'left double quotation mark',
  '\u201D': 'right double quotation mark',
  '\u2028': 'line separator',
  '\u2029': 'paragraph separator',
  '\u202F': 'narrow no-break space',
  '\u2060': 'word joiner',
  '\u2212': 'minus sign',
  '\u3000': 'ideographic space',
  '\uFEFF': 'byte order mark',
}
const CATEGORY_NAMES: [RegExp, string][] = [
  [/\p{Bidi_Control}/u, 'bidirectional control'],
  [/\p{DI}/u, 'zero-width character'],
  [/\s/, 'whitespace character'],
]

export interface InvisibleMismatch {
  /** The index of the line at which the text starts, and of the first line that differs. */
  startIndex: number
  differingIndex: number
  /** A sentence for each distinct difference. */
  descriptions: string[]
}

const toSkeleton = (text: string): string => foldLookalikes(text).replace(/[^\S\n]+/g, '')

/** Finds `searchText` in `text` except for whitespace, zero-width characters, normalisation, dashes and quotes. */
export function findInvisibleMismatch(text: string, searchText: string): InvisibleMismatch | undefined {
  const [skeleton, searchSkeleton] = [toSkeleton(text), toSkeleton(searchText)]
  const [offset] = searchSkeleton.trim() ? findOccurrences(skeleton, searchSkeleton, false) : []
  if (offset === undefined) return undefined
  const startIndex = getLineNumber(skeleton, offset) - 1
  let lineStart = 0
  for (let index = 0; index < startIndex; index++) lineStart = text.indexOf('\n', lineStart) + 1
  const units = text.slice(lineStart).matchAll(UNIT)
  let column = offset - (skeleton.slice(0, offset).lastIndexOf('\n') + 1)
  while (column > 0) column -= toSkeleton(units.next().value?.[2] ?? '\n').length

  const differences = new Map<string, number>()
  let lineIndex = startIndex
  for (const { 1: searchGap = '', 2: searchCharacter = '', index } of searchText.matchAll(UNIT)) {
    const [, gap = '', character = ''] = units.next().value ?? []
    // A match may start or end in the middle of a run of whitespace.
    const isSameGap =
      index === 0 ? gap.endsWith(searchGap) : searchCharacter ? gap === searchGap : gap.startsWith(searchGap)
    const position = character === '\n' ? ' at its end' : ''
    if (!isSameGap) differences.getOrInsert(describeDifference(gap, searchGap, position), lineIndex)
    if (!searchCharacter || differences.size >= MAX_LISTED_DIFFERENCES) break
    if (character !== searchCharacter)
      differences.getOrInsert(describeDifference(character, searchCharacter), lineIndex)
    if (character === '\n') lineIndex++
  }
  const [differingIndex] = differences.values()
  const descriptions = [...differences].map(([description, index]) => `Line ${index + 1} has ${description}.`)
  return differingIndex === undefined ? undefined : { startIndex, differingIndex, descriptions }
}

function describeDifference(actual: string, sent: string, position = ''): string {
  const isOtherForm = actual.normalize() === sent.normalize() && actual.trim() !== ''
  const describe = (text: string): string =>
    isOtherForm
      ? `"${text}" in Unicode normalization form ${text === text.normalize() ? 'NFC' : 'NFD'} (${Array.from(text, formatCodePoint).join(' ')})`
      : describeCharacters(text)
  return `${describe(actual)}${position} where you sent ${describe(sent)}`
}

function describeCharacters(text: string): string {
  const runs = text.matchAll(/(.)\1*/gsu).take(MAX_LISTED_RUNS)
  const descriptions = runs.map(([run, character = '']) => {
    const count = run.length / character.length
    if (character === ' ' || character === '\t') return formatCount(count, character === ' ' ? 'space' : 'tab')
    const name = NAMES[character] ?? CATEGORY_NAMES.find(([pattern]) => pattern.test(character))?.[1] ?? character
    return `${count > 1 ? `${count} of ` : ''}${formatCodePoint(character)} (${name})`
  })
  return [...descriptions].join(' and ') || 'nothing'
}

const formatCodePoint = (character: string): string =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`
