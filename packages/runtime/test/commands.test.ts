import { createTestEnvironment, mockText, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'

const createPrintRunner =
  (testEnv) =>
  async (prompt, ...args) => {
    const { stdout, stderr } = await testEnv.run(['-p', prompt, ...args])
    return stdout + stderr
  }

test('conversation slash commands work in print mode', async () => {
  using testEnv = await createTestEnvironment()
  const runPrint = createPrintRunner(testEnv)
  const write = mockToolCall('Write', { file_path: testEnv.resolvePath('notes.md'), content: '```\ncode\n```\n' })
  await testEnv.runPrompt([write, mockText('Written.')], { prompt: 'take notes', args: ['--allowedTools', 'Write'] })

  expect(await runPrint('/rename my notes', '-c')).toContain('"my notes"')
  expect(await runPrint('/status', '-c')).toMatch(/Conversation +my notes[^]*claude-sonnet-4-5[^]*Branch +main/)
  expect(await runPrint('/stats', '-c')).toMatch(/Prompts +1[^]*- Write +1[^]*\+3 -0 in 1 file/)
  expect(await runPrint('/resume')).toMatch(/- my notes +just now/)
  expect(await runPrint('/resume nothing')).toContain('No conversation has the id or name nothing')
  expect(await runPrint('/fork')).toContain('nothing to fork')

  const sideRequests = testEnv.model.addScript('which file', [mockText('notes.md')], { toolless: true })
  expect(await runPrint('/btw which file?', '-c')).toBe('notes.md\n')
  expect(sideRequests[0].text).toContain('take notes')

  await runPrint('/export out/talk.md', '-c')
  expect(testEnv.read('out/talk.md')).toMatch(/^# my notes\n\n## You\n\ntake notes[^]*````diff[^]*Written\.\n$/)
  expect(await runPrint('/export README.md', '-c')).toContain('exists')
  expect(testEnv.read('README.md')).toBe('# demo\n')
})

test('/config saves a user preference and reports a file that overrides it', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { density: 'compact' },
    '~/.claude.json': { theme: 'light' },
  })
  const runPrint = createPrintRunner(testEnv)
  expect(await runPrint('/config')).toMatch(/theme: light [^]*density: compact/)
  expect(await runPrint('/config theme=pink')).toContain('must be one of auto, dark')
  expect(await runPrint('/config density detailed')).toMatch(/Saved, but .*settings.json sets density to compact/)
  expect(JSON.parse(testEnv.read('~/.reins/settings.json'))).toEqual({ density: 'detailed' })
  expect(await runPrint('/help')).toMatch(/\/clear, \/new, \/reset +Start a new/)
  expect(await runPrint('/release-notes')).toMatch(/^# /)
})

test('/help omits an alias that is the name of another command', async () => {
  using testEnv = await createTestEnvironment({ '.claude/commands/new.md': 'Add a component.' })
  const help = await createPrintRunner(testEnv)('/help')
  expect(help).toMatch(/^\/clear, \/reset +Start/m)
  expect(help).toMatch(/^\/fork +Continue/m)
})

test('/diff shows modified and untracked files, also before the first commit, but not in an untrusted project', async () => {
  using testEnv = await createTestEnvironment({ 'README.md': '# changed\n', 'new.txt': '' })
  const runPrint = createPrintRunner(testEnv)
  expect(await runPrint('/diff')).toMatch(/-# demo\n\+# changed\nUntracked: new.txt/)
  testEnv.runShell('git checkout -q --orphan fresh')
  expect(await runPrint('/diff')).toMatch(/new file[^]*\+# changed/)
  testEnv.runShell('rm ~/.reins/trust.json; git config core.fsmonitor "touch ran; false"')
  expect(await runPrint('/diff')).toContain('reins trust add')
  expect(testEnv.exists('ran')).toBe(false)
})

test('ignores GIT_DIR and GIT_INDEX_FILE inherited from a git hook of another checkout', async () => {
  using testEnv = await createTestEnvironment({ 'README.md': '# changed\n' })
  testEnv.runShell('git init -q ~/other')
  const env = {
    GIT_DIR: testEnv.resolvePath('~/other/.git'),
    GIT_INDEX_FILE: testEnv.resolvePath('~/other/.git/index'),
  }
  expect((await testEnv.run(['-p', '/diff'], { env })).stdout).toContain('-# demo\n+# changed')
  const { requests } = await testEnv.runPrompt([], { env })
  expect(requests[0].system).toContain(' M README.md')
})
