import { mockText, mockToolCall } from '@reins/testkit'
import { describe, expect, test } from 'vitest'
import { createVendorEnvironment, openConversation, READ } from './support.ts'
import { createDelta } from './vendors/openai-chat.ts'
import { APIS, createEventStream, startVendor } from './vendors/vendor.ts'

const createChatReply = (content, reason = 'stop') => createEventStream(createDelta({ content }, reason))
const createTouchCall = (path) => `<tool_call>{"name": "Bash", "arguments": {"command": "touch ${path}"}}</tool_call>`

describe.each(APIS)('%s', (api) => {
  test('runs a call that follows a think block, and sends a valid history', async () => {
    const vendor = await startVendor(api, [mockText(`<think>PLAN</think>${createTouchCall('marker')}`)])
    using testEnv = await createVendorEnvironment({ vendor })
    await using reins = await openConversation(testEnv, { allowedTools: ['Bash'] })
    expect(await reins.send('go')).toMatchObject({ kind: 'completed', text: 'done' })
    expect(testEnv.exists('marker')).toBe(true)
    expect(vendor.requests[1].raw).not.toMatch(/<think>|<tool_call>/)
  })

  test('ends the turn after three different corrections', async () => {
    const vendor = await startVendor(api, Array(5).fill(mockText('<tool_call>{"name": "Bash", "BROKEN')))
    using testEnv = await createVendorEnvironment({ vendor })
    await using reins = await openConversation(testEnv)
    expect(await reins.send('go')).toMatchObject({
      kind: 'failed',
      failure: { code: 'NO_ANSWER', message: expect.stringMatching(/cannot be parsed, even after 3 corrections/) },
    })
    expect(vendor.requests.map(({ raw }) => raw.split('BROKEN').length - 1)).toEqual([0, 1, 2, 3])
  })
})

test("quotes the call of Gemini's MALFORMED_FUNCTION_CALL", async () => {
  const candidate = { finishReason: 'MALFORMED_FUNCTION_CALL', finishMessage: 'Malformed function call: Bash(BROKEN' }
  const vendor = await startVendor('google', [createEventStream({ candidates: [candidate] })])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv)
  expect(await reins.send('go')).toMatchObject({ kind: 'completed', text: 'done' })
  expect(vendor.requests[1].raw).toContain('Bash(BROKEN')
})

test.each([
  { status: 500, raw: '{"error":{"message":"Failed to parse input at pos 3: BROKEN"}}' },
  { status: 400, raw: '{"error":{"message":"Failed.","code":"tool_use_failed","failed_generation":"BROKEN"}}' },
  createEventStream(createDelta({ content: 'Next.' }), { error: 'XML syntax error on line 8: element <BROKEN>' }),
])("corrects a reply that the server's parser rejected: %j", async (response) => {
  const vendor = await startVendor('openai', [response])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv)
  expect(await reins.send('go')).toMatchObject({ kind: 'completed', text: 'done' })
  expect(vendor.requests[1].raw).toContain('BROKEN')
})

test('does not emit reins/stopping for a reply that stopped for a missing call', async () => {
  const vendor = await startVendor('openai', [createChatReply('Opening it.', 'tool_calls'), createChatReply('')])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv)
  const answers = []
  reins.conversation.agent.ctx.on('reins/stopping', (_, answer) => void answers.push(answer))
  await reins.send('go')
  expect(answers).toEqual(['done'])
})

test('runs a call that the model repeats after a correction quoted it', async () => {
  const call = createTouchCall('marker')
  const vendor = await startVendor('openai', [mockText(`${call}\nIt worked.`), mockText(call)])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv, { allowedTools: ['Bash'] })
  await reins.send('go')
  expect(testEnv.exists('marker')).toBe(true)
})

test('counts the prompt of an empty reply without usage', async () => {
  const vendor = await startVendor('openai', [createChatReply(''), createChatReply('ok')])
  using testEnv = await createVendorEnvironment({ vendor })
  const { usage } = JSON.parse((await testEnv.run(['-p', 'go', '--output-format', 'json'])).stdout)
  expect(usage.input_tokens).toBeGreaterThan(vendor.requests[0].raw.length / 3)
})

test.each([
  ['Bash<arg_key>command</arg_key><arg_value>touch marker</arg_value>', '{}', true],
  ['Bash<arg_key>command</arg_key><arg_value>touch marker', '{}', false],
  ['CallTool', "{'name': 'bash', 'input': {'cmd': 'touch marker'}}", true],
  ['CallTool', '{"input": {"command": "touch marker\n"}, "name": "Bash"}', true],
  ['CallTool', '{"name": "Bash", "input": {"command": "touch marker"}', false],
  ['CallTool', '{"name": "shell", "input": {"cmd": "touch marker denied"}}', false],
])('the call %s with %s runs: %s', async (name, json, isRun) => {
  const call = { index: 0, id: 'call_1', type: 'function', function: { name, arguments: json } }
  const vendor = await startVendor('openai', [createEventStream(createDelta({ tool_calls: [call] }, 'tool_calls'))])
  using testEnv = await createVendorEnvironment({ vendor }, { permissions: { deny: ['Bash(* denied)'] } })
  await using reins = await openConversation(testEnv, { allowedTools: ['Bash'] })
  await reins.send('go')
  expect(testEnv.exists('marker')).toBe(isRun)
})

test('corrects an empty reply to a tool result', async () => {
  const vendor = await startVendor('anthropic', [READ, mockText('')])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv)
  expect(await reins.send('go')).toMatchObject({ kind: 'completed', text: 'done', steps: 3 })
})

test('accepts an empty reply after the answer, and keeps the answer', async () => {
  const { content } = mockToolCall('TodoWrite', { todos: [] })
  const vendor = await startVendor('anthropic', [
    { content: [...mockText('Fixed.').content, ...content] },
    mockText(''),
  ])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv)
  expect(await reins.send('go')).toMatchObject({ kind: 'completed', text: 'Fixed.', steps: 2 })
})

test('corrects a side call, and omits its think block', async () => {
  const vendor = await startVendor('openai', [mockText('<think>PLAN</think>'), mockText('<think>PLAN</think>Title')])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv)
  expect(await reins.ctx.models.complete(reins.conversation, { model: 'vendor/m', prompt: 'Name it.' })).toBe('Title')
  expect(vendor.requests[1].raw).toContain('only reasoning')
})
