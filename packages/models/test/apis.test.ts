import { UserError } from '@reins/base'
import { registerTools } from '@reins/runtime'
import { mockBashCall, mockText, mockToolCall, mockToolCalls, waitUntil } from '@reins/testkit'
import { describe, expect, test } from 'vitest'
import { createVendorEnvironment, openConversation, READ } from './support.ts'
import { createDelta } from './vendors/openai-chat.ts'
import { APIS, createErrorResponse, createEventStream, startVendor } from './vendors/vendor.ts'

const startAllVendors = async () =>
  Object.fromEntries(await Promise.all(APIS.map(async (api, index) => [`v${index}`, await startVendor(api)])))

describe.each(APIS)('%s', (api) => {
  test('fixes a failing test', async () => {
    const vendor = await startVendor(api, [
      mockToolCalls(['Bash', { command: 'node test.js' }], ['Read', { file_path: 'sum.js' }]),
      mockToolCall('Edit', { file_path: 'sum.js', old_string: 'a - b', new_string: 'a + b' }),
      mockBashCall('node test.js'),
      { ...mockText('fixed '), stopReason: 'max_tokens' },
      mockText('it'),
    ])
    using testEnv = await createVendorEnvironment({ vendor })
    testEnv.write({
      'sum.js': 'exports.sum = (a, b) => a - b\n',
      'test.js': "require('assert').equal(require('./sum').sum(2, 3), 5); console.log('all', 'green')\n",
    })
    const run = await testEnv.run(['-p', 'fix the failing test', '--allowedTools', 'Bash', 'Edit'])
    expect(run).toMatchObject({ code: 0, stdout: 'fixed it\n', stderr: '' })
    expect(vendor.requests[3].raw).toContain('all green')
    expect(testEnv.model.requests).toEqual([])
  })

  test('counts cached tokens separately, and sends a result for every call of an interrupted batch', async () => {
    const batch = mockToolCalls(
      ['Bash', { command: 'touch started; sleep 60' }],
      ['Bash', { command: 'true' }],
      ['Read', { file_path: 'README.md' }],
    )
    const usage = { input: 5000, cached: 4000, output: 20 }
    const vendor = await startVendor(api, [
      { ...batch, usage },
      { ...mockText('after'), usage },
    ])
    using testEnv = await createVendorEnvironment({ vendor })
    await using reins = await openConversation(testEnv, { allowedTools: ['Bash'] })
    const first = reins.send('go')
    await waitUntil(() => testEnv.exists('started'), 'the command')
    reins.conversation.interrupt()
    expect(await first).toMatchObject({ kind: 'interrupted' })
    expect(await reins.send('again')).toMatchObject({ kind: 'completed', text: 'after' })
    const { byModel } = await reins.ctx.models.spending(reins.conversation)
    expect(byModel).toMatchObject([{ inputTokens: 2000, cacheReadTokens: 8000, outputTokens: 40 }])
  })
})

test('a conversation switches through all four APIs and resumes, and each API receives only its own reasoning', async () => {
  const vendors = await startAllVendors()
  using testEnv = await createVendorEnvironment(vendors)
  const names = Object.keys(vendors)
  {
    await using reins = await openConversation(testEnv)
    for (const name of names) {
      vendors[name].steps.push(READ, mockText(`from ${name}`))
      await reins.send(`/model ${name}/m`)
      expect(await reins.send('read it')).toMatchObject({ text: `from ${name}` })
    }
  }
  for (const name of names) {
    expect(await testEnv.run(['-p', 'more', '--continue', '--model', `${name}/m`])).toMatchObject({ code: 0 })
    const { raw } = vendors[name].requests.at(-1)
    expect(raw).toContain(`SECRET[${vendors[name].api}]1`)
    expect(raw).toMatch(/from v0.*from v1.*from v2.*from v3/)
  }
})

