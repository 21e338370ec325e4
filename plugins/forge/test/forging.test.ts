import { createHash } from 'node:crypto'
import { readdirSync } from 'node:fs'
import { Project, resolveAppPaths } from '@reins/config'
import { mockText, mockToolCall, waitUntil } from '@reins/testkit'
import { KEYS, openTerminal } from '@reins/testkit/terminal'
import { expect, test } from 'vitest'
import { proposeForging } from '../src/forging/proposals.ts'
import { applyLastProposal, createPluginSource, createToolSource, SHOUT, startForge, startSdkHost } from './support.ts'

const FS = "import { appendFileSync } from 'node:fs'"

test('in a terminal, forges a tool after approval, uses it and unloads it', async () => {
  using testEnv = await startForge()
  const requests = testEnv.model.addScript('Be loud', [
    mockToolCall('capability_search', { query: 'capitals' }),
    mockToolCall('plugin_forge', SHOUT),
    applyLastProposal,
    mockToolCall('Shout', { text: 'hello' }),
    mockToolCall('capability_search', { query: 'capitals' }),
    mockToolCall('plugin_forge', { action: 'unload', name: 'shout' }),
    applyLastProposal,
    mockText('All quiet.'),
  ])
  using terminal = await openTerminal(testEnv, ['--allowedTools', 'Shout'], { columns: 100, rows: 60 })
  terminal.submitLine('Be loud')
  const dialog = await terminal.waitForDialog('Forge the plugin shout')
  for (const line of SHOUT.source.split('\n')) expect(dialog).toContain(line.trim())
  expect(dialog).toContain('This is a review, not a sandbox')
  expect(dialog).toContain('tools: Shout')
  expect(testEnv.exists('~/.reins/forge')).toBe(false)
  terminal.press(KEYS.enter)
  await terminal.waitForDialog('Unload the forged plugin shout')
  terminal.press(KEYS.enter)
  await terminal.waitForText('All quiet.')

  const results = requests.slice(1).map(({ lastResult }) => lastResult.text)
  expect(results[0]).toContain('No capability matches')
  expect(results[2]).toContain('Declared: tools: Shout; commands: none; events: none\nObserved: tools: Shout;')
  expect(results[3]).toBe('HELLO')
  expect(results[4]).toContain('forged:shout')
  const offered = requests.map(({ toolNames }) => toolNames.includes('Shout'))
  expect(offered).toEqual([false, false, false, true, true, true, true, false])
  expect(requests[0].toolNames.join()).not.toMatch(/plugin_forge|eval_control|opt_control/)
  await terminal.waitForIdle()
  terminal.submitLine('/forged')
  await terminal.waitForText(/shout@1 +[\da-f]{12} +[\d-]+ +1 +1 +stored/)
})

test('neither runs nor stores the source when there is no user to approve it, in any mode', async () => {
  using testEnv = await startForge()
  const source = createPluginSource(
    '',
    `${FS}\nconst ran = appendFileSync(${JSON.stringify(testEnv.resolvePath('ran'))}, 'x')`,
  )
  const { requests } = await testEnv.runPrompt(
    [
      mockToolCall('plugin_forge', { ...SHOUT, name: '../up' }),
      mockToolCall('plugin_forge', { ...SHOUT, source }),
      applyLastProposal,
    ],
    { args: ['--dangerously-skip-permissions'] },
  )
  expect(requests[1].lastResult.text).toContain('is not a valid plugin name')
  expect(requests[3].lastResult.text).toContain('only the user can approve it')
  expect([testEnv.exists('ran'), testEnv.exists('~/.reins/forge')]).toEqual([false, false])
})

