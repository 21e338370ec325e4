import { expect, test } from 'vitest'
import { rankByBm25 } from '../src/util/search.ts'

const entries = ['issue', 'issues', 'tissue', 'branch'].map((name) => ({ name, description: '' }))

test.each([
  ['an exact match before a prefix or a misspelling', 'issue', ['issue', 'tissue', 'issues']],
  ['a prefix', 'bra', ['branch']],
  ['a missing character', 'brnch', ['branch']],
  ['an extra character', 'branchh', ['branch']],
  ['a wrong character', 'brunch', ['branch']],
  ['nothing for two edits', 'brnach', []],
  ['nothing for a short prefix', 'br', []],
])('an approximate search finds %s', (_, term, expected) => {
  const options = { tokenize: (text) => text.split(' '), nameWeight: 1, isApproximate: true }
  expect(rankByBm25(entries, [term], options).map(({ name }) => name)).toEqual(expected)
})