test('a model switch replaces long, invalid and recurring call IDs with short ones that still match their results', async () => {
  const vendors = await startAllVendors()
  const id = 'call|+/=. é'.repeat(41).slice(0, 450)
  const invalidIdReply = { content: [{ ...READ.content[0], id }] }
  vendors.v3.steps.push(invalidIdReply, mockText('one'))
  using testEnv = await createVendorEnvironment(vendors)
  await using reins = await openConversation(testEnv, { model: 'v3/m' })
  await reins.send('go')
  expect(vendors.v3.requests[1].raw).toContain(id)
  const reused = createEventStream(
    createDelta(
      { tool_calls: [{ index: 0, id: 'call_0', function: { name: 'Read', arguments: '{"file_path": "README.md"' } }] },
      'stop',
    ),
  )
  vendors.v1.steps.push(reused, reused)
  for (const name of ['v1/m', 'v0/m', 'v2/m', 'v1/deepseek-v4-pro']) {
    await reins.send(`/model ${name}`)
    expect(await reins.send('again')).toMatchObject({ kind: 'completed' })
    expect(vendors[name.slice(0, 2)].requests.at(-1).raw).not.toContain(id)
  }
})

test('separates tool calls that share an index, or have neither index nor ID', async () => {
  const createReadDelta = (file, fields) =>
    createDelta({
      tool_calls: [{ ...fields, function: { name: 'Read', arguments: JSON.stringify({ file_path: file }) } }],
    })
  const vendor = await startVendor('openai', [
    createEventStream(
      createReadDelta('a', { index: 0, id: 'x' }),
      createReadDelta('b', { index: 0, id: 'y' }),
      createDelta({}, 'stop'),
    ),
    createEventStream(createReadDelta('c'), createReadDelta('d'), '[DONE]'),
  ])
  using testEnv = await createVendorEnvironment({ vendor })
  testEnv.write({ a: 'AAA', b: 'BBB', c: 'CCC', d: 'DDD' })
  await using reins = await openConversation(testEnv)
  await reins.send('go')
  expect(vendor.requests[2].raw).toMatch(/AAA.*BBB.*CCC.*DDD/)
})

test("reassembles OpenRouter's reasoning details, and uses its reported cost", async () => {
  const createDetailDelta = (fields) =>
    createDelta({ reasoning: fields.text, reasoning_details: [{ type: 'reasoning.text', index: 0, ...fields }] })
  const read = createDelta(
    { tool_calls: [{ index: 0, id: 'c', function: { name: 'Read', arguments: '{"file_path":"README.md"}' } }] },
    'tool_calls',
  )
  const usage = { usage: { prompt_tokens: 5000, completion_tokens: 1, cost: 0.25 } }
  const vendor = await startVendor('openai', [
    createEventStream(
      createDetailDelta({ text: 'Hm' }),
      createDetailDelta({ text: 'm.' }),
      createDetailDelta({ signature: 'SIGNED' }),
      read,
      usage,
    ),
    createEventStream(createDelta({ content: 'ok' }, 'stop'), usage),
  ])
  using testEnv = await createVendorEnvironment(
    { openrouter: vendor },
    { model: 'openrouter/anthropic/claude-sonnet-5.5' },
  )
  await using reins = await openConversation(testEnv, { effort: 'low' })
  await reins.send('go')
  const { body } = vendor.requests[1]
  expect(body).toMatchObject({
    model: 'anthropic/claude-sonnet-5.5',
    reasoning: { effort: 'low' },
  })
  expect(body.messages.at(-2).reasoning_details).toEqual([
    { type: 'reasoning.text', index: 0, text: 'Hmm.', signature: 'SIGNED' },
  ])
  expect(await reins.ctx.models.spending(reins.conversation)).toMatchObject({ costUsd: 0.5 })
})

