import { createTestEnvironment, mockBashCall, mockText, mockToolCall } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, onTestFinished, test, vi } from 'vitest'
import { planPruning } from '../src/pruning/plan.ts'
import { createFillerText, extractOutputId } from './compaction-support.ts'

const createLines = (marker, count) =>
  Array.from({ length: count }, (_, index) => `${marker} ${index} ${createFillerText('', 10)}`).join('\n')

/** Each prints about 600 tokens that the crusher keeps. */
const createCommandCalls = (count) =>
  Array.from({ length: count }, (_, index) => mockBashCall(`seq -f 'OUTPUT-${index}-%g of the nightly job' 70`))

const isPruned = ({ text }) => text.includes('[Pruned ')

test('prunes old results and arguments in batches, keeps the code, and retrieves the rest after a resume', async () => {
  using testEnv = await createTestEnvironment({
    'read.ts': createLines('READ', 40),
    'printed.ts': createLines('PRINTED', 40),
    'edited.ts': createLines('REMOVED', 20),
  })
  const args = ['--allowedTools', 'Bash,Edit,Write']
  const { requests, last } = await testEnv.runPrompt(
    [
      mockToolCall('Read', { file_path: 'read.ts' }),
      mockBashCall(`sed -n '1,40p' printed.ts`),
      mockToolCall('Read', { file_path: 'edited.ts' }),
      mockToolCall('Write', { file_path: 'written.ts', content: createLines('WRITTEN', 20) }),
      mockToolCall('Edit', {
        file_path: 'edited.ts',
        old_string: createLines('REMOVED', 20),
        new_string: createLines('ADDED', 20),
      }),
      mockToolCall('Write', { file_path: 'edited.ts', content: 'export {}\n' }),
      ...createCommandCalls(36),
    ],
    { args },
  )
  const history = JSON.stringify(last.body.messages)
  expect(['READ 39', 'PRINTED 39', 'WRITTEN 19', 'OUTPUT-29-70'].filter((text) => !history.includes(text))).toEqual([])
  expect(['REMOVED 19', 'ADDED 19', 'OUTPUT-0-70'].filter((text) => history.includes(text))).toEqual([])
  const stubCounts = requests.map(({ results }) => results.filter(isPruned).length)
  expect(new Set(stubCounts.filter(Boolean)).size).toBeLessThanOrEqual(3)
  const lastStubbedTurn = last.body.messages.findLast((message) => JSON.stringify(message).includes('[Pruned '))
  expect(lastStubbedTurn.content.at(-1).cache_control).toEqual({ type: 'ephemeral' })
  expect(JSON.stringify(last.body).match(/"cache_control"/g)).toHaveLength(4)

  const editInput = last.body.messages.flatMap(({ content }) => content).find(({ name }) => name === 'Edit').input
  const resumed = await testEnv.runPrompt(
    [
      mockToolCall('context_retrieve', { id: extractOutputId(last.results[6].text), offset: 70 }),
      mockToolCall('context_retrieve', { id: extractOutputId(editInput.new_string), pattern: 'ADDED 19' }),
      mockToolCall('Write', { file_path: 'imitated.ts', content: editInput.new_string }),
    ],
    { args: [...args, '--continue'] },
  )
  expect(resumed.requests[0].body.messages.slice(0, 20)).toEqual(last.body.messages.slice(0, 20))
  expect(resumed.last.results.slice(-3).map(({ text }) => text)).toEqual([
    '70\tOUTPUT-0-70 of the nightly job',
    expect.stringContaining('ADDED 19'),
    expect.stringContaining('content ends with the marker of a pruned argument'),
  ])
  expect(testEnv.exists('imitated.ts')).toBe(false)
})

test('prunes before the first request after the cache has expired', async () => {
  using testEnv = await createTestEnvironment({ '~/.reins/settings.json': { permissions: { allow: ['Bash'] } } })
  const main = await openInProcess(testEnv)
  const replies = [...createCommandCalls(12), ...Array(3).fill(mockText('finished'))]
  const requests = testEnv.model.addScript('', replies)
  await main.submit('PROMPT')
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
  const submitAfter = async (minutes) => {
    vi.setSystemTime(Date.now() + minutes * 60_000)
    await main.submit('Go on')
    return requests.at(-1).results.filter(isPruned).length
  }
  expect([await submitAfter(4), await submitAfter(61)]).toEqual([0, 7])
  await main.close()
})

