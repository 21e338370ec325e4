import { createTestEnvironment, mockText, mockToolCall, waitUntil } from '@reins/testkit'
import { expect, test } from 'vitest'
import { anthropic } from '../src/apis/anthropic.ts'
import { buildRequestOptions } from '../src/requests/options.ts'
import { ProviderCompatibility } from '../src/requests/compatibility.ts'
import { getRouter } from '../src/routing/router.ts'
import { createProject, createVendorEnvironment, openConversation, READ } from './support.ts'
import { anthropic as strictAnthropic } from './vendors/anthropic.ts'
import { createDelta } from './vendors/openai-chat.ts'
import { createEventStream, startVendor } from './vendors/vendor.ts'

const BOUND = { type: 'adaptive', block_binding: { prefix_mismatch_behavior: 'drop_block' } }
const OFF = { MAX_THINKING_TOKENS: '0' }

test.each([
  ['claude-opus-5-5', {}, { ...BOUND, display: 'updates' }, 'max'],
  ['claude-fable-5', {}, { ...BOUND, display: 'updates' }, 'max'],
  ['claude-haiku-5-5', {}, BOUND, 'max'],
  ['claude-opus-5-5', { CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: '1' }, { type: 'adaptive' }, 'max'],
  ['claude-opus-5-5', { ANTHROPIC_BASE_URL: 'https://gateway.test' }, { type: 'adaptive' }, 'max'],
  ['claude-mythos-5-1', {}, { ...BOUND, display: 'updates' }, 'max'],
  ['claude-mythos-5', OFF, undefined, 'max'],
  ['claude-opus-5-5', OFF, undefined, 'max'],
  ['claude-sonnet-5-5', OFF, { type: 'between_tools' }, 'high'],
  ['claude-haiku-5-5', OFF, { type: 'disabled' }, 'high'],
])(
  "at Anthropic's default URL, %s with %j uses the thinking configuration %j",
  async (model, env, thinking, effort) => {
    using testEnv = await createTestEnvironment()
    const project = createProject(testEnv, { env: { ANTHROPIC_BASE_URL: undefined, ...env } })
    const router = getRouter(project)
    const route = { ...router.resolve(model), effort: 'max' }
    const request = buildRequestOptions(
      { project, provider: router.providers.get('anthropic'), route },
      new ProviderCompatibility(),
    )
    const body = { ...anthropic.buildFields(request), messages: [{ role: 'user', content: [{ text: 'go' }] }] }
    strictAnthropic.check(
      body,
      { url: anthropic.getPath(), headers: anthropic.buildHeaders('key', request) },
      new Map(),
    )
    expect([body.thinking, body.output_config.effort]).toEqual([thinking, effort])
  },
)

test("sends a failed call's image after the results, since Anthropic accepts only text in an error", () => {
  const image = { type: 'image', mediaType: 'image/png', data: 'AAAA' }
  const turn = {
    role: 'user',
    results: [{ call: { id: 'c' }, parts: [image], isError: true }],
    parts: [],
    addedTools: [],
  }
  expect(anthropic.encodeTurn(turn, {}, false)[0].content).toMatchObject([
    { is_error: true, content: [{ type: 'text' }] },
    { type: 'image' },
  ])
})

test('a side call sends the history without its thinking, and at the lowest effort', async () => {
  const vendor = await startVendor('anthropic', [READ])
  using testEnv = await createVendorEnvironment({ vendor }, { model: 'vendor/claude-opus-5-5' })
  await using reins = await openConversation(testEnv)
  await reins.send('go')
  await reins.ctx.models.complete(reins.conversation, { prompt: 'And?', withHistory: true })
  await reins.send('more')
  expect(vendor.requests.map(({ raw }) => raw.includes('SECRET'))).toEqual([false, true, false, true])
  expect(vendor.requests[2].body.output_config).toEqual({ effort: 'low' })
})

