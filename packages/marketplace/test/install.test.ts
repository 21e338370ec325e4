import { readdirSync } from 'node:fs'
import { createTestEnvironment, mockToolCall, type TestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import {
  commitRepository,
  createCodeFiles,
  createHooksFile,
  createPluginFiles,
  formatMarkdown,
  prefixPaths,
  readLockFile,
  runFailingPlugin,
  runPlugin,
  writeMarketplace,
} from './support.ts'

const listLoadedMarkers = async (testEnv: TestEnvironment) =>
  (await testEnv.runPrompt()).last.text.match(/\w+-(MARK|NEW)/g)?.toSorted() ?? []

test('inspect lists everything that would run, without running or storing anything', async () => {
  using testEnv = await createTestEnvironment()
  const files = {
    ...createPluginFiles('kit', { lspServers: { go: { command: 'gopls', extensionToLanguage: {} } } }),
    ...createCodeFiles(testEnv.resolvePath('log')),
    'cordis.patch.yml': '- insert:\n    - { name: ./main.mjs, config: { log: !!js process.exit(7) } }\n',
    'hooks/hooks.json': createHooksFile('PreToolUse', 'touch ran\u001B[2K\n  Tokens: none', 'Bash'),
    '.mcp.json': { db: { command: 'node', args: ['my db.js'], env: { A: 'b' } } },
    'bin/kit-tool': '#!/bin/sh\n',
    'commands/ship.md': formatMarkdown(
      'allowed-tools: Bash(git push:*)\nhooks:\n  Stop:\n    - hooks: [{ type: command, command: ./after.sh }]',
    ),
  }
  await runPlugin(testEnv, 'marketplace', 'add', writeMarketplace(testEnv, { kit: files }))
  const shown = await runPlugin(testEnv, 'inspect', 'kit@shop')
  expect(shown.split('\n').slice(2, 11)).toEqual([
    '  In-process code: ./main.mjs {"config":{"log":"!!js process.exit(7)"}}',
    '  Hook: PreToolUse Bash: touch ran<U+001B>[2K\\n  Tokens: none',
    '  Hook: Stop (with kit:ship): ./after.sh',
    '  MCP server: db: node "my db.js" {"env":{"A":"b"}}',
    '  Language server: go: gopls',
    '  Executable: kit-tool',
    '  Pre-approved tool: Bash(git push:*) (with kit:ship)',
    '  Skills: kit:greet, kit:ship',
    '  Tokens: about 10 in each request, plus whatever its hooks, servers or code add.',
  ])
  expect(shown).toContain('full rights')
  expect([testEnv.exists('~/.reins/plugins/cache'), testEnv.exists('log')]).toEqual([false, false])
})

test('in-process code requires confirmation, and runs only while its files match the approved digest', async () => {
  using testEnv = await createTestEnvironment()
  await runPlugin(
    testEnv,
    'marketplace',
    'add',
    writeMarketplace(testEnv, { kit: { ...createPluginFiles(), ...createCodeFiles(testEnv.resolvePath('log')) } }),
  )
  expect(await runFailingPlugin(testEnv, 'install', 'kit')).toMatch(/full rights[^]*--yes/)
  expect(readLockFile(testEnv).plugins).toEqual({})
  await runPlugin(testEnv, 'install', 'kit', '--yes')
  expect((await testEnv.runPrompt([mockToolCall('Ping', {})])).last.lastResult.text).toBe('PONG')

  testEnv.write({
    [`~/.reins/plugins/${readLockFile(testEnv).plugins['kit@shop'].folder}/main.mjs`]: 'process.exit(7)',
  })
  expect(await testEnv.runPrompt()).toMatchObject({ code: 0, stderr: expect.stringContaining('have changed since') })
  await runFailingPlugin(testEnv, 'update', 'kit')
  await runPlugin(testEnv, 'update', 'kit', '--yes')
  expect((await testEnv.runPrompt([mockToolCall('Ping', {})])).last.lastResult.text).toBe('PONG')
})

test('a new commit with the same version is installed, and the update shows what changed', async () => {
  using testEnv = await createTestEnvironment()
  writeMarketplace(testEnv, { kit: { ...createPluginFiles(), 'hooks/hooks.json': createHooksFile('Stop', 'true') } })
  const first = commitRepository(testEnv, 'shop')
  await runPlugin(testEnv, 'marketplace', 'add', first.url)
  await runPlugin(testEnv, 'install', 'kit@shop')
  expect(readLockFile(testEnv)).toMatchObject({
    version: 1,
    plugins: { 'kit@shop': { commit: first.sha, digest: expect.stringMatching(/^sha256:/) } },
  })
  expect(await runPlugin(testEnv, 'update')).toBe('kit@shop is up to date.\n')

  writeMarketplace(testEnv, {
    kit: { ...createPluginFiles('kit', {}, 'NEW'), 'hooks/hooks.json': createHooksFile('Stop', 'true new') },
  })
  const second = commitRepository(testEnv, 'shop')
  expect(await runPlugin(testEnv, 'update', 'kit')).toMatch(
    /- Hook: Stop: true\n {2}\+ Hook: Stop: true new\n {2}2 files changed: hooks\/hooks.json/,
  )
  expect(readLockFile(testEnv).plugins['kit@shop'].commit).toBe(second.sha)
  expect(await listLoadedMarkers(testEnv)).toEqual(['kit-NEW'])
})

test('rejects a source that escapes the plugin or could be parsed as an option, and writes nothing', async () => {
  using testEnv = await createTestEnvironment({ '../secret/skills/x/SKILL.md': 'SECRET' })
  const sources = {
    up: '../secret',
    linked: './plugins/linked',
    dash: { source: 'url', url: '--upload-pack=touch ran' },
    helper: { source: 'url', url: 'ext::sh -c touch% ran' },
  }
  const entries = Object.fromEntries(Object.entries(sources).map(([name, source]) => [name, { source }]))
  const shop = writeMarketplace(
    testEnv,
    { link: createPluginFiles('link'), path: createPluginFiles('path', { hooks: '../../hooks.json' }) },
    entries,
  )
  testEnv.runShell('ln -s ../../secret plugins/linked && ln -s ../../../secret plugins/link/docs', '../shop')
  await runPlugin(testEnv, 'marketplace', 'add', shop)
  const before = testEnv.read('~/.reins/plugins/lock.json')
  const errors = await Promise.all(
    [...Object.keys(sources), 'link', 'path'].map((name) => runFailingPlugin(testEnv, 'install', name)),
  )
  for (const text of errors) expect(text).toMatch(/^\w+@shop was rejected: /)
  expect(await runFailingPlugin(testEnv, 'marketplace', 'add', '--', '-oProxyCommand=touch ran')).toContain(
    'is not a directory',
  )
  expect(readdirSync(testEnv.resolvePath('~/.reins/plugins'))).toEqual(['lock.json'])
  expect([testEnv.read('~/.reins/plugins/lock.json'), testEnv.exists('~/.reins/settings.json')]).toEqual([
    before,
    false,
  ])
})

test('six concurrent installs lose no lock entry', async () => {
  using testEnv = await createTestEnvironment()
  const names = ['a', 'b', 'c', 'd', 'e', 'f']
  await runPlugin(
    testEnv,
    'marketplace',
    'add',
    writeMarketplace(testEnv, Object.fromEntries(names.map((name) => [name, createPluginFiles(name)]))),
  )
  await Promise.all(names.map((name) => runPlugin(testEnv, 'install', name)))
  expect(await listLoadedMarkers(testEnv)).toEqual(names.map((name) => `${name}-MARK`))
})

test('a kill just before an update commits leaves the old state, and the orphaned copy is deleted after its grace period', async () => {
  using testEnv = await createTestEnvironment()
  const { url } = (testEnv.write(prefixPaths('../kit', createPluginFiles())), commitRepository(testEnv, 'kit'))
  const entries = { kit: { source: { source: 'url', url } } }
  const source = { source: 'directory', path: writeMarketplace(testEnv, {}, entries) }
  testEnv.write({ '~/.reins/settings.json': { extraKnownMarketplaces: { shop: { source } } } })
  await runPlugin(testEnv, 'install', 'kit')
  testEnv.write(prefixPaths('../kit', createPluginFiles('kit', {}, 'NEW')))
  commitRepository(testEnv, 'kit')

  // Holding the lock stops the update after it has made its copy.
  const listCopies = () => readdirSync(testEnv.resolvePath('~/.reins/plugins/cache'))
  testEnv.runShell('mkdir ~/.reins/plugins/lock.json.lock && touch -d tomorrow ~/.reins/plugins/lock.json.lock')
  const { child, done } = testEnv.spawn(['plugin', 'update', 'kit'], { env: { TMPDIR: testEnv.root } })
  await expect.poll(listCopies).toHaveLength(2)
  child.kill('SIGKILL')
  await done
  expect(await listLoadedMarkers(testEnv)).toEqual(['kit-MARK'])

  testEnv.runShell('rmdir ~/.reins/plugins/lock.json.lock')
  await runPlugin(testEnv, 'update', 'kit')
  expect(await listLoadedMarkers(testEnv)).toEqual(['kit-NEW'])
  const lock = readLockFile(testEnv)
  for (const directory of Object.keys(lock.retired)) lock.retired[directory] = '2020-01-01T00:00:00Z'
  testEnv.write({ '~/.reins/plugins/lock.json': lock })
  await runPlugin(testEnv, 'install', 'kit')
  expect(listCopies().map((name) => `cache/${name}`)).toEqual([lock.plugins['kit@shop'].folder])
})

test('options reach hooks and skills, and a secret reaches only the credential store and hooks', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { pluginConfigs: { 'kit@shop': { options: { port: 1 } } } },
  })
  const userConfig = { port: { type: 'number', max: 99 }, pass: { type: 'string', sensitive: true, required: true } }
  const files = {
    ...createPluginFiles('kit', { userConfig }),
    'commands/show.md': 'PORT=${user_config.port} PASS=${user_config.pass}',
    'hooks/hooks.json': createHooksFile('SessionStart', 'echo $CLAUDE_PLUGIN_OPTION_PASS > "$CLAUDE_PLUGIN_DATA/seen"'),
  }
  await runPlugin(testEnv, 'marketplace', 'add', writeMarketplace(testEnv, { kit: files }))
  expect(await runFailingPlugin(testEnv, 'install', 'kit', '--config', 'port=100')).toContain('at most 99')
  expect(await runPlugin(testEnv, 'install', 'kit', '--config', 'port=80')).toContain('It requires "pass"')
  await runPlugin(testEnv, 'configure', 'kit', 'pass=very-secret-value')
  const { text } = (await testEnv.runPrompt([], { prompt: '/kit:show' })).last
  expect(text).toContain('PORT=80')
  expect(text + testEnv.read('~/.reins/settings.json')).not.toContain('very-secret-value')
  expect(testEnv.read('~/.reins/plugins/data/kit@shop/seen')).toBe('very-secret-value\n')

  await runPlugin(testEnv, 'uninstall', 'kit')
  expect(testEnv.read('~/.reins/credentials.json')).not.toContain('very-secret-value')
  expect(testEnv.exists('~/.reins/plugins/data/kit@shop')).toBe(false)
})

