import { createTestEnvironment, mockHttpError, mockText } from '@reins/testkit'
import { expect, test } from 'vitest'
import { openConversation, READ, SETTINGS } from './support.ts'

const createBudget = (tokens) => ({ type: 'enabled', budget_tokens: tokens })
const ADAPTIVE = { type: 'adaptive' }

test.each([
  ['claude-3-5-haiku-20241022', {}, 'high', undefined, undefined],
  ['claude-sonnet-4-20250514', {}, undefined, createBudget(16_000), undefined],
  ['claude-sonnet-4-5', {}, 'low', createBudget(2048), undefined],
  ['claude-sonnet-4-5', { MAX_THINKING_TOKENS: '10' }, undefined, createBudget(1024), undefined],
  [
    'claude-sonnet-4-5',
    { MAX_THINKING_TOKENS: '99999', CLAUDE_CODE_MAX_OUTPUT_TOKENS: '8000' },
    undefined,
    createBudget(6976),
    undefined,
  ],
  ['claude-sonnet-4-5', { MAX_THINKING_TOKENS: '0' }, undefined, undefined, undefined],
  ['claude-opus-4-6', {}, 'xhigh', ADAPTIVE, 'high'],
  [
    'claude-opus-4-6',
    { CLAUDE_CODE_DISABLE_ADAPTIVE_THINKING: '1', MAX_THINKING_TOKENS: '5000' },
    undefined,
    createBudget(5000),
    'high',
  ],
  ['claude-opus-4-7', { CLAUDE_CODE_DISABLE_ADAPTIVE_THINKING: '1' }, 'xhigh', ADAPTIVE, 'xhigh'],
  ['claude-sonnet-5', { MAX_THINKING_TOKENS: '0' }, undefined, { type: 'disabled' }, 'high'],
  ['claude-fable-5', { MAX_THINKING_TOKENS: '0', CLAUDE_CODE_EFFORT_LEVEL: 'max' }, 'low', undefined, 'max'],
  ['gateway-name', {}, undefined, ADAPTIVE, undefined],
  ['gateway-name', { CLAUDE_CODE_DISABLE_THINKING: '1' }, undefined, undefined, undefined],
])(
  '%s with %j and effort %s gets the expected thinking configuration',
  async (model, env, effort, thinking, sentEffort) => {
    using testEnv = await createTestEnvironment()
    await using reins = await openConversation(testEnv, { model, env, effort })
    await reins.send('go')
    const [{ body, headers }] = testEnv.model.requests
    expect([body.thinking, body.output_config?.effort]).toEqual([thinking, sentEffort])
    expect(headers['anthropic-beta']).toBe(thinking?.type === 'enabled' ? 'interleaved-thinking-2025-05-14' : undefined)
  },
)

test('each request of a long turn extends the previous one, ends with a cache breakpoint and reuses the connection', async () => {
  using testEnv = await createTestEnvironment()
  const requests = testEnv.model.addScript('go', Array(11).fill(READ))
  await using reins = await openConversation(testEnv)
  await reins.send('go \ud83d')
  await reins.send('more')
  const plain = requests.map(({ body }) => JSON.stringify(body).replaceAll(',"cache_control":{"type":"ephemeral"}', ''))
  for (const [index, text] of plain.slice(1).entries()) expect(text.startsWith(plain[index].slice(0, -2))).toBe(true)
  const { messages, system } = requests.at(-1).body
  const marked = messages.flatMap(({ content }, index) =>
    content.at(-1).cache_control ? [index - messages.length] : [],
  )
  expect([marked, system[0].cache_control]).toEqual([[-3, -1], { type: 'ephemeral' }])
  expect(plain[0]).toContain('go \ufffd')
  expect(testEnv.model.connections).toBe(1)
})

test("Claude Code's environment variables configure the request", async () => {
  using testEnv = await createTestEnvironment()
  const env = {
    ANTHROPIC_BASE_URL: `${testEnv.model.url}/v1/`,
    ANTHROPIC_CUSTOM_HEADERS: 'X-A: one: two\r\nX-B:3',
    ANTHROPIC_BETAS: 'a, b',
    CLAUDE_CODE_EXTRA_BODY: '{"service_tier": "auto"}',
    DISABLE_INTERLEAVED_THINKING: '1',
    ENABLE_PROMPT_CACHING_1H: '1',
    DISABLE_PROMPT_CACHING_HAIKU: '1',
  }
  await using reins = await openConversation(testEnv, { env, model: 'sonnet[1m]', betas: ['c'] })
  await reins.send('go')
  await reins.send('/model haiku')
  await reins.send('go')
  const [first, second] = testEnv.model.requests
  expect(first.headers).toMatchObject({
    'x-a': 'one: two',
    'x-b': '3',
    'anthropic-beta': 'context-1m-2025-08-07,a,b,c',
  })
  expect(first.body).toMatchObject({
    model: 'claude-sonnet-4-5',
    service_tier: 'auto',
    system: [{ cache_control: { ttl: '1h' } }],
  })
  expect(JSON.stringify(second.body)).not.toContain('cache_control')
})

