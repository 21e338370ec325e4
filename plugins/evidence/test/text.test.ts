import { getFuzzOptions } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { locateQuote } from '../src/sources.ts'
import { parseBlocks } from '../src/text/document.ts'
import { normalizeLines, normalizeText } from '../src/text/normalize.ts'
import { extractFigures, isSupportedBy, listSupportedKeys, usesDecimalCommas } from '../src/text/numbers.ts'
import { isQuotedFrom } from '../src/text/quotations.ts'

const findQuote = (quote, source) =>
  locateQuote(normalizeText(quote), { unit: 'line', ...normalizeLines(source) }).next().value

test.for([
  ['it is "well-known" that it\'s so', 'Title\r\n\r\nAnd it is “well-\r\nknown”  that\r\n  it’s so.', 'lines 3-5'],
  ['international finance', 'a\ninter-\nnational ﬁnance', 'lines 2-3'],
  ['international', 'inter\u00AD\nnational', 'lines 1-2'],
  ['yes—and no', '> **yes** --\n> and [no](http://a.b)', 'lines 1-2'],
  ['收入增长了12%，达到420万元。', '今年收入增长\n了 12%，达到\n420 万元。', 'lines 1-3'],
  ['10-12 days', '10–\n12 days', 'lines 1-2'],
  ['5% of patients', '15% of patients', undefined],
  ['rose by 4', 'rose by 4.5', undefined],
  ['200 cases', '1,200 cases', undefined],
  ['3 degrees', 'at -3 degrees', undefined],
  ['safe', 'unsafe', undefined],
  ['we can', 'we can’t', undefined],
  ['102', '10²', undefined],
  [' ** ', 'anything', undefined],
])('%j in %j is at %s', ([quote, source, range]) => {
  expect(findQuote(quote, source)?.range).toBe(range)
})

test("an excerpt's hash depends only on its own sentence", () => {
  const computeHash = (source) => findQuote('the drug works.', source).hash
  const first = computeHash('Intro. We found the drug works. More.')
  expect(computeHash('New.\r\nIntro 2. We found\r\nthe drug works. Other.')).toBe(first)
  expect(computeHash('Intro. We never found the drug works. More.')).not.toBe(first)
})

test.for([
  ['4.2 million', '4,200,000', []],
  ['420万', '4.2 million', []],
  ['12%', 'twelve per cent', []],
  ['twenty-five sites, 0.50', '25 and .5', []],
  ['12%', 'Share (%): 12', []],
  ['10% to 12%', '10–12%', []],
  ['no one uses GPT-4 or H2O [3], see https://a.b/7', '', []],
  ['4.2 billion', '4.2 million', ['4.2 billion']],
  ['12%', '12 people, or 30%', ['12%']],
  ['−3', '3', ['-3']],
  ['3', '-3', ['3']],
  ['1.5', '15', ['1.5']],
  ['three', '4', ['three']],
  ['增长了13%', '增长了12%', ['13%']],
  ['a three-year, twenty-one-site trial', 'for 3 years at 21 sites', []],
  ['a three-year trial', 'a five-year trial', ['three']],
  ['five hundred million', '500,000,000', []],
  ['five hundred million', 'five hundred thousand', ['five hundred million']],
  ['$5M, over 3m', '5 million dollars, over 3 metres', []],
  ['$5M', '$5B', ['5M']],
  ['USD50', 'USD40', ['50']],
  ['mid-2024', 'mid-2023', ['2024']],
  ['9007199254740993', '9007199254740992', ['9007199254740993']],
  ['3,5', '3 and 5', ['3,5']],
  ['3 or 5%', '3,5%', ['3', '5%']],
  ['3.5 or 35', '3,5', ['3.5', '35']],
  ['5 million', '3,5 million', ['5 million']],
  ['3,5 billion', '3,5 million', ['3,5 billion']],
  ['-3,5', '3,5', ['-3,5']],
  ['123', '0,123', ['123']],
  ['1.234 or 56', '1.234,56', ['1.234', '56']],
  ['1,234', '1.234', ['1,234']],
  ['1.234 or 1234, but 1,234', '1,234 und 3,5', ['1.234', '1234']],
  ['1.5 or 1500, but 1.500', '1.500 und 0,125', ['1.5', '1500']],
  ['1200 and 1.5', '1,200 and 1.500', []],
  ['3,5% to 4,5%, 1,234, 1.500 and 1.234,56', '1.234,56; 1.500; 1,234; 3,5-4,5 %', []],
  ['1234.5, 0.125 and 1.234 million', '1,234.5, 0.1250 and 1,234,000', []],
  ['3, 5, 7, 8, 9, 1.5 and 2.5', 'a,3,5 7,8,9 1.5,2.5', []],
])('the numbers of %j against %j', ([sentence, quote, missing]) => {
  const supportedKeys = new Set(listSupportedKeys(quote, usesDecimalCommas(quote)))
  const unknown = extractFigures(sentence).filter((figure) => !isSupportedBy(supportedKeys, figure))
  expect(unknown.map(({ written }) => written)).toEqual(missing)
})

