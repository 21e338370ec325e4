import { randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { createTestEnvironment, mockBashCall, mockText, mockToolCall, runScriptedTurn } from '@reins/testkit'
import { KEYS, openTerminal } from '@reins/testkit/terminal'
import { expect, test } from 'vitest'
import { mockWriteCall, SKIP_PERMISSIONS } from './io-failures-support.ts'

test('a truncated last record loses no earlier or later records', async () => {
  using testEnv = await createTestEnvironment({ 'old.txt': 'old', 'other.txt': 'old' })
  const runTerminalPrompt = async (args, prompt, steps) => {
    testEnv.model.addScript(prompt, [...steps, mockText(`${prompt} is done.`)])
    using terminal = await openTerminal(testEnv, [...SKIP_PERMISSIONS, ...args])
    terminal.submitLine(prompt)
    await terminal.waitForText(`${prompt} is done.`)
    await terminal.waitForIdle()
    terminal.press(KEYS.ctrl('d'), KEYS.ctrl('d'))
    await terminal.exited
  }
  await runTerminalPrompt([], 'FIRST', [mockToolCall('Read', { file_path: 'old.txt' }), mockWriteCall('first.txt')])
  const appended = testEnv.runShell('find ~/.reins -name "*.jsonl*" -o -name seen-files.v1').trim().split('\n')
  expect(appended).toHaveLength(6)
  // Append a partial record to each file: the first 30 bytes of its first record.
  for (const file of appended) appendFileSync(file, readFileSync(file).subarray(0, 30))

  await runTerminalPrompt(['-c'], 'SECOND', [
    mockToolCall('Read', { file_path: 'other.txt' }),
    mockWriteCall('second.txt'),
  ])
  const { last, stderr } = await testEnv.runPrompt([mockWriteCall('old.txt'), mockWriteCall('other.txt')], {
    args: ['-c', ...SKIP_PERMISSIONS],
  })
  expect([stderr, testEnv.read('old.txt'), testEnv.read('other.txt')]).toEqual(['', 'text', 'text'])
  expect(last.text).toMatch(/FIRST is done[^]*SECOND is done/)

  using terminal = await openTerminal(testEnv, ['-c'])
  for (const prompt of ['SECOND', 'FIRST']) {
    terminal.press(KEYS.up)
    await terminal.waitForText(new RegExp(`─\\n\\W*${prompt}\\n─`))
  }
  terminal.press(KEYS.ctrl('u'))
  terminal.submitLine('/cost')
  await terminal.waitForText('9 requests')
  terminal.submitLine('/rewind 1 code')
  await terminal.waitForText('Restored 4 files')
})

test('a corrupt conversation record is reported, and the history is intact', async () => {
  using testEnv = await createTestEnvironment()
  await testEnv.runPrompt([mockText('EARLIER')])
  const record = testEnv.runShell('find ~/.reins -name conversation.json').trim()
  truncateSync(record, statSync(record).size - 9)
  const { last, stderr } = await testEnv.runPrompt([], { args: ['-c'] })
  expect([stderr, last.text]).toEqual([
    expect.stringContaining('record is damaged'),
    expect.stringContaining('EARLIER'),
  ])
})

test('after the working directory is deleted, no command runs in its parent and no hook is skipped', async () => {
  const blockingHook = { matcher: 'Write', hooks: [{ type: 'command', command: 'exit 2' }] }
  using testEnv = await createTestEnvironment({ '~/.reins/settings.json': { hooks: { PreToolUse: [blockingHook] } } })
  const { stderr } = await runScriptedTurn(testEnv, SKIP_PERMISSIONS, async ({ callTool }) => {
    rmSync(testEnv.project, { recursive: true })
    for (const command of ['touch one', 'touch two']) {
      expect((await callTool('Bash', { command })).text).toMatch(/Not run: .* no longer exists/)
    }
    expect((await callTool('Write', { file_path: 'three', content: '' })).text).toContain('cannot check the call')
    expect(testEnv.runShell('ls', '..')).toBe('home\n')
    mkdirSync(testEnv.project)
    expect((await callTool('Bash', { command: 'pwd' })).text).toBe(testEnv.project)
  })
  expect(stderr).toMatch(/^The working directory \S+ was deleted or moved\. [^\n]*--resume [\w-]+\n$/)

  const plain = testEnv.command
  testEnv.command = ['sh', '-c', 'rmdir "$PWD" && exec "$@"', 'sh', ...plain]
  expect(await testEnv.runPrompt()).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^The working directory no longer/),
  })

  testEnv.command = plain
  const cwd = join(testEnv.root, 'elsewhere')
  mkdirSync(cwd)
  const { last } = await testEnv.runPrompt([mockBashCall('pwd')], {
    cwd,
    args: ['--resume', stderr.trim().split(' ').at(-1)],
  })
  expect([last.results.length, last.lastResult.text]).toEqual([5, cwd])
})

test('a session ID whose first prompt was blocked can be reused', async () => {
  const block = { hooks: [{ type: 'command', command: '! grep -q SECRET || exit 2' }] }
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { hooks: { UserPromptSubmit: [block] } } })
  const args = ['--session-id', randomUUID()]
  expect((await testEnv.runPrompt([], { args, prompt: 'SECRET' })).requests).toEqual([])
  expect(await testEnv.runPrompt([mockText('Hello.')], { args })).toMatchObject({ code: 0, stdout: 'Hello.\n' })
})

test('after a resume, the model is told once about unfinished background tasks', async () => {
  using testEnv = await createTestEnvironment()
  const start = (command) => mockToolCall('Bash', { command, run_in_background: true })
  const awaitLast = ({ lastResult }) => mockToolCall('TaskOutput', { task_id: /task (\w+)/.exec(lastResult.text)[1] })
  await testEnv.runPrompt([start('sleep 600'), start('true'), awaitLast], { args: SKIP_PERMISSIONS })
  await testEnv.runPrompt([], { args: ['-c'] })
  const { last } = await testEnv.runPrompt([], { args: ['-c'] })
  expect(last.text.match(/ended unfinished[^<]*/g)).toEqual([expect.stringMatching(/:\n- \w+ \(sleep 600\)\n$/)])
})
