import { registerTools } from '@reins/runtime'
import { mockText, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { ProviderError } from '../src/wire/provider-error.ts'
import { createVendorEnvironment, openConversation, READ } from './support.ts'
import { createErrorResponse, startVendor } from './vendors/vendor.ts'

const getErrorCode = (error) =>
  error.toLlmError({ provider: 'p', url: new URL('http://host'), redact: (text) => text }).code

test.each([
  'prompt is too long: 213462 tokens > 200000 maximum',
  'Your input exceeds the context window of this model.',
  'The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).',
  'request (30052 tokens) exceeds the available context size (20224 tokens), try increasing it',
  'the input length exceeds the context length',
  'Prompt too long',
  'Your request exceeded model token limit: 262144',
  "This model's maximum prompt length is 131072 but the request contains 537812 tokens.",
  'Please reduce the length of the messages or completion.',
  'The number of tokens to keep from the initial prompt is greater than the context length',
  'Range of input length should be [1, 129024]',
])('"%s" is a context overflow', (message) => {
  expect(getErrorCode(new ProviderError(400, createErrorResponse(400, message).raw))).toBe('CONTEXT_WINDOW_EXCEEDED')
})

test.each([
  [429, 'You exceeded your current quota. limit: 15', {}, 'RATE_LIMIT'],
  [429, 'You exceeded your current quota. limit: 0, model: gemini-3.1-pro', {}, 'QUOTA'],
  [429, '{"quotaId": "GenerateRequestsPerDayPerProjectPerModel-FreeTier"}', {}, 'QUOTA'],
  [429, 'Spent', { 'x-should-retry': 'false' }, 'QUOTA'],
  [500, 'Broken', { 'x-should-retry': 'false' }, 'UNAVAILABLE'],
  [400, 'Passing', { 'x-should-retry': 'true' }, 'SERVER'],
  [400, 'API key expired. Please renew the API key.', {}, 'AUTH'],
  [400, '['.repeat(60_000), {}, 'INVALID_REQUEST'],
])('classifies error response %#, with status %i', (status, body, headers, code) => {
  expect(getErrorCode(new ProviderError(status, body, headers))).toBe(code)
})

test.each([
  [{ code: 'server_error' }, 'SERVER'],
  [{ code: 'bio_policy' }, 'INVALID_REQUEST'],
  [{ type: 'billing_error' }, 'QUOTA'],
])('%j in a stream is %s', (error, code) => {
  expect(getErrorCode(ProviderError.fromStreamError(error))).toBe(code)
})

test('simplifies a rejected schema, and omits an MCP tool that is still rejected', async () => {
  const rejectSchema = (reason) => (body) =>
    createErrorResponse(
      400,
      `tools.${body.tools.findIndex(({ name }) => name === 'mcp__odd__image')}.custom.input_schema${reason}`,
    )
  const vendor = await startVendor('anthropic', [
    rejectSchema(': JSON schema is invalid.'),
    rejectSchema(".properties: Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'"),
  ])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv)
  const parameters = { type: 'object', properties: { $top: { type: 'integer', required: true } } }
  registerTools(reins.conversation.agent.ctx, { name: 'mcp__odd__image', description: 'Cut \ud83d', parameters })
  expect(await reins.send('go')).toMatchObject({ kind: 'completed' })
  const sent = vendor.requests.map(({ body }) => body.tools.find(({ name }) => name.startsWith('mcp__')))
  expect(sent.map((tool) => tool?.input_schema.properties)).toEqual([
    parameters.properties,
    { $top: { type: 'integer' } },
    undefined,
  ])
  expect(JSON.stringify(reins.conversation.project.diagnostics)).toContain('rejects the tool mcp__odd__image')
})

test('switches to the Responses API for a model that supports tools only there', async () => {
  const vendor = await startVendor('openai', [
    createErrorResponse(
      400,
      "Function tools with reasoning_effort are not supported for m. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
    ),
    READ,
  ])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv)
  expect(await reins.send('go')).toMatchObject({ kind: 'completed' })
  expect(vendor.requests.map(({ url }) => url)).toEqual(['/v1/chat/completions', '/v1/responses', '/v1/responses'])
})

test('adapts to Ollama rejecting effort, and to Mistral rejecting a user message after a tool message', async () => {
  const vendor = await startVendor('openai', [
    createErrorResponse(400, '"m" does not support thinking'),
    () => (reins.conversation.remind('REMINDER'), READ),
    createErrorResponse(400, "Unexpected role 'user' after role 'tool'"),
  ])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv, { effort: 'high' })
  expect(await reins.send('go')).toMatchObject({ kind: 'completed' })
  const { reasoning_effort: effort, messages } = vendor.requests[3].body
  expect([effort, ...messages.slice(-3).map(({ role }) => role)]).toEqual([undefined, 'tool', 'assistant', 'user'])
})

test('two concurrent requests with the same rejected field both succeed on retry', async () => {
  const both = Promise.withResolvers()
  const rejection = createErrorResponse(422, 'stream_options: Extra inputs are not permitted')
  const vendor = await startVendor('openai', [() => both.promise, () => (both.resolve(rejection), rejection)])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv)
  const sendSideCall = () => reins.ctx.models.complete(reins.conversation, { prompt: 'go' })
  expect(await Promise.all([sendSideCall(), sendSideCall()])).toEqual(['done', 'done'])
})

test.each(['anthropic', 'openai', 'openai-responses'])(
  '%s accepts a history with an invalid tool name and a lone surrogate',
  async (api) => {
    const vendor = await startVendor(api, [
      mockToolCall('Bash<|channel|> now', { command: '\ud83d \\ud83d' }),
      mockText('ok'),
    ])
    using testEnv = await createVendorEnvironment({ vendor })
    await using reins = await openConversation(testEnv)
    expect(await reins.send('go')).toMatchObject({ text: 'ok' })
    expect(vendor.requests[1].raw).toMatch(/\ufffd \\+ud83d/)
  },
)
