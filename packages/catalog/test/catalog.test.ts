import { Context } from '@deepseek-ai/cordis'
import { searchDefinitions } from '@reins/base'
import { Project, resolveAppPaths } from '@reins/config'
import { createTestEnvironment, waitUntil } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { expect, test } from 'vitest'
import { getCatalog } from '../src/catalog.ts'
import { fitListing } from '../src/listing.ts'

const createMarkdown = (block = 'description: d') => `---\n${block}\n---\nBODY`

async function loadCatalog(testEnv, options = {}, ctx = new Context()) {
  const launch = { cwd: testEnv.project, env: testEnv.env, ...options }
  const project = new Project(launch, { ...resolveAppPaths(launch), managed: testEnv.resolvePath('../managed') })
  const catalog = getCatalog({ ctx, project })
  const { skills, agents } = await catalog.load()
  const diagnostics = project.diagnostics.map(({ kind, message, fix }) => `${kind}: ${message} ${fix}`).join('\n')
  return { catalog, skills, agents, diagnostics }
}
const listSortedNames = (definitions) => definitions.map(({ name }) => name).toSorted()

test('finds each definition once in every supported location', async () => {
  using testEnv = await createTestEnvironment({
    '.agents/skills/pdf-fill/SKILL.md': createMarkdown('name: PDF Filler'),
    '.agents/skills/outer/SKILL.md': createMarkdown('name: labelled'),
    '.agents/skills/outer/inner/SKILL.md': createMarkdown(),
    '.agents/skills/shout/SKILL.MD': createMarkdown(),
    '.dsh/skills/dsh/SKILL.md': createMarkdown(),
    '.cursor/skills/group/cursor/SKILL.md': createMarkdown(),
    '.cursor/commands/tidy.md': 'Tidy up',
    '~/.codex/skills/codex/SKILL.md': createMarkdown(),
    '~/.codex/prompts/draft.md': createMarkdown(),
    '../added/.claude/skills/added/SKILL.md': createMarkdown(),
    '.claude/commands/web/build.md': createMarkdown('name: ignored'),
    '.claude/agents/db/a.md': createMarkdown('name: pg-9.6-expert'),
    '.claude/agents/db/b.md': createMarkdown('name: pg-9.6-expert'),
    '.claude/agents/README.md': createMarkdown('name: readme'),
  })
  testEnv.runShell('ln -s ../.agents/skills .claude/skills')
  const { catalog, skills, agents, diagnostics } = await loadCatalog(testEnv, { addDirs: ['../added'] })
  expect(listSortedNames(skills)).toEqual([
    'added',
    'codex',
    'cursor',
    'draft',
    'dsh',
    'outer',
    'pdf-fill',
    'shout',
    'tidy',
    'web:build',
  ])
  expect(['labelled', 'prompts:draft'].map((name) => catalog.findSkill(name)?.name)).toEqual(['outer', 'draft'])
  expect(catalog.findSkill('tidy').isForModel).toBe(false)
  expect(agents).toMatchObject([{ name: 'pg-9.6-expert', file: testEnv.resolvePath('.claude/agents/db/a.md') }])
  expect(diagnostics.split('\n')).toEqual([expect.stringContaining('a.md also has the name')])
  expect(listSortedNames((await loadCatalog(testEnv, { bare: true, addDirs: ['../added'] })).skills)).toEqual(['added'])
  expect(listSortedNames((await loadCatalog(testEnv, { settingSources: ['user'] })).skills)).toEqual(['codex', 'draft'])
})

