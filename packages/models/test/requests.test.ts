import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { selectImagesToOmit } from '../src/requests/image-limits.ts'
import { ProviderError } from '../src/wire/provider-error.ts'
import { createVendorEnvironment, openConversation, READ } from './support.ts'
import { createDelta } from './vendors/openai-chat.ts'
import { createErrorResponse, createEventStream, startVendor } from './vendors/vendor.ts'

const createImages = (count) => ({
  role: 'user',
  content: Array.from({ length: count }, () => ({ type: 'image', attachment: { bytes: 750_000 } })),
})

test.each([
  [400, 'too much media: 0 document pages + 101 images > 100', 100, 1, 51],
  [400, 'too much media: 0 document pages + 110 images > 100', 30, 80, 30],
  [400, 'At most 1 image(s) may be provided in one request.', 2, 1, 2],
  [400, 'Too many images provided. This model supports up to 5 images', 0, 8, 3],
  [400, 'Exceeded maximum number of images (50) allowed in the request.', 50, 1, 26],
  [400, 'Request contains 21 images, exceeding the maximum of 20 allowed per request.', 20, 1, 11],
  [400, 'You uploaded 21 images, but only 10 are allowed', 20, 1, 16],
  [400, 'Images exceed the limit of 20 per request', 20, 1, 11],
  [400, 'At most 0 image(s) may be provided in one request.', 2, 1, 0],
  [413, 'Request exceeds the maximum size', 39, 1, 20],
  [400, 'Request payload size exceeds the limit: 20971520 bytes.', 39, 1, 20],
  [413, 'Request exceeds the maximum size', 1, 1, 0],
  [400, 'This model does not support images', 39, 1, 0],
])('%i "%s" with %i seen and %i new images omits the oldest %i', (status, errorText, seen, unseen, omitted) => {
  const messages = [createImages(seen), { role: 'assistant', content: [] }, createImages(unseen)]
  const images = messages.flatMap(({ content }) => content.map(({ attachment }) => attachment))
  const selected = selectImagesToOmit({ status, errorText, messages, bodyBytes: 41_000_000, isSent: () => true })
  expect(selected.map((image) => images.indexOf(image))).toEqual([...Array(omitted).keys()])
})

test.each([
  [{ type: 'rate_limit_error', message: 'Later.', details: { error_code: 'enforced_spend_limit_reached' } }, true],
  [{ type: 'insufficient_quota', message: 'You exceeded your current quota' }, true],
  [{ type: 'usage_limit_reached', message: 'Later.' }, true],
  [{ type: 'budget_exceeded', message: 'Budget has been exceeded! Current cost: 11, Max budget: 10' }, true],
  [{ message: 'Your project has exceeded its monthly spending cap.' }, true],
  [{ code: 'credit_balance_exhausted', message: 'Later.' }, true],
  [{ message: 'Your prepayment credits are depleted.' }, true],
  [{ message: 'you have reached your session usage limit, please wait or upgrade' }, true],
  [{ code: '1308', message: '已达到 5 小时的使用上限' }, true],
  [{ message: 'Rate limit reached on tokens per min. Add a payment method at /account/billing.' }, false],
  [{ message: 'You exceeded your current quota, please check your plan and billing details.' }, false],
])('a 429 with %j is an exhausted quota: %s', (error, isExhausted) => {
  const context = { provider: 'host', url: new URL('http://localhost'), keySource: undefined, redact: (text) => text }
  const { code } = new ProviderError(429, JSON.stringify({ error })).toLlmError(context)
  expect(code !== 'RATE_LIMIT').toBe(isExhausted)
})

test('Claude behind a Chat Completions gateway gets breakpoints, and its cache usage is counted', async () => {
  const usage = { prompt_tokens: 1000, cache_read_input_tokens: 700, cache_creation_input_tokens: 200 }
  const reply = createEventStream(createDelta({ content: 'done' }, 'stop'), { choices: [], usage }, '[DONE]')
  const vendor = await startVendor('openai', [READ, READ, reply])
  using testEnv = await createVendorEnvironment({ host: vendor }, { model: 'host/claude-sonnet-5-5' })
  await using session = await openConversation(testEnv)
  await session.send('go')
  const marked = vendor.requests[2].body.messages.filter(({ content }) => content.at(-1)?.cache_control)
  expect(marked.map(({ role }) => role)).toEqual(['system', 'tool', 'tool'])
  expect(session.conversation.log.getLatestUsage()).toMatchObject({
    inputTokens: 100,
    cacheReadTokens: 700,
    cacheWriteTokens: 200,
  })
})

