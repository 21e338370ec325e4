import { appendFileSync, statSync, writeFileSync } from 'node:fs'
import { createTestEnvironment, mockBashCall, mockText, mockToolCall, waitUntil } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { expect, test } from 'vitest'
import { openFrontEnd } from './support.ts'

const createEditCall = (file_path: string, old_string: string, new_string: string) =>
  mockToolCall('Edit', { file_path, old_string, new_string })
const createWriteCall = (file_path: string, content: string) => mockToolCall('Write', { file_path, content })
const createTaskCall = (subject: string) => mockToolCall('TaskCreate', { subject, description: subject })

test('without git, rewinds code and conversation together, and can undo the rewind', async () => {
  using testEnv = await createTestEnvironment({ 'a.txt': 'one\r\n' })
  testEnv.runShell('rm -rf .git')
  await using ui = await openFrontEnd(testEnv)
  const original = ui.conversation.id
  await ui.prompt('FIRST', createEditCall('a.txt', 'one', 'two'), createTaskCall('EARLY'))
  await ui.prompt(
    'SECOND',
    createEditCall('a.txt', 'two', 'three'),
    createWriteCall('new/b.txt', 'b'),
    createTaskCall('LATE'),
  )
  await ui.command('/model haiku')

  const { items } = await ui.command('/rewind')
  expect(items.map(({ label, detail }) => [label, detail])).toEqual([
    ['2. SECOND', 'changed 2 files'],
    ['1. FIRST', 'changed 1 file'],
  ])
  expect(await items[0].preview()).toMatch(/restore +a\.txt\ndelete +new\/b\.txt.*-three\n\+two/s)
  expect(await ui.command('/rewind', '2.', 'Restore code and')).toMatchObject({ draft: 'SECOND' })
  expect([testEnv.read('a.txt'), testEnv.exists('new/b.txt')]).toEqual(['two\r\n', false])

  const request = await ui.prompt('THIRD', mockToolCall('TaskList'))
  expect([request.hasUserText('FIRST'), request.hasUserText('SECOND')]).toEqual([true, false])
  expect(request.lastResult.text).toContain('EARLY')
  expect(request.lastResult.text).not.toContain('LATE')
  expect(request.model).toContain('haiku')

  await ui.command('/rewind', 'Undo')
  expect([ui.conversation.id, testEnv.read('a.txt'), testEnv.read('new/b.txt')]).toEqual([original, 'three\r\n', 'b'])
  await ui.command('/rewind 1 both')
  expect(testEnv.read('a.txt')).toBe('one\r\n')
  expect((await ui.prompt('FOURTH', mockToolCall('TaskList'))).text).not.toMatch(/FIRST|EARLY/)
})

test('rewinding only the conversation keeps the code, which an earlier checkpoint can still restore', async () => {
  using testEnv = await createTestEnvironment({ 'a.txt': 'one' })
  await using ui = await openFrontEnd(testEnv)
  await ui.prompt('FIRST')
  await ui.prompt('SECOND', createEditCall('a.txt', 'one', 'two'))
  await ui.command('/rewind 2 conversation')
  await ui.prompt('THIRD', createEditCall('a.txt', 'two', 'three'))
  await ui.command('/rewind 2 code')
  expect(testEnv.read('a.txt')).toBe('two')
  await ui.command('/rewind 1 code')
  expect(testEnv.read('a.txt')).toBe('one')
  expect((await ui.prompt('FOURTH')).text).toMatch(/restored these files.*a\.txt/s)
})

