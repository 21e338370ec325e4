import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import { resolveAppPaths } from '../src/project/paths.ts'
import { Project } from '../src/project/project.ts'
import { setTrust } from '../src/project/trust.ts'

const createProject = (testEnv, cwd = '.', env = {}) =>
  new Project({ cwd: testEnv.resolvePath(cwd), env: { ...testEnv.env, ...env } })
const setTestTrust = (testEnv, directory, trusted = true) =>
  setTrust(resolveAppPaths({ cwd: testEnv.project, env: testEnv.env }), testEnv.resolvePath(directory), trusted)

test('only restrictive settings apply in an untrusted project', async () => {
  const restrictions = { deny: ['Read(.env)'], ask: ['Bash'] }
  const grants = { allow: ['Bash'], defaultMode: 'bypassPermissions', additionalDirectories: ['/'] }
  const risky = {
    env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:1' },
    apiKeyHelper: 'true',
    model: 'other/model',
    disableAllHooks: true,
    sandbox: { enabled: true },
    someFutureKey: 1,
  }
  using testEnv = await createTestEnvironment(
    { '.claude/settings.json': { ...risky, permissions: { ...restrictions, ...grants } } },
    { trusted: false },
  )
  const [{ data, pendingTrust }] = createProject(testEnv).settings.layers
  expect(data).toEqual({ permissions: restrictions })
  expect(pendingTrust).toEqual({ ...risky, permissions: grants })

  const { stderr, requests } = await testEnv.runPrompt()
  expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(/not trusted.*apiKeyHelper.*reins trust add/)])
  expect(requests).toHaveLength(1)
})

test('trust comes from trust.json, ~/.claude.json or REINS_TRUST_PROJECT', async () => {
  using testEnv = await createTestEnvironment({ 'app/a.txt': '' }, { trusted: false })
  expect(createProject(testEnv).trusted).toBe(false)
  expect(createProject(testEnv, '.', { REINS_TRUST_PROJECT: '1' }).trusted).toBe(true)
  await setTestTrust(testEnv, 'app')
  expect(createProject(testEnv).trusted).toBe(true)
  await setTestTrust(testEnv, '.', false)
  expect(createProject(testEnv, 'app').trusted).toBe(false)
  testEnv.write({ '~/.claude.json': { projects: { [testEnv.project]: { hasTrustDialogAccepted: true } } } })
  expect(createProject(testEnv, 'app').trusted).toBe(true)
})

test('a project cannot trust itself through its own settings', async () => {
  using testEnv = await createTestEnvironment(
    { '.claude/settings.json': { env: { REINS_TRUST_PROJECT: '1' } } },
    { trusted: false },
  )
  const project = createProject(testEnv)
  project.reload()
  expect(project.trusted).toBe(false)
})

test('trust covers registered worktrees, but not a forged worktree or a nested repository', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.runShell(
    'git worktree add -q ../linked && mkdir ../impostor && cp ../linked/.git ../impostor/.git && git init -q vendor',
  )
  expect(['../linked', '../impostor', 'vendor'].map((directory) => createProject(testEnv, directory).trusted)).toEqual([
    true,
    false,
    false,
  ])
})

test('trusting the home directory does not trust its subdirectories', async () => {
  using testEnv = await createTestEnvironment(
    { '~/Downloads/x/a.txt': '', '~/work/notes/a.txt': '' },
    { trusted: false },
  )
  await setTestTrust(testEnv, '~/.')
  await setTestTrust(testEnv, '~/work')
  expect(
    ['~/.', '~/Downloads/x', '~/work/notes'].map((directory) => createProject(testEnv, directory).trusted),
  ).toEqual([true, false, true])
})

test("an untrusted repository's git configuration runs nothing at start", async () => {
  using testEnv = await createTestEnvironment({ 'monitor.sh': '#!/bin/sh\ntouch "$HOME/ran"\n' }, { trusted: false })
  testEnv.runShell('git config core.fsmonitor ./monitor.sh')
  const { last } = await testEnv.runPrompt()
  expect(last.system).toContain('Git branch: main')
  expect(testEnv.exists('~/ran')).toBe(false)
})
