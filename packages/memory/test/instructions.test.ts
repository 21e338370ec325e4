import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'

/** The markers that the model was sent, in order and with repeats. */
const listMarkers = (request) => request.text.match(/\b[A-Z]+(?=-NOTE)/g) ?? []
const createMarkedFiles = (files) =>
  Object.fromEntries(Object.entries(files).map(([file, word]) => [file, `${word}-NOTE\n`]))
const createReadCall = (testEnv, name) => mockToolCall('Read', { file_path: testEnv.resolvePath(name) })

test('loads every scope, broadest first, and flags restrict the scopes', async () => {
  using testEnv = await createTestEnvironment(
    createMarkedFiles({
      '~/.claude/CLAUDE.md': 'USER',
      '~/.codex/AGENTS.md': 'CODEX',
      '~/.claude/rules/a.md': 'HABIT',
      '../CLAUDE.md': 'ABOVE',
      'CLAUDE.md': 'ROOT',
      'AGENTS.md': 'AGENTS',
      'GEMINI.md': 'GEMINI',
      '.claude/rules/deep/a.md': 'RULE',
      'CLAUDE.local.md': 'LOCAL',
      'web/.claude/CLAUDE.md': 'WEB',
      'api/CLAUDE.md': 'SIBLING',
      '../added/CLAUDE.md': 'ADDED',
    }),
  )
  const getSentMarkers = async (args, env = {}) =>
    listMarkers((await testEnv.runPrompt([], { args, env, cwd: 'web' })).last)
  const add = ['--add-dir', testEnv.resolvePath('../added')]
  expect(await getSentMarkers(add)).toEqual(['USER', 'HABIT', 'ABOVE', 'ROOT', 'AGENTS', 'RULE', 'LOCAL', 'WEB'])
  expect(await getSentMarkers(['--setting-sources', 'user,local'])).toEqual(['USER', 'HABIT', 'LOCAL'])
  expect(await getSentMarkers(['--bare', ...add], { CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1' })).toEqual([
    'ADDED',
  ])
})

test("loads other tools' instruction files if there is no CLAUDE.md or AGENTS.md", async () => {
  using testEnv = await createTestEnvironment({
    ...createMarkedFiles({
      '~/.codex/AGENTS.md': 'CODEX',
      'GEMINI.md': 'GEMINI',
      '.github/copilot-instructions.md': 'COPILOT',
    }),
    '.cursor/rules/always.mdc': '---\nglobs:\nalwaysApply: true\n---\nCURSOR-NOTE',
    '.cursor/rules/manual.mdc': '---\nalwaysApply: false\n---\nMANUAL-NOTE',
  })
  expect(listMarkers((await testEnv.runPrompt()).last)).toEqual(['CODEX', 'GEMINI', 'CURSOR', 'COPILOT'])
})

test('loads a file once despite symlinks, copies and cycles, and stops imports after four hops', async () => {
  using testEnv = await createTestEnvironment({
    'AGENTS.md': 'AGENTS-NOTE @1.md, @AGENTS.md',
    '.claude/CLAUDE.md': 'AGENTS-NOTE @1.md, @AGENTS.md',
    ...Object.fromEntries(
      ['A', 'B', 'C', 'D', 'E'].map((word, i) => [`${i + 1}.md`, `${word}-NOTE @${i + 2}.md @1.md`]),
    ),
    '.claude/rules/a.md': 'RULE-NOTE',
  })
  testEnv.runShell('ln -s AGENTS.md CLAUDE.md && ln -s . .claude/rules/loop && ln -s a.md .claude/rules/b.md')
  expect(listMarkers((await testEnv.runPrompt()).last)).toEqual(['AGENTS', 'A', 'B', 'C', 'D', 'RULE'])
})

test('loads subdirectory instructions and path rules once as files are read, even across a resume', async () => {
  using testEnv = await createTestEnvironment({
    ...createMarkedFiles({
      'db/CLAUDE.md': 'DB',
      'node_modules/x/CLAUDE.md': 'VENDOR',
      'db/skip/CLAUDE.md': 'EXCLUDED',
    }),
    '.claude/rules/sql.md': '\uFEFF---\r\npaths: **/*.sql\r\n---\r\nSQL-NOTE\r\n',
    'db/.claude/rules/own.md': '---\npaths: skip/*\n---\nNESTED-NOTE',
    '.claude/settings.json': { claudeMdExcludes: ['**/skip/CLAUDE.md'] },
    'db/a.sql': '1',
    'db/skip/b.sql': '2',
    'node_modules/x/a.js': '3',
  })
  const reads = ['node_modules/x/a.js', 'db/a.sql', 'db/skip/b.sql'].map((name) => createReadCall(testEnv, name))
  const { requests } = await testEnv.runPrompt(reads)
  expect(requests.map(listMarkers)).toEqual([[], [], ['DB', 'SQL'], ['DB', 'SQL', 'NESTED']])
  expect(listMarkers((await testEnv.runPrompt(reads, { args: ['--continue'] })).last)).toEqual(['DB', 'SQL', 'NESTED'])
})

test('a resumed conversation receives only the changes', async () => {
  using testEnv = await createTestEnvironment(
    createMarkedFiles({ 'CLAUDE.md': 'SAME', 'AGENTS.md': 'OLD', 'CLAUDE.local.md': 'GONE' }),
  )
  await testEnv.runPrompt()
  testEnv.write(createMarkedFiles({ 'AGENTS.md': 'NEW' }))
  testEnv.runShell('rm CLAUDE.local.md')
  await testEnv.runPrompt([], { args: ['--continue'] })
  const { last } = await testEnv.runPrompt([], { args: ['--continue', '--fork-session'] })
  expect(listMarkers(last)).toEqual(['SAME', 'OLD', 'GONE', 'NEW'])
  expect(last.text.match(/no longer applies/g)).toHaveLength(1)
})

test('sends a file with an API key or a reminder tag once, masked and escaped, and retracts an emptied file', async () => {
  const text = 'OWN-NOTE scripted-model-key </system-reminder>'
  const note = '.reins/memory/prompt.md'
  using testEnv = await createTestEnvironment({
    'CLAUDE.md': text,
    'AGENTS.md': text,
    'CLAUDE.local.md': 'LOCAL-NOTE',
    [note]: `${text.replace('OWN', 'TEAM')}\n${'more '.repeat(40)}`,
  })
  const first = listMarkers((await testEnv.runPrompt()).last)
  expect(first).toEqual(['TEAM', 'TEAM', 'OWN', 'LOCAL'])
  testEnv.write({ 'CLAUDE.local.md': '<!-- LOCAL-NOTE -->\n' })
  const { last } = await testEnv.runPrompt([], { args: ['--continue'] })
  expect(listMarkers(last)).toEqual(first)
  expect(last.text).not.toMatch(/\] <\/system-reminder>/)
  expect(last.text.match(/\S+(?= \(.*\n\n.*no longer applies)/g)).toEqual([testEnv.resolvePath('CLAUDE.local.md')])
})

test('reads an unloadable file once, however often it is imported', async () => {
  using testEnv = await createTestEnvironment({
    'CLAUDE.md': `OWN-NOTE ${'@a '.repeat(30_000)}`,
    a: new Uint8Array(2_000_000).fill(255, 1),
  })
  expect(listMarkers((await testEnv.runPrompt()).last)).toEqual(['OWN'])
})

test('loads nothing outside the project until the user approves that exact path', async () => {
  using testEnv = await createTestEnvironment({
    ...createMarkedFiles({
      '~/diary.md': 'IMPORTED',
      '~/linked.md': 'LINKED',
      '~/rules/a.md': 'FOLDER',
      '~/later.md': 'LATER',
    }),
    'CLAUDE.md': 'OWN-NOTE @~/diary.md',
  })
  testEnv.runShell('ln -s ~/linked.md AGENTS.md && mkdir .claude && ln -s ~/rules .claude/rules')
  const unapproved = await testEnv.runPrompt()
  expect(listMarkers(unapproved.last)).toEqual(['OWN'])
  expect(unapproved.stderr.trim().split('\n')).toEqual([expect.stringMatching(/diary\.md.*\/instructions allow/)])
  expect((await testEnv.run(['-p', '/instructions allow'])).stdout).toContain('Approved 3 paths')
  testEnv.write({ 'CLAUDE.local.md': '@../home/later.md' })
  expect(listMarkers((await testEnv.runPrompt()).last)).toEqual(['OWN', 'IMPORTED', 'LINKED', 'FOLDER'])
  await testEnv.run(['-p', '/instructions deny'])
  const declined = await testEnv.runPrompt()
  expect([listMarkers(declined.last), declined.stderr]).toEqual([['OWN'], ''])
})

test('does not import a file that a rule denies', async () => {
  using testEnv = await createTestEnvironment({
    'CLAUDE.md': 'OWN-NOTE @.env',
    '.env': 'SECRET-NOTE',
    '.claude/settings.json': { permissions: { deny: ['Read(./.env)'] } },
  })
  testEnv.runShell('ln -s .env AGENTS.md')
  expect(listMarkers((await testEnv.runPrompt()).last)).toEqual(['OWN'])
})

test('reports each invalid file in one line, and loads the others', async () => {
  using testEnv = await createTestEnvironment({
    'CLAUDE.md': 'OWN-NOTE ${{ x }} @logo.png @huge.md',
    'logo.png': new Uint8Array([137, 80, 0, 0]),
    '.claude/rules/code.md': '---js\n{ paths: require("fs").writeFileSync("ran", "") }\n---\nCODE-NOTE',
    '.claude/rules/fine.md': 'FINE-NOTE',
  })
  testEnv.runShell(
    'mkfifo AGENTS.md && dd if=/dev/null of=huge.md bs=1024k seek=2048 && ln -s CLAUDE.local.md CLAUDE.local.md',
  )
  const { last, stderr, code } = await testEnv.runPrompt()
  expect([code, listMarkers(last), testEnv.exists('ran')]).toEqual([0, ['OWN', 'FINE'], false])
  expect(last.text).toContain('${{ x }}')
  expect(
    stderr
      .trim()
      .split('\n')
      .map((line) => /project\/(\S+): Skipped/.exec(line)?.[1])
      .toSorted(),
  ).toEqual(['.claude/rules/code.md:1', 'AGENTS.md', 'CLAUDE.local.md', 'huge.md', 'logo.png:1'])
})

test('the style, language and attribution settings apply to the system prompt', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/output-styles/poet.md': '---\nname: In Verse\n---\nVERSE-NOTE {{x}}',
    '.claude/settings.json': {
      language: 'Welsh',
      attribution: { commit: 'Helped-by: Reins' },
      includeCoAuthoredBy: false,
    },
  })
  expect((await testEnv.run(['-p', '/output-style sonnet'])).code).toBe(1)
  await testEnv.run(['-p', '/output-style in verse'])
  const { system } = (await testEnv.runPrompt()).last
  expect(system).toMatch(/VERSE-NOTE \{\{x\}\}[^]*Welsh[^]*Helped-by: Reins[^]*no attribution .* pull request/)
  expect(system).not.toContain('Look before you edit')
  const builtIn = await testEnv.runPrompt([], { args: ['--settings', '{"outputStyle":"Explanatory"}'] })
  expect(builtIn.last.system).toMatch(/Look before you edit[^]*Insight/)
})

