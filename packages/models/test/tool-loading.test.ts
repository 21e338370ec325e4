import { defineTool, registerTools } from '@reins/runtime'
import { mockText, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { getRouter } from '../src/routing/router.ts'
import { createVendorEnvironment, openConversation, READ } from './support.ts'
import { startOllama } from './vendors/ollama.ts'
import { createErrorResponse, startVendor } from './vendors/vendor.ts'

const SEARCH = mockToolCall('ToolSearch', { query: 'select:TodoWrite' })
const TODOS = { todos: [{ content: 'Test', status: 'pending', activeForm: 'Testing' }] }
const DIRECT_CALL = mockToolCall('TodoWrite', TODOS)
const WRAPPED_CALL = mockToolCall('CallTool', { name: 'TodoWrite', input: TODOS })

/** Returns what a provider caches, as JSON, without the closing brackets. Deferred tools are not part of it. */
function getCachedPrefix({ body }) {
  const { tools, system, instructions, systemInstruction, messages, input, contents } = body
  const declared = tools.filter((tool) => !tool.defer_loading)
  const prefix = [declared, system ?? instructions ?? systemInstruction, messages ?? input ?? contents]
  return JSON.stringify(prefix, (key, value) => (key === 'cache_control' ? undefined : value)).slice(0, -2)
}

function expectStablePrefix(requests) {
  const prefixes = requests.map(getCachedPrefix)
  for (const [index, previous] of prefixes.slice(0, -1).entries())
    expect(prefixes[index + 1].slice(0, previous.length)).toBe(previous)
}

const createTool = (description) =>
  defineTool({ name: 'Late', description, parameters: {}, summary: () => '', run: () => ({ content: '' }) })

test.each([
  ['anthropic', 'claude-sonnet-5-5', DIRECT_CALL, '"tool_reference"'],
  ['anthropic', 'glm-5.3', WRAPPED_CALL, 'Call them with CallTool'],
  ['openai-responses', 'gpt-6.1-sol', DIRECT_CALL, '"additional_tools"'],
  ['openai-responses', 'gpt-5.4', WRAPPED_CALL, 'Call them with CallTool'],
  ['openai', 'qwen3', WRAPPED_CALL, 'Call them with CallTool'],
  ['openai', 'claude-sonnet-5-5', DIRECT_CALL, 'Call them with CallTool'],
  [
    'google',
    'gemini-3.8-flash',
    mockToolCall('CallTool', { name: 'TodoWrite', input: JSON.stringify(TODOS) }),
    'Call them with CallTool',
  ],
])('%s with %s keeps a byte-identical prefix as tools change', async (api, model, call, marker) => {
  const vendor = await startVendor(api, [SEARCH, call])
  const provider = api === 'openai-responses' ? 'openai' : 'host'
  using testEnv = await createVendorEnvironment({ [provider]: vendor }, { model: `${provider}/${model}` })
  await using session = await openConversation(testEnv)
  const { conversation, ctx } = session
  const calls = []
  ctx.on('reins/tool-starting', ({ tool, input }) => void calls.push([tool.name, input]))
  await session.send('Load a tool')
  for (const description of ['FIRST', 'SECOND']) {
    const remove = registerTools(conversation.agent.ctx, createTool(description))
    await session.send('A tool appeared or changed')
    remove()
  }
  await session.send('A tool disappeared')

  expectStablePrefix(vendor.requests)
  expect(calls[1]).toEqual(['TodoWrite', TODOS])
  expect(vendor.requests[0].raw).not.toContain('activeForm')
  expect(vendor.requests[1].raw).toContain('activeForm')
  expect(vendor.requests[1].raw).toContain(marker)
  expect(vendor.requests.at(-1).raw).toMatch(/FIRST.*SECOND.*no longer available:\\nLate/)
})

test('Ollama keeps a byte-identical prefix when a tool is loaded', async () => {
  const server = await startOllama([SEARCH, WRAPPED_CALL])
  using testEnv = await createVendorEnvironment({}, { model: 'ollama/qwen3' })
  await using session = await openConversation(testEnv, { env: { OLLAMA_BASE_URL: server.url } })
  await session.send('Load a tool')
  expectStablePrefix(server.requests.map((body) => ({ body })))
  const [searchResult, call] = server.requests[2].messages.slice(3)
  expect(searchResult).toMatchObject({ role: 'tool', content: expect.stringContaining('activeForm') })
  expect(call.tool_calls[0].function).toMatchObject({ name: 'CallTool', arguments: { name: 'TodoWrite' } })
})

test("Anthropic's own API gets each definition in a system message, and streams tool input", async () => {
  const vendor = await startVendor('anthropic', [SEARCH, DIRECT_CALL])
  using testEnv = await createVendorEnvironment({ anthropic: vendor }, { model: 'anthropic/claude-opus-5-5' })
  await using session = await openConversation(testEnv)
  const provider = getRouter(session.conversation.project).providers.get('anthropic')
  provider.preset = { ...provider.preset, baseUrl: provider.baseUrl }
  await session.send('Load a tool')
  session.conversation.tools.load(['Sleep'])
  await session.send('Loaded without a search')

  expectStablePrefix(vendor.requests)
  const { tools, messages } = vendor.requests.at(-1).body
  expect(tools).toEqual(vendor.requests[0].body.tools)
  const additions = messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_addition')
  expect(additions.map(({ tool }) => tool.definition)).toMatchObject([
    { name: 'TodoWrite', eager_input_streaming: true },
    { name: 'Sleep' },
  ])
})

test('a resumed conversation keeps its prefix, and a wrapped call is reported under its real name', async () => {
  const vendor = await startVendor('openai', [SEARCH, WRAPPED_CALL])
  using testEnv = await createVendorEnvironment({ host: vendor })
  const output = ['--output-format', 'stream-json', '--verbose', '--include-partial-messages']
  const { stdout } = await testEnv.run(['-p', 'Load a tool', ...output])
  await testEnv.run(['-p', 'Again', '--continue'])
  expect(vendor.requests).toHaveLength(4)
  expectStablePrefix(vendor.requests)
  expect(stdout).toContain('"name":"TodoWrite"')
  expect(stdout).not.toContain('CallTool')
})

test('a loaded tool is defined again after compaction, and is wrapped for another model', async () => {
  const claude = await startVendor('anthropic', [SEARCH, DIRECT_CALL])
  const local = await startVendor('openai', [mockText('done'), mockText('<summary>Notes</summary>')])
  using testEnv = await createVendorEnvironment({ claude, local }, { model: 'claude/claude-sonnet-5-5' })
  await using session = await openConversation(testEnv)
  for (const prompt of ['Load a tool', '/model local/m', 'Switched '.repeat(2000), '/compact', 'Compacted'])
    await session.send(prompt)
  const calls = local.requests[0].body.messages.flatMap(({ tool_calls: toolCalls = [] }) => toolCalls)
  expect(calls.map((call) => call.function.name)).toEqual(['ToolSearch', 'CallTool'])
  const { body, raw } = local.requests.at(-1)
  expect(body.tools).toEqual(local.requests[0].body.tools)
  expect(raw).toMatch(/now available.*TodoWrite.*Notes/)
})

test.each([
  ['names the field', [createErrorResponse(400, 'tools.9.defer_loading: Extra inputs are not permitted'), SEARCH]],
  ['does not say why', [SEARCH, createErrorResponse(400, 'Bad request')]],
])('a gateway that rejects deferred tools and %s gets definitions as text', async (_, steps) => {
  const vendor = await startVendor('anthropic', [...steps, READ])
  using testEnv = await createVendorEnvironment({ host: vendor }, { model: 'host/claude-sonnet-5-5' })
  await using session = await openConversation(testEnv)
  expect(await session.send('Load a tool')).toMatchObject({ kind: 'completed' })
  expect(vendor.requests.at(-1).raw).toContain('activeForm')
  expect(vendor.requests.at(-1).raw).not.toMatch(/defer_loading|tool_reference/)
})
