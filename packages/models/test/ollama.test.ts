import { createTestEnvironment, mockText, mockToolCall, mockToolCalls } from '@reins/testkit'
import { expect, test } from 'vitest'
import { parseOllamaHost } from '../src/routing/ollama-host.ts'
import { openConversation, READ, SETTINGS } from './support.ts'
import { createOllamaError, startOllama } from './vendors/ollama.ts'

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

/** Sends one prompt to `ollama/m`, and returns its outcome and the conversation's route afterwards. */
async function sendPrompt(server, { models, ...settings } = {}, files = {}) {
  const providers = { ollama: { baseUrl: `${server.url}/v1`, models } }
  using testEnv = await createTestEnvironment({ [SETTINGS]: { model: 'ollama/m', providers, ...settings }, ...files })
  await using reins = await openConversation(testEnv)
  const outcome = await reins.send('PROMPT')
  const { byModel } = await reins.ctx.models.spending(reins.conversation)
  return { outcome, route: reins.conversation.route, byModel }
}

test('returns thinking, tool results and images to the model', async () => {
  const calls = mockToolCalls(['Read', { file_path: 'README.md' }], ['Read', { file_path: 'dot.png' }])
  const server = await startOllama([calls], { show: { capabilities: ['tools', 'vision'] } })
  const { outcome } = await sendPrompt(server, {}, { 'dot.png': Buffer.from(PNG, 'base64') })
  expect(outcome).toMatchObject({ kind: 'completed', text: 'done' })
  expect(server.requests[1].messages.slice(2)).toMatchObject([
    {
      role: 'assistant',
      thinking: 'THOUGHT',
      tool_calls: [{ function: { arguments: { file_path: 'README.md' } } }, {}],
    },
    { role: 'tool', content: expect.stringContaining('# demo') },
    { role: 'tool' },
    { role: 'user', images: [expect.any(String)] },
  ])
})

test('sends no image to a model without vision', async () => {
  const server = await startOllama([mockToolCall('Read', { file_path: 'dot.png' })])
  const { outcome } = await sendPrompt(server, {}, { 'dot.png': Buffer.from(PNG, 'base64') })
  expect(outcome).toMatchObject({ kind: 'completed' })
})

test('counts cached tokens separately', async () => {
  const server = await startOllama([{ ...mockText('done'), usage: { input: 5000, cached: 4000 } }])
  const { byModel } = await sendPrompt(server)
  expect(byModel).toMatchObject([{ inputTokens: 1000, cacheReadTokens: 4000, outputTokens: 10 }])
})

const createLoadedModel = (contextLength) => ({ loaded: [{ name: 'm:latest', context_length: contextLength }] })

test.each([
  ['by default', createLoadedModel(4096), {}, 32_768],
  ['for a small model', { show: { model_info: { 'llama.context_length': 20_000 } } }, {}, 20_000],
  ['from a Modelfile', { show: { parameters: 'top_k    20\nnum_ctx    65536' } }, {}, 65_536],
  ["from the server's setting", { show: { serving_context_length: 16_384 } }, {}, 16_384],
  ['of the loaded model', createLoadedModel(131_072), {}, 131_072],
  ['for a cloud model', { show: { remote_host: 'https://ollama.com' } }, {}, 262_144],
  ["from the model's settings", createLoadedModel(131_072), { models: { m: { contextWindow: 32_768 } } }, 32_768],
  ['from a route', {}, { model: 'big', routes: { big: { model: 'ollama/m', contextWindow: 50_000 } } }, 50_000],
  ["up to the model's maximum", {}, { model: 'ollama/m[1m]' }, 262_144],
])('selects the context window %s', async (_, serverOptions, settings, expected) => {
  const server = await startOllama([READ], serverOptions)
  const { route } = await sendPrompt(server, settings)
  expect([route.contextWindow, ...server.requests.map(({ options }) => options.num_ctx)]).toEqual(
    Array(3).fill(expected),
  )
})

test('halves a context window that does not fit in memory', async () => {
  const error = createOllamaError(500, 'model requires more system memory (9.1 GiB) than is available (7.2 GiB)')
  const server = await startOllama([error, READ])
  await sendPrompt(server)
  expect(server.requests.map(({ options }) => options.num_ctx)).toEqual([32_768, 16_384, 16_384])
})

test('does not retry a model that fails to load', async () => {
  const server = await startOllama([createOllamaError(500, 'llama runner process has terminated: exit status 2')])
  await sendPrompt(server)
  expect(server.requests).toHaveLength(1)
})

const THINKING = { capabilities: ['tools', 'thinking'] }

test.each([
  [{}, { effortLevel: 'high' }, undefined],
  [THINKING, { effortLevel: 'high' }, true],
  [THINKING, { alwaysThinkingEnabled: false }, false],
  [{ ...THINKING, details: { family: 'gptoss' } }, { alwaysThinkingEnabled: false }, 'low'],
  [{ ...THINKING, thinking: { values: [false, 'low', 'high'] } }, { effortLevel: 'medium' }, 'low'],
])('for the model %j and the settings %j, think is %s', async (show, settings, expected) => {
  const server = await startOllama([], { show })
  await sendPrompt(server, settings)
  expect(server.requests[0].think).toBe(expected)
})

test.each([
  [[], '30m'],
  [[{ name: 'm:latest', expires_at: '2318-01-01T00:00:00Z' }], undefined],
])('with the loaded models %j, keep_alive is %s', async (loaded, expected) => {
  const server = await startOllama([], { loaded })
  await sendPrompt(server)
  expect(server.requests[0].keep_alive).toBe(expected)
})

test('reports an error inside the stream', async () => {
  const server = await startOllama([{ raw: '{"message":{"content":"a"}}\n{"error":"bad input","status":400}\n' }])
  const { outcome } = await sendPrompt(server)
  expect(JSON.stringify(outcome)).toContain('ollama returned 400: bad input.')
})

test.each([
  ['OLLAMA_HOST', 'ollama/m', (url) => ({ OLLAMA_HOST: new URL(url).host })],
  ['ANTHROPIC_BASE_URL', 'm', (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: 'ollama' })],
  ['OPENAI_BASE_URL', 'openai/m', (url) => ({ OPENAI_BASE_URL: `${url}/v1` })],
])('uses the native API of the server that %s names', async (_, model, createEnv) => {
  const server = await startOllama()
  using testEnv = await createTestEnvironment()
  const run = await testEnv.run(['-p', 'PROMPT', '--model', model], { env: createEnv(server.url) })
  expect(run).toMatchObject({ code: 0, stdout: 'done\n', stderr: '' })
})

test.each([
  ['0.0.0.0', 'http://127.0.0.1:11434/v1'],
  [':8000', 'http://127.0.0.1:8000/v1'],
  ['[::]:8000', 'http://127.0.0.1:8000/v1'],
  ['[::1]', 'http://[::1]:11434/v1'],
  ['box/models/', 'http://box:11434/models/v1'],
  ['https://box', 'https://box/v1'],
  ['ollama.com', 'https://ollama.com/v1'],
])('OLLAMA_HOST=%s is %s', (value, expected) => {
  expect(parseOllamaHost(value)).toBe(expected)
})