test("overwrites the user's later or intervening edits only with confirmation", async () => {
  using testEnv = await createTestEnvironment({ 'later.txt': 'a', 'between.txt': 'a', 'plain.txt': 'a' })
  await using ui = await openFrontEnd(testEnv)
  await ui.prompt('FIRST', ...['later', 'between', 'plain'].map((name) => createEditCall(`${name}.txt`, 'a', 'b')))
  testEnv.write({ 'between.txt': 'b MINE', 'untouched.txt': 'MINE' })
  await ui.prompt('SECOND', mockBashCall('sed -i s/b/c/ between.txt'))
  await ui.command('/rewind')
  testEnv.write({ 'later.txt': 'MINE' })
  const readAllFiles = () => ['later', 'between', 'plain', 'untouched'].map((name) => testEnv.read(`${name}.txt`))

  const question = await ui.command('/rewind 1 code')
  expect([question.title, ...readAllFiles()]).toEqual([
    expect.stringMatching(/^2 files/),
    'MINE',
    'c MINE',
    'b',
    'MINE',
  ])
  testEnv.write({ 'later.txt': 'NEWER' })
  expect(() => question.items[1].choose()).toThrow(matchErrorCode('stale', 'later.txt'))
  await ui.command('/rewind 1 code', 'Keep')
  expect(readAllFiles()).toEqual(['NEWER', 'c MINE', 'a', 'MINE'])
  await ui.command('/rewind 1 code', 'Restore them too')
  expect(readAllFiles()).toEqual(['a', 'a', 'a', 'MINE'])
  await ui.command('/rewind undo')
  expect(readAllFiles()).toEqual(['NEWER', 'c MINE', 'a', 'MINE'])
})

test("restores what commands changed byte for byte, and leaves git's own files unchanged", async () => {
  using testEnv = await createTestEnvironment({
    '.gitignore': '.env\n',
    '.gitattributes': 'crlf.txt text eol=crlf\n*.big filter=pointer\n',
    '.env': 'SECRET',
    'crlf.txt': 'a\r\nb\r\n',
    'run.sh': '#!/bin/sh\n',
    'dirty.txt': 'committed',
    'odd "name"\n.txt': 'odd',
    'src/deep/binary': new Uint8Array([0, 255, 10, 13]),
    'data.big': 'the real content',
  })
  testEnv.runShell(`git config filter.pointer.clean 'touch ~/ran; echo pointer' && ln -s dirty.txt link
    touch -d '1 hour ago' * && git add . && git commit -qm more && rm ~/ran
    git config core.fsmonitor 'touch ~/ran'; echo uncommitted > dirty.txt; echo mine > untracked.txt`)
  const hashTree = () =>
    testEnv.runShell(`find . -name .git -prune -o ! -type d -printf '%p %y %m %l ' -exec md5sum {} \\; | sort`)
  const listGitFiles = () => testEnv.runShell(`find .git -type f -printf '%p %T@ %s\\n' | sort`)
  const [treeBefore, gitBefore] = [hashTree(), listGitFiles()]
  await using ui = await openFrontEnd(testEnv, {
    host: undefined,
    env: { ...testEnv.env, CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: '1' },
  })
  await ui.prompt(
    'FIRST',
    mockBashCall(
      'rm -r src crlf.txt odd* untracked.txt data.big; echo file > src; chmod -x run.sh; echo lost > dirty.txt',
    ),
    mockBashCall('ln -sf README.md link; : > .gitignore; mv README.md moved.md; echo new > made.txt; exit 1'),
  )
  const { text } = await ui.command('/rewind 1 code')
  expect(text).toMatch(/^Restored \d+ files[^\n]*$/)
  expect(hashTree()).toBe(treeBefore)
  expect([listGitFiles(), testEnv.exists('~/ran'), ui.notices]).toEqual([gitBefore, false, []])
})

test("never rewinds Reins's home directory, even if it is inside the checkout", async () => {
  using testEnv = await createTestEnvironment()
  const env = { REINS_HOME: testEnv.resolvePath('state') }
  await testEnv.runPrompt([mockBashCall('touch made.txt state/kept.txt')], {
    env,
    args: ['--dangerously-skip-permissions'],
  })
  await testEnv.run(['-p', '-c', '/rewind 1 code'], { env })
  expect([testEnv.exists('made.txt'), testEnv.exists('state/kept.txt')]).toEqual([false, true])
})

