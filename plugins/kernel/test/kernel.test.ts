import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { encodeKeystrokes, getPendingLine, toScript } from '../src/terminal/keys.ts'
import { createSettingsFile, expectKernelLifecycle, openWithApprovingHost, PLUGIN_ARGS } from './support.ts'

test('runs, interrupts, restarts and cleans up the javascript kernel', () => expectKernelLifecycle('javascript'))

test('a terminal drives a shell under Bash permission rules', async () => {
  using testEnv = await createTestEnvironment({
    'notes.txt': '',
    ...createSettingsFile({ permissions: { allow: ['terminal'], deny: ['Bash(rm *)'] } }),
  })
  const { runTool, approvalRequests, conversation } = await openWithApprovingHost(testEnv)
  const ended = []
  conversation.ctx.on('reins/tool-ended', ({ tool, input }) => void ended.push(tool.access(input, conversation)))
  const sendInput = (input) => runTool('terminal', { action: 'send', ...input })
  expect((await runTool('terminal', { action: 'start', command: 'rm notes.txt' })).text).toContain('Denied')
  await runTool('terminal', { action: 'start', command: 'PS1="ready> " bash --norc', wait_for: 'ready>' })
  expect((await sendInput({ text: 'test -t 0 && sleep 0.2 && expr 40 + 2\n', wait_for: 'ready>' })).text).toMatch(
    /^42$/m,
  )
  expect((await sendInput({ text: 'rm notes.txt\n' })).text).toContain('Denied')
  approvalRequests.length = 0
  await sendInput({ keys: ['up', 'enter'], wait_for: '42' })
  expect(approvalRequests).toMatchObject([{ reason: expect.stringContaining('could match') }])
  await sendInput({ text: 'r' })
  expect((await sendInput({ text: 'm notes.txt', keys: ['enter'] })).text).toContain('Denied')
  expect(await sendInput({ text: '\n', wait_for: 'never', timeout: 100 })).toMatchObject({ isError: true })
  expect((await sendInput({ text: 'exit 4\n', wait_for: 'never' })).text).toContain('has ended (exit code 4)')
  expect(ended.at(-1).command).toContain('exit 4')
  expect((await sendInput({ text: 'ls\n' })).text).toContain('not open')
  expect(testEnv.exists('notes.txt')).toBe(true)
})

test('without Python, the tool and the doctor say how to install it', async () => {
  using testEnv = await createTestEnvironment()
  const env = { PATH: testEnv.resolvePath('empty') }
  const steps = [mockToolCall('kernel', { language: 'python', code: '1' })]
  const { last } = await testEnv.runPrompt(steps, { args: [...PLUGIN_ARGS, '--allowedTools', 'kernel'], env })
  expect(last.lastResult.text).toMatch(/Install it with: .*install python/)
  expect((await testEnv.run([...PLUGIN_ARGS, 'doctor'], { env })).stdout).toMatch(/install python/)
})

test.each([
  ['ls\n', [], 'ls\n', ''],
  ['r\\\nm', [], 'r\\\nm', 'r\\\rm'],
  ['', ['ctrl-c'], '', ''],
  ['rx', ['backspace'], '$KEYS\nrx', 'rx\x7f'],
])('typing %j and %j is authorized as %j', (text, keys, script, pendingLine) => {
  expect(toScript(encodeKeystrokes(text, keys))).toBe(`terminal '*'\n${script}`)
  expect(getPendingLine(encodeKeystrokes(text, keys))).toBe(pendingLine)
})
