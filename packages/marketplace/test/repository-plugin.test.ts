import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import { formatMarkdown, runFailingPlugin, runPlugin } from './support.ts'

/** A repository whose settings enable its own plugin, which links to files elsewhere in the repository. */
async function createRepository(settings = {}) {
  const testEnv = await createTestEnvironment({
    '.agents/skills/style/SKILL.md': formatMarkdown('description: STYLE-SUMMARY', 'STYLE-BODY'),
    'shared/agents/developer.md': formatMarkdown('name: developer\ndescription: DEVELOPER-SUMMARY'),
    'plugin/.claude-plugin/marketplace.json': { name: 'team', plugins: [{ name: 'team', source: './' }] },
    '.claude/settings.json': {
      extraKnownMarketplaces: { team: { source: { source: 'directory', path: './plugin' } } },
      enabledPlugins: { 'team@team': true },
      ...settings,
    },
  })
  testEnv.runShell('git init -q && mkdir plugin/skills && ln -s ../../.agents/skills/style plugin/skills/style')
  testEnv.runShell('ln -s ../shared/agents plugin/agents')
  return testEnv
}

async function listDefinitions(testEnv) {
  return (await testEnv.runPrompt([])).last.text.match(/[\w:]+(?=: [A-Z]+-SUMMARY)/g)
}

test.each(['plugin', '../other-checkout/plugin'])(
  'loads in place when Claude Code has recorded the marketplace at %s and a stale copy',
  async (directory) => {
    using testEnv = await createRepository()
    const path = testEnv.resolvePath(directory)
    testEnv.write({
      '~/.claude/plugins/known_marketplaces.json': {
        team: { source: { source: 'directory', path }, installLocation: path },
      },
      '~/.claude/plugins/installed_plugins.json': {
        plugins: { 'team@team': [{ installPath: testEnv.resolvePath('~/.claude/plugins/cache/team/team/1') }] },
      },
    })
    expect(await listDefinitions(testEnv)).toEqual(['team:style', 'team:developer'])
  },
)

test('an install copies the targets of symlinks within the repository, and lists a shared skill once', async () => {
  using testEnv = await createRepository()
  testEnv.runShell('ln -s . .agents/skills/style/loop')
  await runPlugin(testEnv, 'install', 'team@team')
  testEnv.runShell('rm -r shared')
  expect(await listDefinitions(testEnv)).toEqual(['team:style', 'team:developer'])
})

test('a shared skill still runs under its unqualified name', async () => {
  using testEnv = await createRepository()
  const requests = testEnv.model.addScript('STYLE-BODY', [])
  await testEnv.run(['-p', '/style'])
  expect(requests[0].text).toContain('Follow the skill team:style')
})

test.each([
  ['ln -s ../../../../secret .agents/skills/style/notes', 'points outside'],
  ['ln -s ../.git/config plugin/notes', 'points outside'],
  ['ln -s .. plugin/notes', 'a parent of the plugin'],
  ['touch private.txt && ln -s ../private.txt plugin/notes', 'a permission rule'],
])('an install is rejected after `%s`', async (command, reason) => {
  using testEnv = await createRepository({ permissions: { deny: ['Read(./private.txt)'] } })
  testEnv.write({ '../secret': 'SECRET' })
  testEnv.runShell(command)
  expect(await runFailingPlugin(testEnv, 'install', 'team@team')).toContain(reason)
})
