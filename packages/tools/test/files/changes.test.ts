import { readdirSync, readlinkSync, statSync } from 'node:fs'
import { getAttributeSync, listAttributesSync, setAttributeSync } from '@napi-rs/xattr'
import { createTestEnvironment, mockToolCall, runScriptedTurn } from '@reins/testkit'
import { expect, test } from 'vitest'

const ALLOW = ['--allowedTools', 'Edit,Write,NotebookEdit,Bash']
const createEditInput = (file_path, old_string, new_string) => ({ file_path, old_string, new_string })

test('a change preserves the mode, the owner, symlinks and hard links', async () => {
  using testEnv = await createTestEnvironment({ 'd/real': 'old\n', 'd/hard': 'old and long\n', 'd/shared': 'old\n' })
  testEnv.runShell('ln -s real soft; ln hard twin; ln -s later dangling; chmod 2777 shared', 'd')
  if (process.getuid?.() === 0) testEnv.runShell('chown 1234:5678 d/shared; chmod 2777 d/shared')
  const { mode, uid, gid, ino } = statSync(testEnv.resolvePath('d/shared'))
  await runScriptedTurn(testEnv, ALLOW, async ({ callTool }) => {
    for (const name of ['soft', 'shared']) await callTool('Edit', createEditInput(`d/${name}`, 'old', 'new'))
    await callTool('Edit', createEditInput('d/hard', 'old and long', 'short'))
    expect(testEnv.read('d/twin')).toBe('short\n')
    await callTool('Edit', createEditInput('d/hard', 'short', 'longer than ever before'))
    await callTool('Write', { file_path: 'd/dangling', content: 'made' })
  })
  expect(['real', 'twin', 'shared', 'later'].map((name) => testEnv.read(`d/${name}`))).toEqual([
    'new\n',
    'longer than ever before\n',
    'new\n',
    'made',
  ])
  expect(readlinkSync(testEnv.resolvePath('d/soft'))).toBe('real')
  expect(statSync(testEnv.resolvePath('d/shared'))).toMatchObject({ mode, uid, gid })
  expect(statSync(testEnv.resolvePath('d/shared')).ino, 'replaced atomically').not.toBe(ino)
  expect(readdirSync(testEnv.resolvePath('d')).filter((name) => name.startsWith('.'))).toEqual([])
})

/** As Linux stores `user::rw- user:1234:rw- group::--- mask::rw- other::---`. */
const ACL = Buffer.from(
  '02000000 01000600ffffffff 02000600d2040000 04000000ffffffff 10000600ffffffff 20000000ffffffff'.replaceAll(' ', ''),
  'hex',
)

test.runIf(process.platform === 'linux')(
  'a change preserves extended attributes and ACLs, and inherits none',
  async () => {
    using testEnv = await createTestEnvironment({ 'd/shared': 'old', 'd/plain': 'old' })
    const [shared, plain] = [testEnv.resolvePath('d/shared'), testEnv.resolvePath('d/plain')]
    setAttributeSync(shared, 'user.tag', 'red')
    setAttributeSync(shared, 'system.posix_acl_access', ACL)
    setAttributeSync(testEnv.resolvePath('d'), 'system.posix_acl_default', ACL)
    const getMetadata = (path) => [
      statSync(path).mode,
      ...listAttributesSync(path)
        .toSorted()
        .map((name) => [name, getAttributeSync(path, name)]),
    ]
    const before = [shared, plain].map(getMetadata)
    const { ino } = statSync(shared)
    await testEnv.runPrompt(
      [shared, plain].map((path) => mockToolCall('Edit', createEditInput(path, 'old', 'new'))),
      { args: ALLOW },
    )
    expect([testEnv.read(shared), testEnv.read(plain)]).toEqual(['new', 'new'])
    expect([shared, plain].map(getMetadata)).toEqual(before)
    expect(statSync(shared).ino, 'replaced atomically').not.toBe(ino)
  },
)

test('rejects a change that would lose data', async () => {
  const files = { locked: 'a\n', unread: 'a\n', changed: 'a\nb\n', long: 'line\n'.repeat(2001), binary: 'a\0' }
  using testEnv = await createTestEnvironment(files)
  testEnv.runShell('chmod 444 locked; mkfifo pipe')
  await runScriptedTurn(testEnv, ALLOW, async ({ callTool }) => {
    const write = async (file_path) => (await callTool('Write', { file_path, content: 'lost' })).text
    for (const file_path of ['changed', 'long']) await callTool('Read', { file_path })
    testEnv.write({ changed: 'a\nby hand\n' })
    expect(await write('long')).toMatch(/only part/)
    expect(await write('pipe')).toMatch(/named pipe/)
    expect((await callTool('Edit', createEditInput('locked', 'a', 'b'))).text).toMatch(/read-only/)
    expect((await callTool('Edit', createEditInput('binary', 'a', 'b'))).text).toMatch(/binary/)
    expect((await callTool('Edit', createEditInput('unread', '', 'b'))).text).toMatch(/is empty, but/)
    expect((await callTool('Edit', createEditInput('changed', 'a\nby', 'A\nby'))).text).toMatch(/other changes/)
    await callTool('Edit', createEditInput('unread', 'a', 'A'))
    expect(await write('changed')).toMatch(/has changed/)
    await callTool('Read', { file_path: 'changed', limit: 1 })
    expect(await write('changed')).toMatch(/only part/)
    expect(await write('unread')).toMatch(/have not read/)
  })
  expect(Object.keys(files).map((name) => testEnv.read(name))).toEqual([
    'a\n',
    'A\n',
    'A\nby hand\n',
    files.long,
    'a\0',
  ])
})

