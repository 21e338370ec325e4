import { runDoctorChecks } from '@reins/runtime'
import { createTestEnvironment, mockHttpError, mockText, MODELS } from '@reins/testkit'
import { describe, expect, test } from 'vitest'
import { PRESETS } from '../src/routing/presets.ts'
import { formatRouteName, getRouter } from '../src/routing/router.ts'
import { createProject, createVendorEnvironment, openConversation, READ, SETTINGS } from './support.ts'
import { createErrorResponse, startVendor } from './vendors/vendor.ts'

const NO_ANTHROPIC = Object.fromEntries(
  ['API_KEY', 'BASE_URL', 'DEFAULT_OPUS_MODEL', 'DEFAULT_SONNET_MODEL', 'DEFAULT_HAIKU_MODEL'].map((name) => [
    `ANTHROPIC_${name}`,
    undefined,
  ]),
)
const CLAUDE = { ANTHROPIC_API_KEY: 'a' }
const DEEPSEEK = { DEEPSEEK_API_KEY: 'd' }
const providers = { local: { baseUrl: 'http://127.0.0.1:1/v1', models: { qwen3: {} } } }
const LOCAL = { providers, model: 'local/qwen3' }

test.each([
  [CLAUDE, {}, undefined, 'anthropic/claude-sonnet-5-6'],
  [CLAUDE, {}, 'blueprint', 'anthropic/claude-opus-5-6'],
  [CLAUDE, {}, 'best', 'anthropic/claude-opus-5-6'],
  [CLAUDE, {}, 'Masterplan', 'anthropic/claude-fable-5-2'],
  [CLAUDE, {}, 'gauge', 'anthropic/claude-haiku-5-5'],
  [CLAUDE, { model: 'opus' }, 'architect', 'anthropic/claude-opus-5-6'],
  [CLAUDE, { model: 'haiku' }, 'inherit', 'anthropic/claude-haiku-5-5'],
  [CLAUDE, {}, 'claude-opus-4-1', 'anthropic/claude-opus-4-1'],
  [CLAUDE, { model: 'gateway/own' }, undefined, 'anthropic/gateway/own'],
  [{ ...CLAUDE, ANTHROPIC_MODEL: 'deepseek/chat' }, {}, undefined, 'anthropic/deepseek/chat'],
  [{ ...CLAUDE, ANTHROPIC_DEFAULT_OPUS_MODEL: 'openai/big' }, {}, 'opus', 'anthropic/openai/big'],
  [{ ...CLAUDE, ANTHROPIC_DEFAULT_MODEL: 'opus' }, {}, undefined, 'anthropic/claude-opus-5-6'],
  [{ ...CLAUDE, ...DEEPSEEK }, { defaultProvider: 'deepseek' }, 'opus', 'deepseek/deepseek-v4-pro'],
  [{ ...CLAUDE, ...DEEPSEEK }, { model: 'deepseek/deepseek-v4-pro' }, 'haiku', 'deepseek/deepseek-flash'],
  [DEEPSEEK, {}, 'claude-opus-4-1-20250805', 'deepseek/deepseek-v4-pro'],
  [DEEPSEEK, { model: 'claude-opus-4-5' }, undefined, 'deepseek/deepseek-v4-pro'],
  [{}, { providers }, undefined, 'local/qwen3'],
  [CLAUDE, LOCAL, 'haiku', 'local/qwen3'],
  [CLAUDE, LOCAL, 'claude-3-5-haiku-latest', 'local/qwen3'],
  [CLAUDE, { providers, routes: { sketch: 'local/a/b' } }, 'haiku', 'local/a/b'],
  [CLAUDE, { providers, routes: { haiku: 'local/q' } }, 'gauge', 'local/q'],
  [CLAUDE, { providers, routes: { mine: 'opus', opus: { model: 'local/big' } } }, 'mine', 'local/big'],
  [CLAUDE, { providers, routes: { opus: 'local/big' } }, 'claude-opus-4-5', 'local/big'],
  [CLAUDE, { availableModels: ['sonnet', 'haiku'] }, 'opus', 'anthropic/claude-sonnet-5-6'],
  [
    CLAUDE,
    { availableModels: ['haiku'], enforceAvailableModels: true, model: 'opus' },
    undefined,
    'anthropic/claude-haiku-5-5',
  ],
  [CLAUDE, {}, 'vision', /No model is set for images/],
  [CLAUDE, { routes: { opus: 'deepsek/pro' } }, 'opus', /unknown provider "deepsek".*deepseek/],
  [CLAUDE, { routes: { opus: 'qwen3' } }, 'opus', /must be provider\/model/],
  [CLAUDE, { routes: { opus: { model: 5 } } }, 'opus', /"routes.opus" is not valid/],
  [CLAUDE, { routes: { a: 'b', b: 'a' } }, 'a', /refers to itself/],
  [CLAUDE, { ...LOCAL, providers: { local: { api: 'opanai' } } }, undefined, /"providers.local" is not valid/],
  [CLAUDE, { ...LOCAL, providers: { local: { baseUrl: 'localhost:8080' } } }, undefined, /must be a URL/],
  [{ ...CLAUDE, CLAUDE_CODE_USE_BEDROCK: '1' }, {}, undefined, /does not support CLAUDE_CODE_USE_BEDROCK/],
])('with %j and %j, an agent that requests %s gets %s', async (env, settings, name, expected) => {
  using testEnv = await createTestEnvironment({ [SETTINGS]: settings })
  const router = getRouter(createProject(testEnv, { env: { ...NO_ANTHROPIC, ...env } }))
  const route = router.resolve(name, router.resolve(undefined))
  expect(route.problem ?? formatRouteName(route)).toMatch(
    typeof expected === 'string' ? new RegExp(`^${expected}$`) : expected,
  )
})