test('precedence is managed over all, user over project for skills, and project over user for agents', async () => {
  using testEnv = await createTestEnvironment()
  for (const [base, names] of Object.entries({ '.claude': 'abc', '~/.claude': 'abc', '../managed/.claude': 'a' })) {
    for (const name of names)
      testEnv.write({
        [`${base}/skills/${name}/SKILL.md`]: createMarkdown(),
        [`${base}/agents/${name}.md`]: createMarkdown(`name: ${name}`),
      })
  }
  const agents = JSON.stringify({ a: { prompt: 'x' }, b: { prompt: 'x' } })
  const found = await loadCatalog(testEnv, { agents })
  expect(found.skills.map(({ scope }) => scope)).toEqual(['managed', 'user', 'user'])
  expect(found.agents.map(({ scope }) => scope)).toEqual(['managed', 'flag', 'project'])
  await expect(loadCatalog(testEnv, { agents: '{"a": {}}' })).rejects.toThrow(
    matchErrorCode('bad-agents', 'needs a "prompt"'),
  )
  testEnv.write({ '../managed/managed-settings.json': { strictPluginOnlyCustomization: ['skills'] } })
  const locked = await loadCatalog(testEnv)
  expect([listSortedNames(locked.skills), listSortedNames(locked.agents)]).toEqual([['a'], ['a', 'b', 'c']])
})

test("plugin definitions get the plugin's prefix and variables, and plugin agents cannot set permissionMode", async () => {
  using testEnv = await createTestEnvironment({
    '../kit/skills/pdf/SKILL.md': createMarkdown('name: filler'),
    '../kit/one/SKILL.md': createMarkdown(),
    '../kit/extra/wave.md': createMarkdown(),
    '../kit/agents/review/scout.md': '---\npermissionMode: bypassPermissions\n---\nSee ${CLAUDE_PLUGIN_ROOT}',
  })
  const ctx = new Context()
  const resolveKitPaths = (...names) => names.map((name) => testEnv.resolvePath(`../kit/${name}`))
  ctx.provide('pluginService', {
    getComponents: () => ({
      directories: [
        {
          name: 'kit',
          skills: resolveKitPaths('skills', 'one'),
          commands: resolveKitPaths('extra/wave.md'),
          agents: resolveKitPaths('agents'),
          variables: { CLAUDE_PLUGIN_ROOT: '/kit' },
        },
      ],
    }),
  })
  const { catalog, skills } = await loadCatalog(testEnv, {}, ctx)
  expect(listSortedNames(skills)).toEqual(['kit:filler', 'kit:one', 'kit:wave'])
  expect(['kit:pdf', 'filler'].map((name) => catalog.findSkill(name)?.name)).toEqual(['kit:filler', 'kit:filler'])
  expect(catalog.findAgent('scout')).toMatchObject({
    name: 'kit:review:scout',
    prompt: 'See /kit',
    permissionMode: undefined,
  })
})

test('the parse cache detects modified plugin files and recovers from corruption', async () => {
  using testEnv = await createTestEnvironment({
    '../kit/skills/a/SKILL.md':
      '\uFEFF---\r\ndescription: Use for: one\r\nallowed-tools: Read\r\n---\r\nONE\r\nMORE\r\n',
    '../kit/agents/b.md': '---\ntools: Read\nhooks: {}\n---\nSee ${CLAUDE_PLUGIN_ROOT}',
  })
  const ctx = new Context()
  const [skills, agents] = [[testEnv.resolvePath('../kit/skills')], [testEnv.resolvePath('../kit/agents')]]
  ctx.provide('pluginService', {
    getComponents: () => ({
      directories: [{ name: 'kit', skills, agents, commands: [], variables: { CLAUDE_PLUGIN_ROOT: '/kit' } }],
    }),
  })
  const cache = '~/.reins/cache/definitions'
  const loadSnapshot = async () => {
    const { catalog, diagnostics } = await loadCatalog(testEnv, {}, ctx)
    return structuredClone({ ...catalog.current, diagnostics })
  }
  const first = await loadSnapshot()
  expect(first).toMatchObject({
    skills: [{ description: 'Use for: one', body: 'ONE\nMORE' }],
    agents: [{ prompt: 'See /kit', hooks: undefined }],
    diagnostics: expect.stringMatching(/^repaired: "description"[^]*may not set "hooks"/),
  })
  // A file modified within the timestamp resolution is not cached.
  await expect.poll(async () => (await loadSnapshot()) && testEnv.read(cache)).toMatch(/SKILL\.md.*b\.md/)
  expect(await loadSnapshot()).toEqual(first)

  const saved = testEnv.read(cache)
  for (const damaged of [saved.replaceAll('Read', 'Bash'), saved.slice(0, -9), '', 'null\nnull']) {
    testEnv.write({ [cache]: damaged })
    expect(await loadSnapshot()).toEqual(first)
  }
  // Keep the same size, inode and mtime.
  testEnv.runShell(
    'cp -p SKILL.md ../../old && sed s/Read/Grep/ ../../old > SKILL.md && touch -r ../../old SKILL.md',
    '../kit/skills/a',
  )
  expect((await loadSnapshot()).skills[0].allowedTools).toEqual(['Grep'])
})

