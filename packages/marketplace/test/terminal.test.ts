import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { KEYS, openTerminal } from '@reins/testkit/terminal'
import { expect, test } from 'vitest'
import { createCodeFiles, createHooksFile, createPluginFiles, readLockFile, writeMarketplace } from './support.ts'

test('/plugin finds a plugin, shows its components, and activates it without a restart', async () => {
  using testEnv = await createTestEnvironment()
  const userConfig = { pass: { type: 'string', title: 'Password', sensitive: true } }
  const files = {
    ...createPluginFiles('pinger', { userConfig }),
    ...createCodeFiles(testEnv.resolvePath('log')),
    'hooks/hooks.json': createHooksFile('UserPromptSubmit', 'echo HOOK-RAN'),
  }
  writeMarketplace(testEnv, { other: createPluginFiles('other'), pinger: files })
  using terminal = await openTerminal(testEnv, [], { columns: 100, rows: 40 })
  terminal.submitLine('/plugin marketplace add ../shop')
  await terminal.waitForText('Added the marketplace shop, with 2 plugins')

  terminal.submitLine('/plugin install pinger')
  await terminal.waitForDialog('Hook: UserPromptSubmit: echo HOOK-RAN')
  terminal.press(KEYS.enter)
  await terminal.waitForText('Nothing was installed')
  expect(readLockFile(testEnv).plugins).toEqual({})

  terminal.submitLine('/plugin')
  await terminal.waitForDialog('worktrees@reins')
  terminal.press('pinger')
  await terminal.waitForTextGone('worktrees@reins')
  terminal.press(KEYS.enter)
  await terminal.waitForDialog('Install for me, in every project')
  terminal.press(KEYS.enter)
  await terminal.waitForDialog('Continue?')
  terminal.press(KEYS.down, KEYS.enter)
  await terminal.waitForDialog('Password')
  terminal.submitLine('very-secret-value')
  await terminal.waitForText('Installed pinger@shop')
  expect(terminal.text).not.toContain('very-secret-value')
  expect(testEnv.read('~/.reins/credentials.json')).toContain('very-secret-value')

  const requests = testEnv.model.addScript('', [mockToolCall('Ping', {})])
  terminal.submitLine('go')
  await terminal.waitForText('done')
  expect(requests[1]?.text).toMatch(/HOOK-RAN[^]*PONG/)
  expect(requests[0]?.text).toContain('pinger-MARK')

  await terminal.waitForIdle()
  terminal.submitLine('/plugin disable pinger')
  await terminal.waitForText('Disabled pinger@shop')
  expect(testEnv.read('log')).toMatch(/close project\nunmounted\n$/)
})