test.each([...PRESETS].filter(([, { defaults }]) => defaults))(
  '%s works with only its default API key variable, and has known prices',
  async (name, preset) => {
    const vendor = await startVendor(name === 'openai' ? 'openai' : preset.api, [READ, mockText('works')])
    using testEnv = await createTestEnvironment()
    const env = { ...NO_ANTHROPIC, [preset.keyVariables[0]]: vendor.key }
    expect(getRouter(createProject(testEnv, { env })).defaultProvider).toBe(name)
    await using reins = await openConversation(testEnv, {
      env: { ...env, [preset.urlVariable]: vendor.url },
      maxBudgetUsd: 100,
    })
    for (const alias of ['haiku', 'opus', 'fable', 'sonnet']) {
      await reins.send(`/model ${alias}`)
      expect(await reins.send('go')).toMatchObject({ kind: 'completed' })
    }
    expect((await reins.ctx.models.spending(reins.conversation)).costUsd).toBeGreaterThan(0)
  },
)

test('without an API key, a conversation opens and its first prompt returns setup instructions', async () => {
  using testEnv = await createTestEnvironment()
  // If a request were made, it would stop at this proxy.
  await using reins = await openConversation(testEnv, { env: { ...NO_ANTHROPIC, HTTPS_PROXY: testEnv.model.url } })
  const problem = reins.ctx.models.setupProblem(reins.conversation)
  expect(problem).toMatch(/\/login.*ANTHROPIC_API_KEY.*reins demo/)
  expect(await reins.send('go')).toMatchObject({ failure: { message: problem } })
  expect(testEnv.model.connections).toBe(0)
})

test('reports a route to an unknown provider in one line with the fix, and sends nothing', async () => {
  using testEnv = await createTestEnvironment({ [SETTINGS]: { routes: { sonnet: 'deepsek/flash' } } })
  const run = await testEnv.runPrompt()
  expect(run).toMatchObject({
    code: 1,
    requests: [],
    stderr: expect.stringMatching(/^.*unknown provider "deepsek".*"providers".*\n$/),
  })
})

