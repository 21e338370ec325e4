import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { once } from 'node:events'
import { getAssetPath } from '@reins/base'
import { createTestEnvironment } from '@reins/testkit'
import { createSync as createTarballSync } from 'tar'
import { describe, expect, test } from 'vitest'
import { SHIPPED_CATALOG_PATH } from '../src/catalog/catalog.ts'
import { createRowSchema } from '../src/catalog/format.ts'
import { mergeRows } from '../src/catalog/merge.ts'
import { refreshModels } from '../src/commands/provider-actions.ts'
import { computeCost } from '../src/cost/prices.ts'
import { getCachePolicy } from '../src/cost/cache-policy.ts'
import { createPriceQuery } from '../src/cost/route-prices.ts'
import { getRouter } from '../src/routing/router.ts'
import { createProject, SETTINGS } from './support.ts'

const REFRESHED = '~/.reins/model-catalog.jsonl'
const [SHIPPED_HEADER, ...SHIPPED_ROWS] = readFileSync(getAssetPath(SHIPPED_CATALOG_PATH), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
const NEWER = new Date(Date.parse(SHIPPED_HEADER.generatedAt) + 1000).toISOString()
const OLDER = '2025-01-01T00:00:00.000Z'
const PROVIDERS = {
  box: { baseUrl: 'http://127.0.0.1:1/v1' },
  fast: { baseUrl: 'https://api.groq.com/openai/v1' },
}

/** Stored as version 1 of the format, with rows that do not change when the shipped catalog does. */
const formatStoredCatalog = (generatedAt) => `{"version":1,"generatedAt":"${generatedAt}","sources":[]}
["claude-opus-9",{"anthropic":{"contextWindow":900000,"maxOutputTokens":90000,"prices":[{"input":4,"output":20,"cacheRead":0.2,"cacheWrite":5,"cacheWrite1h":8,"tiers":[{"above":100000,"input":8,"output":30,"cacheRead":2}]}]}}]
["llama-9-70b",{"meta":{"contextWindow":500000,"maxOutputTokens":90000,"images":false,"prices":[{"input":1,"output":1}]},"groq":{"contextWindow":64000,"prices":[{"input":2,"output":2}]}}]
["o3-9",{"openai":{"prices":[{"input":6,"output":6}]}}]
["peak-1",{"deepseek":{"prices":[{"input":1,"output":1},{"from":"2027-01-01","input":2,"output":2},{"daily":[1380,60],"input":3,"output":3}]}}]
`

async function createCatalogEnvironment(generatedAt = NEWER) {
  return createTestEnvironment({ [SETTINGS]: { providers: PROVIDERS }, [REFRESHED]: formatStoredCatalog(generatedAt) })
}

function computeInputCost(project, name, overrides = {}) {
  const tokens = { inputTokens: 1e4, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 }
  const query = createPriceQuery(project, getRouter(project).resolve(name))
  const cost = computeCost(project.paths, { ...query, ...tokens, ...overrides })
  return cost && Math.round(cost * 1e4) / 100
}

test('every shipped row is valid', () => {
  const schema = createRowSchema()
  expect(SHIPPED_ROWS.length).toBeGreaterThan(500)
  expect(SHIPPED_ROWS.filter(([, row]) => !schema.safeParse(row).success)).toEqual([])
})

test.each([
  ['claude-opus-9', 900_000, 90_000, 4],
  ['box/Anthropic/Claude-Opus-9', 900_000, 90_000, 4],
  ['box/us.anthropic.claude-opus-9-20270101-v1:0', 900_000, 90_000, 4],
  ['box/claude-opus-9@20270101', 900_000, 90_000, 4],
  ['box/openrouter/anthropic/claude-opus-9:nitro', 900_000, 90_000, 4],
  ['box/databricks-claude-opus-9', 900_000, 90_000, 4],
  ['box/anthropic--claude-9-opus', 900_000, 90_000, 4],
  ['box/azure/o3-9', 200_000, 50_000, 6],
  ['box/gpt-9-chat-latest', 128_000, 16_384, undefined],
  ['claude-opus-9[1m]', 1_000_000, 90_000, 4],
  ['claude-opus-9-1', 1_000_000, 128_000, undefined],
  ['llamacpp/claude-opus-9', 32_768, 8192, undefined],
  ['box/meta-llama/Llama-9-70B', 500_000, 32_000, undefined],
  ['box/llama-9:70b-q4_K_M', 500_000, 32_000, undefined],
  ['fast/llama-9-70b', 64_000, 16_000, 2],
  ['box/auto', 128_000, 16_384, undefined],
  ['anthropic/gateway-name', 200_000, 16_384, undefined],
])('%s has a window of %i, an output limit of %i and the input price %s', async (name, ...expected) => {
  using testEnv = await createCatalogEnvironment()
  const project = createProject(testEnv)
  const { contextWindow, maxOutputTokens } = getRouter(project).resolve(name)
  expect([contextWindow, maxOutputTokens, computeInputCost(project, name)]).toEqual(expected)
})

test('a request costs the price in effect when it was made', async () => {
  using testEnv = await createCatalogEnvironment()
  const project = createProject(testEnv)
  const times = ['2026-12-31T12:00Z', '2027-01-01T12:00Z', '2027-01-02T00:59Z', '2027-01-02T01:00Z']
  expect(times.map((time) => computeInputCost(project, 'deepseek/peak-1', { at: Date.parse(time) }))).toEqual([
    1, 2, 3, 2,
  ])
})

test('cache price ratios follow the prompt size and the cache lifetime', async () => {
  using testEnv = await createCatalogEnvironment()
  const getRatios = (promptTokens, env?) => {
    const project = createProject(testEnv, { env })
    return getCachePolicy(project, getRouter(project).resolve('claude-opus-9'), promptTokens)
  }
  expect(getRatios(100_000)).toMatchObject({ read: 0.05, write: 1.25 })
  expect(getRatios(100_000, { ENABLE_PROMPT_CACHING_1H: '1' }).write).toBe(2)
  expect(getRatios(100_001)).toMatchObject({ read: 0.25, write: 1 })
})

test("a reseller's price can return to an earlier value", () => {
  const rows = new Map()
  for (const [index, input] of [1, 2, 2, 1].entries()) {
    const row = { openrouter: { prices: [{ input, output: 5 }] } }
    mergeRows(rows, { generatedAt: `2027-01-0${index + 1}T00:00:00Z`, rows: new Map([['m', row]]) })
  }
  expect(rows.get('m').openrouter.prices.map(({ input }) => input)).toEqual([1, 2, 1])
})

test('a newer shipped catalog takes precedence over a refreshed one', async () => {
  using testEnv = await createCatalogEnvironment(OLDER)
  expect(computeInputCost(createProject(testEnv), 'claude-opus-9')).toBeUndefined()
})

test('doctor reports a corrupt refreshed catalog, and uses the shipped one', async () => {
  using testEnv = await createTestEnvironment({ [REFRESHED]: '<html>' })
  const { stdout } = await testEnv.run(['doctor'])
  expect(stdout).toMatch(/model-catalog\.jsonl is not a model catalog/)
  expect(stdout).toMatch(/claude-fable\S+ \(window 1M/)
})

describe('provider refresh', () => {
  const MODEL = {
    id: 'claude-opus-9',
    type: 'chat',
    api: 'anthropic-messages',
    reasoning: true,
    input: ['text'],
    cost: { input: 7, output: 35, cacheRead: 0.7, cacheWrite: 0 },
    contextWindow: 700_000,
    maxTokens: 70_000,
  }
  const NEWEST = new Date(Date.parse(NEWER) + 1000).toISOString()

  /** Serves one release of pi-ai. `replaceTarball` returns the bytes that are sent in place of it. */
  async function startRegistry(
    testEnv,
    { generatedAt = NEWEST, model = MODEL, replaceTarball = (bytes) => bytes } = {},
  ) {
    testEnv.write({
      'package/dist/providers/data/.manifest.json': { generatedAt },
      'package/dist/providers/data/anthropic.json': { 'anthropic-messages': { model } },
    })
    const tarball = Buffer.concat([...createTarballSync({ cwd: testEnv.project, gzip: true }, ['package'])])
    const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`
    const server = createServer(({ url }, response) => {
      if (url === '/redirect') response.writeHead(302, { location: '/tarball' }).end()
      else if (url === '/tarball') response.end(replaceTarball(tarball))
      else response.end(JSON.stringify({ version: '9.0.0', dist: { tarball: `${origin}/redirect`, integrity } }))
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const origin = `http://127.0.0.1:${server.address().port}`
    const env = { REINS_CATALOG_REGISTRY: origin, ANTHROPIC_API_KEY: '', ANTHROPIC_BASE_URL: '' }
    return { env, [Symbol.dispose]: () => void server.close().closeAllConnections() }
  }

  test('adds the new limits and price, and keeps earlier prices and other models', async () => {
    using testEnv = await createTestEnvironment({ [REFRESHED]: formatStoredCatalog(NEWER) })
    using registry = await startRegistry(testEnv)
    expect(await testEnv.run(['provider', 'refresh'], { env: registry.env })).toMatchObject({ code: 0 })
    const project = createProject(testEnv)
    expect(getRouter(project).resolve('claude-opus-9')).toMatchObject({ contextWindow: 700_000, images: false })
    expect(computeInputCost(project, 'claude-opus-9')).toBe(7)
    expect(computeInputCost(project, 'claude-opus-9', { at: Date.parse(OLDER) })).toBe(4)
    expect(computeInputCost(project, 'deepseek/peak-1')).toBeDefined()
  })

  test.each([
    ['is older', { generatedAt: OLDER }, /up to date/],
    ['is dated in the future', { generatedAt: '2999-01-01T00:00:00.000Z' }, /in the future/],
    ['has no valid model', { model: { ...MODEL, contextWindow: 'large' } }, /no model data/],
    ['is truncated', { replaceTarball: (bytes) => bytes.subarray(0, 100) }, /checksum/],
    ['is too large', { replaceTarball: () => Buffer.alloc(33 * 1024 * 1024) }, /exceeds/],
  ])('changes nothing if the download %s', async (_, options, message) => {
    using testEnv = await createTestEnvironment({ [REFRESHED]: formatStoredCatalog(NEWER) })
    using registry = await startRegistry(testEnv, options)
    expect((await refreshModels(createProject(testEnv, { env: registry.env }), undefined)).text).toMatch(message)
    expect(testEnv.read(REFRESHED)).toBe(formatStoredCatalog(NEWER))
  })

  test('does not overwrite a catalog in a newer format', async () => {
    using testEnv = await createTestEnvironment({ [REFRESHED]: '{"version":2}\n' })
    using registry = await startRegistry(testEnv)
    const result = await refreshModels(createProject(testEnv, { env: registry.env }), undefined)
    expect(result).toMatchObject({ isError: true, text: expect.stringContaining('newer Reins') })
    expect(testEnv.read(REFRESHED)).toBe('{"version":2}\n')
  })
})
