import { utimesSync } from 'node:fs'
import { createTestEnvironment, mockToolCall, runScriptedTurn } from '@reins/testkit'
import { expect, test } from 'vitest'

test('a brace list may be longer than the maximum file name', async () => {
  using testEnv = await createTestEnvironment({ 'd7/a.txt': 'seven' })
  const list = `{${Array.from({ length: 80 }, (_, i) => `d${i}`).join()}}`
  const steps = [
    mockToolCall('Glob', { pattern: `${list}/*.txt` }),
    mockToolCall('Bash', { command: `cat d7/a.txt{${','.repeat(300)}}` }),
  ]
  const { last, stderr } = await testEnv.runPrompt(steps, { args: ['--permission-mode', 'bypassPermissions'] })
  expect([last.results[0].text, stderr]).toEqual(['d7/a.txt', ''])
})

test('Glob anchors its pattern, sorts by mtime and stops at 100 files', async () => {
  const many = Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`many/${index}.txt`, '']))
  using testEnv = await createTestEnvironment({
    ...many,
    'a.ts': '',
    'src/b.ts': '',
    'app/[id]/c.ts': '',
    '~/outside.ts': '',
  })
  for (const [time, name] of ['a.ts', 'app/[id]/c.ts', 'src/b.ts'].entries())
    utimesSync(testEnv.resolvePath(name), time, time)
  await runScriptedTurn(testEnv, [], async ({ callTool }) => {
    const glob = async (pattern, path?) => (await callTool('Glob', { pattern, path })).text
    expect(await glob('**/*.ts')).toBe('src/b.ts\napp/[id]/c.ts\na.ts')
    expect(await glob('*.ts')).toBe('a.ts')
    expect(await glob('app/[id]/*')).toBe('app/[id]/c.ts')
    expect(await glob(testEnv.resolvePath('src/*.ts'))).toBe('src/b.ts')
    expect(await glob('../*.ts', 'src')).toBe('a.ts')
    expect(await glob('**/HEAD')).toBe('No files found.')
    expect(await glob('many/*')).toMatch(/^(many.*\n){100}\[The newest 100 of 120/)
    expect(await glob('*', 'nowhere')).toMatch(/does not exist/)
    for (const pattern of ['../home/*', '~/*', `${testEnv.home}/*`, '{..,x}/home/*']) {
      expect(await glob(pattern)).not.toMatch('outside.ts')
    }
  })
})

test('Glob can exclude ignored and hidden files', async () => {
  using testEnv = await createTestEnvironment({ '.gitignore': '*.log\n', 'a.log': '', '.hidden': '' })
  const env = { CLAUDE_CODE_GLOB_NO_IGNORE: 'false', CLAUDE_CODE_GLOB_HIDDEN: 'false' }
  await runScriptedTurn(
    testEnv,
    [],
    async ({ callTool }) => expect((await callTool('Glob', { pattern: '*' })).text).toBe('README.md'),
    {
      env,
    },
  )
})

