import { createTestEnvironment, mockText, mockToolCall } from '@reins/testkit'
import { KEYS, openTerminal } from '@reins/testkit/terminal'
import { expect, test } from 'vitest'
import { createFixtureConfig, createLoggedConfig, listRunningPids, readLoggedPids } from './support.ts'

test("the terminal starts despite an unresponsive server, and /mcp starts one that only Cursor's file defines", async () => {
  using testEnv = await createTestEnvironment()
  testEnv.write({
    '~/.claude.json': { mcpServers: { silent: createLoggedConfig(testEnv, 'deaf') } },
    '~/.cursor/mcp.json': { mcpServers: { notes: createFixtureConfig() } },
  })
  const params = {
    message: 'Which colour?',
    requestedSchema: { type: 'object', properties: { colour: { type: 'string' } } },
  }
  const seen = testEnv.model.addScript('PAINT', [mockToolCall('mcp__notes__ask', { params }), mockText('PAINTED')])
  using terminal = await openTerminal(testEnv, ['--allowedTools', 'mcp__notes'])
  terminal.submitLine('/mcp')
  expect(await terminal.waitForText(/notes +inert/)).toMatch(/silent +connecting/)
  terminal.press(KEYS.down, KEYS.enter)
  await terminal.waitForText('Start it for this conversation')
  terminal.press(KEYS.enter)
  await terminal.waitForText('notes: connected')
  terminal.submitLine('PAINT')
  await terminal.waitForDialog(/Which colour\?[^]*Answer it\?/)
  terminal.press(KEYS.enter)
  await terminal.waitForTextGone('Answer it?')
  await terminal.waitForDialog('Which colour?')
  terminal.submitLine('green')
  await terminal.waitForText('PAINTED')
  expect(seen[1].lastResult.text).toContain('{"colour":"green"}')
  terminal.submitLine('/exit')
  await terminal.exited
  expect([readLoggedPids(testEnv).length, listRunningPids(testEnv)]).toEqual([2, []])
})
