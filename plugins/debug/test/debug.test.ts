import { spawn } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import { createTestEnvironment, mockToolCall, waitUntil } from '@reins/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { decodeMessages, encodeFrame } from '../src/framing.ts'
import { FILES, isRunning, PLUGIN, startDebugConversation } from './support.ts'

const PLUGIN_ARGS = ['--plugin-dir', PLUGIN]
test('follows DAP, denies runInTerminal, and reports an adapter that hangs or crashes', async () => {
  using testEnv = await createTestEnvironment(FILES)
  const { runAction } = await startDebugConversation(testEnv)
  const launch = (breakpoint) => runAction('launch', { program: 'README.md', breakpoints: [breakpoint] })
  expect(await launch({ file: 'app.py', line: 1, condition: 'x' })).toContain('does not support breakpoint conditions')
  await launch({ file: 'app.py', line: 1 })
  expect(await runAction('evaluate', { expression: 'run' })).toBe('ERROR evaluate failed: No run here')
  expect(await runAction('stack')).toContain('The program is running')
  const started = await launch({ file: 'app.py', line: 1 })
  expect(started).toMatch(/app.py:1 moved to line 2.\n[^]*false Reins denies runInTerminal.\nStopped/)
  expect(await runAction('evaluate', { expression: 'hang', timeout: 1000 })).toMatch(/^ERROR .*did not respond/)
  expect(await runAction('evaluate', { expression: 'die' })).toMatch(/^ERROR The debug adapter failed/)
  expect(await runAction('stack')).toMatch(/^ERROR No program/)
  await waitUntil(() => !isRunning(testEnv, /(\d+) false/.exec(started)[1]), 'the program to exit')
})

test('starts only an approved, unchanged program in the workspace', async () => {
  using testEnv = await createTestEnvironment({ ...FILES, '~/other.py': '' })
  symlinkSync(testEnv.resolvePath('~/other.py'), testEnv.resolvePath('link.py'))
  const answers = [() => ({ kind: 'deny' }), () => (testEnv.write({ 'README.md': 'changed' }), { kind: 'allow' })]
  const { runAction } = await startDebugConversation(testEnv, () => answers.shift()())
  const outsideProcess = spawn('sleep', ['300'], { cwd: testEnv.home })
  onTestFinished(() => void outsideProcess.kill())
  for (const [action, input, error] of [
    ['launch', { program: 'link.py' }, 'outside the workspace'],
    ['launch', { program: 'app.py', cwd: '..' }, 'outside the workspace'],
    ['launch', { program: 'vault.py' }, 'A Read rule denies'],
    ['launch', { program: 'app.py', adapter: 'gdb' }, 'debugpy, lldb-dap, fake'],
    ['attach', { pid: outsideProcess.pid }, 'outside the workspace'],
    ['launch', { program: 'README.md' }, 'denied proposal'],
    ['launch', { program: 'README.md' }, 'stale'],
    ['stack', {}, 'No program'],
  ])
    expect(await runAction(action, input)).toContain(error)
})

test('launches nothing in print mode, and shows the install command for a missing adapter', async () => {
  using testEnv = await createTestEnvironment(FILES)
  const env = { PATH: testEnv.resolvePath('empty') }
  const steps = ['README.md', 'app.py'].map((program) => mockToolCall('debug_control', { action: 'launch', program }))
  const { last } = await testEnv.runPrompt(steps, { args: [...PLUGIN_ARGS, '--allowedTools', 'debug_control'], env })
  expect(last.results[0].text).toContain('only the user can approve it')
  expect(last.results[1].text).toContain('apt install python3-debugpy')
  expect((await testEnv.run([...PLUGIN_ARGS, 'doctor'], { env })).stdout).toContain('conda-forge lldb')
})

test.each([1, 7, 1000])('decodes messages from chunks of %i bytes', async (size) => {
  const messages = [{ text: 'é😀' }, { text: 'Content-Length: 1\r\n\r\n' }]
  const bytes = Buffer.from(messages.map(encodeFrame).join(''))
  const chunks = Array.from({ length: bytes.length }, (_, index) => bytes.subarray(index * size, (index + 1) * size))
  expect(await Array.fromAsync(decodeMessages(chunks))).toEqual(messages)
})

test.each([
  ['Usage: adapter\r\n\r\n', 'not DAP'],
  ['Content-Length: 99999999999\r\n\r\n', 'the limit'],
])('rejects %j', (text, error) => expect(Array.fromAsync(decodeMessages([Buffer.from(text)]))).rejects.toThrow(error))