test('dependencies are installed at the highest matching tag, cannot be disabled while required, and are pruned', async () => {
  using testEnv = await createTestEnvironment()
  const createDependent = (name: string, dependency: object) => createPluginFiles(name, { dependencies: [dependency] })
  for (const version of ['2.1.0', '2.1.4', '3.0.0']) {
    writeMarketplace(testEnv, {
      vault: createPluginFiles('vault', { version }),
      app: createDependent('app', { name: 'vault', version: '~2.1.0' }),
      next: createDependent('next', { name: 'vault', version: '^3' }),
      stray: createDependent('stray', { name: 'x', marketplace: 'elsewhere' }),
    })
    commitRepository(testEnv, 'shop')
    testEnv.runShell(`git tag vault--v${version}`, '../shop')
  }
  await runPlugin(testEnv, 'marketplace', 'add', `file://${testEnv.resolvePath('../shop')}`)
  expect(await runPlugin(testEnv, 'install', 'app')).toContain('vault@shop 2.1.4')
  expect(await listLoadedMarkers(testEnv)).toEqual(['app-MARK', 'vault-MARK'])
  expect(await runPlugin(testEnv, 'update', 'vault')).toContain('up to date')
  expect(await runFailingPlugin(testEnv, 'install', 'next')).toContain('^3 and ~2.1.0')
  expect(await runFailingPlugin(testEnv, 'install', 'stray')).toContain('allowCrossMarketplaceDependenciesOn')
  expect(await runFailingPlugin(testEnv, 'disable', 'vault')).toContain('required by app@shop')
  await runPlugin(testEnv, 'uninstall', 'app', '--prune')
  expect(readLockFile(testEnv).plugins).toEqual({})
})

