import { getFuzzOptions } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { describeNearestMatch } from '../../src/files/change/nearest.ts'
import { applyEdit, applyWrite, getDisplayedText } from './content.ts'

const FORMS = {
  'UTF-8': { mark: [], encode: (text) => Buffer.from(text) },
  'UTF-8 with a BOM': { mark: [0xef, 0xbb, 0xbf], encode: (text) => Buffer.from(text) },
  'UTF-16LE': { mark: [0xff, 0xfe], encode: (text) => Buffer.from(text, 'utf16le') },
  'UTF-16BE': { mark: [0xfe, 0xff], encode: (text) => Buffer.from(text, 'utf16le').swap16() },
}

const createTextArbitrary = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 20 }).map((list) => list.join(''))
const anyText = createTextArbitrary('a', 'b', ' ', '\t', 'é', '🎉', '$&', '\n', '\r\n', '\rx')
const plain = createTextArbitrary('a', 'b', ' ', 'é', '$&', '\n')

describe.each(Object.entries(FORMS))('%s', (_, { mark, encode }) => {
  const encodeFile = (text) => Buffer.concat([Buffer.from(mark), encode(text)])

  test('an edit changes no byte outside the match', async () => {
    const property = fc.property(
      anyText,
      plain,
      plain,
      anyText,
      fc.boolean(),
      (head, oldString, newString, tail, isCrlf) => {
        const before = encodeFile(`${head}<${isCrlf ? oldString.replaceAll('\n', '\r\n') : oldString}>${tail}`)
        const after = applyEdit(before, `<${oldString}>`, `[${newString}]`)
        expect(after.subarray(0, encodeFile(head).length)).toEqual(encodeFile(head))
        expect(after.subarray(after.length - encode(tail).length)).toEqual(encode(tail))
        expect(getDisplayedText(after)).toBe(getDisplayedText(encodeFile(`${head}[${newString}]${tail}`)))
      },
    )
    await fc.assert(property, getFuzzOptions(200))
  })
})

test.each(Object.keys(FORMS))('%s: writing back what Read showed changes nothing', async (name) => {
  const { mark, encode } = FORMS[name]
  const property = fc.property(createTextArbitrary('a', 'b', 'é', '🎉', '\n', '\r\n'), (text) => {
    const before = Buffer.concat([Buffer.from(mark), encode(text)])
    expect(applyWrite(before, getDisplayedText(before))).toEqual(before)
  })
  await fc.assert(property, getFuzzOptions(200))
})

test.each([
  ['new lines use the ending of the matched line', 'a\nb\r\nc\n', 'b', 'b\nB', 'a\nb\r\nB\r\nc\n'],
  ["at the end of the file, new lines use the previous line's ending", 'a\r\nb', 'b', 'b\nc', 'a\r\nb\r\nc'],
  ['context lines keep their endings', 'a\r\nb\nc\r\nd', 'a\nb\nc\nd', 'a\nnew\nb\nc\nd', 'a\r\nnew\r\nb\nc\r\nd'],
  ['a changed line keeps its ending', 'a\r\nb\nc', 'a\nb\nc', 'a\nB\nc', 'a\r\nB\nc'],
  ['a match that starts with LF includes the preceding CR', 'a\r\nb\r\n', '\nb', '', 'a\r\n'],
  ['an explicit carriage return is literal', 'a\r\nb\r\n', 'a\r\n', 'a\n', 'a\nb\r\n'],
])('line endings: %s', (_, before, oldString, newString, after) => {
  expect(applyEdit(before, oldString, newString).toString()).toBe(after)
})

test('replace_all uses the line ending at each match', async () => {
  expect(applyEdit('x\r\nx\nx', 'x', 'y\nz', true).toString()).toBe('y\r\nz\r\ny\nz\ny\nz')
})

test('an ambiguous match names its lines, also where two overlap', () => {
  expect(() => applyEdit('x\r\ny\r\nx\r\n', 'x', 'z')).toThrow(matchErrorCode('ambiguous', 'line 1, 3'))
  expect(() => applyEdit('}\n}\n}\n', '}\n}', '}')).toThrow(matchErrorCode('ambiguous', 'line 1, 2'))
})

const ASCII_CHARACTERS = ['|', '\\', 'a', '0', ' ', '\n']

/** Non-ASCII characters in hex. Where the encoding allows it, their trail bytes are `|`, `\`, `a` or `0`. */
const LEGACY_CHARACTERS = {
  shift_jis: ['837c', '955c', '8361', '93fa', 'b1'],
  gbk: ['817c', '815c', '8161', 'bcc6'],
  gb18030: ['81308130', '817c', 'bcc6'],
  big5: ['a47c', 'b35c', 'a461'],
  'euc-jp': ['c6fc', '8eb1'],
  'windows-1251': ['ef', 'f0'],
}

