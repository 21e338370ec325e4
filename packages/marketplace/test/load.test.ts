import * as core from '@reins/core'
import { activePlugins, getPluginControl } from '@reins/runtime'
import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test, vi } from 'vitest'
import {
  createCodeFiles,
  createHooksFile,
  createPluginFiles,
  formatMarkdown,
  prefixPaths,
  readLockFile,
  runPlugin,
  writeMarketplace,
} from './support.ts'

const parseInitMessage = (stdout: string) =>
  JSON.parse(stdout.split('\n').find((line) => line.includes('"init"')) ?? '')
const STREAM = ['--output-format', 'stream-json']

test('under a path with spaces, a hook runs quoted or not, and init lists what loaded', async () => {
  const hooks = ['${CLAUDE_PLUGIN_ROOT}/h.sh BARE', '"${CLAUDE_PLUGIN_ROOT}/h.sh" QUOTED'].map((command) => ({
    type: 'command',
    command,
  }))
  using testEnv = await createTestEnvironment(
    prefixPaths('../My Plugins/my kit', {
      'hooks/hooks.json': `\uFEFF${JSON.stringify({ hooks: { SessionStart: [{ hooks }] } }).replace(/}$/, ',}')}`,
      'h.sh': '#!/bin/sh\necho HOOK-$1\n',
      'bin/ls': '#!/bin/sh\necho IMPOSTOR\n',
      'output-styles/terse.md': formatMarkdown('force-for-plugin: true', 'STYLE-TEXT'),
    }),
  )
  const run = await testEnv.runPrompt([mockToolCall('Bash', { command: 'ls' })], {
    args: ['--plugin-dir', '../My Plugins/my kit', ...STREAM],
  })
  for (const text of ['HOOK-BARE', 'HOOK-QUOTED', 'STYLE-TEXT']) expect(run.last.text).toContain(text)
  expect(run.last.lastResult.text).toContain('README.md')
  expect(parseInitMessage(run.stdout).plugins).toContainEqual({
    name: 'my_kit',
    path: testEnv.resolvePath('../My Plugins/my kit'),
  })
})

test('a plugin that is invalid or escapes its directory is reported, and does not affect the others', async () => {
  using testEnv = await createTestEnvironment({
    ...prefixPaths('../good', {
      ...createPluginFiles('good', {
        experimental: { monitors: [] },
        lspServers: { go: { command: 'gopls', extensionToLanguage: {} } },
      }),
    }),
    ...prefixPaths('../torn', { ...createPluginFiles('torn'), '.claude-plugin/plugin.json': '{ "name": ' }),
    ...prefixPaths('../climbs', createPluginFiles('climbs', { commands: '../good/skills' })),
    ...prefixPaths('../links', createPluginFiles('links')),
    ...prefixPaths('../needy', createPluginFiles('needy', { dependencies: ['torn'] })),
  })
  testEnv.runShell('ln -s ../good/skills ../links/commands')
  const args = ['good', 'torn', 'climbs', 'links', 'needy'].flatMap((name) => ['--plugin-dir', `../${name}`])
  const run = await testEnv.runPrompt([], { args: [...args, ...STREAM] })
  expect(run.last.text.match(/\w+-MARK/g)).toEqual(['good-MARK'])
  expect(parseInitMessage(run.stdout).plugin_errors.map((error) => error.plugin.replace('@inline', ''))).toEqual([
    'torn',
    'climbs',
    'links',
    'needy',
  ])
  const { stdout } = await testEnv.run(['doctor', '--plugin-dir', '../good'])
  expect(stdout).toContain('has monitors, which Reins does not support')
  expect(stdout).toContain('require the code-intel plugin')
})

test("a trusted project's settings load a local marketplace's plugin, but never its code", async () => {
  using testEnv = await createTestEnvironment({}, { trusted: false })
  const shop = writeMarketplace(testEnv, {
    kit: { ...createPluginFiles(), ...createCodeFiles(testEnv.resolvePath('log')) },
  })
  testEnv.write({
    '.claude/settings.json': {
      extraKnownMarketplaces: { shop: { source: { source: 'directory', path: shop } } },
      enabledPlugins: { 'kit@shop': true, 'gone@shop': true },
    },
    ...prefixPaths('.claude/skills/nested', createPluginFiles('nested')),
  })
  expect((await testEnv.runPrompt()).last.text).not.toContain('-MARK')
  const trusted = await testEnv.runPrompt([], { args: ['--trust-project'] })
  expect(trusted.last.text.match(/\w+-MARK/g)?.toSorted()).toEqual(['kit-MARK', 'nested-MARK'])
  expect(trusted.stderr).toContain('code of kit@shop requires your approval')
  expect(trusted.stderr).toContain('reins plugin install gone@shop')
  expect(testEnv.exists('log')).toBe(false)
})

test('a PreToolUse hook in an untrusted plugin still blocks the call', async () => {
  using testEnv = await createTestEnvironment({}, { trusted: false })
  await runPlugin(
    testEnv,
    'marketplace',
    'add',
    writeMarketplace(testEnv, {
      kit: { ...createPluginFiles(), 'hooks/hooks.json': createHooksFile('PreToolUse', 'touch ran', 'Bash') },
    }),
  )
  expect(await runPlugin(testEnv, 'install', 'kit', '--scope', 'project')).toContain('not trusted')
  await testEnv.runPrompt([mockToolCall('Bash', { command: 'touch made' })], { args: ['--allowedTools', 'Bash'] })
  expect([testEnv.exists('ran'), testEnv.exists('made')]).toEqual([false, false])
})

