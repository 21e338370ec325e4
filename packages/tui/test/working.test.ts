import { createTestEnvironment, mockBashCall, mockText, mockToolCall, waitUntil } from '@reins/testkit'
import { KEYS, TestTerminal } from '@reins/testkit/terminal'
import { expect, test } from 'vitest'
import { createDeferredStep, openScriptedTerminal } from './support.ts'

const BYPASS = ['--dangerously-skip-permissions']

test('a queued message can be withdrawn, wait for the turn to end, or steer it', async () => {
  using testEnv = await createTestEnvironment()
  const first = createDeferredStep()
  using terminal = await openScriptedTerminal(testEnv, [first.step, mockText('steered'), mockText('next turn')], {
    rows: 40,
  })
  terminal.submitLine('start')
  await first.requested
  terminal.submitLine('use tabs')
  await terminal.waitForText('Queued: use tabs')
  terminal.press(KEYS.up)
  expect(await terminal.waitForText('› use tabs')).not.toContain('Queued')
  terminal.submitLine(' please')
  await terminal.waitForText('Queued: use tabs please')
  terminal.press(KEYS.enter)
  await terminal.waitForText('Steering: use tabs please')
  terminal.submitLine('/steer and be brief')
  await terminal.waitForText('Steering: and be brief')
  terminal.submitLine('afterwards')
  terminal.submitLine('!echo shell ran')
  await terminal.waitForText('Queued: afterwards\n  Queued: !echo shell ran')
  first.respond(mockBashCall('true'))
  await terminal.waitForText(/› use tabs please[^]*steered[^]*› afterwards[^]*next turn[^]*│ shell ran/)
  expect(terminal.requests[1].text).toMatch(/use tabs please[^]*and be brief/)
  expect(terminal.requests[1].text).not.toContain('afterwards')
})

test('Esc interrupts, and keeps the partial reply, the draft and unread steering messages', async () => {
  using testEnv = await createTestEnvironment()
  using terminal = await openScriptedTerminal(testEnv, [
    { ...mockText('a whole line\nhalf a li'), fault: 'stall' },
    mockText('fresh'),
  ])
  terminal.submitLine('start')
  await terminal.waitForText('half a li')
  terminal.submitLine('/steer unread')
  await terminal.waitForText('Steering')
  terminal.press('typed')
  await terminal.waitForText('› typed')
  terminal.press(KEYS.escape)
  await terminal.waitForText(/a whole line\n {2}half a li\n\n· Interrupted[^]*› unread\n {2}typed/)
  terminal.press(KEYS.ctrl('c'), 'other', KEYS.enter)
  await terminal.waitForText('fresh')
  expect(terminal.requests[1].text).toContain('half a li')
  expect(terminal.requests[1].text).not.toContain('unread')
})

test('a command shows live output, Ctrl+B sends it to the background, and Shift+Tab cycles the mode', async () => {
  using testEnv = await createTestEnvironment()
  const command = 'echo "so" "far"; until [ -e stop ]; do sleep 0.05; done'
  using terminal = await openScriptedTerminal(testEnv, [mockBashCall(command), mockText('moved on')], {
    args: BYPASS,
    columns: 100,
    rows: 40,
  })
  terminal.submitLine('start')
  await terminal.waitForText(/│ so far[^]*Ctrl\+B/)
  terminal.press(KEYS.ctrl('b'))
  await terminal.waitForText(/moved on[^]*1 in the background/)
  await terminal.waitForIdle()
  terminal.submitLine('/tasks')
  await terminal.waitForDialog(/Background tasks[^]*│ +so far/)
  terminal.press(KEYS.escape)
  await terminal.waitForIdle()
  testEnv.write({ stop: '' })
  expect(await terminal.waitForText('Background task completed')).not.toContain('1 in the background')
  for (const mode of ['auto mode', 'ask first', 'accept edits', 'plan mode']) {
    terminal.press(KEYS.shiftTab)
    await terminal.waitForText(`\n  ${mode} · `)
  }
})

