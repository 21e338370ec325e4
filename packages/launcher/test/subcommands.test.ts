import { readdirSync } from 'node:fs'
import { createTestEnvironment } from '@reins/testkit'
import { describe, expect, test } from 'vitest'
import { createHookConfig } from '../../headless/test/support.ts'

describe('reins trust', () => {
  test('adds, lists and removes an entire repository', async () => {
    using testEnv = await createTestEnvironment({ 'src/a.txt': '' }, { trusted: false })
    const runTrust = async (...args: string[]) => (await testEnv.run(['trust', ...args])).stdout
    expect(await runTrust('add', 'src')).toBe(`Trusted ${testEnv.project}.\n`)
    expect(await runTrust('list')).toBe(`${testEnv.project}\n`)
    expect(await runTrust('remove')).toBe(`${testEnv.project} is no longer trusted.\n`)
    expect(await runTrust('list')).toBe('')
    expect(await testEnv.run(['trust', 'add', 'nowhere'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('nowhere'),
    })
  })

  test("reports that trust from Claude Code's state file cannot be removed", async () => {
    using testEnv = await createTestEnvironment()
    testEnv.write({ '~/.claude.json': { projects: { [testEnv.project]: { hasTrustDialogAccepted: true } } } })
    expect(await testEnv.run(['trust', 'remove'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('still trusted'),
    })
  })
})

describe('reins doctor', () => {
  const settings = { hooks: { SessionStart: createHookConfig('touch ran') } }

  test('shows loaded, untrusted and unsupported configuration without running any of it', async () => {
    using testEnv = await createTestEnvironment(
      { 'CLAUDE.md': 'Be brief.', '.claude/settings.json': settings },
      { trusted: false },
    )
    testEnv.write({ '~/.claude/settings.json': { 'odd\u001B[2Jkey': 1 } })
    const { code, stdout } = await testEnv.run(['doctor'])
    expect(stdout).toMatch(
      /not trusted.*CLAUDE\.md.*Not supported.*"oddkey".*Pending trust.*settings\.json:2 {2}hooks/s,
    )
    expect(stdout).toContain('reins trust add')
    expect([code, testEnv.exists('ran'), testEnv.model.requests]).toEqual([0, false, []])
  })

  test('exits with 1 for an invalid file, and reports its location in JSON', async () => {
    using testEnv = await createTestEnvironment({ '.claude/settings.json': '{\n"model": }' })
    const { code, stdout } = await testEnv.run(['doctor', '--json'])
    const report = JSON.parse(stdout)
    expect([code, report.version, report.ok]).toEqual([1, 1, false])
    expect(report.diagnostics).toContainEqual(
      expect.objectContaining({ kind: 'broken', file: testEnv.resolvePath('.claude/settings.json'), line: 2 }),
    )
    expect(stdout).not.toContain(testEnv.env['ANTHROPIC_API_KEY'])
  })

  test('--explain names the rule that decides a call, and the rules that are pending trust', async () => {
    const permissions = { deny: ['Bash(git push *)'], allow: ['Bash(make)'] }
    using testEnv = await createTestEnvironment({ '.claude/settings.json': { permissions } }, { trusted: false })
    const runExplain = (call: string, ...args: string[]) => testEnv.run(['doctor', '--explain', call, ...args])
    expect((await runExplain('Bash(git push)')).stdout).toMatch(/^Denied\. .*Bash\(git push \*\)/)
    expect(await runExplain('Bash(make)')).toMatchObject({
      stdout: expect.stringContaining('Asks first'),
      stderr: expect.stringContaining('permissions.allow is pending trust'),
    })
    expect(JSON.parse((await runExplain('Bash(make)', '--trust-project', '--json')).stdout).verdict).toBe('allow')
  })
})

test("reins demo fixes its example, and uses none of the user's model, settings or home", async () => {
  const settings = { permissions: { deny: ['Edit'] }, hooks: { SessionStart: createHookConfig('touch ~/ran') } }
  using testEnv = await createTestEnvironment(
    { '~/.claude/settings.json': settings, '../tmp/.keep': '' },
    { trusted: false },
  )
  const tmp = testEnv.resolvePath('../tmp')
  const run = await testEnv.run(['demo'], { env: { TMPDIR: tmp, HTTP_PROXY: testEnv.model.url } })
  expect(run).toMatchObject({ code: 0, stderr: '' })
  expect(run.stdout).toMatch(/scripted.*FAIL.*secrets\.txt.*Fix the code, not the test.*Math\.round.*All 3 tests pass/s)
  expect(run.stdout).not.toContain('Nothing real')
  const [, directory] = /are in (.*)\.$/m.exec(run.stdout) ?? []
  expect(testEnv.runShell('node test.mjs', directory)).toBe('All 3 tests pass.\n')
  expect(readdirSync(tmp).filter((name) => name.includes('home'))).toEqual([])
  expect([testEnv.model.connections, testEnv.exists('~/ran'), testEnv.exists('~/.reins')]).toEqual([0, false, false])
})

test('accepts flags before or after a subcommand name', async () => {
  using testEnv = await createTestEnvironment()
  const settings = JSON.stringify({ providers: { mine: { api: 'openai', baseUrl: testEnv.model.url } } })
  expect((await testEnv.run(['--settings', settings, 'provider', 'list'])).stdout).toContain('mine')
  const runPlugin = (...args: string[]) => testEnv.run(['plugin', ...args])
  expect(await runPlugin('why', 'thing', '--profile', 'tui')).toEqual(
    await runPlugin('--profile', 'tui', 'why', 'thing'),
  )
})