/** Creates the history of one turn. Each of `calls` has `name`, `input` and `output`, and may have `isError`. */
function createHistory(calls, reasoningTokens = 0) {
  const reasoning = reasoningTokens > 0 ? [{ type: 'reasoning', text: '' }] : []
  const messages = calls.flatMap(({ name, input, output, isError }, index) => [
    {
      role: 'assistant',
      content: [...reasoning, { type: 'tool-call', id: `c${index}`, name, arguments: JSON.stringify(input) }],
    },
    {
      role: 'user',
      content: [{ type: 'tool-result', toolCallId: `c${index}`, isError, content: [{ type: 'text', text: output }] }],
    },
  ])
  return messages.map((message, seq) => ({
    seq,
    message: { id: `message-${seq}`, source: { kind: 'tool' }, ...message },
    outputTokens: reasoningTokens,
  }))
}

const createCommands = (count) =>
  Array.from({ length: count }, () => ({ name: 'Bash', input: { command: 'make' }, output: createLines('', 50) }))

const LARGE_COMMAND = { name: 'Bash', input: { command: 'make' }, output: createLines('', 2000) }

function createRead(path, { first = 1, count = 100, ...input } = {}) {
  const output = Array.from({ length: count }, (_, index) => `${first + index}\t${createFillerText('', 10)}`).join('\n')
  return { name: 'Read', input: { file_path: path, ...input }, output }
}

const createReads = (count) => Array.from({ length: count }, (_, index) => createRead(`/file-${index}.ts`))

/** Returns the indexes of the calls whose results are pruned. */
function listPrunedCalls(history, { isCacheEmpty = false, ...policy } = {}) {
  const context = { isCacheEmpty, tokens: 0, threshold: Infinity }
  return planPruning(history, { ...context, policy: { read: 0.1, write: 1.25, output: 5, ...policy } })
    .flatMap(({ resultSeq, resultText }) => (resultText ? (resultSeq - 1) / 2 : []))
    .toReversed()
}

test.each([
  ['commands', createHistory(createCommands(24)), {}, 17],
  ['a few commands', createHistory(createCommands(14)), {}, 0],
  ['a few commands and an empty cache', createHistory(createCommands(14)), { isCacheEmpty: true }, 7],
  ['commands and cheap cache reads', createHistory(createCommands(24)), { read: 0.025 }, 0],
  ['commands and reasoning that survives', createHistory(createCommands(24), 500), {}, 17],
  ['commands and reasoning that is invalidated', createHistory(createCommands(24), 500), { bindsReasoning: true }, 0],
  ['reads', createHistory(createReads(40)), {}, 0],
  ['numbered listings', createHistory(createReads(24).map((read) => ({ ...read, name: 'mcp__ide__open' }))), {}, 0],
  ['a few steps after one large result', createHistory([LARGE_COMMAND, ...createCommands(12)]), {}, 0],
])('for a history of %s, the number of pruned results is right', (_, history, options, expectedCount) => {
  expect(listPrunedCalls(history, options)).toHaveLength(expectedCount)
})

test('a read is pruned once a later one covers its lines, or once its file is idle among many', () => {
  const calls = [
    createRead('/idle.ts'),
    createRead('/a.ts', { first: 10, count: 20, offset: 10, limit: 20 }),
    createRead('/a.ts', { first: 90, count: 20, offset: 90, limit: 20 }),
    createRead('/a.ts', { count: 100, limit: 100 }),
    createRead('/other/a.ts'),
    ...createReads(23),
    { name: 'Edit', input: { file_path: '/a.ts' }, output: 'Edited' },
    ...createCommands(10),
  ]
  const prunedReads = listPrunedCalls(createHistory(calls), { isCacheEmpty: true }).filter((index) => index < 5)
  expect(prunedReads).toEqual([0, 1])
})

test("a skill, a subagent's report and the user's feedback on a denial are never pruned", () => {
  const output = createLines('', 50)
  const calls = [
    { name: 'Skill', input: {}, output },
    { name: 'Agent', input: {}, output },
    { name: 'Bash', input: {}, output: `The user denied this call, and said: ${output}`, isError: true },
    ...createCommands(12),
  ]
  expect(listPrunedCalls(createHistory(calls), { isCacheEmpty: true })).toEqual([3, 4, 5, 6, 7])
})
