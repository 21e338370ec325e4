import { runSubagent, sendToBackground } from '@reins/runtime'
import { createTestEnvironment, mockBashCall, mockText, mockToolCalls, MODELS, waitUntil } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import { createAgentCall, createAgentCallSpec, createBlockingStep, runCommand } from './support.ts'

const countOpenConversations = ({ ctx }) => ctx.conversations.list().length

test("a subagent's permission request reaches the user, even from the background", async () => {
  using testEnv = await createTestEnvironment()
  const approvalRequests = []
  const approve = async ({ conversation, summary }) => (
    approvalRequests.push([conversation.agentType, summary]),
    { kind: 'allow' }
  )
  const conversation = await openInProcess(testEnv, { host: { approve } })
  testEnv.model.addScript('PARENT', [createAgentCall('CHILD', { run_in_background: true })])
  testEnv.model.addScript('CHILD', [mockBashCall('touch made')])
  await conversation.submit('PARENT')
  await conversation.waitUntilSettled()
  expect(approvalRequests).toEqual([['general-purpose', 'touch made']])
  expect(testEnv.exists('made')).toBe(true)
})

test("an interrupt stops the turn's subagents recursively, except one that was moved to the background", async () => {
  using testEnv = await createTestEnvironment()
  const conversation = await openInProcess(testEnv)
  const [spared, behind, deep] = [createBlockingStep(), createBlockingStep(), createBlockingStep()]
  const parent = testEnv.model.addScript('PARENT', [
    createAgentCall('SPARED'),
    mockToolCalls(createAgentCallSpec('BEHIND', { run_in_background: true }), createAgentCallSpec('MIDDLE')),
  ])
  testEnv.model.addScript('SPARED', [spared.step])
  testEnv.model.addScript('BEHIND', [behind.step])
  testEnv.model.addScript('MIDDLE', [createAgentCall('DEEP', { run_in_background: true })])
  testEnv.model.addScript('DEEP', [deep.step])
  const turn = conversation.submit('PARENT')
  await spared.reached
  sendToBackground(conversation)
  await Promise.all([behind.reached, deep.reached])
  const { items } = await runCommand(conversation, '/agents')
  expect(items.filter(({ label }) => label.startsWith('└'))).toHaveLength(1)

  conversation.interrupt()
  await turn
  await waitUntil(() => countOpenConversations(conversation) === 2, 'the subagents to end')
  spared.release(mockText('LATE-REPORT'))
  await conversation.waitUntilSettled()
  expect(parent).toHaveLength(3)
  expect(parent[2].text).toContain('LATE-REPORT')
})

test.each([
  ['/agents', (conversation) => runCommand(conversation, '/agents stop scout')],
  ['/tasks', (conversation) => runCommand(conversation, `/tasks stop ${conversation.jobs.list()[0].id}`)],
])('%s stops a subagent, which then only the user can resume', async (_name, stop) => {
  using testEnv = await createTestEnvironment()
  const conversation = await openInProcess(testEnv)
  const working = createBlockingStep()
  const child = testEnv.model.addScript('CHILD', [working.step, mockText('BACK-AT-WORK')])
  const send = mockToolCalls(['SendMessage', { to: 'scout', message: 'FROM-MODEL' }])
  const parent = testEnv.model.addScript('PARENT', [
    createAgentCall('CHILD', { name: 'scout', run_in_background: true }),
    mockText('ok'),
    send,
  ])
  await conversation.submit('PARENT')
  await working.reached
  expect((await stop(conversation)).text).toMatch(/stopped/i)
  await conversation.submit('go on')
  expect(parent[3].lastResult.text).toContain('only the user')
  await runCommand(conversation, '/agents message scout FROM-USER')
  await conversation.waitUntilSettled()
  expect(child[1].text).toContain('FROM-USER')
  expect(parent.at(-1).text).toContain('BACK-AT-WORK')
})

test('/agents creates an agent that is usable immediately, and never overwrites one', async () => {
  using testEnv = await createTestEnvironment()
  const conversation = await openInProcess(testEnv)
  const answers = {
    name: 'sql',
    description: 'Use for: "joins"',
    prompt: 'ROLE',
    tools: 'Read, Grep',
    model: 'haiku',
    scope: 'project',
  }
  const { submit } = await runCommand(conversation, '/agents new')
  await submit(answers)
  expect((await runCommand(conversation, '/agents list')).rows).toContainEqual([
    'sql',
    'project',
    'haiku',
    'Use for: "joins"',
  ])
  await expect(submit(answers)).rejects.toThrow(matchErrorCode('exists'))
  await expect(submit({ ...answers, name: '../x' })).rejects.toThrow(matchErrorCode('bad-name'))
  const child = testEnv.model.addScript('TASK')
  await runSubagent(conversation, { agent: 'sql', description: 'd', prompt: 'TASK' }, new AbortController().signal)
  expect(child[0].toolNames).toEqual(['Grep', 'Read'])
})

test('a plugin runs a subagent on an alias, and closing the conversation stops running subagents', async () => {
  using testEnv = await createTestEnvironment()
  const conversation = await openInProcess(testEnv)
  const { signal } = new AbortController()
  const working = createBlockingStep()
  const child = testEnv.model.addScript('TASK', [mockText('ANSWER'), working.step])
  const startSubagent = () => runSubagent(conversation, { description: 'd', prompt: 'TASK', model: 'haiku' }, signal)
  expect((await startSubagent()).outcome).toMatchObject({ kind: 'completed', text: 'ANSWER' })
  expect(child[0].model).toBe(MODELS.haiku)
  const second = startSubagent()
  await working.reached
  await conversation.close()
  expect((await second).outcome.kind).toBe('interrupted')
  expect(countOpenConversations(conversation)).toBe(0)
})

test('/subtask and a forked skill run in the background in an interactive conversation', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/skills/dig/SKILL.md': '---\ndescription: d\ncontext: fork\n---\nDIG-BODY\n',
  })
  const conversation = await openInProcess(testEnv, { host: { approve: async () => ({ kind: 'deny' }) } })
  const parent = testEnv.model.addScript('PARENT')
  testEnv.model.addScript('DIG-BODY', [mockText('DUG-UP')])
  const fork = testEnv.model.addScript('do only the task', [mockText('SIDE-REPORT')])
  await conversation.submit('PARENT')
  expect((await runCommand(conversation, '/dig')).text).toContain('background')
  await conversation.waitUntilSettled()
  await runCommand(conversation, '/subtask a side task')
  await conversation.waitUntilSettled()
  expect(fork[0].text).toContain('PARENT')
  expect(parent.at(-1).text).toMatch(/DUG-UP[^]*SIDE-REPORT/)
})
