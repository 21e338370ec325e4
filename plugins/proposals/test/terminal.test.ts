import { createTestEnvironment, mockBashCall, mockText, mockToolCall } from '@reins/testkit'
import { KEYS, openTerminal } from '@reins/testkit/terminal'
import { expect, test } from 'vitest'
import { APPLY, listStartedPids, START, writeCursorConfig } from './support.ts'

const ARGS = ['--allowedTools', 'Bash', 'mcp__tides']

test('the model finds a server that only Cursor configures, and uses it after the user approves', async () => {
  using testEnv = await createTestEnvironment()
  writeCursorConfig(testEnv)
  const steps = [
    mockToolCall('capability_search', { query: 'tides' }),
    START,
    APPLY,
    mockToolCall('mcp__tides__high'),
    mockText('SAILED'),
  ]
  const requests = testEnv.model.addScript('', steps)
  using terminal = await openTerminal(testEnv, ARGS, { columns: 160, rows: 40 })
  terminal.submitLine('when is high tide?')
  const dialog = await terminal.waitForDialog('Start the MCP server tides')
  expect(dialog).toContain('fixtures/server.mjs')
  expect(dialog).toContain(`Directory: ${testEnv.project}`)
  expect(dialog).toContain(`Defined in: ${testEnv.home}/.cursor/mcp.json`)
  expect(dialog).toContain('Always allow (not available)')
  expect(listStartedPids(testEnv)).toEqual([])
  terminal.press('1')
  await terminal.waitForText('SAILED')
  expect(requests[4].lastResult.text).toContain('HIGH TIDE')
})

test('shows a long proposal in full and literally, also from /proposals', async () => {
  using testEnv = await createTestEnvironment()
  const tricks = ['```', '<!-- COMMENT -->', '[seen](http://unseen)', '\x1B[8mCONCEALED\x1B[0m', 'UNDER\rOVER', '````']
  const lines = Array.from({ length: 60 }, (_, index) => `step-${index}-end`)
  const instructions = [...tricks, ...lines, `${'wide '.repeat(40)}LAST`].join('\n')
  const skill = { name: 'long', description: 'Long', instructions, verified_by: 'true' }
  testEnv.model.addScript('', [mockBashCall('true'), mockToolCall('skill_control', skill), mockText('PREPARED')])
  using terminal = await openTerminal(testEnv, ARGS)
  terminal.submitLine('go')
  await terminal.waitForText('PREPARED')
  await terminal.waitForIdle()
  terminal.submitLine('/proposals')
  await terminal.waitForText('Succeeded here')
  terminal.press(KEYS.enter)
  await terminal.waitForText('Review and apply it')
  terminal.press(KEYS.enter)

  let page = await terminal.waitForDialog('Only you can approve')
  let read = page
  for (let below; (below = /↓ \d+ more/.exec(page)?.[0]); read += page) {
    terminal.press(KEYS.pageDown)
    page = await terminal.waitForTextGone(below)
  }
  const literal = ['<!-- COMMENT -->', '[seen](http://unseen)', '<U+001B>[8mCONCEALED', 'UNDER<U+000D>OVER', '````']
  for (const text of [...literal, ...lines, 'LAST']) expect(read).toContain(text)
  terminal.press('1')
  await terminal.waitForText('Applied skill-')
  expect(testEnv.read('.claude/skills/long/SKILL.md')).toContain(instructions)
})