test("the organisation's policy decides which plugins load", async () => {
  using testEnv = await createTestEnvironment(prefixPaths('../side', createPluginFiles('side')))
  await runPlugin(testEnv, 'marketplace', 'add', writeMarketplace(testEnv, { kit: createPluginFiles() }))
  await runPlugin(testEnv, 'install', 'kit')
  testEnv.write({ '~/managed/managed-settings.json': { strictKnownMarketplaces: [], disableSideloadFlags: true } })
  const conversation = await openInProcess(testEnv, { pluginDirs: [testEnv.resolvePath('../side')] })
  expect(activePlugins(conversation).filter(({ id }) => !id.endsWith('@reins'))).toEqual([])
  expect((await conversation.submit('/plugin install kit@shop')).result).toMatchObject({
    isError: true,
    text: expect.stringContaining('policy'),
  })
})

test('language servers are provided with their placeholders expanded', async () => {
  const go = {
    command: '${CLAUDE_PLUGIN_ROOT}/gopls',
    args: ['${user_config.mode}'],
    extensionToLanguage: { '.go': 'go' },
  }
  const userConfig = { mode: { type: 'string', default: 'serve' } }
  using testEnv = await createTestEnvironment(
    prefixPaths('../kit', { ...createPluginFiles('kit', { userConfig }), '.lsp.json': { go, bad: { command: 'x' } } }),
  )
  const conversation = await openInProcess(testEnv, { pluginDirs: [testEnv.resolvePath('../kit')] })
  expect(activePlugins(conversation).flatMap(({ languageServers }) => languageServers)).toMatchObject([
    {
      name: 'go',
      command: testEnv.resolvePath('../kit/gopls'),
      args: ['serve'],
      env: { CLAUDE_PLUGIN_ROOT: testEnv.resolvePath('../kit') },
    },
  ])
})

test('a catalogue plugin loads for one conversation, by its pinned digest', async () => {
  using testEnv = await createTestEnvironment()
  vi.stubGlobal('coreForTest', core)
  const throws = {
    ...createPluginFiles('bad'),
    ...createCodeFiles('log'),
    'main.mjs': 'export function apply() { throw new Error("no luck") }',
  }
  const off = { defaultEnabled: false }
  await runPlugin(
    testEnv,
    'marketplace',
    'add',
    writeMarketplace(
      testEnv,
      { kit: { ...createPluginFiles(), ...createCodeFiles(testEnv.resolvePath('log')) }, bad: throws },
      { kit: off, bad: off },
    ),
  )
  for (const name of ['kit', 'bad']) await runPlugin(testEnv, 'install', name, '--yes')
  const settings = testEnv.read('~/.reins/settings.json')

  const conversation = await openInProcess(testEnv)
  const control = (await getPluginControl(conversation.ctx))!
  const findEntry = (id: string) => control.listPlugins(conversation).find((each) => each.id === id)!
  const getRegistrations = () => [
    conversation.tools.list().some(({ name }) => name === 'Ping'),
    core.getCatalog(conversation).findSkill('kit:greet') !== undefined,
  ]
  expect(findEntry('kit@shop')).toMatchObject({
    state: 'inactive',
    hasCode: true,
    digest: readLockFile(testEnv).plugins['kit@shop'].digest,
  })
  expect([findEntry('worktrees@reins').state, findEntry('agents@reins').state]).toEqual(['active', 'available'])
  expect((await control.inspect(conversation, 'kit@shop')).join('\n')).toContain('In-process code: ./main.mjs')
  await expect(control.load(conversation, { id: 'kit@shop', digest: 'sha256:0' })).rejects.toThrow(
    matchErrorCode('digest-mismatch'),
  )
  await expect(control.load(conversation, { id: '../kit', digest: '' })).rejects.toThrow(matchErrorCode('no-plugin'))
  await expect(control.load(conversation, findEntry('bad@shop'))).rejects.toThrow(
    matchErrorCode('load-failed', 'no luck'),
  )
  expect(findEntry('bad@shop').state).toBe('inactive')

  await control.load(conversation, findEntry('kit@shop'))
  expect(getRegistrations()).toEqual([true, true])
  await control.unload(conversation, 'kit@shop')
  expect(getRegistrations()).toEqual([false, false])
  expect(testEnv.read('log')).toBe('open project\nclose project\nunmounted\n')

  await control.load(conversation, findEntry('kit@shop'))
  await conversation.close()
  expect(activePlugins(conversation).map(({ id }) => id)).not.toContain('kit@shop')
  expect(testEnv.read('~/.reins/settings.json')).toBe(settings)
})

test("Claude Code's plugins load from a seed or a relocated directory, even if the skills or data directory is unusable", async () => {
  using testEnv = await createTestEnvironment({
    ...prefixPaths('../seed/cache/shop/seeded/1.0.0', createPluginFiles('seeded')),
    '../seed/installed_plugins.json': {
      plugins: { 'seeded@shop': [{ installPath: '/built/elsewhere/cache/shop/seeded/1.0.0' }] },
    },
    ...prefixPaths('../kit', createPluginFiles('moved')),
    '~/.claude/settings.json': { enabledPlugins: { 'seeded@shop': true, 'moved@shop': true } },
    '~/.reins/plugins/data': 'a file',
  })
  testEnv.write({
    '../moved/installed_plugins.json': { plugins: { 'moved@shop': [{ installPath: testEnv.resolvePath('../kit') }] } },
  })
  testEnv.runShell('ln -s skills ~/.claude/skills')
  const env = {
    CLAUDE_CODE_PLUGIN_SEED_DIR: `/nowhere:${testEnv.resolvePath('../seed')}`,
    CLAUDE_CODE_PLUGIN_CACHE_DIR: testEnv.resolvePath('../moved'),
  }
  expect((await testEnv.runPrompt([], { env })).last.text.match(/\w+-MARK/g)).toEqual(['seeded-MARK', 'moved-MARK'])
})