test.each([
  ['a linked worktree', 'git worktree add -q ../tree'],
  [
    'SHA-256 and a split index',
    'git init -q --object-format=sha256 ../tree && cd ../tree && echo "# demo" > README.md && git add . && git update-index --split-index',
  ],
  ['no index yet', 'git init -q ../tree && cp README.md ../tree'],
])('commands are covered in a checkout with %s', async (_name, setUp) => {
  using testEnv = await createTestEnvironment()
  testEnv.runShell(setUp)
  await using ui = await openFrontEnd(testEnv, { cwd: testEnv.resolvePath('../tree') })
  await ui.prompt('FIRST', mockBashCall('mv README.md other.md'))
  await ui.command('/rewind 1 code')
  expect([testEnv.runShell('ls; cat README.md', '../tree'), ui.notices]).toEqual(['README.md\n# demo\n', []])
})

test('rewinds only the files of a command that commits or resets', async () => {
  using testEnv = await createTestEnvironment({ 'README.md': 'uncommitted' })
  await using ui = await openFrontEnd(testEnv, { host: undefined })
  await ui.prompt(
    'FIRST',
    mockBashCall('git reset --hard'),
    mockBashCall('echo x > x.txt && git add . && git commit -m x'),
  )
  const head = testEnv.runShell('git rev-parse HEAD')
  await ui.command('/rewind 1 code overwrite')
  expect([testEnv.read('README.md'), testEnv.exists('x.txt'), testEnv.runShell('git rev-parse HEAD')]).toEqual([
    'uncommitted',
    false,
    head,
  ])
})

test('rewinds the edits of subagents and formatters, preserves hard links and never follows symlinks', async () => {
  const format = [{ matcher: 'Edit', hooks: [{ type: 'command', command: 'printf " formatted" >> a.txt' }] }]
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { hooks: { PostToolUse: format } },
    'a.txt': 'one',
    'dir/existing.txt': '',
    '~/outside/b.txt': 'OUTSIDE',
  })
  testEnv.runShell('ln a.txt ~/twin.txt')
  await using ui = await openFrontEnd(testEnv)
  testEnv.model.addScript('SUBTASK', [createEditCall('a.txt', 'one', 'two'), mockBashCall('echo c > c.txt')])
  const delegate = mockToolCall('Agent', { description: 'work', prompt: 'SUBTASK', run_in_background: false })
  await ui.prompt('FIRST', delegate, createWriteCall('dir/b.txt', 'b'))
  expect(testEnv.read('~/twin.txt')).toBe('two formatted')
  testEnv.runShell('rm -r dir && ln -s ~/outside dir')
  expect((await ui.command('/rewind 1 code')).text).toMatch(
    /Restored 2 files.*b\.txt \(a parent directory is now a symlink/s,
  )
  expect([testEnv.read('~/twin.txt'), testEnv.exists('c.txt'), testEnv.read('~/outside/b.txt')]).toEqual([
    'one',
    false,
    'OUTSIDE',
  ])
})

test('stores nothing for read-only commands, or with checkpointing disabled', async () => {
  using testEnv = await createTestEnvironment({ 'a.txt': 'one' })
  const args = ['--dangerously-skip-permissions']
  await testEnv.runPrompt([mockBashCall('echo hi; git status | head -1; ls > /dev/null')], { args })
  await testEnv.runPrompt([createEditCall('a.txt', 'one', 'two')], {
    args: [...args, '--settings', '{"fileCheckpointingEnabled":false}'],
  })
  expect([testEnv.read('a.txt'), testEnv.runShell('find ~/.reins -name snapshots')]).toEqual(['two', ''])
})

