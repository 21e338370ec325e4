import { hash } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import { stateFor } from '@reins/base'
import { getValueAtPath } from '@reins/compat/json'
import { type Conversation, type ConversationEvent, extractText, type ToolCall, type ToolResult } from '@reins/runtime'
import { type FinishedCall, incrementCount, LoopDetector, MAX_REPEATS } from './loop-detector.ts'

const MIN_PAUSE_MS = 5000
const WAIT_WORD = /sleep|wait|watch/i
/** Measured durations differ from run to run, and are no progress. */
const DURATION = /(?<![\d.])(?:\d+(?:\.\d+)? ?ms|\d+\.\d+ ?s(?:ec(?:ond)?s?)?)\b|duration_ms:? [\d.]+/g
const WHOLE_SECONDS = /(?<!\d)\d+ ?s\b/g

const getLoopState = stateFor((_: Conversation) => ({
  detector: new LoopDetector(),
  /** The model's calls in the current step, by ID. Calls that a feature makes are not included. */
  calls: new Map<string, FinishedCall & { hasRun: boolean; isExcessive: boolean }>(),
  /** How often the current step has made each call since its last new call. */
  stepCounts: new Map<string, number>(),
  /** The durations in the first result of each call that had any. */
  durations: new Map<string, string>(),
}))

/** Warns a model that repeats its calls without progress, then ends the turn. */
export function attachLoopGuard(ctx: Context): void {
  ctx.on('reins/event', trackEvent)
  ctx.on('reins/tool-requested', (conversation, { id }) => rejectExcessiveCall(conversation, id))
  ctx.on('reins/tool-result', trackResult)
  ctx.on('reins/step', checkLastStep)
}

/** Events also report invalid and denied calls, which have no `reins/tool-result`. */
function trackEvent(conversation: Conversation, event: ConversationEvent): void {
  if (event.type === 'chunk') return
  const state = getLoopState(conversation)
  if (event.type === 'turn-start' || event.type === 'prompt') {
    state.detector = new LoopDetector()
    state.calls.clear()
    state.durations.clear()
  } else if (event.type === 'tool-start') {
    const { callId, tool, input } = event
    const key = computeCallKey(tool, input)
    if (!state.calls.values().some((call) => call.key === key)) state.stepCounts.clear()
    state.calls.set(callId, {
      tool,
      key,
      isExcessive: incrementCount(state.stepCounts, key) > MAX_REPEATS,
      result: undefined,
      isError: true,
      isInvalid: true,
      mayChangeState: false,
      wait: undefined,
      hasRun: false,
    })
  } else if (event.type === 'tool-denied' || event.type === 'tool-end') {
    const call = state.calls.get(event.callId)
    if (!call || call.hasRun) return
    if (event.type === 'tool-denied') call.isInvalid = false
    else call.result = computeResultDigest(event, [])
  }
}

/** The model cannot be warned between the calls of one reply, so its repetitions are limited before they run. */
function rejectExcessiveCall(conversation: Conversation, callId: string): string | undefined {
  if (!getLoopState(conversation).calls.get(callId)?.isExcessive) return undefined
  conversation.recordRepair('loop-call', `Rejected a call that one reply repeated more than ${MAX_REPEATS} times.`)
  return `Not run: your reply repeats this call more than ${MAX_REPEATS} times. Use the results that you have.`
}

/** Runs before the result is compressed, which adds the ID of the stored output and may hide a change. */
function trackResult(call: ToolCall, result: ToolResult): void {
  const { id, tool, conversation } = call
  const { calls, durations } = getLoopState(conversation)
  const tracked = calls.get(id)
  if (!tracked) return
  // A successful call may poll a duration, such as a latency or the remaining time.
  const measured = result.isError ? undefined : extractText(result.content).match(DURATION)?.join()
  const hasNewDuration = measured !== undefined && durations.getOrInsert(tracked.key, measured) !== measured
  const isDuplicateRead =
    tool.name === 'Read' && result.display?.kind === 'summary' && result.display.text === 'Unchanged'
  Object.assign(tracked, {
    result: isDuplicateRead ? undefined : computeResultDigest(result, listGeneratedNames(call, result)),
    isError: result.isError ?? false,
    isInvalid: false,
    mayChangeState: !['Read', 'Grep', 'Glob'].includes(tool.name),
    wait: classifyWait(call, result.durationMs ?? 0) ?? (hasNewDuration ? 'pause' : undefined),
    hasRun: true,
  })
}

function checkLastStep(conversation: Conversation): void {
  const { detector, calls } = getLoopState(conversation)
  if (calls.size === 0) return
  const loop = detector.addStep([...calls.values()])
  calls.clear()
  if (!loop) return
  const { action, description } = loop
  conversation.recordRepair(`loop-${action === 'stop' ? 'stop' : 'warning'}`, description)
  if (action === 'stop')
    return conversation.stop({ kind: 'loop', reason: `Stopped because the model was in a loop. ${description}` })
  conversation.remind(
    `${description} Repeating this will end the turn. Use the results that you have, find the cause and try another ` +
      'way, or tell the user what blocks you. If you are waiting for something, sleep between checks.',
  )
}

function computeCallKey(tool: string, input: Record<string, unknown>): string {
  // A model rewords the description of the same command or task each time.
  const ignoredKey = tool === 'Bash' || tool === 'Agent' ? 'description' : undefined
  const entries = Object.entries(input).filter(([key, value]) => key !== ignoredKey && value !== null)
  return hash('sha256', JSON.stringify([tool, entries.toSorted(([a], [b]) => (a < b ? -1 : 1))]), 'base64')
}

function computeResultDigest({ content, isError }: Pick<ToolResult, 'content' | 'isError'>, ignored: string[]): string {
  const text = ignored.reduce((rest, name) => rest.replaceAll(name, ''), extractText(content)).replace(DURATION, '')
  const images = typeof content === 'string' ? [] : content.filter(({ type }) => type !== 'text')
  return hash('sha256', (isError ? text.replace(WHOLE_SECONDS, '') : text) + JSON.stringify(images), 'base64')
}

/** Lists the file names and IDs that differ in the results of identical calls. */
function listGeneratedNames({ tool, input, conversation }: ToolCall, result: ToolResult): string[] {
  const names: unknown[] = [result.outputFile]
  if (tool.name === 'Agent' || input['run_in_background'] === true) {
    for (const { id, work } of conversation.jobs.list()) names.push(work.outputFile, id)
    names.push(getValueAtPath(result.response, ['agentId']))
  }
  return names.filter((name) => typeof name === 'string')
}

function classifyWait({ tool, input, conversation }: ToolCall, durationMs: number): FinishedCall['wait'] {
  const runningJobs = conversation.jobs.listRunning().filter(({ id }) => id !== conversation.id)
  if (runningJobs.length === 0 && durationMs < MIN_PAUSE_MS) return undefined
  const text = JSON.stringify({ ...input, description: undefined })
  const hasJobs = runningJobs.length > 0
  const refersToJob = runningJobs.some(({ id, work }) => text.includes(id) || text.includes(work.outputFile ?? id))
  if (refersToJob || (hasJobs && ['Sleep', 'TaskList', 'TaskGet'].includes(tool.name))) return 'job'
  // A job may be a server that never ends, so a command that sleeps next to it still has a limit.
  if (hasJobs && tool.name === 'Bash' && /\bsleep\b/.test(text)) return 'pause'
  return durationMs >= MIN_PAUSE_MS && WAIT_WORD.test(tool.name + text) ? 'pause' : undefined
}