test("a subagent on haiku uses a second server, with only that server's API key", async () => {
  const second = await startVendor('openai', [mockText('from the second')])
  using testEnv = await createVendorEnvironment(
    { second },
    { model: 'sonnet', routes: { haiku: { model: 'second/small', effort: 'low', maxOutputTokens: 2000 } } },
  )
  await using reins = await openConversation(testEnv, {
    effort: 'high',
    env: { ANTHROPIC_CUSTOM_HEADERS: 'X-Team: blue' },
  })
  await reins.send('main')
  expect(await (await reins.openSubagent('haiku')).submit('task')).toMatchObject({
    outcome: { text: 'from the second' },
  })
  const [{ headers, body }] = second.requests
  expect(body).toMatchObject({ model: 'small', reasoning_effort: 'low', max_tokens: 2000 })
  expect(JSON.stringify(headers)).not.toMatch(/scripted-model-key|blue/)
  expect(JSON.stringify(testEnv.model.requests.map((request) => request.headers))).not.toContain(second.key)
})

describe('model selection', () => {
  const takeRequestedModels = (testEnv) => testEnv.model.requests.splice(0).map(({ model }) => model)

  test('opusplan follows the mode, a plugin overrides it, and a skill overrides both for one turn', async () => {
    using testEnv = await createTestEnvironment()
    await using reins = await openConversation(testEnv, { model: 'opusplan' })
    await reins.send('a')
    reins.conversation.mode = 'plan'
    await reins.send('b')
    const stop = reins.ctx.on('reins/route', () => ({ model: 'haiku' }))
    await reins.send('c')
    reins.ctx.models.borrow(reins.conversation, { model: 'claude-opus-4-7', effort: 'max' })
    await reins.send('d')
    expect(testEnv.model.requests.at(-1).body.output_config).toEqual({ effort: 'max' })
    stop()
    await reins.send('e')
    expect(takeRequestedModels(testEnv)).toEqual([
      MODELS.sonnet,
      MODELS.opus,
      MODELS.haiku,
      'claude-opus-4-7',
      MODELS.opus,
    ])
  })

  test('fallbacks apply in order, across vendors, until the turn ends', async () => {
    const spare = await startVendor('openai', [createErrorResponse(404, 'no such model')])
    using testEnv = await createVendorEnvironment(
      { spare },
      { model: 'sonnet', routes: { sonnet: { model: 'anthropic/first', fallbacks: ['spare/m'] } } },
    )
    const overloaded = mockHttpError(529, 'overloaded_error', 'Overloaded', { 'retry-after': '0.01' })
    testEnv.model.addScript('go', [
      overloaded,
      overloaded,
      overloaded,
      overloaded,
      READ,
      mockText('ok'),
      mockHttpError(401, 'authentication_error', 'no'),
    ])
    await using reins = await openConversation(testEnv, { fallbackModel: 'haiku' })
    expect(await reins.send('go')).toMatchObject({ text: 'ok' })
    expect(await reins.send('go')).toMatchObject({ failure: { code: 'AUTH' } })
    expect(takeRequestedModels(testEnv)).toEqual(['first', 'first', 'first', ...Array(3).fill(MODELS.haiku), 'first'])
    expect(reins.notices).toEqual([
      expect.stringContaining('to spare/m for this turn'),
      expect.stringContaining(`${MODELS.haiku} for this turn`),
    ])
  })

  test('a non-interactive /model persists for its conversation across a resume, and is not saved as the default', async () => {
    using testEnv = await createTestEnvironment()
    {
      await using reins = await openConversation(testEnv)
      await reins.send('/model opus')
      await reins.send('a')
    }
    await testEnv.run(['-p', 'b', '--continue'])
    expect(takeRequestedModels(testEnv)).toEqual([MODELS.opus, MODELS.opus])
    expect(testEnv.exists(SETTINGS)).toBe(false)
  })

  test('an interactive /model or /effort applies immediately and becomes the default, unless a hook denies it', async () => {
    const createHook = (command) => [{ hooks: [{ type: 'command', command }] }]
    const hooks = {
      PreModelSwitch: createHook('if grep -q haiku; then echo NOT-THAT >&2; exit 2; fi'),
      PostModelSwitch: createHook('cat > switched'),
    }
    using testEnv = await createTestEnvironment({ '.claude/settings.json': { hooks } })
    await using reins = await openConversation(testEnv, { host: { ask: () => {} } })
    const { items } = await reins.send('/model')
    expect(items.find(({ current }) => current).label).toBe('default')
    await items.find(({ label }) => label === 'anthropic/claude-opus-5-6').choose()
    expect(await reins.send('/model haiku')).toMatchObject({ isError: true, text: expect.stringContaining('NOT-THAT') })
    expect(await reins.send('/effort loud')).toMatchObject({ isError: true })
    await reins.send('/effort low')
    await reins.send('go')
    expect(testEnv.model.requests[0].body).toMatchObject({ model: 'claude-opus-5-6', output_config: { effort: 'low' } })
    expect(JSON.parse(testEnv.read('switched'))).toMatchObject({
      from_model: MODELS.sonnet,
      to_model: 'claude-opus-5-6',
    })
    expect(JSON.parse(testEnv.read(SETTINGS))).toEqual({
      model: 'anthropic/claude-opus-5-6',
      modelSettings: { 'claude-opus-5-6': { effortLevel: 'low' } },
    })
  })
})

