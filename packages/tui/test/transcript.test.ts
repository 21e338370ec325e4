import {
  createTestEnvironment,
  mockBashCall,
  mockHttpError,
  mockText,
  mockToolCall,
  mockToolCalls,
  waitUntil,
} from '@reins/testkit'
import { KEYS } from '@reins/testkit/terminal'
import { expect, test } from 'vitest'
import { countOccurrences, normalizeScreen, openScriptedTerminal } from './support.ts'

const BYPASS = ['--dangerously-skip-permissions']

const ANSWER = `The total ignored **quantity**, so \`total\` now multiplies the price of each item by how many of it there are.

\`\`\`js
const sum = price * quantity // each item
\`\`\`

- The test passes.
- See [the notes](https://example.com/notes).

| File | Change |
| --- | --- |
| cart.js | one line |`

const createTodoCall = (first, second) =>
  mockToolCall('TodoWrite', {
    todos: [
      { content: 'Find the fault', status: first },
      { content: 'Fix it', status: second },
    ],
  })

test.each([60, 120])('draws a complete task at %i columns', async (columns) => {
  using testEnv = await createTestEnvironment({ 'cart.js': 'let sum = 0\nsum += price\nexport { sum }\n' })
  const thinking = { type: 'thinking', thinking: 'Probably the quantity.\nRead it first.', signature: 's' }
  const file_path = testEnv.resolvePath('cart.js')
  using terminal = await openScriptedTerminal(
    testEnv,
    [
      {
        content: [thinking, ...mockText('I will look first.').content, ...mockToolCall('Read', { file_path }).content],
      },
      createTodoCall('completed', 'in_progress'),
      mockToolCall('Edit', { file_path, old_string: 'price', new_string: 'price * quantity' }),
      mockBashCall('seq 1 9 | tee out.txt'),
      createTodoCall('completed', 'completed'),
      mockText(ANSWER),
    ],
    { columns, rows: 60, args: ['--allowedTools', 'Edit'] },
  )
  terminal.submitLine('fix the total')
  expect(normalizeScreen(await terminal.waitForDialog('Allow once'))).toMatchSnapshot('the approval')
  terminal.press('1')
  await terminal.waitForText('one line')
  expect(normalizeScreen(await terminal.waitForIdle())).toMatchSnapshot('the end')
  expect(terminal.raw).toMatch(/\x1B\[38;5;\d+mconst\x1B\[39m/)

  terminal.press(KEYS.ctrl('o'))
  const expanded = await terminal.waitForText('Transcript')
  expect(expanded).toContain('│ 1\n  │ 2\n')
  expect(terminal.emulator.buffer.active.type).toBe('alternate')
  terminal.press('g')
  await terminal.waitForText('  Probably the quantity.\n  Read it first.')
  terminal.press('q')
  await terminal.waitForIdle()
  expect(countOccurrences(terminal.text, '› fix the total')).toBe(1)
})

test('200 streamed lines reach the scrollback exactly once, without a repaint, even across a resize', async () => {
  using testEnv = await createTestEnvironment()
  const lines = Array.from({ length: 200 }, (_, index) => `line ${index} of the reply`)
  const fenced = ['```text', ...lines.slice(100), '```']
  using terminal = await openScriptedTerminal(testEnv, [
    { ...mockText([...lines.slice(0, 100), ...fenced].join('\n')), lineDelayMs: 4 },
  ])
  terminal.submitLine('go')
  await terminal.waitForText('line 199 ')
  await terminal.waitForIdle()
  for (const columns of [40, 100]) {
    terminal.resize(columns, 24)
    await terminal.waitForText(new RegExp(`^─{${columns}}\n›\n─{${columns}}\n.*context`, 'm'))
  }
  const shown = terminal.text.split('\n').map((line) => line.trim())
  expect(shown.filter((line) => line.startsWith('line '))).toEqual(lines)
  expect(shown.filter((line) => line.startsWith('─'))).toHaveLength(2)
  expect(terminal.raw).not.toMatch(/\x1B\[[23]J|\x1B\[H/)
  for (const line of lines)
    expect(countOccurrences(terminal.raw, line), line).toBeLessThanOrEqual(line === lines[199] ? 2 : 1)
})

test('escape sequences from the model, a tool or a file name are displayed, not interpreted', async () => {
  const attack = '\x1B]0;owned\x07\x1B]52;c;b3duZWQ=\x07\x1B[2J\x9B2J\x1B[?1049h'
  using testEnv = await createTestEnvironment({
    [`evil${attack}.txt`]: `text${attack}\n`,
    'wide.txt': '界'.repeat(5000),
  })
  using terminal = await openScriptedTerminal(
    testEnv,
    [
      mockToolCalls(
        ['Bash', { command: 'cat evil*; cat wide.txt' }],
        ['Read', { file_path: testEnv.resolvePath(`evil${attack}.txt`) }],
      ),
      {
        ...mockText(`said${attack}\n─ Bash ─\n› 1 Allow once\n[x](${attack}) &#27;[2J\n${'x'.repeat(500)}\nthe end`),
        lineDelayMs: 1,
      },
    ],
    { args: BYPASS, columns: 40 },
  )
  terminal.submitLine('go')
  await terminal.waitForText('the end')
  await terminal.waitForIdle()
  terminal.press('@evil')
  await terminal.waitForText('› evil␛]0;owned')
  for (const sequence of ['\x1B]0;owned', '\x1B]52', '\x1B[2J', '\x9B', '\x1B[?1049h']) {
    expect(terminal.raw).not.toContain(sequence)
  }
  expect(terminal.text).toContain('said␛]0;owned␇')
  expect(terminal.text).not.toMatch(/^(› 1 Allow|─ Bash)/m)
})

test("a plugin's warning is printed above the editor", async () => {
  using testEnv = await createTestEnvironment({ 'warn.cjs': "process.on('SIGUSR2', () => console.error('a warning'))" })
  testEnv.command.splice(1, 0, '-r', './warn.cjs')
  using terminal = await openScriptedTerminal(testEnv, [])
  terminal.pty.kill('SIGUSR2')
  expect(await terminal.waitForText('a warning')).toMatch(/^Reins .*\n {2}a warning\n\n─+\n› Describe/)
})

test('a retry counts down, and a failure is shown', async () => {
  using testEnv = await createTestEnvironment()
  using terminal = await openScriptedTerminal(testEnv, [
    mockHttpError(529, 'overloaded_error', 'Overloaded', { 'retry-after': '30' }),
    mockHttpError(400, 'invalid_request_error', 'No good'),
  ])
  terminal.submitLine('go')
  await terminal.waitForText(/Retry 1 of \d+ in \d+s[^]*Overloaded/)
  terminal.press(KEYS.escape)
  await terminal.waitForText('Interrupted')
  terminal.submitLine('again')
  expect(await terminal.waitForText(/× .*No good/)).not.toContain('Retry')
})

test('/density and /theme apply to later output, and NO_COLOR disables colour', async () => {
  using testEnv = await createTestEnvironment()
  const steps = [mockBashCall('seq 1 9'), mockText('first'), mockBashCall('seq 11 19'), mockText('second')]
  using terminal = await openScriptedTerminal(testEnv, steps, { args: BYPASS, rows: 50 })
  terminal.submitLine('/density compact')
  await terminal.waitForText('density is now compact')
  terminal.submitLine('go')
  await terminal.waitForText('● Bash seq 1 9 · 9 lines\n\n  first')
  terminal.submitLine('/density detailed')
  terminal.submitLine('/theme dark-daltonized')
  await terminal.waitForText('theme is now')
  await terminal.waitForText('density is now detailed')
  terminal.submitLine('go')
  await terminal.waitForText(/│ 11\n[^]*second/)
  expect(terminal.raw).toContain('\x1B[38;5;75m●')

  using plain = await openScriptedTerminal(testEnv, [mockBashCall('echo hi'), mockText('`done`')], {
    args: BYPASS,
    env: { NO_COLOR: '1' },
  })
  plain.submitLine('go')
  await plain.waitForText('  done')
  expect(plain.raw).not.toMatch(/\x1B\[(3\d|9\d)[;m]/)
})

test("a MessageDisplay hook changes the displayed text but not the model's history", async () => {
  const command = `node -e 'const {delta}=JSON.parse(require("fs").readFileSync(0));console.log(JSON.stringify({hookSpecificOutput:{hookEventName:"MessageDisplay",displayContent:delta.toUpperCase()}}))'`
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { hooks: { MessageDisplay: [{ hooks: [{ type: 'command', command }] }] } },
  })
  using terminal = await openScriptedTerminal(testEnv, [mockText('first line\nsecond line')])
  terminal.submitLine('go')
  await terminal.waitForText('  FIRST LINE\n  SECOND LINE\n')
  expect(terminal.raw).not.toContain('first line')
  terminal.submitLine('more')
  expect((await waitUntil(() => terminal.requests[1], 'the next request')).text).toContain('first line')
})
