import { createTestEnvironment } from '@reins/testkit'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { startRecorder } from './recorder.ts'
import { LITELLM_KEY, SMALL_WINDOW, startLiteLlm, startLlamaCpp, startOllama, stopServers } from './servers.ts'

/** The model cannot choose a tool, but it can copy a call, which the server then parses. */
const READ_PROMPT =
  'Repeat this exactly: <tool_call>{"name": "Read", "arguments": {"file_path": "token.txt"}}</tool_call>'
const SHORT_PREAMBLE = ['--system-prompt', 'Be brief.', '--tools', 'Read']
/** Each digit is a token, so this overflows the small window although Reins estimates that it fits. */
const DIGITS = '3141592653'.repeat(85)

const PATHS = {
  openai: '/v1/chat/completions',
  'openai-responses': '/v1/responses',
  anthropic: '/v1/messages',
  google: ':streamGenerateContent',
  native: '/api/chat',
}
const COMPATIBLE_APIS = ['openai', 'openai-responses', 'anthropic']

afterAll(stopServers)

/** Runs the built program against `server` through a recorder. `api` is a key of `PATHS`. */
async function runReins(server, api, options) {
  const { model = 'small', args, files, limits, hidesNativeApi = false } = options
  const recorder = await startRecorder(server.url, { hidesNativeApi })
  const name = api === 'native' ? 'ollama' : 'box'
  const provider = {
    api: api === 'native' ? undefined : api,
    baseUrl: ['anthropic', 'google'].includes(api) ? recorder.url : `${recorder.url}/v1`,
    apiKeyEnv: 'SERVER_KEY',
    models: { [model]: { maxOutputTokens: 40, ...limits } },
  }
  const settings = { model: `${name}/${model}`, providers: { [name]: provider } }
  using testEnv = await createTestEnvironment({ ...files, '~/.reins/settings.json': settings })
  const run = await testEnv.run(['-p', ...args, '--output-format', 'stream-json', '--verbose'], {
    env: { SERVER_KEY: LITELLM_KEY, CLAUDE_CODE_MAX_RETRIES: '1' },
  })
  const messages = run.stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const { exchanges } = recorder
  return { ...run, messages, result: messages.at(-1), exchanges }
}

function expectAccepted({ exchanges }, api) {
  expect(exchanges.length).toBeGreaterThan(0)
  for (const { path, status, response } of exchanges) {
    expect(status, response).toBe(200)
    expect(path).toContain(PATHS[api])
  }
}