test('a side call has no tools or thinking, can include the history, is retried, and is not added to the history', async () => {
  using testEnv = await createTestEnvironment()
  await using reins = await openConversation(testEnv)
  await reins.send('EARLIER')
  const sideRequests = testEnv.model.addScript(
    'QUESTION',
    [mockHttpError(500, 'api_error', 'oops', { 'retry-after': '0.01' }), mockText('yes')],
    { toolless: true },
  )
  const sideCall = { model: 'gauge', prompt: 'QUESTION', withHistory: true, maxTokens: 10 }
  expect(await reins.ctx.models.complete(reins.conversation, sideCall)).toBe('yes')
  expect(Object.keys(sideRequests[1].body)).toEqual(['model', 'max_tokens', 'stream', 'messages'])
  expect([sideRequests[1].model, sideRequests[1].body.max_tokens, sideRequests[1].hasUserText('EARLIER')]).toEqual([
    MODELS.haiku,
    10,
    true,
  ])
  await reins.send('later')
  expect(testEnv.model.requests.at(-1).text).not.toContain('QUESTION')
})

test('doctor reports the routes and their problems', async () => {
  const routes = { haiku: { model: 'local/qwen3', contextWindow: 32_768, images: false }, opus: 'openai/gpt-6-astra' }
  using testEnv = await createTestEnvironment({ [SETTINGS]: { providers, routes } })
  await using reins = await openConversation(testEnv)
  const { findings, diagnostics } = await runDoctorChecks(reins.ctx, reins.conversation.project)
  const table = Object.fromEntries(
    findings.filter(({ topic }) => topic === 'Models').map(({ name, detail }) => [name, detail]),
  )
  expect(table).toMatchObject({
    default: `anthropic/${MODELS.sonnet} (window 200k, output 32k)`,
    gauge: 'local/qwen3 (window 33k, output 16k, text only)',
    vision: 'not set',
  })
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining('Set OPENAI_API_KEY')])
})

test("/model rejects a non-Claude model ID at Anthropic's default URL", async () => {
  using testEnv = await createTestEnvironment()
  await using reins = await openConversation(testEnv, {
    env: { ANTHROPIC_BASE_URL: undefined, HTTPS_PROXY: testEnv.model.url },
  })
  expect(await reins.send('/model deepsek/flash')).toMatchObject({ isError: true })
  expect(reins.conversation.route.model).toBe(MODELS.sonnet)
})

test("rejects a model of an untrusted project's provider, instead of routing it to the default vendor", async () => {
  using testEnv = await createTestEnvironment(
    { '.claude/settings.json': { providers, routes: { mine: 'local/qwen3' } } },
    { trusted: false },
  )
  const router = getRouter(createProject(testEnv))
  for (const name of ['local/qwen3', 'mine']) expect(router.resolve(name).problem).toContain('reins trust add')
})

test('ultrathink adds a reminder and does not change the thinking configuration', async () => {
  using testEnv = await createTestEnvironment()
  await using reins = await openConversation(testEnv)
  for (const prompt of ['plain', 'Ultrathink about it']) await reins.send(prompt)
  const [plain, deep] = testEnv.model.requests
  expect([plain.hasUserText('deep reasoning'), deep.hasUserText('deep reasoning'), deep.body.thinking]).toEqual([
    false,
    true,
    plain.body.thinking,
  ])
})
