import { createTestEnvironment, mockText, mockToolCall } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'

const withMaxTokensStop = (reply) => ({ ...reply, stopReason: 'max_tokens' })

test('the system prompt includes the directory, date and git state, and is unchanged after a resume', async () => {
  using testEnv = await createTestEnvironment({ 'draft.txt': '' })
  const first = await testEnv.runPrompt([], { env: { TZ: 'Asia/Kolkata' } })
  expect(first.last.system).toContain(`Working directory: ${testEnv.project}`)
  expect(first.last.system).toMatch(
    /Date: \d{4}-\d\d-\d\d \(time zone UTC\+05:30\)\nGit branch: main\n.*\n\?\? draft\.txt/,
  )

  testEnv.runShell('git switch -qc other && rm draft.txt')
  const second = await testEnv.runPrompt([], { args: ['--continue'] })
  expect(second.last.system).toBe(first.last.system)
})

test("template syntax in the user's system prompt is text", async () => {
  using testEnv = await createTestEnvironment()
  const { last } = await testEnv.runPrompt([], {
    args: ['--append-system-prompt', 'Use ${{ secrets.X }} and {{model}}.'],
  })
  expect(last.system).toContain('Use ${{ secrets.X }} and {{model}}.')
})

test('an answer that hits the output limit is continued and printed in full', async () => {
  using testEnv = await createTestEnvironment()
  const { stdout } = await testEnv.runPrompt([
    withMaxTokensStop(mockText('one ')),
    withMaxTokensStop(mockText('two ')),
    mockText('three'),
  ])
  expect(stdout).toBe('one two three\n')
})

test('a truncated tool call does not run, and later calls do', async () => {
  using testEnv = await createTestEnvironment()
  const write = (name) => mockToolCall('Write', { file_path: testEnv.resolvePath(name), content: 'text' })
  const { stdout } = await testEnv.runPrompt(
    [withMaxTokensStop(write('cut')), write('a'), write('b'), mockText('finished')],
    {
      args: ['--allowedTools', 'Write'],
    },
  )
  expect([stdout, ...['cut', 'a', 'b'].map((name) => testEnv.exists(name))]).toEqual(['finished\n', false, true, true])
})

test('a model that always hits the limit ends in an error, not a loop', async () => {
  using testEnv = await createTestEnvironment()
  const { code, requests, stdout, stderr } = await testEnv.runPrompt(
    Array(20).fill(withMaxTokensStop(mockText('more '))),
  )
  expect([code, requests.length]).toEqual([1, 5])
  expect(stdout + stderr).toContain('output limit')
})

test('quoted numbers and nulls are coerced, and an unknown parameter is reported', async () => {
  using testEnv = await createTestEnvironment({ 'a.txt': 'one\ntwo\nthree\n' })
  const file_path = testEnv.resolvePath('a.txt')
  const { last } = await testEnv.runPrompt([
    mockToolCall('Read', { file_path, offset: '3', limit: null }),
    mockToolCall('Read', { file_path, ofset: 3 }),
  ])
  const [accepted, rejected] = last.results
  expect(accepted.text).toMatch(/three/)
  expect(accepted.text).not.toMatch(/two/)
  expect(rejected).toMatchObject({ isError: true, text: expect.stringContaining('unknown parameter "ofset"') })
})

test.for(['interrupted', 'failed'])('a wake message is kept when its step ends as %s', async (kind) => {
  using testEnv = await createTestEnvironment()
  const conversation = await openInProcess(testEnv)
  const requests = testEnv.model.addScript('', [mockText('Heard.')])
  conversation.ctx.once('reins/step', () => {
    if (kind === 'failed') throw new Error('No summary.')
    conversation.interrupt()
  })
  conversation.wake('The build has finished.')
  await conversation.waitUntilSettled()
  expect([conversation.turn.outcome.kind, requests.length]).toEqual([kind, 0])

  await conversation.submit('Any news?')
  expect(requests[0].text).toMatch(/The build has finished[^]*Any news/)
})