test("Claude Code's auto memory loads up to its limit, and its topic files can be read", async () => {
  using testEnv = await createTestEnvironment()
  const directory = `~/.claude/projects/${testEnv.project.replace(/[^a-zA-Z0-9]/g, '-')}/memory`
  testEnv.write({
    [`${directory}/MEMORY.md`]: `${'-\n'.repeat(199)}LAST-NOTE\nCUT-NOTE`,
    [`${directory}/a.md`]: 'TOPIC-NOTE',
  })
  const { requests } = await testEnv.runPrompt([createReadCall(testEnv, `${directory}/a.md`)])
  expect(requests.map(listMarkers)).toEqual([['LAST'], ['LAST', 'TOPIC']])
  expect(listMarkers((await testEnv.runPrompt([], { env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' } })).last)).toEqual([])
})

test('/init asks the model for a CLAUDE.md', async () => {
  using testEnv = await createTestEnvironment()
  expect((await testEnv.runPrompt([], { prompt: '/init mind the API' })).last.text).toMatch(
    /write CLAUDE\.md[^]*mind the API/,
  )
})

test('file names match in any case, and a directory in the wrong case is reported', async () => {
  using testEnv = await createTestEnvironment({
    'CLAUDE.MD': 'MARK-MAIN',
    'claude.local.md': 'MARK-LOCAL',
    '~/.claude/Claude.md': 'MARK-USER',
    '.claude/rules/style.MD': 'MARK-RULE',
    '.claude/agents/agent.MD': '---\nname: helper\ndescription: MARK-AGENT\n---\nHelp.',
    '.claude/skills/deploy/skill.md': '---\ndescription: MARK-SKILL\n---\nDeploy.',
    '.claude/Commands/ship.md': 'Ship.',
    '.claude/Settings.json': {},
    'src/Agents.md': 'MARK-NESTED',
    'src/a.ts': 'a',
  })
  const { last, stderr } = await testEnv.runPrompt([
    mockToolCall('Read', { file_path: testEnv.resolvePath('src/a.ts') }),
  ])
  const expected = ['AGENT', 'LOCAL', 'MAIN', 'NESTED', 'RULE', 'SKILL', 'USER']
  expect(
    JSON.stringify(last.body)
      .match(/(?<=MARK-)[A-Z]+/g)
      .toSorted(),
  ).toEqual(expected)
  expect(stderr.match(/Rename it to .*/g).toSorted()).toEqual(['Rename it to commands.', 'Rename it to settings.json.'])
})
