import { normalizeText } from './normalize.ts'

const SMALL_NUMBER_WORDS =
  `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/)
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ')
/** Powers of ten. Longer names come first, since the first match wins. */
const SCALES = new Map(
  Object.entries({ thousand: 3, million: 6, billion: 9, bn: 9, trillion: 12 }).concat(
    Object.entries({ 万亿: 12, 千万: 7, 百万: 6, 万: 4, 萬: 4, 亿: 8, 億: 8 }),
  ),
)
const LETTER_SCALES = new Map(Object.entries({ k: 3, m: 6, b: 9 }))

const PERCENT = String.raw`%|per ?cent\b|pct\b`
// Digits attached to a word, as in H2O, v2.1 or GPT-4, are part of a name.
const START = String.raw`(?:(?<![a-z\d]|\d\.|[a-z]-)|(?<=\b(?:usd|eur|gbp|cny|rmb|jpy|(?:mid|pre|post|top|under|over|to)-)))`
// 3,5 or 1.234,56. A further comma with no space after it, as in the CSV row `a,3,5`, makes each comma a delimiter.
const DECIMAL_COMMA = String.raw`(?<![a-z\d],)(?:\d{1,3}(?:\.\d{3})+|\d+),\d+(?!\.?\d|,[a-z\d])`
const DIGITS = String.raw`${DECIMAL_COMMA}|\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)*(?:\^-?\d+)?|(?<![^\s(=<>-])\.\d+`
const WORDS = String.raw`\b(?:(?<tens>${TENS.join('|')}) ?(?<units>${SMALL_NUMBER_WORDS.slice(0, 9).join('|')})?|(?<small>${SMALL_NUMBER_WORDS.join('|')}))\b`
// Letter scales count only after a currency amount, since 5m may be metres.
const SCALE = String.raw`${[...SCALES.keys()].join('|')}|(?<=[$€£¥][\d.,]{1,20})[kmb]`
const NUMBER = new RegExp(
  String.raw`(?:(?<sign>(?<![a-z\d%)])-[$€£¥]?)?${START}(?<digits>${DIGITS})|${WORDS})` +
    String.raw`(?<hundred> ?hundred(?![a-z]))?(?: ?(?<scale>${SCALE})(?![a-z]))?(?<percent> ?(?:${PERCENT}))?`,
  'gi',
)
const HYPHENATED = new RegExp(
  String.raw`\b(${[...SMALL_NUMBER_WORDS, ...TENS, ...SCALES.keys()].join('|')})[-‐‑](?=[a-z])`,
  'gi',
)
const MENTIONS_PERCENT = new RegExp(PERCENT, 'i')

export interface Figure {
  written: string
  /** The same for 4.2 million, 4,200,000 and 420万. For an ambiguous number, its spelling and exponent. */
  value: string
  /** True for 3,5, which may be a list, and for 1,234 and 1.234 in a text that uses decimal commas. */
  isAmbiguous: boolean
  /** The `value` that it has where it is ambiguous. */
  spelling: string
  isPercent: boolean
  isSpeltOut: boolean
}

/** Normalization alone would join "three-year" into one word, and hide its number. */
const normalizeForNumbers = (text: string): string => normalizeText(text.replace(HYPHENATED, '$1 '))

/** Extracts the numbers in `text`. A lone "one" is more often a pronoun, so it counts only in a source. */
export function extractFigures(
  text: string,
  { isSource = false, hasDecimalCommas = usesDecimalCommas(text) } = {},
): Figure[] {
  const prose = normalizeForNumbers(text)
    .replace(/https?:\/\/[!-~]+/g, ' ')
    .replace(/\[\^?\d{1,3}(?:[,-] ?\d{1,3})*\]/g, ' ')
  return [...prose.matchAll(NUMBER)]
    .filter(([written]) => isSource || written.toLowerCase() !== 'one')
    .map(({ 0: written, groups: { sign, digits, tens, units, small, hundred, scale = '', percent } = {} }) => {
      const spelt =
        getWordPosition(SMALL_NUMBER_WORDS, small ?? units) + (tens ? (getWordPosition(TENS, tens) + 1) * 10 : 0)
      const power = (hundred ? 2 : 0) + getScaleExponent(scale.toLowerCase())
      const isAmbiguous = digits !== undefined && hasAmbiguousSeparator(digits, power, hasDecimalCommas)
      const [prefix, spelling] = [sign ? '-' : '', `${digits}e${power}`]
      const value = isAmbiguous ? spelling : shiftDecimalPoint(digits?.replaceAll(',', '') ?? String(spelt), power)
      return {
        written: written.trim(),
        value: prefix + value,
        spelling: prefix + spelling,
        isAmbiguous,
        isPercent: !!percent,
        isSpeltOut: !digits,
      }
    })
}

/** A point before an English or Chinese scale word (`power` > 0), as in 1.234 million, is always a decimal point. */
function hasAmbiguousSeparator(digits: string, power: number, hasDecimalCommas: boolean): boolean {
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) return hasDecimalCommas && (power === 0 || digits.includes(','))
  return /^[\d.]+,\d+$/.test(digits)
}

/** Whether `text` has more numbers such as 3,5 and 0,125 than such as 3.5 and 0.125. */
export function usesDecimalCommas(text: string): boolean {
  let balance = 0
  for (const [number] of text.matchAll(/(?<![\w,[])(?:0[.,]\d+|\d+[.,]\d\d?)(?![\d\]]|[.,]\w)/g)) {
    balance += number.includes(',') ? 1 : -1
  }
  return balance > 0
}

const getScaleExponent = (scale: string): number => SCALES.get(scale) ?? LETTER_SCALES.get(scale) ?? 0

const getWordPosition = (words: string[], word = ''): number => words.indexOf(word.toLowerCase()) + 1

/** Shifts the decimal point in the string, because floating point would round a long number. */
function shiftDecimalPoint(digits: string, power: number): string {
  const [, integerPart, fraction = ''] = /^(\d*)(?:\.(\d+))?$/.exec(digits) ?? []
  if (integerPart === undefined) return digits
  const padded = fraction.padEnd(power, '0')
  const rest = padded.slice(power).replace(/(?<!0)0+$/, '')
  return ((integerPart + padded.slice(0, power)).replace(/^0+/, '') || '0') + (rest && `.${rest}`)
}

/** Whether `keys`, from `listSupportedKeys`, contain the value of `figure`, or its spelling where that is ambiguous. */
export const isSupportedBy = (keys: Set<string>, { value, spelling, isPercent }: Figure): boolean =>
  [value, spelling].some((key) => keys.has(isPercent ? `${key}%` : key))

/**
 * Returns the keys of the figures that an excerpt supports. A table states its unit once, so there a bare number also
 * supports a percentage.
 */
export function listSupportedKeys(quote: string, hasDecimalCommas = false): string[] {
  const figures = extractFigures(quote, { isSource: true, hasDecimalCommas })
  const words = normalizeText(quote)
  const isUnitShared = MENTIONS_PERCENT.test(words.replace(NUMBER, '')) || /\d ?(?:-|to|and) ?[\d.,]+ ?%/.test(words)
  return figures.flatMap(({ value, spelling, isPercent, isSpeltOut }) =>
    (isSpeltOut ? [value] : [value, spelling]).flatMap((key) => (isPercent || isUnitShared ? [key, `${key}%`] : key)),
  )
}
