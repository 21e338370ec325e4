import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { CHECKOUT_ROOT, mockText, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { createPrompt, createTranscript } from '../../memory/test/transcript-support.ts'
import { createVendorEnvironment } from './support.ts'
import { startVendor } from './vendors/vendor.ts'

const CCUSAGE = join(CHECKOUT_ROOT, 'node_modules/.bin/ccusage')

/** Runs ccusage first, since `reins usage` would update the files that it reads. */
async function expectEqualTotals(testEnv, requests) {
  const { totals } = JSON.parse(testEnv.runShell(`CLAUDE_CONFIG_DIR=~/.reins '${CCUSAGE}' daily --offline --json`))
  const { total } = JSON.parse((await testEnv.run(['usage', '--json'])).stdout)
  expect([total.requests, total.knownUsd > 0]).toEqual([requests, true])
  expect(totals).toMatchObject({
    inputTokens: total.inputTokens,
    outputTokens: total.outputTokens,
    cacheReadTokens: total.cacheReadTokens,
    cacheCreationTokens: total.cacheWriteTokens,
    totalCost: expect.closeTo(total.knownUsd, 9),
  })
}

test('ccusage reports the totals of reins usage for subagents, side calls, imports, forks and any model', async () => {
  const vendor = await startVendor('openai')
  const models = { m: { price: { input: 0.7, output: 3 } } }
  using testEnv = await createVendorEnvironment({ other: vendor }, { model: 'sonnet', models })
  const usage = { input_tokens: 7, output_tokens: 9, cache_read_input_tokens: 500, cache_creation_input_tokens: 60 }
  const message = { model: 'claude-opus-4-5', content: 'OLD', usage }
  createTranscript(testEnv, [createPrompt('GO'), { type: 'assistant', timestamp: new Date(), message }])
  const delegate = mockToolCall('Agent', { description: 'work', prompt: 'SUBTASK', run_in_background: false })
  await testEnv.runPrompt([delegate, mockText('report'), { ...mockText('done'), usage }], { args: ['--from-claude'] })
  await testEnv.run(['-p', '/compact', '--continue'])
  await testEnv.run(['-p', 'FORK', '--continue', '--fork-session', '--model', 'other/m'])
  await testEnv.run(['-p', 'UNPRICED', '--model', 'other/deepseek-chat'])
  const requests = testEnv.model.requests.length + vendor.requests.length
  await testEnv.run(['-p', 'UNSAVED', '--no-session-persistence'])
  await expectEqualTotals(testEnv, requests)
})

test('conversations of an earlier version count after the next request', async () => {
  using testEnv = await createVendorEnvironment({})
  await testEnv.runPrompt()
  testEnv.runShell('rm -r ~/.reins/projects')
  await testEnv.runPrompt()
  await expectEqualTotals(testEnv, 2)
})

test('reins usage removes the usage of a conversation that was deleted by hand', async () => {
  using testEnv = await createVendorEnvironment({})
  const id = randomUUID()
  await testEnv.runPrompt([], { args: ['--session-id', id] })
  await testEnv.runPrompt()
  testEnv.runShell(`rm -r ~/.reins/conversations/*/${id}`)
  await testEnv.run(['usage'])
  await expectEqualTotals(testEnv, 1)
})
