import { grant } from '@reins/permissions'
import { createTestEnvironment, mockToolCall, waitUntil } from '@reins/testkit'
import { expect, test } from 'vitest'
import {
  createSettingsFile,
  expectKernelLifecycle,
  isAlive,
  LANGUAGES,
  openWithApprovingHost,
  parsePids,
  PLUGIN_ARGS,
} from './support.ts'

test('runs, interrupts, restarts and cleans up the python kernel', () => expectKernelLifecycle('python'))

test('no kernel or terminal outlives a kill -9', async () => {
  using testEnv = await createTestEnvironment()
  const requests = testEnv.model.addScript('PROMPT', [
    mockToolCall('kernel', { language: 'python', code: LANGUAGES.python.pids }),
    mockToolCall('terminal', { action: 'start', command: 'trap "" HUP; echo $$ up; sleep 300', wait_for: 'up' }),
    () => new Promise(() => {}),
  ])
  const { child } = testEnv.spawn(['-p', 'PROMPT', ...PLUGIN_ARGS, '--allowedTools', 'Bash'])
  child.stdin.end()
  const [kernel, terminal] = (await waitUntil(() => requests[2], 'both results')).results
  const pids = [...parsePids(kernel), parsePids(terminal)[0]]
  expect(pids.map((pid) => isAlive(testEnv, pid))).toEqual([true, true, true])
  child.kill('SIGKILL')
  await waitUntil(() => !pids.some((pid) => isAlive(testEnv, pid)), 'the processes to exit')
})

test('kernel code requires approval like Bash, and the user can interrupt it', async () => {
  const guard = { type: 'command', command: 'if grep -q FORBIDDEN; then echo "not that" >&2; exit 2; fi' }
  using testEnv = await createTestEnvironment(
    createSettingsFile({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [guard] }] } }),
  )
  const { conversation, approvalRequests, runTool } = await openWithApprovingHost(testEnv)
  const runCode = (code, signal?) => runTool('kernel', { language: 'python', code }, signal)
  await runCode('n = 1')
  expect(approvalRequests).toMatchObject([{ tool: 'kernel', summary: 'n = 1' }])
  await runTool('terminal', { action: 'start', command: 'echo up; cat', wait_for: 'up' })
  await runTool('terminal', { action: 'send', text: 'ls\n', wait_for: 'ls' })
  expect(approvalRequests.at(-1)).toMatchObject({ tool: 'terminal', always: undefined })
  expect((await runCode('raise ValueError(chr(0xd800))')).text).toMatch(/ValueError: \\ud800$/)
  expect((await runCode('print("FORBIDDEN")')).text).toContain('not that')

  grant(conversation, ['Bash(python3 *)'], 'a test')
  approvalRequests.length = 0
  const abortController = new AbortController()
  const spinning = runCode('open("began", "w").close()\nwhile True: pass', abortController.signal)
  await waitUntil(() => testEnv.exists('began'), 'the loop')
  abortController.abort()
  await spinning
  expect((await runCode('print(n)')).text).toBe('1')
  expect(approvalRequests).toEqual([])

  conversation.mode = 'plan'
  await runCode('n = 2')
  expect(approvalRequests.pop().reason).toContain('plan mode')
  grant(conversation, ['Bash(python3 *)'], 'a test', 'deny')
  expect((await runCode('n = 3')).text).toContain('Denied')
  grant(conversation, ['Bash'], 'a test', 'deny')
  expect(conversation.tools.list().filter(({ name }) => /^(kernel|terminal)$/.test(name))).toEqual([])
  await conversation.close()
})
