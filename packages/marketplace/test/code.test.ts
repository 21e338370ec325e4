import * as core from '@reins/core'
import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test, vi } from 'vitest'
import { createCodeFiles, createPluginFiles, prefixPaths } from './support.ts'

test('code runs from --plugin-dir, and not in safe mode', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.write(prefixPaths('../kit', { ...createPluginFiles(), ...createCodeFiles(testEnv.resolvePath('log')) }))
  const args = ['--plugin-dir', '../kit']
  expect((await testEnv.runPrompt([mockToolCall('Ping', {})], { args })).last.lastResult.text).toBe('PONG')
  expect(testEnv.read('log')).toBe('open project\nstep\nprompt project\nstep\nclose project\nunmounted\n')

  testEnv.write({ log: '', '~/.reins/cordis.patch.yml': '- insert: [{ id: gone, name: ./gone.mjs }]' })
  const safe = await testEnv.runPrompt([], { args: [...args, '--safe-mode'] })
  expect([safe.code, safe.last.text.includes('kit-MARK'), testEnv.read('log')]).toEqual([0, false, ''])
})

test('a plugin that one project enables has no effect in another, and can be loaded and unloaded at run time', async () => {
  using testEnv = await createTestEnvironment({ '../other/README.md': '' })
  testEnv.write(prefixPaths('../kit', { ...createPluginFiles(), ...createCodeFiles(testEnv.resolvePath('log')) }))
  vi.stubGlobal('coreForTest', core)
  const here = await openInProcess(testEnv, { pluginDirs: [testEnv.resolvePath('../kit')] })
  const { ctx } = here
  const there = await ctx.conversations.open({
    project: new core.Project({ cwd: testEnv.resolvePath('../other'), env: testEnv.env }),
  })
  const getRegistrations = (conversation: core.Conversation) => [
    conversation.tools.list().some(({ name }) => name === 'Ping'),
    ctx.slashCommands.find(conversation, 'ping') !== undefined,
  ]
  expect([getRegistrations(here), getRegistrations(there)]).toEqual([
    [true, true],
    [false, false],
  ])
  const requests = testEnv.model.addScript('', [mockToolCall('Ping', {})])
  await there.submit('hello')
  expect(requests[1]?.lastResult.isError).toBe(true)
  await there.close()
  expect(testEnv.read('log')).toBe('open project\n')

  here.project.options.pluginDirs = []
  here.project.reload()
  here.emit({ type: 'changed', what: 'settings' })
  await here.waitUntilSettled()
  expect(getRegistrations(here)).toEqual([false, false])
  expect(testEnv.read('log')).toBe('open project\nclose project\nunmounted\n')
})

test.each([
  [
    'throws',
    `export const inject = ['slashCommands']\nexport function apply(ctx) { ctx.on('reins/prompt', () => 'BLOCKED'); throw new Error('no luck') }`,
    'did not start: no luck',
  ],
  ['lacks a service', `export const inject = ['weather']\nexport function apply() {}`, 'it needs weather'],
])('code that %s is rolled back and reported, and the run continues', async (_, source, message) => {
  using testEnv = await createTestEnvironment(
    prefixPaths('../kit', { ...createPluginFiles(), ...createCodeFiles('log'), 'main.mjs': source }),
  )
  const run = await testEnv.runPrompt([], { args: ['--plugin-dir', '../kit'] })
  expect(run.code).toBe(0)
  expect(run.stderr).toContain(message)
})
