import { randomUUID } from 'node:crypto'
import { createTestEnvironment, mockToolCall, runScriptedTurn, type TestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'

const backdateFiles = (testEnv: TestEnvironment) => testEnv.runShell(`find ~/.reins -exec touch -d '40 days ago' {} +`)
const findFiles = (testEnv: TestEnvironment, id: string) => testEnv.runShell(`find ~/.reins -name '*${id}*'`)

test('deletes conversations only after cleanupPeriodDays, and never while they are open', async () => {
  using testEnv = await createTestEnvironment({ '../other/file': '', '~/.reins/outputs/v1/old': 'text' })
  const [here, elsewhere, open] = [randomUUID(), randomUUID(), randomUUID()]
  const delegate = mockToolCall('Agent', { description: 'work', prompt: 'SUBTASK', run_in_background: false })
  await testEnv.runPrompt([delegate], { args: ['--session-id', here] })
  const subagent = testEnv.runShell(`ls ~/.reins/conversations/*/${here}/subagents`).trim()
  await testEnv.runPrompt([mockToolCall('Remember', { name: 'kept', text: 'A note.' })], {
    args: ['--session-id', elsewhere],
    cwd: '../other',
  })
  const checkExistence = () => [here, subagent, elsewhere].map((id) => findFiles(testEnv, id) !== '')

  backdateFiles(testEnv)
  await testEnv.runPrompt()
  expect(checkExistence()).toEqual([true, true, true])

  testEnv.write({ '.claude/settings.json': { cleanupPeriodDays: 30 } })
  await runScriptedTurn(testEnv, ['--session-id', open], async () => {
    backdateFiles(testEnv)
    await testEnv.runPrompt([], { prompt: 'SWEEP' })
    expect([...checkExistence(), testEnv.runShell(`ls ~/.reins/conversations/*/${open}`)]).toEqual([
      false,
      false,
      true,
      expect.stringContaining('conversation.json'),
    ])
  })

  expect(testEnv.exists('~/.reins/outputs/v1/old')).toBe(true)
  testEnv.write({ '~/.claude/settings.json': { cleanupPeriodDays: 30 } })
  backdateFiles(testEnv)
  await testEnv.runPrompt()
  expect([checkExistence(), testEnv.runShell('cat ~/.reins/memory/*/notes/*')]).toEqual([
    [false, false, false],
    'A note.\n',
  ])
  expect(testEnv.exists('~/.reins/outputs/v1/old')).toBe(false)
})

test('evicts the oldest snapshots above the size limit, and keeps their conversation', async () => {
  using testEnv = await createTestEnvironment()
  const id = randomUUID()
  await testEnv.runPrompt([], { prompt: 'EARLIER', args: ['--session-id', id] })
  const contents = `${testEnv.runShell(`echo ~/.reins/conversations/*/${id}`).trim()}/snapshots/contents`
  testEnv.runShell(`mkdir -p ${contents} && dd if=/dev/null of=${contents}/sparse bs=1024k seek=3072`)
  backdateFiles(testEnv)
  await testEnv.runPrompt()
  expect(testEnv.exists(contents)).toBe(false)
  expect((await testEnv.runPrompt([], { args: ['--resume', id] })).last.hasUserText('EARLIER')).toBe(true)
})

test("one conversation's large outputs do not evict another conversation's snapshots or outputs", async () => {
  using testEnv = await createTestEnvironment()
  const ids = [randomUUID(), randomUUID()]
  for (const id of ids) await testEnv.runPrompt([], { args: ['--session-id', id] })
  const [older, newer] = ids.map((id) => testEnv.runShell(`echo ~/.reins/conversations/*/${id}`).trim())
  const kept = [`${older}/snapshots/contents/a`, `${older}/output/b`, `${newer}/snapshots/contents/c`]
  testEnv.write({ ...Object.fromEntries(kept.map((file) => [file, 'text'])), [`${newer}/output/huge`]: '' })
  backdateFiles(testEnv)
  testEnv.runShell(`dd if=/dev/null of=${newer}/output/huge bs=1024k seek=3072 && touch ${newer}/conversation.json`)
  await testEnv.runPrompt()
  expect([...kept, `${newer}/output/huge`].map((file) => testEnv.exists(file))).toEqual([true, true, true, false])
})
