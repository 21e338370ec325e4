import { createTestEnvironment, mockHttpError, mockText } from '@reins/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'
import { getConfiguredTtl } from '../src/cost/cache-policy.ts'
import { chooseCacheTtl } from '../src/cost/cache-ttl.ts'
import { createProject, openConversation, SETTINGS } from './support.ts'

const RATES = { cacheRead: 0.1, cacheWrite: 1.25, cacheWrite1h: 2 }
const INTERACTIVE_HOST = { approve: async () => ({ kind: 'allow' }), ask: async () => undefined }

/** Returns the distinct TTLs of the breakpoints of `request`. */
function getTtl({ body }) {
  const breakpoints = JSON.stringify(body).match(/"cache_control":\{.*?\}/g)
  return [...new Set(breakpoints.map((breakpoint) => (breakpoint.includes('"1h"') ? '1h' : '5m')))].join()
}

/** Sends one prompt after each of `pauses`, in minutes. */
async function sendAfterPauses(reins, pauses) {
  if (!vi.isFakeTimers()) vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
  for (const minutes of pauses) {
    vi.setSystemTime(Date.now() + minutes * 60_000)
    await reins.send('go')
  }
}

test.each([
  ['no history', [], undefined, '5m'],
  ['no pause', [1, 4, 1], undefined, '5m'],
  ['pauses of 5 to 60 minutes', [1, 20, 1], undefined, '1h'],
  ['pauses of over an hour', [90, 90], undefined, '5m'],
  ['one pause in many steps', [20, ...Array(200).fill(1)], undefined, '5m'],
  ['an unexpired 5-minute entry', [20, 20, 1], '5m', '5m'],
])('with %s, chooses the cheaper TTL', (_, gaps, liveTtl, expectedTtl) => {
  const samples = gaps.map((minutes) => ({ gapMs: minutes * 60_000, promptTokens: 50_000, newTokens: 1000 }))
  expect(chooseCacheTtl(samples, RATES, liveTtl)).toBe(expectedTtl)
})

test.each([
  [{ FORCE_PROMPT_CACHING_5M: '1', CLAUDE_CODE_PROMPT_CACHE_TTL: '1h' }, {}, '1h', ['5m', '5m']],
  [{ CLAUDE_CODE_PROMPT_CACHE_TTL: '1h' }, { promptCacheTtl: '5m' }, undefined, ['1h', undefined]],
  [{ CLAUDE_CODE_SUBAGENT_PROMPT_CACHE_TTL: '1h' }, { subagentPromptCacheTtl: '5m' }, '5m', [undefined, '1h']],
  [{ CLAUDE_CODE_PROMPT_CACHE_TTL: '2h' }, { promptCacheTtl: '1h', subagentPromptCacheTtl: '5m' }, '1h', ['1h', '5m']],
  [{ ENABLE_PROMPT_CACHING_1H: '1' }, {}, '5m', ['1h', '5m']],
])('%j, %j and an agent cacheTtl of %s give the TTLs %j', async (env, settings, cacheTtl, expectedTtls) => {
  using testEnv = await createTestEnvironment({ [SETTINGS]: settings })
  const project = createProject(testEnv, { env })
  expect([getConfiguredTtl(project), getConfiguredTtl(project, true, cacheTtl)]).toEqual(expectedTtls)
})

test('pauses select the 1-hour cache for later interactive conversations, but not for scripts or subagents', async () => {
  using testEnv = await createTestEnvironment()
  await using first = await openConversation(testEnv, { host: INTERACTIVE_HOST })
  await sendAfterPauses(first, [0, 20, 1, 20])
  await (await first.openSubagent('sonnet')).submit('go')
  await using script = await openConversation(testEnv)
  await script.send('go')
  await using second = await openConversation(testEnv, { host: INTERACTIVE_HOST })
  await second.send('go')
  const steps = testEnv.model.requests.filter(({ toolNames }) => toolNames.length > 0)
  expect(steps.map(getTtl)).toEqual(['5m', '1h', '1h', '1h', '5m', '5m', '1h'])
})

test('after a resume, the lifetime and the cause of a miss follow the TTL of the last request', async () => {
  using testEnv = await createTestEnvironment()
  await testEnv.runPrompt([], { env: { CLAUDE_CODE_PROMPT_CACHE_TTL: '1h' } })
  await using reins = await openConversation(testEnv, { env: { FORCE_PROMPT_CACHING_5M: '1' } })
  const resumed = await reins.ctx.conversations.open({ project: reins.conversation.project, resume: true })
  expect(reins.ctx.models.getCachePolicy(resumed, 1000)).toMatchObject({ lifetimeMs: 3_600_000, write: 1.25 })
  await sendAfterPauses({ send: (text) => resumed.submit(text) }, [70])
  expect((await resumed.submit('/cost')).result.footer).toContain('a pause of 70 minutes')
  expect(reins.ctx.models.getCachePolicy(resumed, 1000).lifetimeMs).toBe(300_000)
})

test('a gateway that rejects ttl gets 5-minute breakpoints', async () => {
  using testEnv = await createTestEnvironment({ [SETTINGS]: { promptCacheTtl: '1h' } })
  const rejection = mockHttpError(400, 'invalid_request_error', 'system.0.cache_control.ttl: Extra inputs')
  const requests = testEnv.model.addScript('', [rejection, mockText('one'), mockText('two')])
  await using reins = await openConversation(testEnv)
  await sendAfterPauses(reins, [0, 0])
  expect(requests.map(getTtl)).toEqual(['1h', '5m', '5m'])
  expect(reins.ctx.models.getCachePolicy(reins.conversation, 1000)).toMatchObject({ lifetimeMs: 300_000, write: 1.25 })
})

test("an agent's experimental.cacheTtl applies to its requests, whose writes cost the 1-hour price", async () => {
  using testEnv = await createTestEnvironment({
    '.claude/agents/scout.md': '---\nname: scout\ndescription: Looks\nexperimental:\n  cacheTtl: 1h\n---\nLook.',
  })
  const usage = { input_tokens: 0, output_tokens: 0, cache_creation_input_tokens: 100_000 }
  const call = { type: 'tool_use', name: 'Agent', input: { subagent_type: 'scout', description: 'd', prompt: 'CHILD' } }
  const parentRequests = testEnv.model.addScript('PARENT', [{ content: [call] }])
  const childRequests = testEnv.model.addScript('CHILD', [{ ...mockText('found'), usage }])
  const { stdout } = await testEnv.run(['-p', 'PARENT', '--model', 'sonnet', '--output-format', 'json'])
  expect([parentRequests[0], childRequests[0]].map(getTtl)).toEqual(['5m', '1h'])
  expect(JSON.parse(stdout).total_cost_usd).toBeCloseTo(0.6, 1)
})
