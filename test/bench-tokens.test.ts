import { join } from 'node:path'
import { CHECKOUT_ROOT, createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'

/** Returns a transcript with one reply for each array of `[name, input, toolUseResult]` calls. */
function createTranscript(...replies) {
  const entries = replies.flatMap((calls, replyIndex) =>
    calls.flatMap(([name, input, toolUseResult], callIndex) => {
      const id = `call-${replyIndex}-${callIndex}`
      const result = { type: 'tool_result', tool_use_id: id, content: 'recorded output' }
      return [
        { type: 'assistant', message: { id: `reply-${replyIndex}`, content: [{ type: 'tool_use', id, name, input }] } },
        { type: 'user', cwd: '/recorded/project', message: { content: [result] }, toolUseResult },
      ]
    }),
  )
  return `${entries.map((entry) => JSON.stringify(entry)).join('\n')}\n{"truncated`
}

test('bench:tokens replays a transcript without its side effects, and continues after one that fails', async () => {
  using testEnv = await createTestEnvironment()
  const path = '/recorded/project/a.js'
  const content = 'const answer = 41\n'
  const read = ['Read', { file_path: path }, { file: { content, startLine: 1, numLines: 2 } }]
  const reads = Array.from({ length: 30 }, () => read)
  testEnv.write({
    'corpus/a-failing.jsonl': createTranscript([
      ...reads,
      ['Write', { file_path: `${path}/child`, content }, { originalFile: content }],
    ]),
    'corpus/b-valid.jsonl': createTranscript(reads, [
      ['Edit', { file_path: path, old_string: 'const answer = 41', new_string: 'const answer = 42' }],
      ['Edit', { file_path: path, old_string: 'a line that was never read', new_string: '' }],
      ['Bash', { command: `touch ${testEnv.resolvePath('executed')}` }],
      ['Write', { file_path: testEnv.resolvePath('written'), content }],
    ]),
  })
  testEnv.command = [process.execPath, join(CHECKOUT_ROOT, 'bench/tokens.ts')]
  const { stdout } = await testEnv.run(['corpus', '--model', 'claude-sonnet-5-6', '--json'])
  const report = JSON.parse(stdout)
  expect(report).toMatchObject({
    prices: { read: 0.05, write: 1.25 },
    transcripts: [{ path: 'b-valid.jsonl', stepCount: 2 }],
    failures: [{ path: 'a-failing.jsonl' }],
    totals: { reins: { visibleEditTargets: 1 }, unpruned: { visibleEditTargets: 1, costRatio: 1 } },
  })
  expect(report.totals.reins.inputCost).toBeGreaterThan(1000)
  expect(['executed', 'written'].filter((name) => testEnv.exists(name))).toEqual([])
})