test.each(Object.entries(LEGACY_CHARACTERS))(
  'an edit of %s is rejected or correct in that encoding',
  async (encoding, characters) => {
    const decode = (bytes) => new TextDecoder(encoding, { fatal: true }).decode(bytes)
    const createAsciiArbitrary = (minLength) =>
      fc.string({ unit: fc.constantFrom(...ASCII_CHARACTERS), minLength, maxLength: 2 })
    const fileHex = createTextArbitrary(
      ...characters,
      ...ASCII_CHARACTERS.map((character) => Buffer.from(character).toString('hex')),
    )
    let appliedCount = 0
    const property = fc.property(
      fileHex,
      createAsciiArbitrary(1),
      createAsciiArbitrary(0),
      (hex, oldString, newString) => {
        const before = Buffer.from(`${characters[0]}0a${hex}`, 'hex')
        let after
        try {
          after = applyEdit(before, oldString, newString, true)
        } catch (error) {
          return void expect(['no-match', 'not-utf8']).toContain(error.code)
        }
        appliedCount++
        expect(decode(after)).toBe(decode(before).replaceAll(oldString, newString))
      },
    )
    await fc.assert(property, getFuzzOptions(300))
    expect(appliedCount).toBeGreaterThan(0)
  },
)

const LATIN1_FILE = Buffer.from('name=old\r\ncafés\r\n', 'latin1')

test('an ASCII edit preserves the other bytes of a file that is not UTF-8', () => {
  expect(applyEdit(LATIN1_FILE, 'old\ncaf', 'new\n\ncaf').toString('latin1')).toBe('name=new\r\n\r\ncafés\r\n')
})

test.each([
  ['old', 'José', /not UTF-8.*new_string contains "é"/],
  ['caf\uFFFD', 'tea', /not UTF-8.*old_string contains "\uFFFD"/],
  ['s', 'S', /not UTF-8.*line 2.*multi-byte character/],
])('rejects replacing %j with %j in a file that is not UTF-8, and names the cause', (oldString, newString, cause) => {
  expect(() => applyEdit(LATIN1_FILE, oldString, newString)).toThrow(matchErrorCode('not-utf8', cause))
})

test('Write rejects replacing a file that is not UTF-8', () => {
  expect(() => applyWrite(LATIN1_FILE, 'name=new\n')).toThrow(matchErrorCode('not-utf8'))
})

test('Write preserves CRLF and writes a single byte order mark', () => {
  expect(applyWrite(Buffer.from('\uFEFFa\r\n'), '\uFEFFb\nc\n').toString()).toBe('\uFEFFb\r\nc\r\n')
})

const SOURCE =
  'import x from "x"\n\nfunction total(items) {\n\treturn items.reduce(add, 0)\n}\n\nconst title = “Cart”\n'

test.each([
  ['function total(items) {\n  return items.reduce(add, 0)', /only in whitespace[^]*3\tfunction[^]*4\t\treturn/],
  ['function total(items) {\n\treturn items.reduce(sum, 0)\n}', /differs at line 4/],
  ['title = "Cart"', /7\tconst title = “Cart”$/],
  ['zebra quagga', /Nothing in the file resembles it/],
])('a failed match of %j shows the nearest text', (searchText, expected) => {
  expect(describeNearestMatch(SOURCE, searchText)).toMatch(expected)
})

test.each([
  ['a\nUse 5\u00A0kg.\n', '5 kg', 'Line 2 has U+00A0 (no-break space) where you sent 1 space.'],
  ['x = 1; to\u200Bken\n', 'token', 'Line 1 has U+200B (zero-width space) where you sent nothing.'],
  ['a\u202Eb\n', 'ab', 'U+202E (bidirectional control)'],
  ['a b\n', 'a\u202Fb', 'has 1 space where you sent U+202F (narrow no-break space)'],
  ['cafe\u0301\n', 'caf\u00E9', 'NFD (U+0065 U+0301) where you sent "\u00E9" in Unicode normalization form NFC'],
  ['한 글\n'.normalize('NFD'), '글', 'NFD (U+1100 U+1173 U+11AF)'],
  ['if a:\n\tb\n', 'if a:\n    b', 'Line 2 has 1 tab where you sent 4 spaces.'],
  ['a  \nb\n', 'a\nb', 'Line 1 has 2 spaces at its end where you sent nothing.'],
  ['1\u20132 it\u2019s\n', "1-2 it's", 'U+2013 (en dash) where you sent U+002D (-). Line 1 has U+2019'],
])('a failed match in %j names the invisible difference', (text, searchText, expected) => {
  expect(describeNearestMatch(text, searchText)).toContain(expected)
})

test('a failed match in a large file shows the nearest text', () => {
  const text = Array.from({ length: 20_000 }, (_, index) => `insert(${index}, 'shipped')\n`).join('')
  expect(describeNearestMatch(text, "insert(19001, 'shiped')")).toMatch(/19002\tinsert\(19001, 'shipped'\)$/)
})

test('an ambiguous match far into a file names its lines', () => {
  expect(() => applyEdit(`${'line\n'.repeat(100)}x\ny\nx\n`, 'x', 'z')).toThrow(
    matchErrorCode('ambiguous', 'line 101, 103'),
  )
})

test('the nearest match distinguishes lines by the numbers that they contain', () => {
  expect(describeNearestMatch('wait(29)\nwait(2999)\n', 'weit(2999)')).toMatch(/2\twait\(2999\)$/)
})