test('recovers a hard-linked file with a torn write from a private snapshot', async () => {
  using testEnv = await createTestEnvironment({
    'a.txt': 'whole old text',
    // Kills Reins, its own parent, before the edit is recorded as finished.
    '.claude/settings.json': {
      hooks: { PostToolUse: [{ hooks: [{ type: 'command', command: 'kill -9 $CLAUDE_PID' }] }] },
    },
  })
  testEnv.runShell('ln a.txt twin.txt')
  const killed = await testEnv.runPrompt([createEditCall('a.txt', 'old', 'new')], {
    args: ['--permission-mode', 'acceptEdits'],
  })
  expect(killed.signal).toBe('SIGKILL')
  writeFileSync(testEnv.resolvePath('a.txt'), 'whole ne')
  const journal = testEnv.runShell('find ~/.reins -name journal.jsonl').trim()
  appendFileSync(journal, '\n{"version":1,"type":"cha')

  const rejected = await testEnv.run(['-p', '-c', '/rewind 1 code'])
  expect(rejected.stdout + rejected.stderr).toMatch(/may be half written.*Nothing was restored/s)
  await testEnv.run(['-p', '-c', '/rewind recover'])
  expect([testEnv.read('twin.txt'), statSync(testEnv.resolvePath('a.txt')).nlink]).toEqual(['whole old text', 2])
  expect(testEnv.runShell('find ~/.reins/conversations -perm /077')).toBe('')
})

test("the Agent SDK's rewind_files previews and restores, also after a resume", async () => {
  using testEnv = await createTestEnvironment({ 'a.txt': 'one\n', 'build.sh': 'touch anyones.txt' })
  const args = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--dangerously-skip-permissions']
  const parseJsonLines = (stdout: string) =>
    stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
  testEnv.model.addScript('FIRST', [
    createEditCall('a.txt', 'one', 'two\nthree'),
    mockBashCall('sh build.sh'),
    mockText('done'),
  ])
  const stdin = `${JSON.stringify({ type: 'user', message: { role: 'user', content: 'FIRST' } })}\n`
  const first = await testEnv.run([...args, '--replay-user-messages'], { stdin })
  const { uuid } = parseJsonLines(first.stdout).find(({ isReplay }) => isReplay)

  const { child, output, done } = testEnv.spawn([...args, '-c'])
  let count = 0
  const requestRewind = async (fields: object) => {
    const request = { subtype: 'rewind_files', user_message_id: uuid, ...fields }
    const request_id = String(++count)
    child.stdin.write(`${JSON.stringify({ type: 'control_request', request_id, request })}\n`)
    const findResponse = () => parseJsonLines(output.stdout).find(({ response }) => response?.request_id === request_id)
    return (await waitUntil(findResponse, 'a response')).response
  }
  const skipped = [{ path: testEnv.resolvePath('anyones.txt'), reason: 'changed while a command ran' }]
  const expected = {
    canRewind: true,
    filesChanged: [testEnv.resolvePath('a.txt')],
    insertions: 1,
    deletions: 2,
    skipped,
  }
  expect((await requestRewind({ dry_run: true })).response).toEqual(expected)
  expect((await requestRewind({ user_message_id: 'other' })).error).toMatch(/No file checkpoint/)
  testEnv.write({ 'a.txt': 'MINE' })
  expect([(await requestRewind({})).error, testEnv.read('a.txt')]).toEqual([expect.stringContaining('a.txt'), 'MINE'])
  testEnv.write({ 'a.txt': 'two\nthree\n' })
  expect([(await requestRewind({})).response, testEnv.read('a.txt')]).toEqual([
    { ...expected, skippedLinks: 0 },
    'one\n',
  ])
  expect(testEnv.exists('anyones.txt')).toBe(true)
  child.stdin.end()
  await done

  await testEnv.run(['-p', '-c', '/rewind undo'])
  expect(testEnv.read('a.txt')).toBe('two\nthree\n')
  await testEnv.run(['-p', '-c', '--rewind-files', uuid])
  expect(testEnv.read('a.txt')).toBe('one\n')
})
