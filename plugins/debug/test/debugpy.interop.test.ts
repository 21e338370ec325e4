import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createTestEnvironment } from '@reins/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { FILES, isRunning, startDebugConversation } from './support.ts'

test('debugs a Python program: breakpoint, variables, stepping and exception', async () => {
  using testEnv = await createTestEnvironment(FILES)
  const approvalRequests = []
  const { conversation, runAction } = await startDebugConversation(
    testEnv,
    (request) => (approvalRequests.push(request), { kind: 'allow' }),
  )
  const breakpoints = [{ file: 'app.py', line: 5, condition: 'price == 4' }]
  const first = await runAction('launch', { program: 'app.py', breakpoints })
  expect(approvalRequests[0].preview.text).toContain('Evaluation runs code')
  expect(first).toContain('Stopped (breakpoint) in total at app.py:5\n> sum += price')
  expect(first).toContain('sum: int = 3')
  const reference = Number(/prices.*\[ref (\d+)/.exec(first)[1])
  expect(await runAction('variables', { reference })).toContain('2: int = 5')
  expect(await runAction('stack')).toMatch(/#0 total at app.py:5\n#1 <module> at app.py:8/)
  expect(await runAction('evaluate', { expression: 'sum * 14' })).toMatch(/^42$/m)
  expect(await runAction('evaluate', { expression: 'nothing' })).toMatch(/^ERROR .*NameError/)
  expect(await runAction('next')).toContain('sum: int = 7')
  const pid = /^\d+$/m.exec(await runAction('evaluate', { expression: 'os.getpid()' }))[0]

  await runAction('breakpoints', { breakpoints: [{ file: 'app.py', line: 9 }] })
  expect(await runAction('continue')).toContain('app.py:9')
  expect(await runAction('step_in')).toBe('Stopped (step) in a file that a Read rule denies')
  expect(await runAction('variables')).toMatch(/^ERROR A Read rule/)
  expect(await runAction('continue')).toContain('Stopped (ValueError: boom)')
  expect(approvalRequests).toHaveLength(1)

  conversation.mode = 'plan'
  await runAction('evaluate', { expression: '1' })
  expect(approvalRequests[1].reason).toContain('plan mode')
  await conversation.close()
  expect(isRunning(testEnv, pid)).toBe(false)
})

test('a program does not outlive its adapter', async () => {
  using testEnv = await createTestEnvironment(FILES)
  const { runAction } = await startDebugConversation(testEnv)
  await runAction('launch', { program: 'app.py', breakpoints: [{ file: 'app.py', line: 8 }] })
  const pid = /^\d+$/m.exec(await runAction('evaluate', { expression: 'os.getpid()' }))[0]
  const getParentPid = (child) => Number(testEnv.runShell(`ps -o ppid= -p ${child}`))
  const adapter = getParentPid(getParentPid(pid))
  expect(getParentPid(adapter)).toBe(process.pid)
  process.kill(adapter, 'SIGKILL')
  expect(await runAction('stack')).toMatch(/^ERROR The debug adapter failed/)
  expect(isRunning(testEnv, pid)).toBe(false)
})

test('pauses an attached program and leaves it running after detach', async () => {
  using testEnv = await createTestEnvironment({
    'server.py': `import debugpy, os, time
print(debugpy.listen(("127.0.0.1", 0))[1], flush=True)
while not os.path.exists("done"): time.sleep(0.05)
`,
  })
  const server = spawn('/usr/bin/python3', ['server.py'], { cwd: testEnv.project, env: testEnv.env })
  onTestFinished(() => void server.kill())
  const port = Number(await once(server.stdout, 'data'))
  const { runAction } = await startDebugConversation(testEnv)
  expect(await runAction('attach', { port, timeout: 1 })).toContain('The program is running')
  expect(await runAction('pause')).toContain('server.py:3')
  await runAction('stop')
  testEnv.write({ done: '' })
  expect(await once(server, 'exit')).toEqual([0, null])
})