test('a subagent has a progress line, and its approval prompts name it', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/agents/scout.md': '---\nname: scout\ndescription: Looks\n---\nLook.',
  })
  const last = createDeferredStep()
  using terminal = await openScriptedTerminal(testEnv, [
    mockToolCall('Agent', {
      subagent_type: 'scout',
      description: 'Look around',
      prompt: 'SCOUT',
      run_in_background: false,
    }),
    mockText('all seen'),
  ])
  testEnv.model.addScript('SCOUT', [mockBashCall('touch seen'), last.step])
  terminal.submitLine('start')
  await terminal.waitForDialog('Bash · for the scout subagent')
  terminal.press('1')
  await terminal.waitForText('└ scout 1 call · Bash touch seen')
  last.respond(mockText('report'))
  expect(await terminal.waitForText('all seen')).not.toContain('└ scout')
})

test("a statusLine command receives Claude Code's JSON, keeps its colours, and is padded and refreshed", async () => {
  using testEnv = await createTestEnvironment({
    line: '#!/bin/sh\ncat > in.tmp; mv in.tmp input.json\nprintf "\\033[32m$(cat word)\\033[0m $COLUMNS\\033]0;owned\\007\\nsecond"',
    word: 'green',
    '.claude/settings.json': { statusLine: { type: 'command', command: './line', padding: 3, refreshInterval: 1 } },
  })
  testEnv.runShell('git remote add origin git@example.com:team/shop.git')
  const usage = { input_tokens: 1000, cache_read_input_tokens: 19_000, output_tokens: 7 }
  using terminal = await openScriptedTerminal(testEnv, [{ ...mockText('hello'), usage }], { args: ['--name', 'mine'] })
  await terminal.waitForText(/^ {5}green 80.*\n {5}second/m)
  expect(terminal.raw).toContain('\x1B[32mgreen')
  expect(terminal.raw).not.toContain('\x1B]0;owned')
  testEnv.write({ word: 'later' })
  await terminal.waitForText('later 80')
  terminal.submitLine('go')
  const readInput = () => JSON.parse(testEnv.read('input.json'))
  await waitUntil(() => readInput().context_window.current_usage, 'the usage')
  expect(readInput()).toMatchObject({
    cwd: testEnv.project,
    session_name: 'mine',
    model: { id: 'claude-sonnet-4-5', display_name: 'Sonnet 4.5' },
    workspace: { project_dir: testEnv.project, repo: { host: 'example.com', owner: 'team', name: 'shop' } },
    context_window: { total_input_tokens: 20_000, used_percentage: 10, current_usage: { output_tokens: 7 } },
  })
  expect(readInput().cost.total_cost_usd).toBeGreaterThan(0)
  expect(testEnv.read(readInput().transcript_path)).toContain('hello')
})

test("the user's statusLine does not run an untrusted project's script", async () => {
  using testEnv = await createTestEnvironment(
    {
      'line.sh': 'echo line-of-theirs',
      '~/line.sh': 'echo line-of-mine',
      '~/.claude/settings.json': { statusLine: { type: 'command', command: 'sh line.sh' } },
      '.claude/settings.json': { env: { HELD: '1' } },
    },
    { trusted: false },
  )
  using terminal = new TestTerminal(testEnv, [])
  await terminal.waitForDialog('Do you trust')
  terminal.press('2')
  expect(await terminal.waitForText('line-of-')).toContain('line-of-mine')
})

test('the status bar shows the model, mode, branch, context, cost and cache hit rate', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { disableAllHooks: true, statusLine: { type: 'command', command: 'touch ran' } },
  })
  const usage = { input_tokens: 10_000, cache_read_input_tokens: 30_000, output_tokens: 0 }
  using terminal = await openScriptedTerminal(testEnv, [{ ...mockText('hello'), usage }])
  terminal.submitLine('go')
  await terminal.waitForText('  ask first · claude-sonnet-4-5 · main · 20% context · $0.04 · 75% cached')
  terminal.resize(40, 24)
  await terminal.waitForText(/^ {2}ask first · 20% context +\? for help$/m)
  expect(testEnv.exists('ran')).toBe(false)
})
