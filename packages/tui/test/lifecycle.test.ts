import { statSync } from 'node:fs'
import { createTestEnvironment, mockText, waitUntil } from '@reins/testkit'
import { KEYS, openTerminal, TestTerminal } from '@reins/testkit/terminal'
import { expect, test } from 'vitest'
import { countOccurrences, createDeferredStep, normalizeScreen, openScriptedTerminal } from './support.ts'

const createHookConfig = (command) => [{ hooks: [{ type: 'command', command }] }]

test('the trust prompt lists what would run, and nothing runs until it is accepted', async () => {
  using testEnv = await createTestEnvironment(
    {
      '.claude/settings.json': {
        env: { NODE_ENV: 'test' },
        permissions: { allow: ['Bash(make *)'], deny: ['Read(.env)'] },
        hooks: { SessionStart: createHookConfig('touch started') },
        statusLine: { type: 'command', command: 'echo mine' },
      },
      '.claude/skills/ship/SKILL.md': '---\ndescription: Ship\nallowed-tools: Bash(git push)\n---\nShip it',
      '.mcp.json': { mcpServers: { db: { command: 'touch', args: ['served'] } } },
      '.codex/hooks.json': { hooks: { Stop: createHookConfig('echo codex') } },
    },
    { trusted: false },
  )
  {
    using terminal = new TestTerminal(testEnv, [], { columns: 60, rows: 40 })
    expect(normalizeScreen(await terminal.waitForDialog('Do you trust'))).toMatchSnapshot()
    terminal.press('2')
    await terminal.waitForText(/not trusted[^]*% context/)
    expect(['started', 'served'].filter((name) => testEnv.exists(name))).toEqual([])
    expect(testEnv.exists('~/.reins/trust.json')).toBe(false)
  }
  using terminal = new TestTerminal(testEnv, ['first prompt'])
  await terminal.waitForDialog('Do you trust')
  terminal.press('1')
  expect(await terminal.waitForText(/› first prompt[^]*\n {2}ok[^]*mine/)).not.toContain('not trusted')
  await waitUntil(() => testEnv.exists('started') && testEnv.exists('served'), 'the hook and the server')
  expect(JSON.parse(testEnv.read('~/.reins/trust.json')).folders).toEqual([testEnv.project])
})

test('with no model configured, a panel prompts for a provider and a masked API key, and the first prompt is kept', async () => {
  using testEnv = await createTestEnvironment()
  using terminal = new TestTerminal(testEnv, ['say hello'], {
    env: { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined },
  })
  await terminal.waitForDialog('Connect a model')
  terminal.submitLine('another server')
  await terminal.waitForDialog('Provider name')
  terminal.press(KEYS.enter, '3', testEnv.model.url, KEYS.enter)
  await terminal.waitForDialog('API key')
  terminal.paste('sk-typed-in-the-panel')
  await terminal.waitForText('› •••••')
  terminal.press(KEYS.enter)
  await terminal.waitForDialog('Enter a model ID')
  terminal.submitLine('tiny')
  await terminal.waitForText(/works[^]*─\n› say hello/)
  terminal.press(KEYS.enter)
  await terminal.waitForText('  ok')
  expect(testEnv.model.requests.at(-1).headers['x-api-key']).toBe('sk-typed-in-the-panel')
  expect(terminal.raw).not.toContain('sk-typed')
  const filesWithKey = testEnv.runShell('grep -rl sk-typed ~').trim().split('\n')
  expect(filesWithKey.map((file) => statSync(file).mode & 0o777)).toEqual([0o600])
})

test('/clear, /fork, /rename and the picker switch between conversations', async () => {
  using testEnv = await createTestEnvironment()
  const slow = createDeferredStep()
  {
    using terminal = await openScriptedTerminal(
      testEnv,
      [slow.step, mockText('about pears'), mockText('in the fork')],
      {
        rows: 40,
      },
    )
    terminal.submitLine('apples')
    await slow.requested
    terminal.submitLine('/clear')
    terminal.submitLine('pears')
    await terminal.waitForText('Queued: pears')
    slow.respond(mockText('about apples'))
    await terminal.waitForText('about pears')
    expect(terminal.requests[1].text).not.toContain('apples')
    await terminal.waitForIdle()
    terminal.submitLine('/fork')
    terminal.submitLine('/rename second try')
    await terminal.waitForText('─ second try ─')
    expect(countOccurrences(await terminal.waitForText('Forked the conversation'), 'about pears')).toBe(1)
    terminal.submitLine('/resume')
    await terminal.waitForDialog('Resume a conversation')
    terminal.press('app')
    await terminal.waitForText('│ Reins: about apples')
    terminal.press(KEYS.enter)
    await terminal.waitForText('about apples\n\n· Resumed.')
    terminal.press(KEYS.ctrl('d'), KEYS.ctrl('d'))
    expect((await terminal.exited).exitCode).toBe(0)
    expect(terminal.screen).toMatch(/reins --resume [\w-]{36}$/)
  }
  using terminal = new TestTerminal(testEnv, ['--resume'])
  await terminal.waitForDialog('pears')
  terminal.press('pears', KEYS.enter)
  await terminal.waitForText('› pears\n\n  about pears')
})