test.each(['Unknown parameter: cache_control', 'Invalid request'])(
  'a gateway that answers "%s" gets no more breakpoints',
  async (message) => {
    const vendor = await startVendor('openai', [createErrorResponse(400, message), READ])
    using testEnv = await createVendorEnvironment({ host: vendor }, { model: 'host/claude-sonnet-5-5' })
    await using session = await openConversation(testEnv)
    await session.send('go')
    expect(vendor.requests.map(({ raw }) => raw.includes('cache_control'))).toEqual([true, false, false])
  },
)

test("Gemini's signature on an empty text part is sent back on that part", async () => {
  const signed = { text: '', thoughtSignature: 'SIGNED' }
  const parts = [
    { text: 'Planning.', thought: true },
    signed,
    { functionCall: { name: 'Glob', args: { pattern: '*' } } },
  ]
  const reply = createEventStream({ candidates: [{ content: { parts }, finishReason: 'STOP' }] })
  const vendor = await startVendor('google', [reply])
  using testEnv = await createVendorEnvironment({ host: vendor })
  await using session = await openConversation(testEnv)
  await session.send('go')
  expect(vendor.requests[1].body.contents[1].parts[0]).toEqual(signed)
})

test('a GPT model gets apply_patch as a freeform tool, or as a function if the server rejects that', async () => {
  const input = '*** Begin Patch\n*** Add File: new.txt\n+"quoted"\n*** End Patch'
  const item = { type: 'custom_tool_call', id: 'ctc_1', call_id: 'call_1', name: 'apply_patch', input }
  const reply = createEventStream(
    { type: 'response.output_item.added', output_index: 0, item: { ...item, input: '' } },
    { type: 'response.custom_tool_call_input.delta', output_index: 0, delta: input },
    { type: 'response.completed', response: { status: 'completed', output: [item] } },
  )
  const vendor = await startVendor('openai-responses', [reply, createErrorResponse(400, "Invalid value: 'custom'")])
  using testEnv = await createVendorEnvironment({ openai: vendor }, { model: 'openai/gpt-6.1-sol' })
  await testEnv.run(['-p', 'go', '--allowedTools', 'Edit'])
  expect(readFileSync(testEnv.resolvePath('new.txt'), 'utf8')).toBe('"quoted"\n')
  const findPatchItem = (items) => items.find(({ name }) => name === 'apply_patch')
  expect(vendor.requests.slice(1).map(({ body }) => [body.tools, body.input].map(findPatchItem))).toMatchObject([
    [{ type: 'custom' }, { type: 'custom_tool_call', input }],
    [{ type: 'function' }, { type: 'function_call', arguments: JSON.stringify({ input }) }],
  ])
})

const USE_RESPONSES = createErrorResponse(
  400,
  "Function tools with reasoning_effort are not supported for gpt-5.4. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
)

test.each([
  ['gpt-5.4', [USE_RESPONSES, createErrorResponse(404, 'Not found'), USE_RESPONSES]],
  ['claude-opus-5-6', [createErrorResponse(400, '"thinking.type.enabled" is not supported for this model.')]],
])('the default effort of %s is omitted if a Chat Completions gateway cannot forward it', async (model, errors) => {
  const vendor = await startVendor('openai', errors)
  using testEnv = await createVendorEnvironment({ host: vendor }, { model: `host/${model}` })
  await using session = await openConversation(testEnv)
  expect(await session.send('go')).toMatchObject({ kind: 'completed' })
  const [first, last] = [vendor.requests[0], vendor.requests.at(-1)]
  expect([first.body.reasoning_effort, last.body.reasoning_effort, last.url]).toEqual(['medium', undefined, first.url])
})

test('Mythos gets cache breakpoints behind a Chat Completions gateway', async () => {
  const vendor = await startVendor('openai', [])
  using testEnv = await createVendorEnvironment({ host: vendor }, { model: 'host/Claude_Mythos_5_2' })
  await using session = await openConversation(testEnv)
  await session.send('go')
  expect(vendor.requests[0].raw).toContain('"cache_control"')
})

test('an organization with zero data retention is told which model it can use', async () => {
  const message = 'In order to access this model, your organization or workspace must have data retention enabled.'
  const vendor = await startVendor('anthropic', [createErrorResponse(400, message)])
  using testEnv = await createVendorEnvironment({ host: vendor }, { model: 'host/claude-opus-5-6' })
  await using session = await openConversation(testEnv)
  expect((await session.send('go')).failure.message).toContain('/model claude-opus-5-5')
})
