import { createTestEnvironment, mockText, mockToolCall } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import { createAgentCall, runCommand, runParent } from './support.ts'

const createSendCall = (to, message) => mockToolCall('SendMessage', { to, message })
const extractAgentId = ({ text }) => /agentId: (\S+)/.exec(text)[1]
const listMessages = ({ text }) => text.match(/\w+(?=-MESSAGE)/g)

test("a fork resumes the original's subagent by the ID in its history, and leaves the original's unchanged", async () => {
  using testEnv = await createTestEnvironment()
  const child = testEnv.model.addScript('FIRST-MESSAGE')
  const first = await runParent(testEnv, [createAgentCall('FIRST-MESSAGE')], ['--output-format', 'json'])
  const [original, id] = [JSON.parse(first.stdout).session_id, extractAgentId(first.results[0])]
  const sendAndListMessages = async (message, ...args) => {
    await runParent(testEnv, [createSendCall(id, `${message}-MESSAGE`)], args)
    return listMessages(child.at(-1))
  }
  expect(await sendAndListMessages('FORK', '--continue', '--fork-session')).toEqual(['FIRST', 'FORK'])
  expect(await sendAndListMessages('AGAIN', '--continue')).toEqual(['FIRST', 'FORK', 'AGAIN'])
  expect(await sendAndListMessages('UNSAVED', '--continue', '--no-session-persistence')).toEqual([
    'FIRST',
    'FORK',
    'AGAIN',
    'UNSAVED',
  ])
  expect(await sendAndListMessages('ORIGINAL', '--resume', original)).toEqual(['FIRST', 'ORIGINAL'])
})

test('after a rewind, a subagent and its own subagents resume from their state at the checkpoint', async () => {
  using testEnv = await createTestEnvironment()
  const before = await openInProcess(testEnv)
  const deep = testEnv.model.addScript('DEEP-MESSAGE')
  const child = testEnv.model.addScript('FIRST-MESSAGE', [
    createAgentCall('DEEP-MESSAGE', { name: 'deep' }),
    mockText('one'),
    mockText('two'),
    createSendCall('deep', 'DEEPER-MESSAGE'),
  ])
  const runTurn = async (conversation, prompt, step) => {
    testEnv.model.addScript(prompt, [step])
    await conversation.submit(prompt)
    await conversation.waitUntilSettled()
  }
  await runTurn(before, 'TURN-1', createAgentCall('FIRST-MESSAGE', { name: 'scout' }))
  await runTurn(before, 'TURN-2', createSendCall('scout', 'UNDONE-MESSAGE'))
  const { to } = await runCommand(before, '/rewind 2 conversation')
  await before.close()
  const after = await before.ctx.conversations.open({ project: before.project, ...to })
  await runTurn(after, 'TURN-3', createSendCall('scout', 'LATER-MESSAGE'))
  expect([listMessages(child[3]), listMessages(deep.at(-1))]).toEqual([
    ['FIRST', 'LATER'],
    ['DEEP', 'DEEPER'],
  ])
  const { items } = await runCommand(after, '/agents')
  expect(items.filter(({ detail }) => detail?.endsWith('ended'))).toHaveLength(1)
  await after.close()
})

test('reports that a subagent was deleted along with its conversation', async () => {
  using testEnv = await createTestEnvironment()
  await runParent(testEnv, [createAgentCall('TASK', { name: 'scout' })])
  await runParent(testEnv, [], ['--continue', '--fork-session'])
  testEnv.runShell('rm -r ~/.reins/conversations/*/*/subagents')
  const { results } = await runParent(testEnv, [createSendCall('scout', 'more')], ['--continue'])
  expect(results.at(-1)).toMatchObject({ isError: true, text: expect.stringContaining('Start a new one') })
})
