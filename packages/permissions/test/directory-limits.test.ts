import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { createSettingsFile, createTestProject, expectCommands, expectDecisions } from './support.ts'

const READ_LIMIT = { blockReadsOutsideWorkingDirectories: true }
const WRITE_LIMIT = { blockWritesOutsideWorkingDirectories: true }
const BYPASS = { permissionMode: 'bypassPermissions' }
const FILES = { '~/notes/a.txt': 'SECRET', '~/shared/a.txt': '', '~/.claude/skills/a/SKILL.md': '', 'src/a.txt': '' }

const createUserSettings = (permissions) => ({ '~/.claude/settings.json': { permissions } })

test('the read limit denies file tools regardless of rules and mode', async () => {
  using testEnv = await createTestEnvironment({
    ...FILES,
    ...createUserSettings({
      ...READ_LIMIT,
      allow: ['Read'],
      ask: ['Read(~/notes/**)'],
      additionalDirectories: ['~/shared'],
    }),
    ...createSettingsFile({ blockReadsOutsideWorkingDirectories: false, additionalDirectories: ['~/notes'] }),
  })
  testEnv.runShell('ln -s ~/notes link')
  await expectDecisions(createTestProject(testEnv, BYPASS), {
    deny: ['Read(~/notes/a.txt)', 'Grep(~/notes)', 'Glob(/etc)', 'Read(link/a.txt)'],
    allow: ['Read(src/a.txt)', 'Read(~/shared/a.txt)', 'Read(~/.claude/skills/a/SKILL.md)', 'Write(~/b.txt)'],
  })
})

test('the limit on reads requires approval for a command that may read outside', async () => {
  using testEnv = await createTestEnvironment({ ...FILES, ...createUserSettings({ ...READ_LIMIT, allow: ['Bash'] }) })
  testEnv.runShell('ln -s ~/notes src/link')
  await expectCommands(createTestProject(testEnv, BYPASS), {
    ask: ['cat ~/notes/a.txt', 'cd ~ && ls', 'wc <~/notes/a.txt', 'echo ~/*', 'cat "$F"', '$CMD', 'grep -R x src'],
    allow: ['cat src/a.txt', 'npm test 2>/dev/null', 'git status', 'grep -r x src', 'ls | wc -l'],
  })
})

test('the limit on writes denies file tools outside, and settings files anywhere', async () => {
  using testEnv = await createTestEnvironment({ ...FILES, ...createUserSettings({ ...WRITE_LIMIT, allow: ['Edit'] }) })
  testEnv.runShell('ln -s ~/notes link')
  await expectDecisions(createTestProject(testEnv, { ...BYPASS, addDirs: [testEnv.resolvePath('~/shared')] }), {
    deny: ['Write(~/b.txt)', 'Edit(link/a.txt)', 'NotebookEdit(../a.ipynb)', 'Write(.claude/settings.local.json)'],
    allow: ['Write(src/b.txt)', 'Edit(~/shared/a.txt)', 'Read(~/notes/a.txt)', 'Bash(touch ~/b.txt)'],
  })
})

test('local settings add a directory only while git does not track them', async () => {
  using testEnv = await createTestEnvironment({ ...FILES, ...createUserSettings(READ_LIMIT) })
  testEnv.write({ '.claude/settings.local.json': { permissions: { additionalDirectories: ['~/notes'] } } })
  await expectDecisions(createTestProject(testEnv), { allow: ['Read(~/notes/a.txt)'] })
  testEnv.runShell('git add -f .claude')
  await expectDecisions(createTestProject(testEnv), { deny: ['Read(~/notes/a.txt)'] })
})

test('a limit stays active after its setting is removed', async () => {
  using testEnv = await createTestEnvironment({ ...FILES, ...createSettingsFile(READ_LIMIT) })
  const project = createTestProject(testEnv, BYPASS)
  await expectDecisions(project, { allow: ['Bash(rm .claude/settings.json)'] })
  testEnv.runShell('rm .claude/settings.json')
  project.reload()
  await expectDecisions(project, { deny: ['Read(~/notes/a.txt)'] })
})

test("an untrusted project's limit keeps outside files from mentions, instructions and subagents", async () => {
  using testEnv = await createTestEnvironment({ ...FILES, '~/app/.claude/settings.json': { permissions: READ_LIMIT } })
  testEnv.runShell('cd ~/app && git init -q && ln -s ../notes/a.txt CLAUDE.md')
  const path = testEnv.resolvePath('~/notes/a.txt')
  const steps = [
    mockToolCall('Agent', { description: 'read', prompt: 'Read it' }),
    mockToolCall('Read', { file_path: path }),
  ]
  const { requests } = await testEnv.runPrompt(steps, {
    prompt: `See @${path}`,
    cwd: '~/app',
    args: ['--allowedTools', 'Read'],
  })
  const sent = JSON.stringify(requests.map(({ body }) => body))
  expect(sent).toContain('blockReadsOutsideWorkingDirectories is set')
  expect(sent).not.toContain('SECRET')
})