test("an untrusted directory's definitions load without the fields that widen access", async () => {
  const skill = createMarkdown('allowed-tools: Bash\ndisallowed-tools: Write\nmodel: other/model')
  using testEnv = await createTestEnvironment(
    {
      '.claude/skills/own/SKILL.md': skill,
      '../added/.claude/skills/added/SKILL.md': skill,
      '.claude/agents/a.md': createMarkdown(
        'name: a\nmodel: other/model\ntools: Read\npermissionMode: acceptEdits\nmemory: user\nmcpServers:\n  - known\n  - own:\n      command: x',
      ),
      '.claude/settings.json': { permissions: { deny: ['Read(./.env)'] } },
      '.env': 'SECRET',
      '~/diary.md': 'PRIVATE',
    },
    { trusted: false },
  )
  testEnv.runShell(
    'mkdir .claude/commands && ln -s ~/diary.md .claude/commands/ && ln -s ../../.env .claude/commands/env.md',
  )
  const { skills, agents, diagnostics } = await loadCatalog(testEnv, { addDirs: ['../added'] })
  const restricted = { allowedTools: [], disallowedTools: ['Write'], model: undefined, isUntrusted: true }
  expect(skills).toMatchObject([
    { name: 'own', ...restricted },
    { name: 'added', ...restricted },
  ])
  expect(agents).toMatchObject([
    {
      tools: ['Read'],
      model: undefined,
      permissionMode: undefined,
      memory: undefined,
      mcpServers: [{ name: 'known' }],
    },
  ])
  expect(diagnostics).toContain('held: allowed-tools in skills')
  expect(listSortedNames((await loadCatalog(testEnv, { trustProject: true })).skills)).toEqual(['diary', 'own'])
})

test('reloads definitions when watched files change', async () => {
  using testEnv = await createTestEnvironment({ '.claude/commands/old.md': 'FIRST' })
  const { catalog } = await loadCatalog(testEnv)
  const stop = catalog.watch()
  await waitUntil(
    () => (testEnv.write({ '.claude/commands/old.md': 'SECOND' }), catalog.findSkill('old').body === 'SECOND'),
    'the edit',
  )
  testEnv.write({ '.claude/skills/new/SKILL.md': createMarkdown() })
  testEnv.runShell('rm .claude/commands/old.md')
  await waitUntil(() => catalog.findSkill('new') && !catalog.findSkill('old'), 'the new skill alone')
  await stop()
  expect(catalog.current.skills).toMatchObject([{ name: 'new', body: 'BODY' }])
})

test.each([
  [10, /- skill-9: x{300}$/, false],
  [25, /- skill-24: x{100,200}…$/, true],
  [100, /, skill-99$/, true],
  [5000, /, and \d+ more$/, true],
])('a listing of %i entries fits its budget', (count, expectedSuffix, isPartial) => {
  const entries = Array.from({ length: count }, (_, i) => ({ name: `skill-${i}`, description: 'x'.repeat(300) }))
  const listing = fitListing(entries, 4000, 1536)
  expect(listing).toEqual({ text: expect.stringMatching(expectedSuffix), isPartial })
  expect(listing.text.length).toBeLessThanOrEqual(4000)
})

test.each([
  ['please migrate the databases', ['db']],
  ['pdf', ['fillPdfForm']],
  ['翻译这个', ['translate']],
  ['can you do this for me?', []],
  ['(.*', []],
])('searches definitions for %j', (query, names) => {
  const entries = [
    { name: 'db', description: 'Plans a database migration for you' },
    { name: 'fillPdfForm', description: 'Fills in the forms' },
    { name: 'translate', description: '翻译文档' },
  ]
  expect(listSortedNames(searchDefinitions(entries, query, 5))).toEqual(names)
})
