import { getFuzzOptions } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { isViewingCommand } from '../src/requested-text.ts'
import { crushText } from '../src/crush.ts'

// `#N` is a placeholder for a number.
const NOISE = `PASS src/case-#N.test.ts (3 ms)
test case_#N ... ok
[#N/900] Building C object obj/unit-#N.o
2026-03-02T10:00:00.#NZ INFO GET /health 200 4ms`.split('\n')
const DATA = `src/a-#N.py:#N:1: F401 'os' imported but unused
src/a-#N.c:#N:1: warning: unused variable 'x'
  #N:1  warning  Unexpected console statement  no-console
Error: request #N failed
#N|2026-03-02|12.50|ok
2026-03-02 10:00:00.#N,INFO,login
 2026-03-02 10:00:00.#N | INFO | login
2026-03-02T10:00:00Z INFO deleted order #N
Would remove build/output-#N.tmp
Downloading report-#N.pdf
✓ removed user #N
ok #N
PASS threshold=#N
    at g (node_modules/b/c.js:#N:2)
#N
shipped
`.split('\n')

const createRun = (templates) =>
  fc
    .tuple(fc.constantFrom(...templates), fc.nat(3), fc.constantFrom(1, 2, 7, 30))
    .map(([template, first, length]) => Array.from({ length }, (_, i) => template.replaceAll('#N', first + i)))
const dataRun = fc.oneof(createRun(DATA), createRun(DATA), fc.array(fc.stringMatching(/^[ -~]{0,40}$/)))
const segment = fc.oneof(
  createRun(NOISE).map((lines) => lines.map((text) => ({ text, isNoise: true }))),
  fc
    .tuple(dataRun, fc.constantFrom(1, 1, 4))
    .map(([lines, copyCount]) => Array.from({ length: copyCount }, () => lines.map((text) => ({ text }))).flat()),
)
const output = fc
  .array(segment, { maxLength: 30, size: 'max' })
  .map((segments) => [...segments.flat(), { text: 'end' }])

/** Rebuilds the output from what the model sees. A line that it cannot rebuild is the description of its marker. */
function restoreLines(text) {
  const lines = []
  for (const line of text.split('\n')) {
    const [, first, last = first, description] = /^\[… lines? (\d+)(?:-(\d+))?: (.*)\]$/.exec(line) ?? []
    if (!first) {
      lines.push(line)
      continue
    }
    expect(Number(first)).toBe(lines.length + 1)
    const [, source] = /^same as lines (\d+)/.exec(description) ?? []
    const [isAdjacent, period = 1, copyCount] = /^the (?:(\d+) )?lines? above, (\d+)/.exec(description) ?? []
    if (isAdjacent) expect(period * copyCount).toBe(last - first + 1)
    const distance = source ? first - source : Number(isAdjacent && period)
    while (lines.length < last) lines.push(distance ? lines.at(-distance) : { description })
  }
  return lines
}

test('below the limit, every line that is not noise can be rebuilt from the result alone', async () => {
  const property = fc.property(output, (lines) => {
    const restored = restoreLines(crushText(lines.map(({ text }) => text).join('\n'), Infinity).text)
    const isRepeatedLog = (text, index) => / INFO \w/.test(text) && restored.slice(0, index).includes(text)
    const expected = lines.map(({ text, isNoise }, index) =>
      restored[index].description && (isNoise || isRepeatedLog(text, index)) ? restored[index] : text,
    )
    expect(restored).toEqual(expected)
  })
  await fc.assert(property, getFuzzOptions(100))
})

test('above the limit, the result fits and its markers account for every line', async () => {
  const property = fc.property(output, (lines) => {
    const { text } = crushText(lines.map((line) => line.text).join('\n'), 2000)
    const restored = restoreLines(text)
    expect(restored).toEqual(lines.map((line, i) => (restored[i].description ? restored[i] : line.text)))
    expect(text.length).toBeLessThan(2200)
  })
  await fc.assert(property, getFuzzOptions(50))
})

test('a table contains the source text of every value', async () => {
  const literal = fc.constantFrom(
    '12345678901234567890',
    '1.0',
    '-0',
    '1E+400',
    'null',
    '""',
    '"null"',
    '"\\u00e9,\\\\"',
  )
  const value = fc.oneof(literal, fc.json({ maxDepth: 2 }))
  const row = fc.record({ id: value, 2: value, 'a,"b"': value, '': value }, { requiredKeys: ['id', '2'] })
  const property = fc.property(fc.array(row, { minLength: 5 }), fc.constantFrom('', ' ', '\r\n\t'), (rows, space) => {
    const formatRow = (members) =>
      `{${space}${Object.entries(members).map(([key, text]) => `${JSON.stringify(key)}:${space}${text}`)}}`
    const [header, ...lines] = crushText(`[${rows.map(formatRow).join(`,${space}`)}]`, Infinity).text.split('\n')
    const keys = JSON.parse(`[${header.split('keys: ')[1]}]`)
    expect(keys.toSorted()).toEqual([...new Set(rows.flatMap(Object.keys))].toSorted())
    expect(lines).toEqual([...rows.map((members) => keys.map((key) => members[key] ?? '').join()), ']'])
  })
  await fc.assert(property, getFuzzOptions(60))
})

test('any text gives well-formed output within the limit', async () => {
  const pieces = [
    ...'\n\n\r\0\x1B\x07[]{}"\',:|/\\ 1a'.split(''),
    '\uD83C',
    'error ',
    '<<a',
    'sh -c ',
    'x'.repeat(3000),
  ]
  const property = fc.property(fc.string({ unit: fc.constantFrom(...pieces), size: 'large' }), (input) => {
    const { text } = crushText(input, 5000)
    expect([text.isWellFormed(), text.length < 5200, isViewingCommand(input)]).toEqual([
      true,
      true,
      expect.any(Boolean),
    ])
  })
  await fc.assert(property, getFuzzOptions(40))
})

test.each([' ', '\x1B]', '[', '1\r', 'error '])('handles a long run of %j in an output', (unit) => {
  expect(crushText(`${unit.repeat(200_000)} warning`, 30_000).text).toMatch(/ warning$/)
})

test.each(['\n', '\\"', '<<a\n', '<<a '])('handles a long run of %j in a command', (unit) => {
  expect(isViewingCommand(`${unit.repeat(500_000)}\ncat log`)).toBe(true)
})
