// The workloads that drive the terminal UI, in a pseudo-terminal of 80 by 24.
import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { mockText, mockToolCall, type TestEnvironment, waitUntil } from '@reins/testkit'
import { KEYS, TestTerminal } from '@reins/testkit/terminal'
import { readTotalCpuMs } from './soak/process-stats.ts'
import { median, range } from './statistics.ts'
import { runTurn } from './turn.ts'
import type { Figures, Workload } from './workloads.ts'

const ENABLE_BRACKETED_PASTE = '\x1B[?2004h'
/** No reply contains these letters, so one in the output is the echo of its key. */
const LETTERS = 'абвгдежзиклмнопрстуф'
const KEYS_TIMED = 100
const KEY_GAP_MS = 23
const IDLE_MS = 20_000
const OUTPUT_TIMEOUT_MS = 60_000
const SESSION = '00000000-0000-4000-8000-000000000000'

export const terminalWorkloads: Record<string, Workload> = {
  async 'terminal-start'(testEnv) {
    await warmUp(testEnv)
    const requests = testEnv.model.addScript(LETTERS.charAt(0))
    const start = performance.now()
    using terminal = await startUntilReady(testEnv)
    const readyMs = performance.now() - start
    terminal.press(KEYS.enter)
    const request = await waitUntil(() => requests[0], 'the first request')
    return { 'ready for input ms': readyMs, 'first request ms': request.receivedAtMs - start }
  },

  async 'terminal-typing'(testEnv) {
    await warmUp(testEnv)
    return await typeWhileStreaming(testEnv, [])
  },

  async 'terminal-typing-late'(testEnv) {
    await warmUp(testEnv)
    for (const i of range(1000)) testEnv.write({ [`src/file-${i}.js`]: `export const value${i} = ${i}\n` })
    // A call and its result are two messages. The reported usage is small, so that nothing is compacted.
    const reads = range(1000).map((i) => mockToolCall('Read', { file_path: testEnv.resolvePath(`src/file-${i}.js`) }))
    await runTurn(
      testEnv,
      reads.map((read) => ({ ...read, usage: { input_tokens: 1000 } })),
      ['--session-id', SESSION],
    )
    return await typeWhileStreaming(testEnv, ['--resume', SESSION])
  },

  async 'terminal-idle'(testEnv) {
    using terminal = await startAndAnswer(testEnv)
    await sleep(3000)
    const before = readTotalCpuMs(terminal.pty.pid)
    await sleep(IDLE_MS)
    return { 'CPU %': (100 * (readTotalCpuMs(terminal.pty.pid) - before)) / IDLE_MS }
  },
}

/** Starts the program, and types a letter until the program echoes it. */
async function startUntilReady(testEnv: TestEnvironment, args: string[] = []): Promise<TestTerminal> {
  // Mark the peer's first-start prompts as answered.
  const approved = [testEnv.env['ANTHROPIC_API_KEY']?.slice(-20)]
  const state = testEnv.exists('~/.claude.json') ? JSON.parse(testEnv.read('~/.claude.json')) : {}
  const projects = { [testEnv.project]: { hasTrustDialogAccepted: true, hasCompletedProjectOnboarding: true } }
  testEnv.write({
    '~/.claude.json': { ...state, hasCompletedOnboarding: true, customApiKeyResponses: { approved }, projects },
  })
  const terminal = new TestTerminal(testEnv, args)
  await waitForOutput(terminal, ENABLE_BRACKETED_PASTE)
  const letter = LETTERS.charAt(0)
  const typeLetter = (): void => terminal.press(letter)
  const echo = waitForOutput(terminal, letter)
  const typingTimer = setInterval(typeLetter, 20)
  typeLetter()
  await echo.finally(() => clearInterval(typingTimer))
  return terminal
}

async function startAndAnswer(testEnv: TestEnvironment): Promise<TestTerminal> {
  testEnv.model.addScript(LETTERS.charAt(0), [mockText('All **well**.\n\n```js\nconst answered = true\n```')])
  const terminal = await startUntilReady(testEnv)
  terminal.press(KEYS.enter)
  await terminal.waitForText('answered')
  return terminal
}

/** One warm-up run with a clean exit, so that the program can save its caches. */
async function warmUp(testEnv: TestEnvironment): Promise<void> {
  using terminal = await startAndAnswer(testEnv)
  terminal.pty.kill('SIGTERM')
  await terminal.exited
}

async function typeWhileStreaming(testEnv: TestEnvironment, args: string[]): Promise<Figures> {
  const generatePart = (i: number): string =>
    `## Part ${i}\n\nThe **total** of \`cart ${i}\` is the sum of each price times its quantity, less any discount, and with tax added at the end.\n\n\`\`\`ts\nconst total${i} = items.reduce((sum, item) => sum + item.price, 0)\nreturn round(total${i}) // cents\n\`\`\`\n`
  const text = `${range(400).map(generatePart).join('\n')}\nFinished`
  const requests = testEnv.model.addScript(LETTERS.charAt(0), [{ ...mockText(text), lineDelayMs: 10 }])
  using terminal = await startUntilReady(testEnv, args)
  terminal.press(KEYS.enter)
  await waitForOutput(terminal, 'total3')
  assert(args.length === 0 || requests[0]?.text.includes('value999'))
  const latencies: number[] = []
  for (const i of range(KEYS_TIMED)) {
    const letter = LETTERS.charAt(i % LETTERS.length)
    if (i > 0 && letter === LETTERS.charAt(0)) {
      terminal.press(KEYS.ctrl('u'))
      await terminal.waitForTextGone(LETTERS)
    }
    await sleep(KEY_GAP_MS)
    const start = performance.now()
    const echo = waitForOutput(terminal, letter)
    terminal.press(letter)
    latencies.push((await echo) - start)
  }
  assert(!terminal.raw.includes('Finished'), 'The reply ended before the typing did.')
  const sorted = latencies.toSorted((a, b) => a - b)
  return {
    'echo ms, median': median(latencies),
    'echo ms, 95th of 100': sorted[94] ?? Number.NaN,
    'echo ms, slowest': sorted.at(-1) ?? Number.NaN,
  }
}

/** Resolves with the time at which the program next writes `text`. */
function waitForOutput(terminal: TestTerminal, text: string): Promise<number> {
  const { promise, resolve, reject } = Promise.withResolvers<number>()
  const timer = setTimeout(
    () => reject(new Error(`Timed out waiting for "${text}":\n${terminal.screen}`)),
    OUTPUT_TIMEOUT_MS,
  )
  let recentOutput = ''
  const listener = terminal.pty.onData((data) => {
    recentOutput = recentOutput.slice(-text.length) + data
    if (recentOutput.includes(text)) resolve(performance.now())
  })
  return promise.finally(() => {
    clearTimeout(timer)
    listener.dispose()
  })
}
