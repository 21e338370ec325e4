// The two soak runs. Each checks that the program really did the work.
import assert from 'node:assert/strict'
import {
  type MessageReply,
  mockBashCall,
  mockText,
  mockToolCall,
  type ModelRequest,
  type TestEnvironment,
  waitUntil,
} from '@reins/testkit'
import { KEYS, openTerminal } from '@reins/testkit/terminal'
import { range } from '../statistics.ts'
import type { Monitor } from './monitor.ts'
import { createStep, createStreamedAnswer, FLAGS, scriptModel, type SoakStats, STEPS_PER_CYCLE } from './task.ts'

export interface SoakPlan {
  /** Steps in print mode, turns in the terminal. */
  length: number
  /** The number of rows that the run is summarized in. */
  intervalCount: number
}

export type Run = (testEnv: TestEnvironment, monitor: Monitor, plan: SoakPlan) => Promise<SoakStats>

const STEPS_PER_TURN = 2
const COMMANDS = ['/status', '/context', '/stats', '/cost']
/** It is still running when the program exits. */
const LONG_RUNNING_JOB = mockToolCall('Bash', { command: 'sleep 100000', run_in_background: true })

/** Returns a function that checks the previous tool result and returns the model's next step. */
function createStepGenerator(testEnv: TestEnvironment, monitor: Monitor): (request: ModelRequest) => MessageReply {
  let steps = 0
  let last: number | undefined
  return (request) => {
    const result = request.results.at(-1)
    assert(!result?.isError, result?.text ?? '')
    if (last !== undefined) monitor.recordStep(request.receivedAtMs - last)
    last = request.receivedAtMs
    const step = steps++
    return step === 0 ? LONG_RUNNING_JOB : createStep(testEnv, step - 1)
  }
}

export const runPrintSoak: Run = async (testEnv, monitor, { length, intervalCount }) => {
  const next = createStepGenerator(testEnv, monitor)
  let steps = 0
  let isOver = false
  const stats = scriptModel(testEnv, async (request) => {
    if (isOver) return mockText('finished')
    if (steps > 0 && steps % (STEPS_PER_CYCLE / 2) === 0) monitor.takeSample()
    if (steps > 0 && steps % (length / intervalCount) === 0) await monitor.endInterval(String(steps))
    isOver = steps++ === length
    return isOver ? mockText('finished') : next(request)
  })
  const { child, done } = testEnv.spawn(['-p', 'Revise the billing modules.', ...FLAGS])
  monitor.pid = child.pid ?? 0
  child.stdin.end()
  const { stdout, stderr, code } = await done
  assert.deepEqual({ code, answer: stdout.trim() }, { code: 0, answer: 'finished' }, stdout + stderr)
  return stats
}

export const runTerminalSoak: Run = async (testEnv, monitor, { length, intervalCount }) => {
  const next = createStepGenerator(testEnv, monitor)
  let replies: ((request: ModelRequest) => MessageReply)[] = []
  // The end of a background job may start a turn of its own.
  const stats = scriptModel(testEnv, (request) => replies.shift()?.(request) ?? mockText('Noted.'))
  using terminal = await openTerminal(testEnv, FLAGS)
  monitor.pid = terminal.pty.pid
  terminal.emulator.options.scrollback = 100

  const submitPrompt = (text: string, ...answers: typeof replies): void => {
    replies = answers
    terminal.submitLine(text)
  }
  for (const turn of range(length).map((index) => index + 1)) {
    const createFinalAnswer = (): MessageReply => createStreamedAnswer(generateAnswer(turn))
    const work = range(STEPS_PER_TURN).map(() => next)
    if (turn % 50 === 3) {
      submitPrompt('Make a marker.', () => mockBashCall(`touch marker-${turn}`), createFinalAnswer)
      await terminal.waitForDialog('Allow once')
      terminal.press('1')
    } else if (turn % 50 === 4) {
      submitPrompt('Think aloud.', () => ({ ...mockText(`End of turn ${turn}.\n`), fault: 'stall' }))
      await terminal.waitForText(`End of turn ${turn}.`)
      terminal.press(KEYS.escape)
    } else submitPrompt(`Go on with part ${turn} of the billing modules.`, ...work, createFinalAnswer)
    await waitUntil(() => replies.length === 0, 'the last step')
    await terminal.waitForIdle()
    if (turn % 10 === 5) {
      const command = COMMANDS[((turn - 5) / 10) % COMMANDS.length] ?? ''
      terminal.submitLine(command)
      await waitUntil(() => terminal.text.includes(`› ${command}\n\n`), command)
      await terminal.waitForIdle()
    }
    terminal.raw = ''
    monitor.takeSample()
    if (turn % (length / intervalCount) === 0) await monitor.endInterval(String(turn))
  }
  terminal.submitLine('/exit')
  assert.equal((await terminal.exited).exitCode, 0, terminal.screen)
  return stats
}

const generateAnswer = (turn: number): string =>
  [
    `## Part ${turn}\n`,
    ...range(6).map((i) => `- The **total** of \`cart ${i}\` is now rounded once, after the discount and before tax.`),
    `\n\`\`\`ts\nconst total = round(sum(items) - discount${turn})\n\`\`\`\n`,
    `End of turn ${turn}.`,
  ].join('\n')