test.for([
  ['The effect was small,', true],
  ['[T]he effect … but real.', true],
  ['the effect [of the drug] was small', true],
  ['the effect was large', false],
  ['but real … the effect', false],
  ['[made up]', false],
])('quoting %j is %s', ([quotation, expected]) => {
  expect(isQuotedFrom(quotation, normalizeText('In all, the effect was small but real'))).toBe(expected)
})

test('locates the last occurrence of a quote that is on every line of a long source', () => {
  const source = { unit: 'line', ...normalizeLines('Yes.\n'.repeat(20_000) + '\n'.repeat(3_000_000) + 'Yes.') }
  expect([...locateQuote('Yes.', source)].at(-1).range).toBe('line 3020001')
})

test.for([
  ['[a](', 'never closed'],
  ['*a ', 'marks of emphasis'],
  ['> ', 'nested too deeply'],
])('rejects a paragraph of repeated %j', ([unit, reason]) => {
  expect(() => parseBlocks(`${unit.repeat(20_000)}x`)).toThrow(matchErrorCode('too-complex', reason))
})

test('splits a document into sentences, never inside a quotation', () => {
  const markdown = `---
title: x
---
## 2. Results

Dr. Li said “It works. Mostly.” It’s *fine*, the doctors' \`"x"\` &amp; all. She said 'it's over'.

> All is well.
> — Li

- 他说「很好。真的」。完。

| a | 5 |
| - | - |

\`\`\`
7
\`\`\``
  const sentences = parseBlocks(markdown).flatMap((block) => block.sentences)
  expect(sentences.map(({ text, quotations }) => [text, ...quotations])).toEqual([
    ['Results'],
    ['Dr. Li said “It works. Mostly.”', 'It works. Mostly.'],
    ["It’s fine, the doctors' ′x′ & all."],
    ["She said 'it's over'.", "it's over"],
    ['All is well.', 'All is well.'],
    ['— Li'],
    ['他说「很好。真的」。', '很好。真的'],
    ['完。'],
    ['a | 5'],
  ])
})

test('finds any quote in a rewrapped source, and the source supports its numbers', async () => {
  const word = fc.constantFrom(
    'Pain',
    'well-known',
    '“so”',
    "it's",
    '12%',
    '-3',
    '$5M',
    '1,200',
    'ten-day',
    '增长',
    '。',
    '—',
    '*a*',
    '(b)',
  )
  const gap = fc.constantFrom(' ', '  ', '\n', '\r\n', ' \n  ', '\u00A0')
  const property = fc.property(fc.array(fc.tuple(word, gap), { minLength: 1 }), (pairs) => {
    const [quote, source] = [pairs.map(([entry]) => entry).join(' '), pairs.flat().join('')]
    expect(findQuote(quote, source)).toBeDefined()
    const keys = new Set(listSupportedKeys(source))
    expect(extractFigures(quote).filter((figure) => !isSupportedBy(keys, figure))).toEqual([])
  })
  await fc.assert(property, getFuzzOptions(200))
})