test('Write replaces a file whose content the model has seen', async () => {
  using testEnv = await createTestEnvironment({ touched: 'a', edited: 'a', catted: 'a\n', mentioned: 'a', empty: '' })
  const names = ['touched', 'edited', 'catted', 'mentioned', 'empty', 'created']
  const steps = [
    mockToolCall('Read', { file_path: 'touched' }),
    mockToolCall('Read', { file_path: 'edited' }),
    mockToolCall('Edit', createEditInput('edited', 'a', 'b')),
    mockToolCall('Bash', { command: 'touch -t 200101010000 touched' }),
    mockToolCall('Bash', { command: 'cat catted' }),
    mockToolCall('Write', { file_path: 'created', content: 'a' }),
    ...names.map((file_path) => mockToolCall('Write', { file_path, content: 'new' })),
  ]
  await testEnv.runPrompt(steps, { args: ALLOW, prompt: 'See @mentioned' })
  expect(names.map((name) => testEnv.read(name))).toEqual(names.map(() => 'new'))
})

test('a resume restores the read state, and a fork does not', async () => {
  using testEnv = await createTestEnvironment({ same: 'a', changed: 'a' })
  const writes = ['same', 'changed'].map((file_path) => mockToolCall('Write', { file_path, content: 'new' }))
  const id = '11111111-1111-4111-8111-111111111111'
  const reads = ['same', 'changed'].map((file_path) => mockToolCall('Read', { file_path }))
  await testEnv.runPrompt(reads, { args: ['--session-id', id] })
  testEnv.write({ changed: 'by hand' })
  await testEnv.runPrompt(writes, { args: ['--resume', id, '--fork-session', ...ALLOW] })
  expect(testEnv.read('same')).toBe('a')
  await testEnv.runPrompt(writes, { args: ['--resume', id, ...ALLOW] })
  expect([testEnv.read('same'), testEnv.read('changed')]).toEqual(['new', 'by hand'])
})

test("hooks receive tool responses in Claude Code's format", async () => {
  const hooks = { PostToolUse: [{ hooks: [{ type: 'command', command: '(cat; echo) >> "$HOME/log"' }] }] }
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { hooks } })
  const filePath = testEnv.resolvePath('a.txt')
  const steps = [
    mockToolCall('Write', { file_path: filePath, content: 'one\ntwo\n' }),
    mockToolCall('Edit', createEditInput(filePath, 'two', '2')),
    mockToolCall('Read', { file_path: filePath, offset: 2 }),
    mockToolCall('Glob', { pattern: '*.txt' }),
    mockToolCall('Grep', { pattern: 'one', output_mode: 'count' }),
  ]
  await testEnv.runPrompt(steps, { args: ALLOW })
  const lines = testEnv.read('~/log').split('\n').filter(Boolean)
  expect(lines.map((line) => JSON.parse(line).tool_response)).toMatchObject([
    { type: 'create', filePath, content: 'one\ntwo\n', structuredPatch: [], originalFile: null },
    { filePath, originalFile: 'one\ntwo\n', structuredPatch: [{ oldStart: 1, lines: [' one', '-two', '+2'] }] },
    { type: 'text', file: { filePath, content: '2', numLines: 1, startLine: 2, totalLines: 2 } },
    { numFiles: 1, filenames: ['a.txt'], truncated: false },
    { mode: 'count', numFiles: 1, numMatches: 1, content: 'a.txt:1' },
  ])
})

test('Write rejects a directory as the target and a file as a parent directory', async () => {
  using testEnv = await createTestEnvironment()
  const writes = ['docs/', 'README.md/a/b'].map((file_path) => mockToolCall('Write', { file_path, content: 'x' }))
  const { last } = await testEnv.runPrompt(writes, { args: ['--allowedTools', 'Write'] })
  expect(last.results.map(({ text }) => text)).toEqual([
    expect.stringContaining('names a directory'),
    expect.stringContaining('README.md is not a directory'),
  ])
  expect(testEnv.exists('docs')).toBe(false)
})

test('Write replaces a file only after every line has been read', async () => {
  using testEnv = await createTestEnvironment({ 'a.txt': `one\n${'x'.repeat(20_000)}\nthree\nfour\n` })
  await runScriptedTurn(testEnv, ['--allowedTools', 'Write'], async ({ callTool }) => {
    const isRejectedAfter = async (range) => {
      await callTool('Read', { file_path: 'a.txt', ...range })
      return (await callTool('Write', { file_path: 'a.txt', content: 'new' })).isError
    }
    for (const range of [{ limit: 1 }, { offset: 4 }, {}]) expect(await isRejectedAfter(range)).toBe(true)
    expect(await isRejectedAfter({ offset: 2, limit: 1 })).toBe(false)
  })
})