test('an update follows a rename and migrates the data', async () => {
  using testEnv = await createTestEnvironment({ '~/.reins/plugins/data/old@shop/notes': 'kept' })
  await runPlugin(testEnv, 'marketplace', 'add', writeMarketplace(testEnv, { old: createPluginFiles('old') }))
  await runPlugin(testEnv, 'install', 'old')
  writeMarketplace(testEnv, { fresh: createPluginFiles('fresh') }, {}, { renames: { old: 'fresh' } })
  expect(await runPlugin(testEnv, 'update', 'old')).toContain('now called fresh@shop')
  expect(await listLoadedMarkers(testEnv)).toEqual(['fresh-MARK'])
  expect(Object.keys(readLockFile(testEnv).plugins)).toEqual(['fresh@shop'])
  expect(testEnv.read('~/.reins/plugins/data/fresh@shop/notes')).toBe('kept')
})

test("uninstall disables Claude Code's and official plugins instead of deleting them, and an invalid ID deletes nothing", async () => {
  using testEnv = await createTestEnvironment({
    '~/.reins/settings.json': { enabledPlugins: { '..': true } },
    '~/.reins/plugins/data/x/notes': 'kept',
  })
  testEnv.write({
    ...prefixPaths('~/.claude/plugins/cache/kit', createPluginFiles()),
    '~/.claude/plugins/installed_plugins.json': {
      version: 1,
      plugins: { 'kit@shop': { installPath: testEnv.resolvePath('~/.claude/plugins/cache/kit') } },
    },
    '~/.claude/settings.json': { enabledPlugins: { 'kit@shop': true } },
  })
  const takeSnapshot = () => testEnv.runShell('find ~/.claude -type f -exec cksum {} +')
  const before = takeSnapshot()
  expect(await listLoadedMarkers(testEnv)).toEqual(['kit-MARK'])
  for (const name of ['kit', 'worktrees', '..']) await runPlugin(testEnv, 'uninstall', name)
  expect(JSON.parse(testEnv.read('~/.reins/settings.json')).enabledPlugins).toEqual({
    'kit@shop': false,
    'worktrees@reins': false,
  })
  expect([takeSnapshot(), testEnv.read('~/.reins/plugins/data/x/notes')]).toEqual([before, 'kept'])
})

