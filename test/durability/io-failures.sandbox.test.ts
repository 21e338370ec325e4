import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import {
  createTestEnvironment,
  mockBashCall,
  mockText,
  mockToolCall,
  mockToolCalls,
  runScriptedTurn,
} from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { openTerminal } from '@reins/testkit/terminal'
import { expect, onTestFinished, test } from 'vitest'
import { mockWriteCall, SKIP_PERMISSIONS } from './io-failures-support.ts'

const DISK_IS_FULL = /^The conversation cannot be saved in \S+\.reins: the disk is full\. Free some space[^\n]*\.\n/
/** Too long, even compressed, to fit in the rest of a file system block. */
const generateLongText = () => randomBytes(8000).toString('hex')

/** Mounts a 2 MB tmpfs over the directory `name`, in a mount namespace that only the program uses. */
async function mountSmallDisk(testEnv, name) {
  const directory = testEnv.resolvePath(name)
  const script = 'cp -a "$0" "$0.old" && mount -t tmpfs -o size=2m none "$0" && cp -a "$0.old/." "$0" && echo && read _'
  const namespaceProcess = spawn('unshare', ['--user', '--map-root-user', '--mount', 'sh', '-c', script, directory])
  onTestFinished(() => void namespaceProcess.kill())
  await once(namespaceProcess.stdout, 'data')
  const nsenterArgs = ['--target', `${namespaceProcess.pid}`, '--user', '--mount', '--preserve-credentials']
  testEnv.command = ['nsenter', ...nsenterArgs, 'env', '-C', testEnv.project, ...testEnv.command]
  const path = (file) => `/proc/${namespaceProcess.pid}/root${directory}/${file}`
  return {
    path,
    fill: () => expect(() => writeFileSync(path('filler'), Buffer.alloc(3 << 20))).toThrow(matchErrorCode('ENOSPC')),
    free: () => rmSync(path('filler')),
  }
}

test('on a full disk the current step is saved, no new step starts, and the conversation can be resumed', async () => {
  using testEnv = await createTestEnvironment()
  const disk = await mountSmallDisk(testEnv, '~/.reins')
  const thought = generateLongText()
  const work = mockToolCalls(
    ['TaskCreate', { subject: 'Tidy', description: 'Up' }],
    ['Write', { file_path: 'a', content: 'a' }],
  )
  const fillAndWork = () => (disk.fill(), { content: [...mockText(thought).content, ...work.content] })
  const stopped = await testEnv.runPrompt([fillAndWork], { args: SKIP_PERMISSIONS })
  expect([stopped.code, stopped.requests.length]).toEqual([1, 1])
  expect(stopped.stderr.split(/(?<=\n)/).at(-1)).toMatch(DISK_IS_FULL)

  disk.fill()
  for (const args of [[], ['--continue']]) {
    const { code, requests, stderr } = await testEnv.runPrompt([], { args })
    expect([code, requests, stderr]).toEqual([1, [], expect.stringMatching(DISK_IS_FULL)])
    expect(stderr).not.toMatch(/ENOSPC|(disk is full[^]*){2}/)
  }
  expect((await testEnv.run(['trust', 'add', '..'])).stderr).toMatch(/trust\.json was not changed: the disk is full/)

  disk.free()
  const { last } = await testEnv.runPrompt([mockToolCall('TaskList')], { args: ['--continue'] })
  expect(last.text).toContain(thought)
  expect(last.results.map(({ text }) => text)).toEqual(['Created task #1', 'Created a.', expect.stringMatching(/Tidy/)])
  expect((await testEnv.run(['-p', '--continue', '/cost'])).stdout).toContain('3 requests')
})

