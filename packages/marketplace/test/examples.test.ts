import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { CHECKOUT_ROOT, createTestEnvironment, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { createPluginFiles, prefixPaths, runFailingPlugin, runPlugin } from './support.ts'

const EXAMPLES = join(CHECKOUT_ROOT, 'docs/examples')

test("the guide's examples install and work", async () => {
  using testEnv = await createTestEnvironment({ 'types.ts': '// @generated' })
  await runPlugin(testEnv, 'validate', EXAMPLES, '--strict')
  await runPlugin(testEnv, 'marketplace', 'add', EXAMPLES)
  await Promise.all(['changelog', 'guard', 'dice', 'clock'].map((name) => runPlugin(testEnv, 'install', name, '--yes')))
  const roll = 'mcp__plugin_dice_die__roll'
  const steps = [
    mockToolCall('Write', { file_path: testEnv.resolvePath('dist/a.js'), content: '' }),
    mockToolCall('Bash', { command: 'list-generated' }),
    mockToolCall(roll, {}),
    mockToolCall('Clock', {}),
  ]
  const { requests } = await testEnv.runPrompt(steps, {
    prompt: '/changelog:entry faster',
    args: ['--allowedTools', `Write,Bash,${roll}`],
  })
  for (const text of ['this change: faster', 'changelog:checker', 'Give times in UTC'])
    expect(requests[0]?.text).toContain(text)
  expect(requests.slice(1).map(({ lastResult }) => lastResult.text)).toEqual([
    expect.stringContaining('dist is generated'),
    expect.stringContaining('types.ts'),
    expect.stringMatching(/^[1-6]$/),
    expect.stringMatching(/^\d\d:\d\d:\d\d UTC$/),
  ])
})

test('the official marketplace lists every directory of plugins/, and each is valid', async () => {
  using testEnv = await createTestEnvironment()
  const { plugins } = JSON.parse(readFileSync(join(CHECKOUT_ROOT, '.claude-plugin/marketplace.json'), 'utf8'))
  const directories = readdirSync(join(CHECKOUT_ROOT, 'plugins'))
  expect(plugins.map(({ name, source }) => [name, source]).toSorted()).toEqual(
    directories.map((name) => [name, `./plugins/${name}`]),
  )
  const enabledPlugins = Object.fromEntries(directories.map((name) => [`${name}@reins`, true]))
  const { stdout } = await testEnv.run(['doctor', '--json', '--settings', JSON.stringify({ enabledPlugins })])
  expect(JSON.parse(stdout).diagnostics.filter(({ kind }) => kind === 'broken')).toEqual([])
})

test('validate reports each problem, and --strict fails on a warning', async () => {
  using testEnv = await createTestEnvironment({
    ...prefixPaths('../odd', createPluginFiles('odd', { autor: 'x' })),
    ...prefixPaths('../bad', {
      ...createPluginFiles('bad', { agents: './gone.md' }),
      'hooks/hooks.json': { hooks: { Stop: [{ hooks: [{ type: 'command' }] }] } },
      'cordis.patch.yml': '- { id: reins-permissions, disabled: true }',
    }),
  })
  expect(await runFailingPlugin(testEnv, 'validate', '../odd', '--strict')).toMatch(
    /"autor" has no effect[^]*0 errors, 1 warning/,
  )
  expect(await runFailingPlugin(testEnv, 'validate', '../bad')).toMatch(
    /gone.md[^]*may only `insert`[^]*hooks.json[^]*3 errors/,
  )
})