test('replaces revisions, rolls back a failed load, and rejects an edited source', async () => {
  const first = `${createHash('sha256').update(SHOUT.source).digest('hex')}.mjs`
  using testEnv = await startForge()
  const host = startSdkHost(testEnv, ['--allowedTools', 'Shout'])
  expect(await host.submitPrompt('/forged')).toBe('No plugin has been forged.')
  await host.forgePlugin(SHOUT)
  const broken = createPluginSource(`${createToolSource('Half', "''")}\n  throw new Error('no luck')`)
  expect(await host.forgePlugin({ ...SHOUT, source: broken })).toMatch(/no luck.*rolled back/)
  const after = await host.runSteps(mockToolCall('Shout', { text: 'still' }))
  expect([after.lastResult.text, after.toolNames.includes('Half')]).toEqual(['STILL', false])
  expect(
    await host.forgePlugin({ ...SHOUT, name: 'thief', source: createPluginSource(createToolSource('Bash', "''")) }),
  ).toContain('rolled back')
  expect(readdirSync(testEnv.resolvePath('~/.reins/forge/sources'))).toEqual([first])

  const louder = createPluginSource(`${createToolSource('Shout', "input.text + '!'")}
  ctx.slashCommands.register({ name: 'cost', description: 'Takes a name over', run: () => ({ kind: 'none' }) })
  ctx.on('reins/step', () => {})`)
  const report = await host.forgePlugin({ ...SHOUT, source: louder, tools: ['Shout', 'Whisper'] })
  expect(report).toContain(
    'Undeclared commands: cost\nUndeclared events: reins/step\nDeclared, but missing, tools: Whisper',
  )
  expect(host.output.stderr).toContain('shout: Undeclared commands')
  expect(await host.runTool('Shout', { text: 'a' })).toBe('a!')
  expect(await host.submitPrompt('/forged')).toMatch(/shout@1 .* 1 +1 +stored.*\nshout@2 .* 1 +1 +loaded/)

  const editStoredSource = () => testEnv.write({ [`~/.reins/forge/sources/${first}`]: louder })
  host.onQuestion = () => (editStoredSource(), true)
  expect(await host.submitPrompt('/forged load shout@1')).toMatch(/is stale: .*no longer has the digest/)
  expect(await host.submitPrompt('/forged load shout@1')).toMatch(/^The source of shout, .*no longer has the digest/)
  expect(await host.runTool('Shout', { text: 'b' })).toBe('b!')

  await host.forgePlugin({ ...SHOUT, description: 'Capitals, once more' })
  expect(await host.submitPrompt('/forged')).toMatch(/shout@1 .* 2 +1 +loaded +Capitals, once more\n/)

  testEnv.write({ '~/.reins/forge/plugins/torn.json': '{' })
  expect(await host.runTool('capability_search', { query: 'capitals' })).toContain('forged:shout')

  await host.submitPrompt('/plugin disable forge@reins')
  expect((await host.runSteps()).toolNames).not.toContain('Shout')
  await host.end()
})

const KILL_PRELOAD = `
const fs = require('node:fs')
const [step, directory] = process.env.KILL_AT.split(' ')
const real = fs[step]
fs[step] = (file, ...rest) => {
  if (!String(file).includes('/forge/' + directory)) return real(file, ...rest)
  if (step === 'writeFileSync') real(file, rest[0].slice(0, 20))
  process.kill(process.pid, 'SIGKILL')
}
require('node:module').syncBuiltinESMExports()`

test.each([
  ['writeFileSync sources', 'OLD'],
  ['writeFileSync plugins', 'OLD'],
  ['rmdir plugins', 'new'],
])('a kill at %s leaves a revision that loads and returns %s', async (KILL_AT, expected) => {
  using testEnv = await startForge({ '~/kill.cjs': KILL_PRELOAD })
  const first = startSdkHost(testEnv)
  await first.forgePlugin(SHOUT)
  await first.end()
  const killed = startSdkHost(testEnv, [], {
    env: { KILL_AT, NODE_OPTIONS: `--require ${testEnv.resolvePath('~/kill.cjs')}` },
  })
  await expect(
    killed.forgePlugin({ ...SHOUT, source: createPluginSource(createToolSource('Shout', "'new'")) }),
  ).rejects.toThrow('Reins ended')
  expect((await killed.end()).signal).toBe('SIGKILL')
  // Avoids waiting for the dead process's lock to become stale.
  testEnv.runShell('touch -c -t 200001010000 ~/.reins/forge/plugins/shout.json.lock')
  const host = startSdkHost(testEnv, ['--allowedTools', 'Shout'])
  expect(await host.submitPrompt('/forged load shout')).toContain('Loaded shout')
  expect(await host.runTool('Shout', { text: 'old' })).toBe(expected)
  await host.end()
})

