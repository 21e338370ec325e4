import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { globSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { TestEnvironment } from '@reins/testkit'
import { range } from './statistics.ts'
import { runTurn } from './turn.ts'
import type { Figures } from './workloads.ts'

const CONVERSATION_COUNT = 2000
const REQUESTS_PER_CONVERSATION = 100
const HOUR_MS = 3_600_000

/** `reins usage` and `--continue` in a project with 2,000 conversations, copied from the warm-up turn's record. */
export async function measureSavedConversations(testEnv: TestEnvironment): Promise<Figures> {
  const [usagePath] = globSync(testEnv.resolvePath('~/.reins/conversations/*/*/usage.jsonl'))
  assert(usagePath)
  const charge: object = JSON.parse(testEnv.read(usagePath))
  const record = testEnv.read(join(dirname(usagePath), 'conversation.json'))
  for (const i of range(CONVERSATION_COUNT)) {
    const startedAt = Date.now() - (i + 1) * 2 * HOUR_MS
    const lines = range(REQUESTS_PER_CONVERSATION).map((step) => {
      const tokens = { inputTokens: 5 + i, outputTokens: 80 + step * 3, cacheReadTokens: 9000 + step * 900 + i }
      return `\n${JSON.stringify({ ...charge, ...tokens, at: startedAt + step * 10_000 })}`
    })
    const directory = join(dirname(usagePath), '..', randomUUID())
    testEnv.write({ [join(directory, 'usage.jsonl')]: lines.join(''), [join(directory, 'conversation.json')]: record })
  }
  const start = performance.now()
  const { stdout, stderr } = await testEnv.run(['usage', '--json'])
  const usageMs = performance.now() - start
  assert.equal(JSON.parse(stdout).total.requests, CONVERSATION_COUNT * REQUESTS_PER_CONVERSATION + 1, stderr)
  // The copies have no log, so the latest conversation must be a real one.
  await runTurn(testEnv)
  return { 'usage ms': usageMs, 'continue ms': (await runTurn(testEnv, [], ['--continue'])).firstRequestMs }
}
