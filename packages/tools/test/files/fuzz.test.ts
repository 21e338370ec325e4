import { decodeText, encodeText, isBinary, isValidText } from '@reins/base'
import { getFuzzOptions } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { applyPatch, structuredPatch } from 'diff'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { computeDiff, listHunks } from '../../src/files/diff/diff.ts'
import { listChildSpans } from '../../src/files/change/json-spans.ts'
import { findOccurrences } from '../../src/files/change/occurrences.ts'
import { replaceAllMatches } from '../../src/files/change/replace.ts'
import { LinePage } from '../../src/files/read/page.ts'
import { applyEdit, getDisplayedText } from './content.ts'

const createTextArbitrary = (pieces, limits = {}) =>
  fc.string({ unit: fc.constantFrom(...pieces), size: 'medium', ...limits })

/** An optional BOM, then valid characters, incomplete sequences, line endings and stray bytes. */
const anyFile = fc
  .tuple(
    fc.constantFrom('', '', 'efbbbf', 'fffe', 'feff'),
    createTextArbitrary([
      '61',
      '6100',
      '0061',
      '0a',
      '0d0a',
      '0d',
      '0a00',
      'c3a9',
      'c3',
      'e9',
      '93',
      '81',
      'f09f8e89',
      '3dd8',
      'ff',
    ]),
  )
  .map((parts) => Buffer.from(parts.join(''), 'hex'))
const textFile = anyFile.filter((bytes) => !isBinary(bytes))

test('a file survives decoding and encoding exactly if it is valid text', async () => {
  const property = fc.property(
    fc.oneof(
      textFile,
      fc.uint8Array({ min: 1 }).map((list) => Buffer.from(list)),
    ),
    (bytes) => {
      expect(encodeText(decodeText(bytes), bytes).equals(bytes)).toBe(isValidText(bytes))
    },
  )
  await fc.assert(property, getFuzzOptions(300))
})

test('an edit of any file is rejected, or can be undone to identical bytes', async () => {
  const property = fc.property(textFile, fc.nat(), fc.integer({ min: 1, max: 4 }), (bytes, position, length) => {
    const shown = Array.from(getDisplayedText(bytes).replaceAll('\n', ''))
    const searchText = shown.slice(position % shown.length, (position % shown.length) + length).join('')
    fc.pre(searchText !== '')
    let after
    try {
      after = applyEdit(bytes, searchText, `(${searchText})`, true)
    } catch (error) {
      return void expect(['no-match', 'not-utf8', 'bad-input']).toContain(error.code)
    }
    expect(applyEdit(after, `(${searchText})`, searchText, true).toString('hex')).toBe(bytes.toString('hex'))
  })
  await fc.assert(property, getFuzzOptions(300))
})

test('an edit that decodes only part of a file equals one on its full text', async () => {
  const oldText = createTextArbitrary(['a', 'é', '\n'], { minLength: 1, maxLength: 4 })
  const fileText = createTextArbitrary(['a', 'é', 'x\n', 'x\r\nx\r\n', '\n', '\r\n'])
  const property = fc.property(fileText, oldText, fileText, (prefix, oldString, suffix) => {
    const text = `${prefix}-${oldString}${suffix}`
    expect(applyEdit(text, oldString, 'new\nline', true).toString()).toBe(
      replaceAllMatches(text, oldString, 'new\nline').text,
    )
  })
  await fc.assert(property, getFuzzOptions(300))
})

test('the spans of a JSON array are its elements', async () => {
  const property = fc.property(fc.array(fc.jsonValue()), fc.nat(2), (elements, indent) => {
    const json = JSON.stringify(elements, null, indent)
    expect(listChildSpans(json, 0).map(({ start, end }) => JSON.parse(json.slice(start, end)))).toEqual(
      JSON.parse(json),
    )
  })
  await fc.assert(property, getFuzzOptions(200))
})

const computeHunks = async (oldText, newText) =>
  listHunks(await computeDiff(Buffer.from(oldText), Buffer.from(newText)))

test('hunks turn the old text into the new text', async () => {
  const lines = createTextArbitrary(['a\n', 'a\n', 'b\n', '\n', 'c'])
  const property = fc.asyncProperty(lines, lines, lines, lines, async (prefix, removed, added, suffix) => {
    const [oldText, newText] = [removed, added].map((middle) => `first\n${prefix}${middle}${suffix}`)
    expect(applyPatch(oldText, { hunks: await computeHunks(oldText, newText) })).toBe(newText)
  })
  await fc.assert(property, getFuzzOptions(300))
})

test.each([1, 5, 9, 400])('a change to every %ith line of a file has the hunks of a full diff', async (interval) => {
  const createText = (suffix) =>
    Array.from(
      { length: 300 * Math.min(interval, 9) },
      (_, index) => `${index}${index % interval ? '' : suffix}\n`,
    ).join('')
  const [oldText, newText] = [createText(' old'), createText(' new')]
  const { hunks } = structuredPatch('', '', oldText, newText, '', '', { context: 3 })
  expect(await computeHunks(oldText, newText)).toEqual(hunks)
})

test.each(['new', 'new\nline'])('a diff of a large file in which lines become %j is complete', async (replacement) => {
  const oldText = `old\n${'same\n'.repeat(30_000)}`.repeat(3)
  const newText = oldText.replaceAll('old', replacement)
  expect(applyPatch(oldText, { hunks: await computeHunks(oldText, newText) })).toBe(newText)
})

test('findOccurrences agrees with a regular expression search', async () => {
  const piece = ['a', 'a', 'b', 'a'.repeat(9)]
  const searchTextArbitrary = createTextArbitrary(piece, { minLength: 1, maxLength: 5 })
  const property = fc.property(
    createTextArbitrary(piece),
    searchTextArbitrary,
    fc.boolean(),
    (text, searchText, overlapping) => {
      const expected = text
        .matchAll(new RegExp(overlapping ? `(?=${searchText})` : searchText, 'g'))
        .map(({ index }) => index)
      expect([...findOccurrences(text, searchText, overlapping)]).toEqual([...expected])
    },
  )
  await fc.assert(property, getFuzzOptions(300))
})

test('a page has the same lines for any chunk size', async () => {
  const sizes = fc.integer({ min: 1, max: 9 })
  const property = fc.property(textFile, sizes, sizes, (bytes, offset, size) => {
    const text = decodeText(bytes)
    const page = new LinePage({ offset }, 10_000)
    for (let index = 0; index < text.length; index += size) page.addText(text.slice(index, index + size))
    page.finish()
    const lines = (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => line.replace(/\r?\n?$/, ''))
    expect([page.lines, page.total]).toEqual([lines.slice(offset - 1), lines.length])
  })
  await fc.assert(property, getFuzzOptions(200))
})

test('a long text that nearly matches everywhere is found', () => {
  const searchText = `${'a'.repeat(200_000)}b${'a'.repeat(200_000)}`
  expect(applyEdit('a'.repeat(4_000_000) + searchText, searchText, '')).toHaveLength(4_000_000)
})

test('rejects a replacement that would not fit in memory', () => {
  expect(() => applyEdit('a'.repeat(1_000_001), 'a', 'b', true)).toThrow(matchErrorCode('too-many'))
  expect(() => applyEdit('a'.repeat(100_000), 'a', 'b'.repeat(100_000), true)).toThrow(matchErrorCode('too-large'))
})
