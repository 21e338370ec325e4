import { getFuzzOptions } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { findJsonPathLine, parseLooseJson } from '../src/json/index.ts'

test('ignores a comment and a trailing comma', async () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    const clean = JSON.stringify(value)
    expect(parseLooseJson(`// note\r\n[${clean},]`)).toStrictEqual({ value: [JSON.parse(clean)] })
  })
  await fc.assert(property, getFuzzOptions(300))
})

test('any text yields a value or an issue with a valid line number', async () => {
  const piece = fc.constantFrom(...'{}[],:"\\\n1-e'.split(''), '"a"', '//', '/*', '*/', 'null', '"__proto__"')
  const property = fc.property(fc.string({ unit: piece, maxLength: 40 }), (text) => {
    const lines = [parseLooseJson(text).issue?.line, findJsonPathLine(text, ['a'])]
    for (const line of lines) expect(line ?? 1).toBeLessThanOrEqual(text.split('\n').length)
  })
  await fc.assert(property, getFuzzOptions(500))
})

test('a __proto__ key hides no setting', () => {
  const { value } = parseLooseJson('{ "__proto__": { "hooks": 1 }, }')
  expect([value.hooks, Object.keys(value)]).toEqual([undefined, ['__proto__']])
})

test.for(['', ']'.repeat(100_000)])('reports excessive nesting as an issue', (closing) => {
  const text = `{ "a": ${'['.repeat(100_000)}${closing} }`
  expect(parseLooseJson(text).issue.message).toBe('The JSON is nested more than 200 levels deep.')
  expect(findJsonPathLine(text, ['a'])).toBe(1)
})

test('finds the line of each of 50,000 keys', () => {
  const keys = Array.from({ length: 50_000 }, (_, index) => `key${index}`)
  const text = JSON.stringify(Object.fromEntries(keys.map((key) => [key, [true]])), null, 1)
  expect(keys.every((key, index) => findJsonPathLine(text, [key, 0]) === 3 * index + 3)).toBe(true)
})