test('sends Gemini a simplified schema, and validates the call against the original', async () => {
  const parameters = {
    type: 'object',
    $defs: { tag: { type: 'object', properties: { kind: { const: 'label' } }, propertyNames: { maxLength: 4 } } },
    properties: { tag: { $ref: '#/$defs/tag' } },
  }
  const vendor = await startVendor('google', [mockToolCall('mcp__notes__tag', { tag: { toolong: 1 } })])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv)
  const checked = []
  registerTools(reins.conversation.agent.ctx, {
    name: 'mcp__notes__tag',
    description: 'Tags.',
    parameters,
    parse(input) {
      checked.push(input)
      throw new UserError('bad-input', 'A name is too long.')
    },
  })
  await reins.send('go')
  const sent = vendor.requests[0].body.tools[0].functionDeclarations.find(({ name }) => name === 'mcp__notes__tag')
  expect(sent.parametersJsonSchema.properties.tag.properties).toEqual({ kind: { type: 'string', enum: ['label'] } })
  expect(checked).toContainEqual({ tag: { toolong: 1 } })
  expect(vendor.requests[1].raw).toContain('A name is too long.')
})

describe('an invalid response', () => {
  const createMarkupReply = (command) =>
    mockText(`On it.\n<tool_call>\n${JSON.stringify({ name: 'Bash', arguments: { command } })}\n</tool_call>`)

  test('converts markup to a tool call, which is still subject to permissions', async () => {
    const vendor = await startVendor('openai', [
      createMarkupReply('touch allowed'),
      createMarkupReply('touch refused'),
      mockText('finished'),
    ])
    using testEnv = await createVendorEnvironment({ vendor })
    await using reins = await openConversation(testEnv, { allowedTools: ['Bash(touch allowed)'] })
    expect(await reins.send('go')).toMatchObject({ kind: 'completed', text: 'finished' })
    expect([testEnv.exists('allowed'), testEnv.exists('refused')]).toEqual([true, false])
    expect(vendor.requests[2].raw).not.toContain('<tool_call>')
  })

  test.each([
    ['an empty body', { raw: '' }, /empty response/],
    ['a truncated stream', createEventStream(createDelta({ content: 'half' })), /ended prematurely/],
  ])('%s is retried, and never reported as completed', async (_, reply, message) => {
    const vendor = await startVendor('openai', [reply, reply, mockText('too late')])
    using testEnv = await createVendorEnvironment({ vendor })
    await using reins = await openConversation(testEnv, { env: { CLAUDE_CODE_MAX_RETRIES: '1' } })
    expect(await reins.send('go')).toMatchObject({
      kind: 'failed',
      failure: { message: expect.stringMatching(message) },
    })
    expect(vendor.requests).toHaveLength(2)
  })
})

describe('the output limit', () => {
  const models = { m: { contextWindow: 131_072, maxOutputTokens: 8192 } }

  test('is clamped to the remaining context window', async () => {
    const vendor = await startVendor('openai', [{ ...READ, usage: { input: 123_137 } }])
    using testEnv = await createVendorEnvironment({ vendor }, { models, autoCompactEnabled: false })
    await using reins = await openConversation(testEnv)
    await reins.send('go')
    const [first, second] = vendor.requests.map(({ body }) => body.max_tokens)
    expect(first).toBe(8192)
    expect(second).toBeLessThan(131_072 - 123_137)
    expect(second).toBeGreaterThan(7000)
  })

  test.each([
    [
      "This model's maximum context length is 131072 tokens. However, you requested 131329 tokens (123137 in the messages, 8192 in the completion).",
      7679,
    ],
    [
      'input length and `max_tokens` exceed context limit: 123137 + 8192 > 131072, decrease input length or `max_tokens` and try again',
      7679,
    ],
    [
      "This endpoint's maximum context length is 131072 tokens. However, you requested about 131329 tokens (120000 of text input, 3137 of tool input, 8192 in the output).",
      7679,
    ],
    ['max_tokens is too large: 8192. This model supports at most 4096 completion tokens.', 4096],
  ])('adapts to the error "%s"', async (message, limit) => {
    const vendor = await startVendor('openai', [createErrorResponse(400, message)])
    using testEnv = await createVendorEnvironment({ vendor }, { models })
    await using reins = await openConversation(testEnv)
    expect(await reins.send('go')).toMatchObject({ kind: 'completed' })
    expect(vendor.requests.map(({ body }) => body.max_tokens)).toEqual([8192, limit])
  })
})

