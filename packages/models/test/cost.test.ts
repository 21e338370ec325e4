import { createTestEnvironment, mockText, mockToolCall, MODELS, waitUntil } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { expect, test } from 'vitest'
import { createVendorEnvironment, openConversation, READ } from './support.ts'
import { startVendor } from './vendors/vendor.ts'

/** On Sonnet 4.5: 0.03 + 0.015 + 0.024 + 0.0375 dollars. */
const usage = {
  input_tokens: 10_000,
  output_tokens: 1000,
  cache_read_input_tokens: 80_000,
  cache_creation_input_tokens: 10_000,
}
const PRICED = { m: { price: { input: 100, output: 0 } } }
/** Sets a usage that costs one dollar at that price. */
const withDollarUsage = (reply) => ({ ...reply, usage: { input: 10_000 } })

test('/cost shows each model and agent, the cache hit rate and the last cache invalidation, and never zero for an unknown price', async () => {
  const local = await startVendor('openai', [withDollarUsage(mockText('a')), withDollarUsage(mockText('b'))])
  using testEnv = await createVendorEnvironment({ local }, { model: 'sonnet', autoCompactEnabled: false })
  testEnv.model.addScript('go', [{ ...mockText('ok'), usage }])
  await using reins = await openConversation(testEnv)
  const getStatus = () => reins.ctx.models.status(reins.conversation)
  expect(getStatus()).toMatchObject({ contextTokens: 0, costUsd: 0, cacheHitRate: undefined })
  await reins.send('go')
  expect(await waitUntil(() => getStatus().costUsd, 'the prices')).toBeCloseTo(0.1065)
  expect(getStatus()).toMatchObject({ contextTokens: 101_000, cacheHitRate: 0.8 })

  await (await reins.openSubagent('local/m')).submit('task')
  await reins.send('/model local/m')
  await reins.send('more')
  const { rows, footer } = await reins.send('/cost')
  expect(rows).toEqual([
    [`anthropic/${MODELS.sonnet}`, 'main', '100k', '80%', '1000', '$0.1065'],
    ['local/m', 'scout', '10k', '0%', '10', 'unknown'],
    ['local/m', 'main', '10k', '0%', '10', 'unknown'],
  ])
  expect(footer).toMatch(/\$0\.1065 \+ unknown for 3 requests.*67%.*\n.*the switch from claude-sonnet-4-5 to m/)
  expect(getStatus().costUsd).toBeUndefined()
})

test('reins usage counts each saved request once, despite forks, unsaved conversations and truncated lines', async () => {
  using testEnv = await createTestEnvironment({ 'other/file': '' })
  testEnv.runShell('git init -q', 'other')
  const runPrompt = (options?) => testEnv.runPrompt([{ ...mockText('ok'), usage }], options)
  await runPrompt()
  testEnv.runShell(
    `for file in ~/.reins/conversations/*/*/usage.jsonl; do printf '\\n{"version":1,"at' >> "$file"; done`,
  )
  await runPrompt({ args: ['--continue'] })
  await runPrompt({ args: ['--continue', '--fork-session'] })
  await runPrompt({ cwd: 'other' })
  await runPrompt({ args: ['--no-session-persistence'] })
  const report = JSON.parse((await testEnv.run(['usage', '--json'])).stdout)
  expect(report).toMatchObject({
    total: { requests: 4, inputTokens: 40_000, costUsd: expect.closeTo(0.426) },
    byProject: [
      { project: testEnv.project, requests: 3 },
      { project: testEnv.resolvePath('other'), requests: 1 },
    ],
    byModel: [{ model: `anthropic/${MODELS.sonnet}` }],
  })
  expect((await testEnv.run(['usage'])).stdout).toMatch(
    /^By day\n {2}█{24} +404k tokens +\$0\.4260 {2}\d{4}-\d\d-\d\d\n/,
  )
})

test('no request starts once the budget is reached, subagents and side calls included', async () => {
  const vendor = await startVendor(
    'openai',
    [mockText('aside'), mockText('report'), READ, mockText('never')].map(withDollarUsage),
  )
  using testEnv = await createVendorEnvironment({ vendor }, { models: PRICED })
  await using reins = await openConversation(testEnv, { maxBudgetUsd: 3 })
  const sendSideCall = () => reins.ctx.models.complete(reins.conversation, { prompt: 'aside' })
  await sendSideCall()
  await (await reins.openSubagent()).submit('task')
  expect(await reins.send('go')).toMatchObject({ kind: 'max-budget' })
  await expect(sendSideCall()).rejects.toThrow(matchErrorCode('max-budget', '$3'))
  expect(await (await reins.openSubagent()).submit('task')).toMatchObject({ outcome: { kind: 'max-budget' } })
  expect(vendor.requests).toHaveLength(3)
})

test('rejects a budget for an unpriced route, at start-up or on first use', async () => {
  const vendor = await startVendor('openai')
  using testEnv = await createVendorEnvironment({ vendor }, { models: PRICED })
  const run = await testEnv.run(['-p', 'go', '--model', 'vendor/free', '--max-budget-usd', '1'])
  expect(run).toMatchObject({ code: 1, stderr: expect.stringMatching(/price of vendor\/free.*"price"/) })
  await using reins = await openConversation(testEnv, { maxBudgetUsd: 1 })
  expect(await (await reins.openSubagent('vendor/free')).submit('task')).toMatchObject({
    outcome: { failure: { message: expect.stringContaining('price') } },
  })
  expect(vendor.requests).toEqual([])
})

test('the result and stderr list the models that total_cost_usd omits', async () => {
  using testEnv = await createTestEnvironment()
  const task = mockToolCall('Agent', { description: 'd', prompt: 'SUBTASK', model: 'haiku', run_in_background: false })
  testEnv.model.addScript('SUBTASK', [mockText('report')])
  testEnv.model.addScript('MAIN', [
    { ...task, usage },
    { ...mockText('ok'), usage },
  ])
  const env = { ANTHROPIC_DEFAULT_HAIKU_MODEL: 'unlisted' }
  const { stdout, stderr } = await testEnv.run(['-p', 'MAIN', '--model', 'sonnet', '--output-format', 'json'], { env })
  expect(JSON.parse(stdout)).toMatchObject({
    total_cost_usd: expect.closeTo(0.213),
    unpriced_models: ['anthropic/unlisted'],
    modelUsage: { unlisted: { costUSD: 0, costBasis: 'unknown' } },
  })
  expect(stderr).toMatch(/^total_cost_usd excludes anthropic\/unlisted\b.*\n$/)
})

test('after a compaction the context is estimated, not shown as empty', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.model.addScript('', [{ ...mockText('ok'), usage }, mockText('<summary>SHORT</summary>')])
  await using reins = await openConversation(testEnv)
  await reins.send('go')
  await reins.send('/compact')
  const { estimatedTokens } = reins.ctx.models.status(reins.conversation)
  expect([estimatedTokens > 1000, estimatedTokens < 20_000]).toEqual([true, true])
})