test("DeepSeek and Moonshot continue another model's conversation, and Kimi's recurring call IDs are renumbered", async () => {
  const recurringIdReply = { content: [{ ...READ.content[0], id: 'functions.Read:0' }] }
  const [deepseek, moonshot] = [
    await startVendor('openai', [READ]),
    await startVendor('openai', [recurringIdReply, recurringIdReply]),
  ]
  using testEnv = await createVendorEnvironment(
    { deepseek, moonshot },
    { model: 'sonnet', defaultProvider: 'anthropic' },
  )
  testEnv.model.addScript('go', [READ, mockText('plain words')])
  await using reins = await openConversation(testEnv)
  await reins.send('go')
  for (const model of ['deepseek/deepseek-v4-pro', 'moonshot/kimi-k2.6']) {
    await reins.send(`/model ${model}`)
    expect(await reins.send('again')).toMatchObject({ kind: 'completed' })
  }
  const { raw, body } = moonshot.requests.at(-1)
  expect(new Set(raw.match(/functions\.Read:\d+/g)).size).toBe(2)
  expect(body.max_completion_tokens).toBe(65_536)
})

test('omits unsigned reasoning for OpenRouter, and adds the upstream cost to its BYOK fee', async () => {
  const [{ name, input }] = mockToolCall('Read', { file_path: 'README.md' }).content
  const unsigned = { type: 'reasoning.text', format: 'google-gemini-v1', text: 'UNSIGNED' }
  const usage = { prompt_tokens: 5000, cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } }
  const vendor = await startVendor('openai', [
    createEventStream(
      createDelta({ reasoning: 'UNSIGNED', reasoning_details: [unsigned] }),
      createDelta({ tool_calls: [{ id: 'c', function: { name, arguments: input } }] }, 'tool_calls'),
      { usage },
    ),
    createEventStream(createDelta({ content: 'ok' }, 'stop'), { usage }),
  ])
  using testEnv = await createVendorEnvironment({ openrouter: vendor })
  await using reins = await openConversation(testEnv)
  await reins.send('go')
  expect(vendor.requests[1].raw).not.toContain('UNSIGNED')
  expect(vendor.requests[1].body.session_id).toBe(reins.conversation.id)
  expect(await reins.ctx.models.spending(reins.conversation)).toMatchObject({ costUsd: 10.5 })
})

test('preserves the query string of the base URL', async () => {
  const vendor = await startVendor('openai')
  using testEnv = await createVendorEnvironment({ azure: { ...vendor, url: `${vendor.url}/?api-version=1` } })
  await using reins = await openConversation(testEnv)
  await reins.send('go')
  expect(vendor.requests[0].url).toBe('/v1/chat/completions?api-version=1')
})

test.each([
  [{}, 900_000],
  [{ CLAUDE_CODE_DISABLE_1M_CONTEXT: '1' }, 200_000],
  [{ CLAUDE_CODE_MAX_CONTEXT_TOKENS: '50000' }, 50_000],
])("with %j, a provider's model list yields a context window of %i", async (env, contextWindow) => {
  const providers = { anthropic: { 'claude-opus-5-5': { contextWindow: 900_000 } } }
  using testEnv = await createTestEnvironment({ '~/.reins/models.json': { version: 1, providers } })
  expect(getRouter(createProject(testEnv, { env })).resolve('claude-opus-5-5')).toMatchObject({ contextWindow })
})

test('cancelling a request while apiKeyHelper runs does not fail the other requests', async () => {
  const helper = 'if [ -e ~/ran ]; then echo second-key; else touch ~/ran; sleep 60; fi'
  using testEnv = await createTestEnvironment({ '~/.reins/settings.json': { apiKeyHelper: helper } })
  testEnv.model.addScript('go', [mockText('ok')])
  await using reins = await openConversation(testEnv, { env: { ANTHROPIC_API_KEY: undefined } })
  const first = new AbortController()
  const sendSideCall = (signal) => reins.ctx.models.complete(reins.conversation, { prompt: 'go', signal })
  const outcomes = Promise.allSettled([sendSideCall(first.signal), sendSideCall()])
  await waitUntil(() => testEnv.exists('~/ran'), 'the helper')
  first.abort()
  expect(await outcomes).toMatchObject([{ status: 'rejected' }, { status: 'fulfilled' }])
})