test('omits a field from later requests once the server rejects it by name', async () => {
  const vendor = await startVendor('openai', [
    createErrorResponse(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
    createErrorResponse(422, 'stream_options: Extra inputs are not permitted'),
    READ,
  ])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv)
  await reins.send('go')
  expect(Object.keys(vendor.requests[3].body)).toEqual([
    'model',
    'stream',
    'max_completion_tokens',
    'tools',
    'messages',
  ])
})

test("sends reminders in user turns, and warns once if the server's token count indicates truncation", async () => {
  const usage = { input: 2048 }
  const vendor = await startVendor('openai', [
    { ...READ, usage },
    { ...mockText('ok'), usage },
  ])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv)
  reins.conversation.remind('REMINDER')
  await reins.send('word '.repeat(8000))
  expect(vendor.requests[0].body.messages).toMatchObject([
    { role: 'system' },
    { role: 'user', content: expect.stringContaining('REMINDER') },
  ])
  expect(reins.notices).toEqual([expect.stringMatching(/counted 2048 tokens.*truncated.*contextWindow/)])
})

test.each([200, 404, 502])('reports an HTML response with status %i in one line, with the fix', async (status) => {
  const vendor = await startVendor('openai', [
    { status, raw: '<!DOCTYPE html>\n<html><head><title>Sign in</title></head>\n<body>…</body></html>' },
  ])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv, { env: { CLAUDE_CODE_MAX_RETRIES: '0' } })
  expect((await reins.send('go')).failure.message).toBe(
    `vendor returned ${status} with a web page: Sign in. Check the base URL of "vendor": Reins requested ${vendor.url}/chat/completions.`,
  )
})

test.each([
  ['anthropic', { type: 'message', content: [{ type: 'text', text: 'whole' }], stop_reason: 'end_turn' }],
  ['openai', { choices: [{ message: { content: 'whole' }, finish_reason: 'stop' }] }],
  ['openai-responses', { status: 'completed', output: [{ type: 'message', content: [{ text: 'whole' }] }] }],
  ['google', [{ candidates: [{ content: { parts: [{ text: 'whole' }] }, finishReason: 'STOP' }] }]],
])('supports a %s server that neither streams nor reports usage', async (api, body) => {
  using testEnv = await createVendorEnvironment({ vendor: await startVendor(api, [{ raw: JSON.stringify(body) }]) })
  await using reins = await openConversation(testEnv)
  expect(await reins.send('go')).toMatchObject({ kind: 'completed', text: 'whole' })
  expect(reins.ctx.models.status(reins.conversation).contextTokens).toBeGreaterThan(100)
})

test('restores omitted fields if omitting them did not fix the error', async () => {
  const unrelated = createErrorResponse(400, 'reasoning_effort and stream_options are fine, but it is Friday')
  const vendor = await startVendor('openai', [unrelated, unrelated, createErrorResponse(400, 'It is still Friday')])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv, { effort: 'low' })
  expect(await reins.send('go')).toMatchObject({ kind: 'failed' })
  await reins.send('again')
  expect(vendor.requests.at(-1).body).toMatchObject({
    reasoning_effort: 'low',
    stream_options: { include_usage: true },
  })
})

test("sends blank reasoning with another model's call if the server requires it", async () => {
  const vendor = await startVendor('openai', [
    createErrorResponse(400, 'The `reasoning_content` in the thinking mode must be passed back to the API.'),
  ])
  using testEnv = await createVendorEnvironment({ vendor }, { model: 'sonnet' })
  testEnv.model.addScript('go', [READ])
  await using reins = await openConversation(testEnv)
  for (const line of ['go', '/model vendor/m', 'again']) await reins.send(line)
  expect(
    vendor.requests.map(({ body }) => body.messages.find(({ tool_calls }) => tool_calls).reasoning_content),
  ).toEqual([undefined, ' '])
})
