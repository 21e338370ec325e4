import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'

const MODEL = 'claude-sonnet-4-5'
const FILE = '~/.claude/projects/-work-app/one.jsonl'
const START_MS = Date.UTC(2026, 2, 15)

const createRouteSettings = (contextWindow) => ({
  providers: {
    local: {
      api: 'openai',
      baseUrl: 'http://127.0.0.1:9',
      models: { flat: { contextWindow, price: { input: 1, output: 0 } } },
    },
  },
  routes: { cheap: 'local/flat' },
})

const toLines = (entries) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join('')

const createReply = (id, usage, { model = MODEL, content = [], time = START_MS, ...fields } = {}) => ({
  type: 'assistant',
  cwd: '/work/app',
  requestId: `request-${id}`,
  timestamp: new Date(time),
  message: { id, model, content, usage },
  ...fields,
})

/** A conversation of tool calls, whose recorded prompt grows by a token for every four bytes, plus `hiddenTokens`. */
function createConversation({ stepCount, output, command = 'cat notes', gapMs = 1000, hiddenTokens = 0 }) {
  const growth = Math.ceil(output.length / 4) + 20 + hiddenTokens
  return toLines(
    Array.from({ length: stepCount }, (_, step) => [
      createReply(
        `step-${step}`,
        {
          cache_read_input_tokens: step && 14_000 + (step - 1) * growth,
          cache_creation_input_tokens: step ? growth : 14_000,
          output_tokens: 20,
        },
        {
          content: [{ type: 'tool_use', id: `call-${step}`, name: 'Bash', input: { command } }],
          time: START_MS + step * gapMs,
        },
      ),
      { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: `call-${step}`, content: output }] } },
    ]).flat(),
  )
}

async function runSavings(files, args = []) {
  using testEnv = await createTestEnvironment(files)
  const { stdout, stderr } = await testEnv.run(['savings', '--json', ...args])
  expect(stderr).toBe('')
  return JSON.parse(stdout)
}

async function estimateCost(conversation, settings = {}, args = []) {
  const files = { [FILE]: createConversation(conversation), '~/.reins/settings.json': settings }
  return (await runSavings(files, args)).total.estimatedCostUsd
}

test('charges each request once, with its final output count and both cache lifetimes', async () => {
  const usage = {
    input_tokens: 1000,
    cache_read_input_tokens: 100_000,
    cache_creation_input_tokens: 30_000,
    cache_creation: { ephemeral_5m_input_tokens: 20_000, ephemeral_1h_input_tokens: 10_000 },
  }
  const lines = toLines([
    createReply('a', { ...usage, output_tokens: 1 }),
    createReply('a', { ...usage, output_tokens: 2000 }),
    createReply('error', { input_tokens: 500 }, { model: '<synthetic>' }),
  ])
  const { total, byProject, byMonth } = await runSavings({
    [FILE]: lines,
    '~/.claude/projects/-work-app/fork.jsonl': lines,
    '~/.claude/projects/-work-app/one/subagents/agent-a.jsonl': toLines([
      createReply('b', { input_tokens: 1000 }, { isSidechain: true }),
    ]),
  })
  expect(total.recordedCostUsd).toBeCloseTo(0.003 + 0.03 + 0.075 + 0.06 + 0.03 + 0.003, 9)
  expect(byProject).toEqual([{ project: '/work/app', ...total }])
  expect(byMonth).toEqual([{ month: '2026-03', ...total }])
})

test('names an unpriced model instead of counting it as free', async () => {
  expect(
    await runSavings({ [FILE]: toLines([createReply('a', { input_tokens: 9 }, { model: 'mine' })]) }),
  ).toMatchObject({
    total: { recordedCostUsd: null, estimatedCostUsd: null },
    unpricedModels: [{ model: 'mine', requestCount: 1 }],
  })
})

test('counts and skips broken lines, but not a line with a very long string and array', async () => {
  const content = [
    { type: 'text', text: '"\\\u0001é'.repeat(300_000) },
    { type: 'tool_use', id: 'call', name: 'Write', input: { rows: Array.from({ length: 1e6 }, () => ['row', 1]) } },
  ]
  const lines = toLines([
    createReply('a', { input_tokens: 1000 }, { content }),
    createReply('b', { input_tokens: 1000 }),
  ])
  const { total, brokenLineCount } = await runSavings({ [FILE]: `\uFEFF${lines}\r\n[]\n{"type":"assis` })
  expect({ brokenLineCount, requestCount: total.requestCount }).toEqual({ brokenLineCount: 2, requestCount: 2 })
})

