import { createTestEnvironment, mockBashCall, mockText, mockToolCall, waitUntil } from '@reins/testkit'
import { KEYS } from '@reins/testkit/terminal'
import { expect, onTestFinished, test, vi } from 'vitest'
import { PanelStack } from '../src/panels/panels.ts'
import { createDeferredStep, normalizeScreen, openScriptedTerminal } from './support.ts'

test('1 allows once, 2 always allows, 3 denies with a message, and Esc denies and stops', async () => {
  using testEnv = await createTestEnvironment()
  const steps = [
    mockBashCall('touch a'),
    mockBashCall('git tag b'),
    mockBashCall('git tag b'),
    mockBashCall('mkdir c'),
    mockBashCall('mkdir d'),
  ]
  using terminal = await openScriptedTerminal(testEnv, steps)
  terminal.submitLine('go')
  await terminal.waitForDialog('\n  touch a\n')
  await waitUntil(() => terminal.raw.endsWith('\x07'), 'the bell')
  terminal.press('1')
  const rule = /2 Always allow {2}(.*) in \.claude\/settings\.local\.json/.exec(
    await terminal.waitForDialog('\n  git tag b\n'),
  )?.[1]
  terminal.press('2')
  await terminal.waitForDialog('\n  mkdir c\n')
  expect(JSON.parse(testEnv.read('.claude/settings.local.json')).permissions.allow).toEqual([rule])
  terminal.press('3', 'use d, 1 or 2', KEYS.enter)
  await terminal.waitForDialog('\n  mkdir d\n')
  expect(terminal.requests.at(-1).lastResult.text).toContain('The user said no: use d, 1 or 2')
  terminal.press(KEYS.escape)
  await terminal.waitForIdle()
  expect(['a', 'c', 'd'].map((name) => testEnv.exists(name))).toEqual([true, false, false])
  expect(testEnv.runShell('git tag')).toBe('b\n')
  expect(terminal.requests).toHaveLength(5)
})

test('when "always allow" is unavailable, 2 does nothing and the arrow keys skip it', async () => {
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { permissions: { ask: ['Bash(touch *)'] } } })
  using terminal = await openScriptedTerminal(testEnv, [mockBashCall('touch a')])
  terminal.submitLine('go')
  expect(await terminal.waitForDialog('touch a')).toMatch(
    /1 Allow once\n {2}2 Always allow \(not available\)\n {2}3 Deny/,
  )
  terminal.press('2', KEYS.down)
  await terminal.waitForText('› 3 Deny')
  expect(testEnv.exists('a')).toBe(false)
})

test('keys typed while a dialog opens go to the editor', async () => {
  using testEnv = await createTestEnvironment()
  const first = createDeferredStep()
  using terminal = await openScriptedTerminal(testEnv, [first.step])
  terminal.submitLine('go')
  await first.requested
  terminal.pty.kill('SIGSTOP')
  first.respond(mockBashCall('touch made'))
  terminal.press('step 1 2')
  terminal.pty.kill('SIGCONT')
  await terminal.waitForDialog('touch made')
  expect(testEnv.exists('made')).toBe(false)
  terminal.press(KEYS.escape)
  await terminal.waitForText('› step 1 2')
})

test('a dialog accepts keys only after it has been drawn and the keyboard has been idle', () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const screen = { lastKeyAt: -Infinity, redraw: () => {} }
  const panels = new PanelStack(screen, () => true)
  const handleKey = vi.fn()
  const pressAfter = (ms, input) => {
    panels.draw({ width: 80, style: (_role, text) => text }, 24)
    vi.advanceTimersByTime(ms)
    screen.lastKeyAt = performance.now()
    panels.handleKey(input)
  }
  void panels.enqueue(() => ({ title: '', hints: [], draw: () => [], handleKey }))
  vi.advanceTimersByTime(5000)
  pressAfter(300, 'as it appears')
  pressAfter(800, 'still typing')
  pressAfter(800, 'and still')
  pressAfter(1000, 'after a pause')
  expect(handleKey.mock.calls).toEqual([['after a pause']])
})

test.each([40, 60, 120])('an approval shows a long diff or command in full at %i columns', async (columns) => {
  using testEnv = await createTestEnvironment()
  const content = Array.from({ length: 30 }, (_, index) => `row ${index + 1}\n`).join('')
  using terminal = await openScriptedTerminal(
    testEnv,
    [
      mockToolCall('Write', { file_path: testEnv.resolvePath('rows.txt'), content }),
      mockBashCall('echo \x1B]0;$(touch hidden)\x07 safe\rfine'),
    ],
    { columns },
  )
  terminal.submitLine('go')
  const dialog = normalizeScreen(await terminal.waitForDialog('rows.txt'))
  expect(
    dialog.slice(dialog.indexOf('  rows.txt\n')).replace(/( +\d+ \+ row \d+\n)+.*more/, '(rows) more'),
  ).toMatchSnapshot()
  terminal.press(KEYS.pageDown.repeat(3))
  expect(await terminal.waitForText('30 + row 30')).not.toContain('PgDn')
  terminal.press(KEYS.enter)
  expect((await terminal.waitForDialog('Bash')).replace(/\s+/g, ' ')).toContain('echo ␛]0;$(touch hidden)␇ safe␍fine')
})

test('a plan can be rejected with feedback, edited and approved', async () => {
  using testEnv = await createTestEnvironment({ edit: '#!/bin/sh\nprintf "\\n2. Test it" >> "$1"\n' })
  const plan = (text) => mockToolCall('ExitPlanMode', { plan: text })
  using terminal = await openScriptedTerminal(
    testEnv,
    [plan('# Big plan'), plan('# Plan\n\n1. Fix it'), mockText('on it')],
    {
      args: ['--permission-mode', 'plan'],
      env: { EDITOR: './edit' },
      columns: 60,
    },
  )
  terminal.submitLine('go')
  await terminal.waitForDialog('Big plan')
  terminal.press('3', 'smaller', KEYS.enter)
  await terminal.waitForDialog('1. Fix it')
  terminal.press(KEYS.ctrl('g'))
  const review = await terminal.waitForDialog('2. Test it')
  expect(review.slice(review.indexOf('─ Review'))).toMatchSnapshot()
  terminal.press('2')
  await terminal.waitForText(/on it[^]*accept edits · /)
  expect(terminal.requests[2].lastResult.text).toContain('2. Test it')
})

test('questions accept one option, several options or free text', async () => {
  using testEnv = await createTestEnvironment()
  const options = [{ label: 'Postgres', description: 'Relational' }, { label: 'Redis' }]
  const questions = [
    { question: 'Which store?', options },
    { question: 'Which to back up?', options, multiSelect: true },
    { question: 'Which first?', options },
  ]
  using terminal = await openScriptedTerminal(testEnv, [mockToolCall('AskUserQuestion', { questions })], {
    columns: 60,
  })
  terminal.submitLine('go')
  await terminal.waitForDialog('Which store?')
  terminal.press('1', KEYS.shiftTab, '2', ' ', '2')
  const second = await terminal.waitForText('[x] Redis')
  expect(second.slice(second.indexOf('─ Questions'))).toMatchSnapshot()
  terminal.press(KEYS.enter, '3', 'neither', KEYS.enter)
  await terminal.waitForText('done')
  expect(terminal.requests[1].lastResult.text).toContain(
    'Which store? Redis\nWhich to back up? Postgres, Redis\nWhich first? neither',
  )
})
