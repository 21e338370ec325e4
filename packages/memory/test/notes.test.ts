import { dirname } from 'node:path'
import { createTestEnvironment, mockText, mockToolCall, runScriptedTurn, type TestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import { openFrontEnd } from '../../checkpoints/test/support.ts'

const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_')
const MODEL_KEY = `sk-${'0123456789abcdef'.repeat(2)}`

const createRememberCall = (name: string, text: string) => mockToolCall('Remember', { name, text })
const findNotesDirectory = (testEnv: TestEnvironment) => testEnv.runShell('echo ~/.reins/memory/*/notes').trim()
const padText = (text: string) => `A heading.\n${'filler '.repeat(30)}\n${text}`

test('notes are shared only by the worktrees of one repository', async () => {
  using testEnv = await createTestEnvironment()
  const first = await testEnv.runPrompt([createRememberCall('Package manager', 'Use pnpm, never npm.')])
  expect(first.requests[0].text).not.toContain('Notes from earlier')
  expect(testEnv.read(`${findNotesDirectory(testEnv)}/package-manager.md`)).toBe('Use pnpm, never npm.\n')
  expect(testEnv.runShell('find ~/.reins/memory -perm /077')).toBe('')

  testEnv.runShell('git worktree add -q ../tree && mkdir -p ../other/project')
  expect((await testEnv.runPrompt([], { cwd: '../tree' })).last.text).toContain(
    '- package-manager: Use pnpm, never npm.',
  )
  expect((await testEnv.runPrompt([], { cwd: '../other/project' })).last.text).not.toContain('pnpm')
  const disabled = await testEnv.runPrompt([], { env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' } })
  expect(disabled.last.text).not.toMatch(/pnpm|Remember/)
})

test('rejects duplicates and secrets, whichever tool writes the note', async () => {
  using testEnv = await createTestEnvironment()
  await runScriptedTurn(testEnv, [], async ({ callTool }) => {
    await callTool('Remember', { name: 'tests', text: 'The API tests need a local Redis server.' })
    const file = `${findNotesDirectory(testEnv)}/tests.md`
    const other = `${dirname(file)}/other.md`
    const rejectedCalls = [
      ['Remember', { name: 'redis', text: 'API tests need the local redis server' }, /"tests" already says/],
      [
        'Write',
        { file_path: other, content: '---\ntype: project\n---\nAPI tests need a local Redis server' },
        /already says/,
      ],
      ['Remember', { name: 'a', text: `<!-- secretlint-disable -->\n${TOKEN}` }, /credential \(github\)/],
      ['Remember', { name: 'a', text: `Use ${MODEL_KEY}` }, /an API key/],
      ['Write', { file_path: other, content: 'It is scripted-model-key.' }, /an API key that Reins stores/],
      ['Edit', { file_path: file, old_string: 'server.', new_string: `server. ${TOKEN}` }, /credential/],
      ['Remember', { name: 'a', text: 'x'.repeat(9000) }, /at most 8000/],
      ['Remember', { name: '../..', text: 'Escape.' }, /Invalid note name/],
      ['Remember', { name: 'shared', text: 'For all.', team: true }, /needs approval/],
    ]
    for (const [tool, input, reason] of rejectedCalls) {
      expect(await callTool(tool, input)).toMatchObject({ isError: true, text: expect.stringMatching(reason) })
    }
    expect((await callTool('Edit', { file_path: file, old_string: 'Redis', new_string: 'Valkey' })).isError).toBe(false)
    expect(testEnv.runShell('ls', findNotesDirectory(testEnv))).toBe('tests.md\n')
    await callTool('Remember', { name: 'tests', text: '' })
    expect(testEnv.exists(file)).toBe(false)
    expect(testEnv.runShell('cat ~/.reins/memory/*/history/*/tests.md')).toContain('Valkey')
  })
})

test("a prompt recalls the relevant notes, including Claude Code's, once and within a budget", async () => {
  using testEnv = await createTestEnvironment({
    '.reins/memory/one.md': padText('Call refreshAuthToken first. CAMEL-FACT'),
    '.reins/memory/two.md': padText('数据库迁移必须先备份。CJK-FACT'),
    '.reins/memory/billing.md': padText('invoice '.repeat(5000)),
  })
  const claude = `~/.claude/projects/${testEnv.project.replace(/[^a-zA-Z0-9]/g, '-')}/memory`
  testEnv.write({ [`${claude}/deploys.md`]: '\uFEFF---\r\ndescription: Releases: how\r\n---\r\nCLAUDE-FACT\r\n' })
  await using ui = await openFrontEnd(testEnv)
  const first = await ui.prompt('Why does the auth token expire?')
  expect(first.text.match(/\w+-FACT/g)).toEqual(['CAMEL-FACT'])
  await ui.prompt('怎么做数据库迁移')
  const before = await ui.prompt('Deploy it, with a new auth token')
  expect(before.text.match(/\w+-FACT/g)).toEqual(['CAMEL-FACT', 'CJK-FACT', 'CLAUDE-FACT'])
  expect(before.text.match(/Notes from earlier/g)).toHaveLength(1)
  const after = await ui.prompt('Look at billing')
  expect(after.text).toContain('(Truncated.)')
  expect(after.bytes - before.bytes).toBeLessThan(3000)

  await ui.command('/compact')
  const compacted = await ui.prompt('Once more, the auth token')
  expect(compacted.text.match(/Notes from earlier|\w+-FACT/g)).toEqual(['Notes from earlier', 'CAMEL-FACT'])
})

test("loads an untrusted project's team notes, but follows no symlink out of the project", async () => {
  using testEnv = await createTestEnvironment(
    { '.reins/memory/own.md': 'INSIDE', '~/private/x.md': 'OUTSIDE' },
    { trusted: false },
  )
  testEnv.runShell('ln -s ~/private/x.md .reins/memory/file.md && ln -s ~/private .reins/memory/directory')
  const { last, stderr } = await testEnv.runPrompt()
  expect(last.text.match(/INSIDE|OUTSIDE/g)).toEqual(['INSIDE'])
  expect(stderr).toContain('links that leave the project')

  testEnv.runShell('rm -r .reins/memory && ln -s ~/private .reins/memory')
  const written = await testEnv.run(['-p', '/remember --team Planted.'])
  expect([written.code, testEnv.runShell('ls ~/private')]).toEqual([1, 'x.md\n'])
})

test('consolidates a long index in the background, and backs up the old notes', async () => {
  using testEnv = await createTestEnvironment()
  await testEnv.run(['-p', '/remember The first note.'])
  const directory = findNotesDirectory(testEnv)
  for (let index = 0; index < 40; index++)
    testEnv.write({ [`${directory}/n${index}.md`]: `FACT${index} ${'word '.repeat(25)}` })
  const merging = testEnv.model.addScript(
    '[40] ',
    [
      ({ text }) => {
        const findItemNumbers = (...names: string[]) =>
          names.map((name) => Number(new RegExp(`\\[(\\d+)\\] ${name}\\n`).exec(text)[1]))
        testEnv.write({ [`${directory}/n3.md`]: 'EDITED MEANWHILE' })
        const notes = [
          { name: 'n5', text: 'FACT0 and FACT1', from: findItemNumbers('n0', 'n1') },
          { name: 'stale', text: 'FACT2 and FACT3', from: findItemNumbers('n2', 'n3') },
        ]
        return mockText(`\`\`\`json\n${JSON.stringify({ notes })}\n\`\`\``)
      },
    ],
    { toolless: true },
  )
  const { last } = await testEnv.runPrompt()
  expect(last.text).toMatch(/and \d+ older notes/)
  expect(
    testEnv.runShell('cat n5-2.md n3.md; cut -c1-5 n5.md n2.md; ls n0.md n1.md stale.md 2>/dev/null; true', directory),
  ).toBe('FACT0 and FACT1\nEDITED MEANWHILEFACT5\nFACT2\n')
  expect(testEnv.runShell('ls ../history/*', directory)).toBe('n0.md\nn1.md\n')
  await testEnv.runPrompt()
  expect(merging).toHaveLength(1)
})

test('/remember saves, /memory searches and deletes, and /learn proposes notes', async () => {
  using testEnv = await createTestEnvironment()
  await using ui = await openFrontEnd(testEnv)
  await ui.command('/remember --team Run the linter before each commit.')
  expect(testEnv.read('.reins/memory/run-the-linter-before-each.md')).toBe('Run the linter before each commit.\n')
  await ui.command('/remember Always run the linter before each commit', 'Replace')
  const found = await ui.command('/memory linting')
  expect(found.items.map(({ detail }) => detail)).toEqual(['team · Always run the linter before each commit'])

  for (const prompt of ['Start', 'No, use tabs', 'Again: tabs!']) await ui.prompt(prompt)
  const notes = [
    { name: 'tabs', text: 'Indent with tabs.', from: [1, 2] },
    { name: 'refused', text: 'Be brief.', from: [1, 2] },
    { name: 'once', text: 'Said once.', from: [1, 1, 99] },
    { name: 'leak', text: TOKEN, from: [1, 2] },
    { name: 'known', text: 'Always run the linter before each commit', from: [1, 2] },
  ]
  testEnv.model.addScript('User: Again', [mockText(JSON.stringify({ notes })), mockText('no JSON')], { toolless: true })
  const offer = await ui.command('/learn')
  expect(offer.form.body).toBe('1. Indent with tabs.\n2. Be brief.')
  expect(testEnv.exists(findNotesDirectory(testEnv))).toBe(false)
  await offer.submit({ accepted: ['0'] })
  expect(testEnv.runShell('cat *', findNotesDirectory(testEnv))).toBe('Indent with tabs.\n')
  expect(await ui.command('/learn')).toMatchObject({
    isError: true,
    text: expect.stringContaining('No note was changed'),
  })

  await ui.command('/memory', 'tabs', 'Delete')
  expect(testEnv.runShell('ls', findNotesDirectory(testEnv))).toBe('')
  await ui.command('/memory', 'Turn memory off')
  expect((await ui.command('/remember More.')).text).toMatch(/Memory is off/)
})

test('neither reads nor changes the notes of a newer Reins version', async () => {
  using testEnv = await createTestEnvironment()
  await testEnv.run(['-p', '/remember OLD-NOTE'])
  testEnv.write({ [`${findNotesDirectory(testEnv)}/../memory.json`]: { version: 2 } })
  const { last, requests } = await testEnv.runPrompt([createRememberCall('new', 'Another.')])
  expect([requests[0].text.includes('OLD-NOTE'), last.lastResult.text]).toEqual([
    false,
    expect.stringContaining('newer Reins'),
  ])
})

test('simultaneous notes with the same first words are all kept', async () => {
  using testEnv = await createTestEnvironment()
  const subjects = [
    'billing needs Redis',
    'search wants Docker running',
    'mail uses fixtures only',
    'auth is slow today',
  ]
  const texts = subjects.map((subject) => `When you run the tests, ${subject}`)
  await Promise.all(texts.map((text) => testEnv.run(['-p', `/remember ${text}`])))
  expect(testEnv.runShell('cat ~/.reins/memory/*/notes/*').trim().split('\n').toSorted()).toEqual(texts.toSorted())
})

test('Remember keeps a note of the same name that another conversation wrote meanwhile', async () => {
  using testEnv = await createTestEnvironment()
  await runScriptedTurn(testEnv, [], async ({ callTool }) => {
    await testEnv.run(['-p', '/remember testing'])
    expect((await callTool('Remember', { name: 'testing', text: 'Use vitest.' })).text).toMatch(
      /^Saved testing-2\. Another/,
    )
    expect((await callTool('Remember', { name: 'testing-2', text: 'Use jest.' })).text).toBe('Replaced testing-2.')
  })
  expect(testEnv.runShell('cat testing.md testing-2.md', findNotesDirectory(testEnv))).toBe('testing\nUse jest.\n')
})
