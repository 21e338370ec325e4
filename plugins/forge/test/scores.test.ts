import { expect, test } from 'vitest'
import { classifyEffect, computeStatistics, listRegressions } from '../src/evals/scores.ts'
import { chooseStep, computeRewards } from '../src/evals/bandit-policy.ts'
import { collectEvidence } from '../src/promotion/evidence.ts'

const REVISION = { name: 'x', digest: 'd' }

/** `{ a: '101' }` means that the task a passed in the first and third repeats. */
const createSide = (marks, forged = {}) => ({
  model: 'm',
  forged,
  trials: Object.entries(marks).flatMap(([task, row]) =>
    row.split('').map((mark, repeat) => ({ task, repeat, failures: mark === '1' ? [] : ['failed'] })),
  ),
})
const createDiff = (before, after) => ({
  kind: 'diff',
  tasks: before,
  repeats: Object.values(before)[0].length,
  baseline: createSide(before),
  candidate: createSide(after, { x: 'd' }),
})
const createAblation = (before, after) => ({
  ...createDiff(before, after),
  kind: 'ablate',
  subject: { ref: 'forged:x', digest: 'd' },
})

test.each([
  ['000', '111', 'gain'],
  ['111', '000', 'loss'],
  ['000', '100', 'unclear'],
  ['000', '110', 'unclear'],
  ['111', '111', 'unclear'],
  ['00', '11', 'unclear'],
  ['0010000010', '1111011111', 'gain'],
])('from %s to %s is: %s', (before, after, effect) => {
  expect(classifyEffect(createAblation({ a: before }, { a: after }))).toBe(effect)
})

test('computes the deviation across repeats, and reports a regression despite a better total', () => {
  expect(computeStatistics(createSide({ a: '110', b: '100' }))).toEqual({ mean: 0.5, deviation: 0.5 })
  expect(listRegressions(createDiff({ a: '000', b: '111' }, { a: '111', b: '110' }))).toEqual(['b'])
})

test('promotion cannot cherry-pick its evidence', () => {
  const gain = createAblation({ a: '000' }, { a: '111' })
  const clean = createDiff({ a: '111' }, { a: '111' })
  const getLackingEvidence = (...results) => collectEvidence(results, REVISION).lacking?.join()
  expect(getLackingEvidence(clean, gain)).toBeUndefined()
  expect(getLackingEvidence(clean, gain, createAblation({ a: '111' }, { a: '111' }))).toContain('no gain')
  expect(getLackingEvidence(createDiff({ b: '111' }, { b: '011' }), clean, gain)).toContain('regression in b')
  expect(getLackingEvidence(createDiff({ a: '1' }, { a: '1' }), gain)).toContain('needs a diff')
  expect(getLackingEvidence({ ...clean, baseline: clean.candidate }, gain)).toContain('needs a diff')
  expect(getLackingEvidence({ ...clean, baseline: { ...clean.baseline, model: 'weaker' } }, gain)).toContain(
    'needs a diff',
  )
})

test('the bandit exploits rewarded steps, explores the others, and picks only available steps', () => {
  const createArm = (paid, judged, suggested = 0) => ({ paid, judged, suggested })
  const availableSteps = ['forge', 'save', 'nothing']
  expect(chooseStep({ arms: {} }, availableSteps)).toBe('forge')
  expect(
    chooseStep({ arms: { forge: createArm(0, 4), save: createArm(4, 4), nothing: createArm(4, 8) } }, availableSteps),
  ).toBe('save')
  expect(chooseStep({ arms: { forge: createArm(0, 0, 5) } }, availableSteps)).toBe('save')
  expect(chooseStep({ arms: { promote: createArm(9, 9) } }, ['nothing'])).toBe('nothing')
  expect(computeRewards(createAblation({ a: '111' }, { a: '111' }))).toEqual({
    forge: false,
    promote: false,
    unload: true,
    nothing: true,
  })
  expect(computeRewards(createAblation({ a: '0' }, { a: '1' }))).toEqual({})
})