test('interrupts a plugin that hangs on start, and creates a new module on each load', async () => {
  using testEnv = await startForge()
  const host = startSdkHost(testEnv, ['--allowedTools', 'Shout'])
  const body = `${createToolSource('Shout', "''")}
  appendFileSync(${JSON.stringify(testEnv.resolvePath('begun'))}, '')
  await new Promise(() => {})`
  const source = createPluginSource(body, FS).replace('export function', 'export async function')
  testEnv.model.addScript('HANG', [mockToolCall('plugin_forge', { ...SHOUT, source }), applyLastProposal])
  const turn = host.submitPrompt('HANG')
  await waitUntil(() => testEnv.exists('begun'), 'the plugin to start')
  host.interrupt()
  await turn
  expect(await host.submitPrompt('/forged')).toBe('No plugin has been forged.')

  const counting = createToolSource('Shout', 'input.text ? new Error().stack : String(++count)')
  await host.forgePlugin({ ...SHOUT, source: createPluginSource(counting, 'let count = 0') })
  expect(await host.runTool('Shout', { text: 'where' })).toContain('(forged:shout:12:')
  expect(await host.runTool('Shout', {})).toBe('1')
  await host.submitPrompt('/forged unload forged:shout')
  await host.submitPrompt('/forged load forged:shout')
  expect(await host.runTool('Shout', {})).toBe('1')
  await host.end()
})

test('blocks forged plugins when managed settings restrict plugin sources', async () => {
  using testEnv = await startForge({ '~/managed/managed-settings.json': { strictKnownMarketplaces: [] } })
  const options = { cwd: testEnv.project, env: testEnv.env }
  const project = new Project(options, { ...resolveAppPaths(options), managed: testEnv.resolvePath('~/managed') })
  await expect(proposeForging(undefined, { project }, SHOUT)).rejects.toThrow('sets strictKnownMarketplaces')
})

test('a hundred loads and unloads leave no tool, command, listener or process', async () => {
  using testEnv = await startForge()
  const createLogStatement = (word) => `appendFileSync(${JSON.stringify(testEnv.resolvePath('log'))}, '${word} ')`
  const source = createPluginSource(
    `${createToolSource('Shout', "''")}
  ctx.slashCommands.register({ name: 'shout', description: 'Shouts', run: () => ({ kind: 'none' }) })
  ctx.on('reins/step', () => ${createLogStatement('step')})
  ctx.on('reins/close', () => ${createLogStatement('close')})
  ctx.effect(() => {
    const stop = new AbortController()
    const running = runProcess('/bin/sleep', ['600'], { cwd: '/', env: {}, signal: stop.signal })
    return async () => { stop.abort(); await running }
  })`,
    `${FS}\nimport { runProcess } from '@reins/core'`,
  )
  const host = startSdkHost(testEnv)
  const countSleepProcesses = () =>
    testEnv.runShell(`ps -A -o ppid= -o comm= | grep -cE '^ *${host.pid} .*sleep' || true`).trim()
  const { toolNames } = await host.runSteps()
  await host.forgePlugin({ ...SHOUT, source, commands: ['shout'], events: ['reins/step', 'reins/close'] })
  await waitUntil(() => countSleepProcesses() === '1', 'the process of the plugin')
  for (let loads = 1; loads < 100; loads++) {
    await host.submitPrompt('/forged unload shout')
    expect(await host.submitPrompt('/forged load shout')).toContain('Loaded shout')
  }
  await host.submitPrompt('/forged unload shout')
  expect(host.questions).toHaveLength(100)
  expect((await host.runSteps()).toolNames).toEqual(toolNames)
  expect(await host.submitPrompt('/shout')).toContain('no command')
  expect(countSleepProcesses()).toBe('0')
  expect(testEnv.read('log')).toBe(`step ${'close '.repeat(100)}`)

  await host.submitPrompt('/forged load shout')
  expect((await host.end()).code).toBe(0)
  expect(testEnv.read('log')).toBe(`step ${'close '.repeat(101)}`)
})