test('the terminal UI survives a full disk, even with a reply larger than the disk reserve', async () => {
  using testEnv = await createTestEnvironment()
  const disk = await mountSmallDisk(testEnv, '~/.reins')
  const huge = { type: 'redacted_thinking', data: randomBytes(300_000).toString('base64') }
  testEnv.model.addScript('FIRST', [() => (disk.fill(), { content: [huge, ...mockBashCall('echo hi').content] })])
  using terminal = await openTerminal(testEnv, [], { columns: 160 })
  terminal.submitLine('FIRST')
  await terminal.waitForText('the disk is full')
  await terminal.waitForIdle()
  disk.free()
  testEnv.model.addScript('SECOND', [mockText('Back again.')])
  terminal.submitLine('SECOND')
  await terminal.waitForText('Back again.')
  await terminal.waitForIdle()
  terminal.submitLine('/exit')
  expect((await terminal.exited).exitCode).toBe(0)
  expect(JSON.stringify((await testEnv.runPrompt([], { args: ['-c'] })).last.body).includes(huge.data)).toBe(true)
})

test('a full project disk leaves each file unchanged', async () => {
  using testEnv = await createTestEnvironment({ 'plain.txt': 'old', 'linked.txt': 'old' })
  testEnv.runShell('ln linked.txt twin.txt')
  const disk = await mountSmallDisk(testEnv, '.')
  disk.fill()
  await runScriptedTurn(testEnv, SKIP_PERMISSIONS, async ({ callTool }) => {
    for (const file_path of ['plain.txt', 'linked.txt']) {
      const { text } = await callTool('Edit', { file_path, old_string: 'old', new_string: generateLongText() })
      expect(text).toContain(`${file_path} was not changed: the disk is full.`)
      expect(readFileSync(disk.path(file_path), 'utf8')).toBe('old')
    }
  })
  expect(testEnv.runShell(`ls -A ${disk.path('')}`)).not.toContain('.reins')
})

test('a read-only home fails with advice to use --no-session-persistence, which works', async () => {
  using testEnv = await createTestEnvironment()
  await testEnv.runPrompt([mockText('EARLIER')])
  testEnv.command = ['bwrap', '--dev-bind', '/', '/', '--ro-bind', testEnv.home, testEnv.home, ...testEnv.command]
  expect(await testEnv.runPrompt([], { args: ['-c'] })).toMatchObject({
    code: 1,
    requests: [],
    stderr: expect.stringMatching(/^The conversation cannot be saved in .*read-only.*--no-session-persistence\.\n$/),
  })
  const unsaved = await testEnv.runPrompt([mockWriteCall('a.txt')], {
    args: ['-c', '--no-session-persistence', ...SKIP_PERMISSIONS],
  })
  expect([unsaved.code, unsaved.stderr, testEnv.read('a.txt')]).toEqual([0, '', 'text'])
  expect(unsaved.last.text).toContain('EARLIER')
})

test('corrupt caches are rebuilt', async () => {
  using testEnv = await createTestEnvironment({
    '~/.reins/settings.json': { enabledPlugins: { 'code-intel@reins': true } },
    '~/.reins/models.json': { version: 1, providers: {} },
    '.claude/skills/greet/SKILL.md': '---\ndescription: Greets warmly\n---\nSay hello.\n',
    'sum.js': 'export function sumPrices(prices) {}\n',
  })
  // With a read-only install, the compiled code is kept in the home and is this test's own.
  const install = dirname(testEnv.command[1])
  testEnv.command = ['bwrap', '--dev-bind', '/', '/', '--ro-bind', install, install, ...testEnv.command]
  const search = () => testEnv.runPrompt([mockToolCall('semantic_search', { query: 'sum prices' })])
  await search()
  const caches = testEnv
    .runShell('find ~/.reins/cache ~/.reins/plugins/data ~/.reins/models.json -type f')
    .trim()
    .split('\n')
  expect(caches.join()).toMatch(/cache\/code.*\.sqlite.*models\.json/)
  for (const file of caches) writeFileSync(file, readFileSync(file).fill('garbage', 12))

  const { code, last, stderr } = await search()
  expect([code, last.lastResult.text]).toEqual([0, expect.stringContaining('sumPrices')])
  expect(last.text).toContain('Greets warmly')
  expect(stderr).toMatch(/^[^\n]*models\.json[^\n]*reins provider refresh[^\n]*\n$/)
})
