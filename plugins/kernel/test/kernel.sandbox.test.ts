import { grant } from '@reins/permissions'
import { createTestEnvironment, runScriptedTurn } from '@reins/testkit'
import { expect, test } from 'vitest'
import { createSettingsFile, LANGUAGES, openWithApprovingHost, PLUGIN_ARGS } from './support.ts'

const PROBE = `exec 2>/dev/null; cat .env
for file in inside ../outside .claude/settings.json; do echo >> $file && echo wrote $file; done`
const SANDBOXED = createSettingsFile({ sandbox: { enabled: true }, permissions: { deny: ['Read(.env)'] } })

test('runs kernels and terminals inside the sandbox without approval when it is enabled', async () => {
  using testEnv = await createTestEnvironment({ ...SANDBOXED, '.env': 'NEEDLE', 'probe.sh': PROBE })
  const before = testEnv.runShell('ls -A')
  const { code } = await runScriptedTurn(testEnv, PLUGIN_ARGS, async ({ callTool }) => {
    for (const [language, { set, get, read, shell, die }] of Object.entries(LANGUAGES)) {
      const runCode = (source, more = {}) => callTool('kernel', { language, code: source, ...more })
      expect((await runCode(set)).text).toBe('[This kernel runs in the sandbox.]')
      expect((await runCode(shell('sh probe.sh'))).text).toBe('wrote inside')
      expect((await runCode(read('README.md'))).text).toBe('no')
      expect((await runCode(shell('sleep 300'), { timeout: 500 })).text).toContain('The variables are kept.')
      expect((await runCode(get)).text).toBe('42 é��')
      if (language === 'python') expect((await runCode(die)).text).toContain('ended (exit code 3)')
    }
    const sendInput = (input) => callTool('terminal', { action: 'send', wait_for: 'ready>', ...input })
    await callTool('terminal', { action: 'start', command: 'PS1="ready> " bash --norc', wait_for: 'ready>' })
    expect((await sendInput({ text: 'sh probe.sh; stty size\n' })).text).toMatch(/\nwrote inside\n40 120\nready>/)
    await sendInput({ text: `sh -c 'expr 40 + 2; exec sleep 300'\n`, wait_for: '42' })
    expect((await sendInput({ keys: ['ctrl-c'] })).text).toContain('is running in the sandbox.]')
    expect((await sendInput({ text: 'exit 4\n' })).text).toContain('has ended (exit code 4)')
  })
  expect([code, testEnv.runShell('rm inside; ls -A')]).toEqual([0, before])
})

test('rejects input to a process once the sandbox is stricter than at its start', async () => {
  using testEnv = await createTestEnvironment(SANDBOXED)
  const { conversation, approvalRequests, runTool } = await openWithApprovingHost(testEnv)
  const runCode = () => runTool('kernel', { language: 'python', code: 'print(1)' })
  await runCode()
  await runTool('terminal', { action: 'start', command: 'echo up; cat', wait_for: 'up' })
  grant(conversation, ['WebFetch(domain:example.test)'], 'a test')
  expect((await runCode()).text).toBe('1')
  grant(conversation, ['Read(README.md)'], 'a test', 'deny')
  expect((await runCode()).text).toContain('has become stricter')
  expect((await runTool('terminal', { action: 'send', text: 'x' })).text).toContain('has become stricter')
  await runTool('kernel', { language: 'python', action: 'restart' })
  expect((await runCode()).text).toMatch(/\n1$/)
  expect(approvalRequests).toEqual([])
  await conversation.close()
})