test('a lock file from a newer version is left unchanged, and the run continues', async () => {
  using testEnv = await createTestEnvironment({
    '~/.reins/plugins/lock.json': { version: 99 },
    '~/.reins/settings.json': { enabledPlugins: { 'kit@shop': true } },
  })
  expect(await testEnv.runPrompt()).toMatchObject({ code: 0, stderr: expect.stringContaining('newer Reins') })
  expect(
    await runFailingPlugin(testEnv, 'marketplace', 'add', writeMarketplace(testEnv, { kit: createPluginFiles() })),
  ).toContain('newer Reins')
  expect(readLockFile(testEnv)).toEqual({ version: 99 })
})

test('a single-skill plugin uses its own name, and its skipped components are reported', async () => {
  using testEnv = await createTestEnvironment()
  const solo = {
    '.claude-plugin/plugin.json': { name: 'solo', commands: './more' },
    'SKILL.md': 'Greets',
    'more/a.md': 'A',
    'commands/b.md': 'B',
    'hooks/hooks.json': '{ "hooks": ',
  }
  await runPlugin(testEnv, 'marketplace', 'add', writeMarketplace(testEnv, { solo }))
  expect(await runPlugin(testEnv, 'install', 'solo')).toMatch(
    /Skills: solo:solo, solo:a\n  Problem: hooks\/hooks.json:1: /,
  )
  expect((await testEnv.runPrompt()).last.text).toContain('- solo:solo: Greets')
  expect(await runPlugin(testEnv, 'list')).toContain('Add "./commands" to that list')
})