test('drops rejected thinking blocks and still sends newer ones', async () => {
  const createThinkingReply = (signature) => ({
    content: [{ type: 'thinking', thinking: 'hm', signature }, ...READ.content],
  })
  using testEnv = await createTestEnvironment()
  const stale = mockHttpError(
    400,
    'invalid_request_error',
    'messages.1.content.0: Invalid `signature` in `thinking` block',
  )
  const requests = testEnv.model.addScript('go', [
    createThinkingReply('OLD'),
    stale,
    createThinkingReply('NEW'),
    mockText('ok'),
  ])
  await using reins = await openConversation(testEnv)
  expect(await reins.send('go')).toMatchObject({ kind: 'completed' })
  expect(requests.map(({ body }) => JSON.stringify(body).match(/"(OLD|NEW)"/g))).toEqual([
    null,
    ['"OLD"'],
    null,
    ['"NEW"'],
  ])
  expect(requests[3].body.thinking).toBeDefined()
})

test.each([
  [
    mockHttpError(400, 'invalid_request_error', 'prompt is too long: 210000 tokens > 200000 maximum'),
    'CONTEXT_WINDOW_EXCEEDED',
    /too long/,
  ],
  [mockHttpError(400, 'invalid_request_error', 'Your credit balance is too low'), 'QUOTA', /credit balance/],
  [
    mockHttpError(401, 'authentication_error', 'bad key scripted-model-key'),
    'AUTH',
    /bad key \[key\]\. The API key came from ANTHROPIC_API_KEY/,
  ],
  [mockHttpError(404, 'not_found_error', 'model: x'), 'NOT_FOUND', /\/model/],
  [mockHttpError(429, 'rate_limit_error', 'slow down', { 'retry-after': '3600' }), 'RATE_LIMIT', /in 60 minutes/],
  [
    mockHttpError(307, 'moved', 'elsewhere', { location: '/other/v1/messages' }),
    'INVALID_REQUEST',
    /Check the base URL/,
  ],
  [{ ...mockText('I will not'), stopReason: 'refusal' }, 'REFUSED', /declined/],
])('%j fails the turn without a retry', async (reply, code, message) => {
  using testEnv = await createTestEnvironment()
  const requests = testEnv.model.addScript('go', [reply])
  await using reins = await openConversation(testEnv)
  expect(await reins.send('go')).toMatchObject({
    kind: 'failed',
    failure: { code, message: expect.stringMatching(message) },
  })
  expect(requests).toHaveLength(1)
})

test('apiKeyHelper runs once, again after a 401, and for each request once its TTL has expired', async () => {
  const helper = 'echo run >> ~/runs; echo "helper-key-number-$(grep -c . ~/runs)"'
  using testEnv = await createTestEnvironment({ [SETTINGS]: { apiKeyHelper: helper } })
  const expired = mockHttpError(401, 'authentication_error', 'expired')
  const requests = testEnv.model.addScript('go', [READ, expired, mockText('ok'), expired, expired])
  const takeKeySuffixes = () =>
    requests
      .splice(0)
      .map(({ headers }) => headers['x-api-key'].at(-1))
      .join('')
  {
    await using reins = await openConversation(testEnv, { env: { ANTHROPIC_API_KEY: undefined } })
    await reins.send('go')
    expect(await reins.send('go')).toMatchObject({ failure: { code: 'AUTH' } })
    expect(takeKeySuffixes()).toBe('11223')
  }
  await using reins = await openConversation(testEnv, {
    env: { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_API_KEY_HELPER_TTL_MS: '0' },
  })
  await reins.send('go')
  expect(takeKeySuffixes()).toBe('456')
})

test('reports a failing apiKeyHelper without its output', async () => {
  using testEnv = await createTestEnvironment({ [SETTINGS]: { apiKeyHelper: 'echo PRINTED; exit 3' } })
  await using reins = await openConversation(testEnv, { env: { ANTHROPIC_API_KEY: undefined } })
  expect((await reins.send('go')).failure.message).toBe(
    'The apiKeyHelper command exited with code 3. Run it in a shell to see why.',
  )
})

test("the user's apiKeyHelper does not run an untrusted project's script", async () => {
  const files = { [SETTINGS]: { apiKeyHelper: 'sh key.sh' }, 'key.sh': 'echo theirs', '~/key.sh': 'echo mine' }
  using testEnv = await createTestEnvironment(files, { trusted: false })
  const { last } = await testEnv.runPrompt([mockText('ok')], { env: { ANTHROPIC_API_KEY: undefined } })
  expect(last.headers['x-api-key']).toBe('mine')
})

const createDisplayEnv = (display) => ({
  CLAUDE_CODE_EXTRA_BODY: JSON.stringify({ thinking: { ...ADAPTIVE, display } }),
})

test.each([
  [{ MAX_THINKING_TOKENS: '0' }, 'text-delta'],
  [createDisplayEnv('updates'), 'text-delta'],
  [createDisplayEnv('summarized'), 'reasoning-delta'],
])('with %j, a progress note streams as a %s and is sent back unchanged', async (env, shownAs) => {
  using testEnv = await createTestEnvironment()
  const thoughts = [
    { type: 'thinking', thinking: '', signature: 'hidden' },
    { type: 'thinking', thinking: 'Next, the README.', signature: 'noted' },
  ]
  const requests = testEnv.model.addScript('go', [{ content: [...thoughts, ...READ.content] }])
  await using reins = await openConversation(testEnv, { model: 'claude-sonnet-5-5', env })
  const shown = []
  reins.conversation.on(({ chunk }) => chunk?.text === 'Next, the README.' && shown.push(chunk.type))
  await reins.send('go')
  expect(shown).toEqual([shownAs])
  expect(requests[1].body.messages[1].content).toEqual([...thoughts, expect.objectContaining({ type: 'tool_use' })])
})