test('Grep paginates its results, and never parses an argument as a flag', async () => {
  using testEnv = await createTestEnvironment({
    'src/a.js': 'hit 1\nhit 2\nother\n',
    'src/b.py': 'hit 3\r\n',
    '-': '--files\n',
    'wide.txt': `${'wide '.repeat(1000)}\n`.repeat(200),
    '~/rg.conf': '--invert-match\n',
  })
  testEnv.runShell('mkfifo pipe')
  const runTurns = async ({ callTool: use }) => {
    const grep = async (pattern, overrides = {}) =>
      (await use('Grep', { pattern, output_mode: 'content', ...overrides })).text
    expect(await grep('hit \\d$')).toBe('src/a.js:1:hit 1\nsrc/a.js:2:hit 2\nsrc/b.py:1:hit 3')
    expect(await grep('hit', { offset: 1, head_limit: 1 })).toBe(
      'src/a.js:2:hit 2\n[3 matching lines in 2 files. Continue at offset 2.]',
    )
    expect(await grep('hit', { offset: 9 })).toBe('No entries at this offset.')
    expect(await grep('hit', { output_mode: 'count', head_limit: 1 })).toMatch(/^src\/a.js:2\n\[3 matching lines/)
    expect(await grep('3', { '-o': true, '-n': false, path: 'src', glob: '*.{c,h}, src/*.py' })).toBe('src/b.py:3')
    expect(await grep('other', { '-B': 1 })).toBe('src/a.js-2-hit 2\nsrc/a.js:3:other')
    expect(await grep('1\\nhit', { multiline: true })).toBe('src/a.js:1:hit 1\nsrc/a.js:2:hit 2')
    expect(await grep('--files')).toBe('./-:1:--files')
    expect(await grep('hit', { type: '--help' })).toMatch(/unrecognized file type/)
    expect(await grep('hit', { glob: '*.none' })).toBe('No matches found.')
    expect(await grep('hit', { path: 'pipe' })).toMatch(/named pipe/)
    expect((await grep('wide', { head_limit: 0 })).length).toBeLessThan(21_000)
  }
  await runScriptedTurn(testEnv, [], runTurns, { env: { RIPGREP_CONFIG_PATH: testEnv.resolvePath('~/rg.conf') } })
})

test('Glob and Grep order and count every match, and pages are contiguous', async () => {
  const names = Array.from({ length: 700 }, (_, index) => `d${index % 7}/${index}.txt`)
  using testEnv = await createTestEnvironment(Object.fromEntries(names.map((name) => [name, 'hit\nhit\n'])))
  for (const [index, name] of names.entries()) utimesSync(testEnv.resolvePath(name), 1000 - index, 1000 - index)
  await runScriptedTurn(testEnv, [], async ({ callTool }) => {
    const grep = async (input) => (await callTool('Grep', { pattern: 'hit', head_limit: 2, ...input })).text.split('\n')
    const note = '[700 files. Continue at offset 12.]'
    expect((await callTool('Glob', { pattern: '**/*.txt' })).text).toMatch(
      `${names.slice(0, 100).join('\n')}\n[The newest 100 of 700.`,
    )
    expect(await grep({ offset: 10 })).toEqual([names[10], names[11], note])
    expect((await grep({ output_mode: 'count' })).at(-1)).toMatch('1400 matching lines in 700 files')
    const last = names.toSorted().at(-1)
    expect(await grep({ offset: 1398, output_mode: 'content' })).toEqual([`${last}:1:hit`, `${last}:2:hit`])
  })
})

test('Glob lists ignored files after the others, however new they are', async () => {
  const ignored = Array.from({ length: 250 }, (_, index) => [index % 2 ? `out/${index}.md` : `${index}.gen.md`, ''])
  using testEnv = await createTestEnvironment({ '.gitignore': 'out/\n*.gen.md\n', ...Object.fromEntries(ignored) })
  utimesSync(testEnv.resolvePath('README.md'), 1, 1)
  const { last } = await testEnv.runPrompt([mockToolCall('Glob', { pattern: '**/*.md' })])
  expect(last.lastResult.text).toMatch(/^README.md\n(.*\d.*\n){99}\[The newest 100 of 251, with the 250 ignored/)
})

test('Grep searches a named directory whose files are all ignored', async () => {
  using testEnv = await createTestEnvironment({
    '.gitignore': 'logs/*\n!.gitkeep\n*.gen\n',
    'logs/.gitkeep': '',
    'logs/a': 'hit',
    'src/a': '',
    'src/b.gen': 'hit',
  })
  const { last } = await testEnv.runPrompt(
    ['logs', 'src'].map((path) => mockToolCall('Grep', { pattern: 'hit', path })),
  )
  expect(last.results.map(({ text }) => text)).toEqual([
    'logs/a',
    expect.stringMatching(/^No matches found.\n.*ignored: src\/b.gen\./),
  ])
})

test('Grep reports the ignored files that it skipped, unless a rule denies them', async () => {
  using testEnv = await createTestEnvironment({
    '.gitignore': 'out\n*.key\n',
    '~/.claude/settings.json': { permissions: { deny: ['Read(*.key)'] } },
    'a/out/x.js': 'hit',
    'a/y.txt': 'text',
    'b/x.key': 'hit',
    'b/y.txt': 'text',
  })
  const inputs = [
    { pattern: 'hit' },
    { pattern: 'hit', type: 'js' },
    { pattern: 'demo' },
    { pattern: 'demo', glob: '*.md' },
    { pattern: 'hit', path: 'b' },
  ]
  const { last } = await testEnv.runPrompt(inputs.map((input) => mockToolCall('Grep', input)))
  expect(last.results.map(({ text }) => text.split('\n')[1])).toEqual([
    '[Skipped as ignored: a/out. To search one, pass it as path.]',
    '[Skipped as ignored: a/out. To search one, pass it as path.]',
    '[Ignored paths were skipped.]',
    '[Ignored paths were skipped.]',
    undefined,
  ])
})

test('brackets in a glob match themselves or a character class, and other punctuation matches itself', async () => {
  const routes = [
    '[id]',
    '[user-id]',
    '[...slug]',
    '[[...path]]',
    '(shop)',
    '(..)photo',
    '[a]-[b]',
    'a+b',
    '@modal',
    '!x',
    'a|b',
    '$id',
    '"q"',
    'é',
  ]
  using testEnv = await createTestEnvironment(
    Object.fromEntries(routes.map((route) => [`app/${route}/page.ts`, 'hit'])),
  )
  await runScriptedTurn(testEnv, [], async ({ callTool }) => {
    for (const route of routes) {
      const glob = `**/${route}/*.{[jt]s,[!a]{sx}}`
      const results = [await callTool('Glob', { pattern: glob }), await callTool('Grep', { pattern: 'hit', glob })]
      expect(results.map(({ text }) => text)).toEqual([`app/${route}/page.ts`, `app/${route}/page.ts`])
    }
  })
})

test('`**/` in braces matches at the top level too, and an unclosed brace is an error', async () => {
  using testEnv = await createTestEnvironment({ 'a.ts': '', 'src/b.ts': '', 'd.txt': '', '1.txt': '' })
  const patterns = ['{**/*.ts,**/*.md}', String.raw`\d*`, '**/*.{ts']
  const { last } = await testEnv.runPrompt(patterns.map((pattern) => mockToolCall('Glob', { pattern })))
  expect(last.results.map(({ text }) => text.split('\n').toSorted())).toEqual([
    ['README.md', 'a.ts', 'src/b.ts'],
    ['d.txt'],
    [expect.stringMatching(/not a valid glob.*"}"/)],
  ])
})

test('rejects a pattern whose wildcards would block the process', async () => {
  using testEnv = await createTestEnvironment({ ['a'.repeat(40)]: '' })
  const { last } = await testEnv.runPrompt([mockToolCall('Glob', { pattern: `${'*a'.repeat(10)}b` })])
  expect(last.lastResult).toMatchObject({ isError: true, text: expect.stringContaining('the limit is 6') })
})

test('a glob matches a directory in the other Unicode normalization form', async () => {
  const paths = ['cafe\u0301/a.md', 'r\u00E9sum\u00E9/a.md']
  using testEnv = await createTestEnvironment(Object.fromEntries(paths.map((path) => [path, 'hit'])))
  const globs = ['caf\u00E9/*.md', 're\u0301sume\u0301/*.md']
  const { last } = await testEnv.runPrompt([
    ...globs.map((pattern) => mockToolCall('Glob', { pattern })),
    ...globs.map((glob) => mockToolCall('Grep', { pattern: 'hit', glob })),
  ])
  expect(last.results.map(({ text }) => text)).toEqual([...paths, ...paths])
})