test.each([
  ['SIGTERM', 143],
  ['SIGHUP', 129],
  ['SIGQUIT', 131],
  ['SIGUSR2', 1],
])('after %s the terminal is restored, and the conversation can be resumed', async (signal, code) => {
  using testEnv = await createTestEnvironment({
    'crash.cjs': "process.on('SIGUSR2', () => { throw new Error('a crash') })",
  })
  const reins = testEnv.command
  testEnv.command = ['bash', '-c', '"$@"; echo "exit $?"; stty -a', 'bash', reins[0], '-r', './crash.cjs', reins[1]]
  using terminal = await openScriptedTerminal(
    testEnv,
    [mockText('remember this'), { ...mockText('half'), fault: 'stall' }],
    {
      rows: 60,
    },
  )
  terminal.submitLine('one')
  terminal.submitLine('two')
  await terminal.waitForText('half')
  terminal.press(KEYS.ctrl('o'))
  await terminal.waitForText('Transcript')
  process.kill(
    Number(testEnv.runShell(`ps -A -o pid= -o ppid= | awk '$2 == ${terminal.pty.pid} { print $1 }'`)),
    signal,
  )
  await terminal.exited
  expect(terminal.text).toContain(`exit ${code}`)
  expect(terminal.text).toMatch(/ icanon .* echo /)
  expect(terminal.emulator.buffer.active.type).toBe('normal')
  expect(terminal.emulator.modes).toMatchObject({ bracketedPasteMode: false, wraparoundMode: true })
  expect(terminal.raw.lastIndexOf('\x1B[?25h')).toBeGreaterThan(terminal.raw.lastIndexOf('\x1B[?25l'))

  testEnv.command = reins
  using resumed = await openTerminal(testEnv, ['--continue'])
  expect(resumed.screen).toMatch(/remember this\n\n› two/)
})

test('reports a missing terminal, restores the terminal after a bad flag, and does not load the TUI in print mode', async () => {
  using testEnv = await createTestEnvironment({
    'spy.cjs': `const fs = require('fs'), read = fs.readFileSync
      fs.readFileSync = (file, ...rest) => (/chunks.*\\.js$/.test(file) && fs.appendFileSync('loaded', file + '\\n'), read(file, ...rest))`,
  })
  expect(await testEnv.run([])).toMatchObject({ code: 1, stderr: expect.stringContaining('requires a terminal') })
  using terminal = new TestTerminal(testEnv, ['--continue'])
  expect((await terminal.exited).exitCode).toBe(1)
  expect(terminal.screen).toMatch(/^Reins .*\nThere is no conversation to continue/)

  testEnv.command.splice(1, 0, '-r', './spy.cjs')
  const loadsEditor = () => testEnv.runShell('xargs grep -l "tui.editor.cursorUp" < loaded; rm loaded') !== ''
  await testEnv.runPrompt()
  expect(loadsEditor()).toBe(false)
  using _opened = await openTerminal(testEnv)
  expect(loadsEditor()).toBe(true)
})

test('a cleared conversation is garbage-collected', async () => {
  using testEnv = await createTestEnvironment({
    'add.yml': '- insert: [{ name: ./plugin.mjs }]',
    'plugin.mjs': `export function apply(ctx) {
      const opened = []
      ctx.on('reins/open', (conversation) => {
        gc()
        console.error('opened', opened.length + 1, 'kept', opened.filter((other) => other.deref()).length)
        opened.push(new WeakRef(conversation))
      })
    }`,
  })
  testEnv.command.splice(1, 0, '--expose-gc')
  using terminal = await openScriptedTerminal(testEnv, [], { args: ['--patch', 'add.yml'] })
  for (let next = 2; next <= 7; next++) {
    terminal.submitLine('/clear')
    await terminal.waitForText(`opened ${next}`)
    await terminal.waitForIdle()
  }
  expect(terminal.screen).toMatch(/opened 7 kept [0-3]\b/)
})