test('prunes old results', async () => {
  const { total } = await runSavings({ [FILE]: createConversation({ stepCount: 70, output: 'text'.repeat(2000) }) })
  expect(total.estimatedCostUsd).toBeLessThan(total.recordedCostUsd * 0.7)
})

test('keeps the recorded tokens that the transcript does not show', async () => {
  const conversation = createConversation({ stepCount: 70, output: 'ok', hiddenTokens: 2000 })
  const { total } = await runSavings({ [FILE]: conversation })
  expect(total.estimatedCostUsd).toBeGreaterThan(total.recordedCostUsd * 0.85)
})

test('rewrites the cache after a pause', async () => {
  const conversation = { stepCount: 6, output: 'text'.repeat(2000) }
  const costWithPauses = await estimateCost({ ...conversation, gapMs: 2 * 60 * 60_000 })
  expect(costWithPauses).toBeGreaterThan((await estimateCost(conversation)) * 2)
})

test('compresses noisy output only if the crusher is enabled', async () => {
  const conversation = { stepCount: 5, command: 'npm run build', output: 'compiling module\n'.repeat(1500) }
  const uncompressedCost = await estimateCost(conversation, { enabledPlugins: { 'crusher@reins': false } })
  expect(await estimateCost(conversation)).toBeLessThan(uncompressedCost / 2)
})

test('--model applies the prices and the context window of its route', async () => {
  const conversation = { stepCount: 11, output: '', hiddenTokens: 10_000 }
  const estimateWithWindow = (tokens) => estimateCost(conversation, createRouteSettings(tokens), ['--model', 'cheap'])
  // The prompts sum to 550,000 tokens, plus the system prompt and tools of each.
  expect(await estimateWithWindow(1_000_000)).toBeCloseTo(0.58, 1)
  expect(await estimateWithWindow(64_000)).toBeLessThan(0.5)
})

test('--model rejects a route with no price', async () => {
  using testEnv = await createTestEnvironment()
  expect(await testEnv.run(['savings', '--model', 'nonesuch'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('anthropic/nonesuch'),
  })
})

test('runs no recorded command, hook or server, makes no request and writes no file', async () => {
  using testEnv = await createTestEnvironment()
  const command = `touch ${testEnv.resolvePath('~/ran')}`
  const settings = { hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] }, apiKeyHelper: command }
  testEnv.write({
    [FILE]: createConversation({ stepCount: 2, output: 'ok', command }),
    '~/.claude/settings.json': { ...settings, agent: 'reviewer' },
    '~/.claude/agents/reviewer.md': '---\nname: reviewer\ndescription: Reviews\n---\nReview.',
    '~/.claude.json': { mcpServers: { server: { command: 'sh', args: ['-c', command] } } },
  })
  testEnv.runShell(`git config core.fsmonitor '${command}'`)
  const listFiles = () => testEnv.runShell('find . -type f | sort', '~/')
  const files = listFiles()
  const { stdout, stderr } = await testEnv.run(['savings', '--settings', JSON.stringify(settings)])
  expect(stderr).toBe('')
  expect(stdout).toContain('This is an estimate. It assumes that the model takes the same steps')
  expect({ files: listFiles(), requests: testEnv.model.requests }).toEqual({ files, requests: [] })
})

test('prints a project name without its control characters', async () => {
  const reply = createReply('a', { input_tokens: 1000 }, { cwd: '/work/\u001B]0;title\u0007a\npp' })
  using testEnv = await createTestEnvironment({ [FILE]: toLines([reply]) })
  const { stdout } = await testEnv.run(['savings'])
  expect(stdout).toMatch(/█.* \/work\/[ -~]*a pp\n/)
})

test('says where it looked when there is no history', async () => {
  using testEnv = await createTestEnvironment({ [FILE]: toLines([createReply('a', { input_tokens: 1000 })]) })
  const directory = testEnv.resolvePath('~/other')
  const { stdout } = await testEnv.run(['savings'], { env: { CLAUDE_CONFIG_DIR: directory } })
  expect(stdout).toContain(`No Claude Code history was found in ${directory}/projects`)
})