/** Runs two steps, the first of which calls Read, and returns the usage that Reins reports. */
async function runToolCall(server, api, options?) {
  const run = await runReins(server, api, {
    args: [READ_PROMPT, ...SHORT_PREAMBLE, '--max-turns', '2'],
    files: { 'token.txt': 'TOKEN-CONTENT\n' },
    ...options,
  })
  expectAccepted(run, api)
  expect(run.exchanges).toHaveLength(2)
  // The server must have parsed the call, and not returned it as text.
  expect(run.exchanges[0].response).toMatch(/"tool_calls":\s*\[|"function_call"|"tool_use"|"functionCall"/)
  expect(run.exchanges[1].body).toContain('TOKEN-CONTENT')
  return { ...run, usage: run.result.usage }
}

async function expectOverflowCompacts(server, api, options?) {
  const { exchanges, messages } = await runReins(server, api, {
    args: [READ_PROMPT, ...SHORT_PREAMBLE, '--max-turns', '2'],
    files: { 'token.txt': DIGITS },
    ...options,
  })
  expect(exchanges[1].response).toMatch(/exceeds the (available context size|context length)/)
  expect(messages).toContainEqual(expect.objectContaining({ subtype: 'compact_boundary' }))
  expect(exchanges.at(-1)).toMatchObject({ status: 200, body: expect.stringContaining('Repeat this exactly') })
  expect(Object.values(messages.at(-1).modelUsage)).toMatchObject([{ contextWindow: SMALL_WINDOW }])
}

async function expectClearStop(server, api, options?) {
  const run = await runReins(server, api, {
    model: 'large',
    args: ['Find and fix the bug in this project.'],
    // The minimum of the Responses API.
    limits: { maxOutputTokens: 16 },
    ...options,
  })
  expectAccepted(run, api)
  expect(run.result).toMatchObject({ type: 'result', is_error: run.code !== 0 })
  // The first response reaches the output limit, whether or not the server says so.
  expect(run.exchanges[1].body).toContain('output limit')
  expect(run.result.result || run.result.errors.join()).toMatch(/\w/)
  expect(run.stderr).not.toMatch(/\n\s+at /)
}

describe('on llama.cpp', () => {
  const servers = {}
  beforeAll(async () => {
    servers.small = await startLlamaCpp(SMALL_WINDOW)
    servers.large = await startLlamaCpp(8192)
  })

  function defineTests(api, getServer) {
    test("a tool call round-trips, reuses the cache, and has the server's token counts", async () => {
      const before = await servers.small.countTokens()
      const { usage } = await runToolCall(getServer('small'), api)
      const after = await servers.small.countTokens()
      const evaluated = after.evaluated - before.evaluated
      expect(usage.output_tokens).toBe(after.output - before.output)
      // The second prompt starts with the first, which has over 200 tokens.
      expect(usage.input_tokens + usage.cache_read_input_tokens - evaluated).toBeGreaterThan(200)
      // LiteLLM omits the cached token count in Gemini's format.
      if (api !== 'google') expect(usage.input_tokens).toBe(evaluated)
    })

    test('an overflow leads to compaction', () => expectOverflowCompacts(getServer('small'), api))

    test('the default prompt is accepted, and nonsense ends the turn', () => expectClearStop(getServer('large'), api))
  }

  describe.each(COMPATIBLE_APIS)('directly, %s', (api) => {
    defineTests(api, (model) => servers[model])
  })

  describe('through LiteLLM', () => {
    let proxy
    beforeAll(async () => {
      proxy = await startLiteLlm(servers)
    })
    describe.each([...COMPATIBLE_APIS, 'google'])('%s', (api) => {
      defineTests(api, () => proxy)
    })
  })

  test('a context window that is smaller than the first prompt is reported', async () => {
    const { code, result } = await runReins(servers.small, 'openai', { args: ['Hello.'] })
    expect(code).toBe(1)
    expect(JSON.stringify(result)).toContain(`(${SMALL_WINDOW} tokens)`)
  })
})

describe('on Ollama', () => {
  let server
  beforeAll(async () => {
    server = await startOllama()
  })

  // Behind a gateway, Ollama uses its default context size.
  describe.each([...COMPATIBLE_APIS, 'native'])('%s', (api) => {
    const hidesNativeApi = api !== 'native'

    test("a tool call round-trips, reuses the cache, and has the server's token counts", async () => {
      const { usage, exchanges } = await runToolCall(server, api, { hidesNativeApi })
      const [first, second] = server.listPrompts().slice(-2)
      const outputCounts = exchanges.map(({ response }) =>
        Number([...response.matchAll(/"(?:eval_count|completion_tokens|output_tokens)":(\d+)/g)].at(-1)[1]),
      )
      expect(usage.input_tokens + usage.cache_read_input_tokens).toBe(first.total + second.total)
      expect(usage.output_tokens).toBe(outputCounts[0] + outputCounts[1])
      expect(second.cached).toBeGreaterThanOrEqual(first.total)
    })

    test('the default prompt is accepted, and nonsense ends the turn', () =>
      expectClearStop(server, api, { hidesNativeApi }))
  })

  test.each(COMPATIBLE_APIS)('a provider with the API %s changes to the native API', async (api) => {
    const { exchanges } = await runReins(server, api, {
      args: ['Hello.', ...SHORT_PREAMBLE, '--max-turns', '1'],
      limits: { maxOutputTokens: 4 },
    })
    expect(exchanges.map(({ path }) => path)).toEqual([expect.stringContaining(PATHS[api]), PATHS.native])
    const { models } = await (await fetch(`${server.url}/api/ps`)).json()
    expect(models).toMatchObject([{ context_length: 8192 }])
  })

  test('an overflow leads to compaction', () =>
    expectOverflowCompacts(server, 'native', { limits: { contextWindow: SMALL_WINDOW } }))

  test('behind a gateway, a truncated prompt leads to a warning', async () => {
    const { stdout, stderr } = await runReins(server, 'openai', {
      args: [READ_PROMPT, ...SHORT_PREAMBLE, '--max-turns', '2'],
      files: { 'token.txt': 'one two three four five six seven eight nine ten\n'.repeat(450) },
      hidesNativeApi: true,
    })
    expect(stdout + stderr).toContain('truncated the prompt')
  })

  test('a missing model is reported', async () => {
    const { code, result } = await runReins(server, 'native', { model: 'missing', args: ['Hello.'] })
    expect(code).toBe(1)
    expect(JSON.stringify(result)).toContain("model 'missing' not found")
  })
})
