import { createTestEnvironment, mockBashCall, mockText } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import { parseGoal } from '../src/goal/syntax.ts'
import { createBlockingStep } from './support.ts'

test.each([
  ['the tests pass', { condition: 'the tests pass', turns: 20 }],
  ['--turns=3 --check make prettier --check passes', { condition: 'prettier --check passes', check: 'make', turns: 3 }],
  [String.raw`--check "grep \"a b\" 'c\.d'" it holds`, { condition: 'it holds', check: String.raw`grep "a b" 'c\.d'` }],
  ['--check “npm test” it holds', { condition: 'it holds', check: 'npm test' }],
])('/goal %s', (typed, goal) => {
  expect(parseGoal(typed)).toMatchObject(goal)
})

test.each(['--check "npm test', '--check "grep "a" b" x', '--usd 0 x', '--turns 2'])(
  '/goal %s is rejected',
  (typed) => {
    expect(() => parseGoal(typed)).toThrow(matchErrorCode('bad-input'))
  },
)

test('an evaluation does not apply to a goal that was set while it was pending', async () => {
  using testEnv = await createTestEnvironment()
  const conversation = await openInProcess(testEnv)
  const evaluation = createBlockingStep()
  const evaluations = [evaluation.step, mockText('{"ok": true, "reason": "shown"}')]
  const evaluatorRequests = testEnv.model.addScript('The agent wants to stop', evaluations, { toolless: true })
  const first = conversation.submit('/goal OLD-GOAL')
  await evaluation.reached
  const second = conversation.submit('/goal NEW-GOAL')
  await expect.poll(async () => (await conversation.submit('/goal')).result.text).toContain('NEW-GOAL')
  evaluation.release(mockText('{"ok": true, "reason": "shown"}'))
  await Promise.all([first, second])
  expect(evaluatorRequests).toHaveLength(2)
  await conversation.close()
})

test('a goal with a check continues until the command succeeds, and grants the model no permission', async () => {
  using testEnv = await createTestEnvironment({ 'state.txt': 'red' })
  const check = 'grep -q green state.txt'
  const fixState = () => (testEnv.write({ 'state.txt': 'green' }), mockText('fixed'))
  const modelRequests = testEnv.model.addScript('MAKE-IT-GREEN', [mockText('done, I think'), fixState])
  const run = await testEnv.run(['-p', `/goal --check "touch checked && ${check}" MAKE-IT-GREEN`])
  expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining('Goal met after 2 turns') })
  expect(modelRequests[1].text).toContain('did not succeed')
  const after = await testEnv.runPrompt([mockBashCall(`touch checked && ${check}`)], { args: ['--continue'] })
  expect(after.last.lastResult.isError).toBe(true)
  expect(after.requests).toHaveLength(2)
})

test('without a check, a small model evaluates the conversation', async () => {
  using testEnv = await createTestEnvironment()
  const modelRequests = testEnv.model.addScript('', [mockText('CLAIMED')])
  const evaluations = [mockText('{"ok": false, "reason": "NO-EVIDENCE"}'), mockText('{"ok": true, "reason": "shown"}')]
  const evaluatorRequests = testEnv.model.addScript('The agent wants to stop', evaluations, { toolless: true })
  expect((await testEnv.run(['-p', '/goal the tests pass'])).code).toBe(0)
  expect(evaluatorRequests[0].text).toContain('CLAIMED')
  expect(modelRequests[1].text).toContain('NO-EVIDENCE')
})

test.each([
  ['--turns 2 --check false', [], 2, 'budget of 2 turns is exhausted'],
  ['--usd 0.000001 --check false', [], 1, 'budget of $0.000001 is exhausted'],
  ['--check false', [], 3, 'stopped using tools'],
  ['--check "touch x"', ['--disallowedTools', 'Bash(touch *)'], 1, 'could not be checked'],
  ['--turns many x', [], 0, 'Use /goal'],
])('/goal %s ends as a failure', async (options, args, requests, message) => {
  using testEnv = await createTestEnvironment()
  const run = await testEnv.runPrompt([], { prompt: `/goal ${options}`, args })
  expect(run.code).toBe(1)
  expect(run.stdout + run.stderr).toContain(message)
  expect(run.requests).toHaveLength(requests)
})

test('a goal that is still set survives a resume, until it is cleared', async () => {
  using testEnv = await createTestEnvironment()
  await testEnv.runPrompt([], { prompt: '/goal --check false' })
  const continueWith = async (prompt) => (await testEnv.run(['-p', prompt, '--continue'])).stdout
  expect(await continueWith('/goal')).toContain('Goal: `false` succeeds')
  expect(await continueWith('/goal clear')).toContain('Goal cleared')
  expect(await continueWith('/goal')).toContain('No goal set')
})
