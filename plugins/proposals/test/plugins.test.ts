import * as core from '@reins/core'
import { createTestEnvironment } from '@reins/testkit'
import { expect, test, vi } from 'vitest'
import { listRunningPids, listStartedPids, openWithUser } from './support.ts'

const ROUNDS = 100
const LOAD = { action: 'load', name: 'kit' }
const UNLOAD = { action: 'unload', name: 'plugin:kit@shop' }

const createPluginSource = (testEnv, last = '') => `
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync } from 'node:fs'
export const inject = ['tools', 'slashCommands']
export function apply(ctx) {
  const { defineTool, registerTools } = globalThis.coreForTest
  registerTools(ctx, defineTool({ name: 'Ping', description: 'Pings.', parameters: {},
    access: () => ({ kind: 'none' }), summary: () => '', run: () => ({ content: 'PONG' }) }))
  ctx.slashCommands.register({ name: 'ping', description: 'Pings', run: () => ({ kind: 'none' }) })
  ctx.on('reins/step', () => {})
  ctx.effect(() => {
    const child = spawn('cat')
    appendFileSync('${testEnv.resolvePath('~/pids')}', child.pid + '\\n')
    return () => (child.kill(), once(child, 'exit'))
  })
  ${last}
}`

/** Installs `kit@shop` as a user would, and leaves it disabled. */
async function installPlugin(testEnv, code) {
  vi.stubGlobal('coreForTest', core)
  testEnv.write({
    '../shop/.claude-plugin/marketplace.json': { name: 'shop', plugins: [{ name: 'kit', source: './kit' }] },
    '../shop/kit/.claude-plugin/plugin.json': { name: 'kit', version: '1.0.0' },
    '../shop/kit/cordis.patch.yml': '- insert: [{ id: main, name: ./main.mjs }]\n',
    '../shop/kit/main.mjs': code,
  })
  for (const args of [
    ['marketplace', 'add', testEnv.resolvePath('../shop')],
    ['install', 'kit', '--yes'],
  ]) {
    const run = await testEnv.run(['plugin', ...args])
    expect(run.code, run.stderr).toBe(0)
  }
  testEnv.write({ '~/.reins/settings.json': { enabledPlugins: { 'kit@shop': false } } })
}

const listRegistrations = (conversation) => ({
  tools: conversation.tools.list().map(({ name }) => name),
  commands: conversation.ctx.slashCommands.list(conversation).length,
  listeners: Object.values(conversation.ctx.events._hooks).flat().length,
  plugins: conversation.ctx.registry.size,
})

test('a hundred loads and unloads leave no tool, listener or process behind', async () => {
  using testEnv = await createTestEnvironment()
  await installPlugin(testEnv, createPluginSource(testEnv))
  const { conversation, user, runTool, proposeAndApply } = await openWithUser(testEnv)
  await runTool('capability_search', { query: 'kit' })
  const before = listRegistrations(conversation)
  for (let round = 0; round < ROUNDS; round++) {
    expect(await proposeAndApply('plugin_control', LOAD)).toContain('kit@shop is enabled')
    expect(await runTool('Ping', {})).toBe('PONG')
    expect(listRegistrations(conversation).listeners).toBeGreaterThan(before.listeners)
    expect(await proposeAndApply('plugin_control', UNLOAD)).toContain('kit@shop is disabled')
  }
  expect(listRegistrations(conversation)).toEqual(before)
  expect([listStartedPids(testEnv).length, listRunningPids(testEnv)]).toEqual([ROUNDS, []])
  expect(user.requests[0].preview.text).toMatch(
    /full permissions[^]*Pinned to: sha256:[^]*In-process code: .*main\.mjs/,
  )
})

test('a plugin that throws is rolled back, and one whose files were changed is not loaded', async () => {
  using testEnv = await createTestEnvironment()
  await installPlugin(testEnv, createPluginSource(testEnv, 'throw new Error("no luck")'))
  const { conversation, runTool, proposeAndApply } = await openWithUser(testEnv)
  await runTool('capability_search', { query: 'kit' })
  const before = listRegistrations(conversation)
  expect(await proposeAndApply('plugin_control', LOAD)).toContain('no luck')
  expect([listRegistrations(conversation), listRunningPids(testEnv)]).toEqual([before, []])

  testEnv.runShell('echo "// changed" >> "$(find ~/.reins/plugins -name main.mjs)"')
  expect(await proposeAndApply('plugin_control', LOAD)).toContain('do not match the pinned digest')
  expect(listStartedPids(testEnv)).toHaveLength(1)
})

test('loads only catalogue plugins, and an official plugin is usable immediately', async () => {
  using testEnv = await createTestEnvironment({ 'kit/.claude-plugin/plugin.json': { name: 'kit' } })
  const { conversation, runTool, proposeAndApply } = await openWithUser(testEnv)
  for (const name of ['./kit', testEnv.resolvePath('kit'), '@reins/plugin-worktrees', 'https://example.com/kit.git']) {
    expect(await runTool('plugin_control', { action: 'load', name })).toContain('is never loaded')
  }
  expect(await runTool('plugin_control', { action: 'load', name: 'worktrees' })).toContain('already enabled')
  expect(await proposeAndApply('plugin_control', { action: 'load', name: 'agents' })).toContain('agents:critic')
  expect(await proposeAndApply('plugin_control', { action: 'unload', name: 'proposals' })).toContain(
    'proposals@reins is disabled',
  )
  expect(listRegistrations(conversation).tools).not.toContain('proposal_control')
  expect(testEnv.exists('~/.reins/settings.json')).toBe(false)
})

test('cannot load or unload a plugin that managed settings enable or disable', async () => {
  const enabledPlugins = { 'worktrees@reins': true, 'agents@reins': false }
  using testEnv = await createTestEnvironment({ '~/managed/managed-settings.json': { enabledPlugins } })
  const { conversation, runTool, proposeAndApply } = await openWithUser(testEnv)
  expect(await runTool('plugin_control', { action: 'load', name: 'agents' })).toContain('blocks agents@reins')
  expect(await proposeAndApply('plugin_control', { action: 'unload', name: 'worktrees' })).toContain(
    'requires worktrees@reins to stay enabled',
  )
  expect(listRegistrations(conversation).tools).toContain('EnterWorktree')
})
