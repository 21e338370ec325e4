import { readFileSync, statSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { createTestEnvironment, mockBashCall, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { openFrontEnd } from './support.ts'

const SKIP_PERMISSIONS = { args: ['--dangerously-skip-permissions'] }

/** Runs `script` in a way that Reins cannot analyze, and returns the result of a rewind with `overwrite`. */
async function rewindScript(testEnv, script) {
  testEnv.write({ '~/script.sh': script })
  // File timestamps are coarse, so the set-up has to be measurably older than the command.
  await sleep(30)
  await using ui = await openFrontEnd(testEnv)
  await ui.prompt('FIRST', mockBashCall('bash ~/script.sh'))
  return (await ui.command('/rewind 1 code overwrite')).text
}

test('keeps a file that a script moved in from outside, since it is the only copy', async () => {
  using testEnv = await createTestEnvironment({ '~/Downloads/new.csv': 'NEW', '~/Downloads/other.md': 'OTHER' })
  const text = await rewindScript(testEnv, 'mv ~/Downloads/new.csv .; mv ~/Downloads/other.md README.md')
  expect([testEnv.read('new.csv'), testEnv.read('README.md')]).toEqual(['NEW', 'OTHER'])
  expect(text).toMatch(/skip +README\.md \(it was moved here.*skip +new\.csv \(it was moved here/s)
})

test('moves back a file that a command line moved in from outside', async () => {
  using testEnv = await createTestEnvironment({ '~/Downloads/x.csv': 'ONLY' })
  await using ui = await openFrontEnd(testEnv)
  await ui.prompt('FIRST', mockBashCall('mv ~/Downloads/x.csv .'))
  await ui.command('/rewind 1 code')
  expect([testEnv.read('~/Downloads/x.csv'), testEnv.exists('x.csv')]).toEqual(['ONLY', false])
})

test('backs up what a rewind deletes, under its path', async () => {
  using testEnv = await createTestEnvironment({ '~/original.txt': 'ONLY' })
  await rewindScript(testEnv, 'cat ~/original.txt > copy.txt; rm ~/original.txt')
  expect(testEnv.runShell(`cat ~/.reins/rewind-backups/*${testEnv.resolvePath('copy.txt')}`)).toBe('ONLY')
})

test('reports changes in an ignored directory', async () => {
  using testEnv = await createTestEnvironment({
    '.gitignore': 'dist/\ncache/\n',
    'dist/deep/app.js': 'old',
    'cache/same': '',
  })
  const text = await rewindScript(testEnv, 'echo new > dist/deep/app.js')
  expect(text.split('\n').slice(1)).toEqual([expect.stringMatching(/^skip +dist\/ .*changed since: deep\/app\.js\)$/)])
})

test('reports an ignored file that a script rewrote, without blocking a non-interactive rewind', async () => {
  using testEnv = await createTestEnvironment({
    '.gitignore': '*.log\n',
    'test.log': 'old',
    'test.sh': 'echo new > test.log',
  })
  await using ui = await openFrontEnd(testEnv, { host: undefined })
  await ui.prompt('FIRST', mockBashCall('touch made.txt'), mockBashCall('sh test.sh'))
  expect((await ui.command('/rewind 1 code')).text).toMatch(/^Restored 1 file.*\nkeep +test\.log \(ignored by git/)
})

test('a moved HEAD is reported', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.runShell(
    'git checkout -qb team && echo work > team.txt && git add . && git commit -qm team && git checkout -q main',
  )
  const [before, after] = testEnv.runShell('git rev-parse main team').split('\n')
  const text = await rewindScript(testEnv, 'git merge -q team')
  expect(text).toContain(`from ${before.slice(0, 10)} (main) to ${after.slice(0, 10)} (main)`)
})

test('restores the real content of a file marked --assume-unchanged', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.runShell('git update-index --assume-unchanged README.md && echo local > README.md')
  await rewindScript(testEnv, 'rm README.md')
  expect(testEnv.read('README.md')).toBe('local\n')
})

test('reports a filtered file instead of restoring it from its blob', async () => {
  using testEnv = await createTestEnvironment({
    '.gitattributes': '*.big filter=pointer\n',
    'data.big': 'the real content',
  })
  testEnv.runShell(`git config filter.pointer.clean 'echo pointer' && touch -d '1 hour ago' data.big && git add .`)
  expect(await rewindScript(testEnv, 'rm data.big')).toMatch(/skip +data\.big \(no snapshot/)
})

test('restores the mode of a private file', async () => {
  using testEnv = await createTestEnvironment({ 'keys/id': 'SECRET' })
  testEnv.runShell('chmod 700 keys && chmod 600 keys/id')
  await rewindScript(testEnv, 'rm -r keys')
  expect(['keys', 'keys/id'].map((name) => statSync(testEnv.resolvePath(name)).mode & 0o777)).toEqual([0o700, 0o600])
})

test('reports a file whose name is not valid UTF-8', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.runShell(String.raw`echo old > $'caf\xe9.txt'`)
  expect(await rewindScript(testEnv, 'rm caf*.txt')).toMatch(/skip +caf\uFFFD\.txt/)
})

test('a command in another checkout is covered', async () => {
  using testEnv = await createTestEnvironment({ '../other/a.txt': 'old', '../other/change.sh': 'echo new > a.txt' })
  testEnv.runShell('git init -q', '../other')
  await using ui = await openFrontEnd(testEnv)
  await ui.prompt('FIRST', mockBashCall('cd ../other && sh change.sh'))
  await ui.command('/rewind 1 code overwrite')
  expect(testEnv.read('../other/a.txt')).toBe('old')
})

test('reports what a command changed before Reins was killed', async () => {
  using testEnv = await createTestEnvironment({ 'kill.sh': 'echo new > README.md; kill -9 $CLAUDE_PID' })
  expect((await testEnv.runPrompt([mockBashCall('sh kill.sh')], SKIP_PERMISSIONS)).signal).toBe('SIGKILL')
  expect((await testEnv.run(['-p', '-c', '/rewind 1 code'])).stdout).toMatch(/skip .*changed since: .*README\.md/)
})

test.runIf(process.platform === 'linux')('a change whose event the kernel dropped is restored', async () => {
  const queueSize = Number(readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8'))
  // Alternates between two files, since the kernel merges identical consecutive events.
  const flood = `for ((i = 0; i < ${queueSize}; i++)); do : > x; : > y; done`
  using testEnv = await createTestEnvironment({ x: '', y: '' })
  testEnv.write({ '~/flood.sh': `kill -STOP $CLAUDE_PID; ${flood}; echo new > README.md; kill -CONT $CLAUDE_PID` })
  await testEnv.runPrompt([mockBashCall('bash ~/flood.sh')], SKIP_PERMISSIONS)
  await testEnv.run(['-p', '-c', '/rewind 1 code overwrite'])
  expect(testEnv.read('README.md')).toBe('# demo\n')
})

/** Runs each of `commands` in one turn, and returns the result of a rewind with `overwrite`. */
async function rewindCommands(testEnv, ...commands) {
  await using ui = await openFrontEnd(testEnv)
  await ui.prompt('FIRST', ...commands.map((command) => mockBashCall(command)))
  return (await ui.command('/rewind 1 code overwrite')).text
}

test('what a glob writes in an ignored directory or outside the project is restored', async () => {
  using testEnv = await createTestEnvironment({
    '.gitignore': 'dist/\n',
    'dist/a1': 'a',
    'src/x': 'x',
    '~/[id]/b.ts': 'b',
  })
  await rewindCommands(testEnv, 'cp src/* dist/', 'rm dist/a[0-9]', 'rm ~/"[id]"/*.ts')
  expect(testEnv.runShell('ls dist; ls ~/"[id]"')).toBe('a1\nb.ts\n')
})

test('restores a git hook and a file in ~/.claude that a command line names', async () => {
  using testEnv = await createTestEnvironment({ '.git/hooks/pre-commit': 'old', '~/.claude/CLAUDE.md': 'old' })
  await rewindCommands(testEnv, 'echo new | tee .git/hooks/pre-commit ~/.claude/CLAUDE.md')
  expect([testEnv.read('.git/hooks/pre-commit'), testEnv.read('~/.claude/CLAUDE.md')]).toEqual(['old', 'old'])
})

test('a command that returns an outside file to the state that an edit once left is recorded', async () => {
  using testEnv = await createTestEnvironment()
  await using ui = await openFrontEnd(testEnv)
  await ui.prompt(
    'FIRST',
    mockToolCall('Write', { file_path: testEnv.resolvePath('~/x'), content: 'B' }),
    mockBashCall('sed -i s/B/C/ ~/x'),
  )
  await ui.prompt('SECOND', mockBashCall('sed -i s/C/B/ ~/x'))
  await ui.command('/rewind 2 code overwrite')
  expect(testEnv.read('~/x')).toBe('C')
})

test('an edit in a working directory that a command then renamed is restored', async () => {
  using testEnv = await createTestEnvironment({ 'pkg/a.txt': 'old' })
  await using ui = await openFrontEnd(testEnv, { cwd: testEnv.resolvePath('pkg') })
  const edit = mockToolCall('Edit', { file_path: 'a.txt', old_string: 'old', new_string: 'new' })
  await ui.prompt('FIRST', edit, mockBashCall('cd .. && mv pkg renamed'))
  await ui.command('/rewind 1 code overwrite')
  expect([testEnv.read('pkg/a.txt'), testEnv.exists('renamed')]).toEqual(['old', false])
})

test('changes made in a fork can be rewound after an undo has left the fork', async () => {
  using testEnv = await createTestEnvironment()
  await using ui = await openFrontEnd(testEnv)
  await ui.prompt('FIRST', mockBashCall('touch made.txt'))
  await ui.command('/rewind 1 both')
  await ui.prompt('SECOND', mockBashCall('rm README.md'))
  await ui.command('/rewind undo')
  await ui.command('/rewind 1 code')
  expect([testEnv.read('README.md'), testEnv.exists('made.txt')]).toEqual(['# demo\n', false])
})

test('a directory that became a symlink loop is restored', async () => {
  using testEnv = await createTestEnvironment({ 'd/a.txt': 'old' })
  await rewindScript(testEnv, 'rm -r d; ln -s d d')
  expect(testEnv.read('d/a.txt')).toBe('old')
})

test('rewinds an edit of a large file without confirmation', async () => {
  const content = `old\n${'line\n'.repeat(300_000)}`
  using testEnv = await createTestEnvironment({ 'large.txt': content })
  await using ui = await openFrontEnd(testEnv, { host: undefined })
  await ui.prompt('FIRST', mockToolCall('Edit', { file_path: 'large.txt', old_string: 'old', new_string: 'new' }))
  expect((await ui.command('/rewind 1 code')).text).toMatch(/^Restored 1 file/)
  expect(testEnv.read('large.txt') === content).toBe(true)
})

test('an undo removes a directory that the rewind had to create', async () => {
  using testEnv = await createTestEnvironment({
    '.gitignore': 'build/\n',
    'build/out.txt': 'old',
    'clean.sh': 'rmdir build',
  })
  await using ui = await openFrontEnd(testEnv)
  await ui.prompt('FIRST', mockBashCall('rm build/out.txt'), mockBashCall('sh clean.sh'))
  await ui.command('/rewind 1 code')
  expect(testEnv.read('build/out.txt')).toBe('old')
  await ui.command('/rewind undo')
  expect(testEnv.exists('build')).toBe(false)
})

test('reports an ignored directory that a script changed before a command line removed it', async () => {
  using testEnv = await createTestEnvironment({
    '.gitignore': 'dist/\n',
    'dist/a.js': 'old',
    'build.sh': 'echo new > dist/a.js',
  })
  expect(await rewindCommands(testEnv, 'sh build.sh', 'rm -r dist')).toMatch(/skip +dist\/ \(a script may have changed/)
})

test('reports an ignored directory that a script emptied before a file replaced it', async () => {
  using testEnv = await createTestEnvironment({
    '.gitignore': 'dist/\n',
    'dist/a.js': 'old',
    'clean.sh': 'rm dist/a.js',
  })
  expect(await rewindCommands(testEnv, 'sh clean.sh', 'rm -r dist', 'touch dist')).toMatch(
    /skip +dist\/ \(a script may have changed/,
  )
})

test('restores the content of a file that a command replaced with a hard link', async () => {
  using testEnv = await createTestEnvironment({ a: 'a', b: 'b' })
  await rewindCommands(testEnv, 'ln -f a b', 'echo more >> b')
  expect([testEnv.read('a'), testEnv.read('b')]).toEqual(['a', 'b'])
})
