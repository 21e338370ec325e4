import { expect, test } from 'vitest'
import { escapeInvisibleCharacters } from '../src/util/invisible-characters.ts'

test.each([
  '001B',
  '009B',
  '00AD',
  '034F',
  '061C',
  '180E',
  '200B',
  '200C',
  '200D',
  '200E',
  '202E',
  '2028',
  '2062',
  '3164',
  'FE0F',
  'FEFF',
  'E0041',
  'E0100',
])('escapes U+%s in a command', (code) => {
  const character = String.fromCodePoint(Number.parseInt(code, 16))
  expect(escapeInvisibleCharacters(`rm a${character}b`)).toBe(`rm a<U+${code}>b`)
})

test.each([
  ['emoji with variation selectors', '⚠️ ❤️ 1️⃣'],
  ['joined emoji', '👨‍👩‍👧 👩🏽‍💻 🏳️‍🌈 ❤️‍🔥'],
  ['a subdivision flag', '🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}'],
  ['Persian', 'می\u200Cخواهم'],
  ['Sinhala and Hindi', 'ශ්\u200Dරී क्\u200Dष'],
  ['a variant of a Japanese ideograph', '葛\u{E0100}城'],
  ['newlines and tabs', 'a\n\tb'],
])('keeps %s', (_name, text) => {
  expect(escapeInvisibleCharacters(text)).toBe(text)
})

test.each([
  ['😀\uFE0F\uFE0F\uFE01', '😀\uFE0F<U+FE0F><U+FE01>'],
  ['م\u200C\u200D', 'م\u200C<U+200D>'],
  ['🏴\u{E0072}\u{E006D}\u{E007F}', '🏴<U+E0072><U+E006D><U+E007F>'],
])('escapes data that is appended to %j', (text, expected) => {
  expect(escapeInvisibleCharacters(text)).toBe(expected)
})
