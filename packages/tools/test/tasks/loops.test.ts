import { createTestEnvironment, mockBashCall, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { LoopDetector } from '../../src/tasks/loop-detector.ts'

const WARNING = /Repeating this will end the turn/g

const createCall = (key, result = 'same', fields = {}) => ({
  tool: 'Bash',
  key,
  result,
  mayChangeState: true,
  ...fields,
})
const FAILURE = createCall('failing', 'error', { isError: true })

/** Returns the numbers of the first step with a warning and of the step that ends the turn. */
function findLoop(createStep) {
  const detector = new LoopDetector()
  const actions = Array.from({ length: 200 }, (_, index) => detector.addStep([createStep(index)].flat())?.action)
  return ['warn', 'stop'].map((action) => actions.indexOf(action) + 1 || undefined)
}

test.for([
  ['one call', () => createCall('a'), [3, 12]],
  ['a cycle of three calls', (index) => createCall(`key${index % 3}`), [9, 36]],
  ['two parallel batches', (index) => [createCall(`a${index % 2}`), createCall(`b${index % 2}`)], [6, 24]],
  [
    'an edit and its undo, with tests',
    (index) => (index % 2 ? createCall('test', `result${index % 4}`) : createCall(`edit${index % 4}`)),
    [12, 48],
  ],
  [
    'a failure between different reads',
    (index) => (index % 2 ? createCall(`read${index}`, 'text', { mayChangeState: false }) : FAILURE),
    [5, 23],
  ],
  [
    'different invalid calls',
    (index) => createCall(`key${index}`, 'error', { isError: true, isInvalid: true }),
    [15, 30],
  ],
  ['polling with pauses', () => createCall('a', 'same', { wait: 'pause' }), [30, 120]],
])('detects a loop of %s', ([, createStep, expected]) => {
  expect(findLoop(createStep)).toEqual(expected)
})

test.for([
  ['polling whose result changes', (index) => createCall('a', `result${index % 2}`)],
  ['failing tests between different edits', (index) => (index % 2 ? createCall(`edit${index}`) : FAILURE)],
  ['a batch with one new call', (index) => [createCall('a'), createCall(`key${index}`)]],
])('%s is no loop', ([, createStep]) => {
  expect(findLoop(createStep)).toEqual([undefined, undefined])
})

test.for([
  ['a duplicate read', () => mockToolCall('Read', { file_path: 'a.txt' })],
  ['compressed output', (index) => mockToolCall('Bash', { command: 'seq 20000', description: `Try ${index}` })],
  ['a denied call', () => mockToolCall('Write', { file_path: 'b.txt', content: '' })],
  ['an invalid call', () => mockToolCall('Glob', { wrong: 1 })],
])('repeating %s leads to warnings, then to an error result', async ([, createReply]) => {
  using testEnv = await createTestEnvironment({ 'a.txt': 'text\n' })
  const { code, stdout, requests } = await testEnv.runPrompt(
    Array.from({ length: 20 }, (_, index) => createReply(index)),
    { args: ['--output-format', 'json', '--allowedTools', 'Bash(seq *)'] },
  )
  expect([code, requests.length]).toEqual([1, 12])
  expect(requests.slice(2, 4).map(({ text }) => text.match(WARNING)?.length)).toEqual([undefined, 1])
  expect(JSON.parse(stdout)).toMatchObject({
    subtype: 'error_during_execution',
    terminal_reason: 'loop_detected',
    errors: [expect.stringContaining('12 times')],
  })
})

test("a subagent's loop ends only the subagent, and its parent is told why", async () => {
  using testEnv = await createTestEnvironment()
  testEnv.model.addScript('CHILD', Array(20).fill(mockToolCall('Glob', { pattern: '*' })))
  const requests = testEnv.model.addScript('PARENT', [
    mockToolCall('Agent', { description: 'look', prompt: 'CHILD', run_in_background: false }),
  ])
  expect((await testEnv.run(['-p', 'PARENT'])).code).toBe(0)
  expect(requests[1].lastResult).toMatchObject({ isError: true, text: expect.stringContaining('in a loop') })
})

test('only twelve identical calls of one reply run', async () => {
  using testEnv = await createTestEnvironment()
  const content = Array.from({ length: 20 }, () => mockBashCall('echo >> lines').content).flat()
  const { last } = await testEnv.runPrompt([{ content }], { args: ['--dangerously-skip-permissions'] })
  expect(testEnv.read('lines')).toHaveLength(12)
  expect(last.lastResult).toMatchObject({ isError: true, text: expect.stringContaining('more than 12 times') })
})

test('polling a duration that changes is not stopped', async () => {
  using testEnv = await createTestEnvironment({ 'ping.sh': 'echo >> lines; echo "latency $(($(wc -l < lines)))ms"' })
  const { code, last } = await testEnv.runPrompt(Array(14).fill(mockBashCall('sh ping.sh')), {
    args: ['--allowedTools', 'Bash'],
  })
  expect([code, last.results.length, last.text.match(WARNING)]).toEqual([0, 14, null])
})

test('waiting for a running background task is no loop', async () => {
  using testEnv = await createTestEnvironment()
  const readOutput = ({ text }) =>
    mockToolCall('TaskOutput', { task_id: /\bb[\da-f]{6}\b/.exec(text)[0], block: false })
  const { code, last } = await testEnv.runPrompt(
    [
      mockToolCall('Bash', { command: 'sleep 600', run_in_background: true }),
      ...Array(13).fill(readOutput),
      ...Array(4).fill(mockBashCall('sleep 0')),
    ],
    { args: ['--allowedTools', 'Bash'] },
  )
  expect([code, last.results.length, last.text.match(WARNING)]).toEqual([0, 18, null])
})
