/** A finished tool call. */
export interface FinishedCall {
  tool: string
  /** A digest of the tool and the input. */
  key: string
  /** A digest of the result, or undefined if the result only says that it equals the previous one. */
  result: string | undefined
  isError: boolean
  /** Whether the call was rejected for its name or its arguments. */
  isInvalid: boolean
  /** Whether the call ran, and may have changed what another call returns. */
  mayChangeState: boolean
  /** `job` if the call waited for a running background job, and `pause` if it may be polling anything else. */
  wait: 'job' | 'pause' | undefined
}

export interface Loop {
  action: 'warn' | 'stop'
  /** A sentence that says what was repeated. */
  description: string
}

const WARNING_INTERVAL = 3
export const MAX_REPEATS = 12
/** Polling with pauses, such as for a CI run, is cheap and returns the same result for a long time. */
const PAUSE_FACTOR = 10
const MAX_INVALID_STEPS = 30
const MAX_REMEMBERED_RESULTS = 1000

/**
 * Detects steps that make no progress. It counts repeats since the last new result, instead of matching a period, so a
 * cycle is found whatever its length, its order or its division into parallel calls.
 */
export class LoopDetector {
  readonly #seen = new Set<string>()
  readonly #lastResults = new Map<string, string>()
  /** By call and result, since the last new result. */
  readonly #repeatCounts = new Map<string, number>()
  /** By call, since the last new result of a call that may have changed the cause of the failure. */
  readonly #failureCounts = new Map<string, number>()
  readonly #repeatedTools = new Set<string>()
  #previousKeys = new Set<string>()
  #previousCount = 0
  #invalidStepCount = 0
  #hasPaused = false

  /** `calls` are those of one reply. */
  addStep(calls: FinishedCall[]): Loop | undefined {
    const distinctCalls = [...new Map(calls.map((call) => [call.key, call])).values()]
    const newCalls = distinctCalls.filter((call) => this.#recordResult(call))
    this.#previousKeys = new Set(calls.map(({ key }) => key))
    const waitsForJob = calls.some(({ wait }) => wait === 'job')
    if (waitsForJob || newCalls.some(({ mayChangeState }) => mayChangeState)) this.#failureCounts.clear()
    if (waitsForJob || newCalls.length > 0) {
      this.#repeatCounts.clear()
      this.#repeatedTools.clear()
      this.#hasPaused = false
    }
    this.#hasPaused ||= calls.some(({ wait }) => wait === 'pause')
    this.#invalidStepCount = calls.every(({ isInvalid }) => isInvalid) ? this.#invalidStepCount + 1 : 0
    return this.#countRepeats(distinctCalls) ?? this.#checkInvalidSteps()
  }

  /** Returns whether the result of `call` is new. */
  #recordResult({ key, result }: FinishedCall): boolean {
    const previous = this.#lastResults.get(key)
    const current = result ?? previous ?? ''
    const hasChanged = previous !== current
    if (hasChanged) this.#failureCounts.delete(key)
    // A polled value may return to an earlier one. Between other calls, that is a cycle, such as an edit and its undo.
    const isNew = !this.#seen.has(key + current) || (hasChanged && this.#previousKeys.has(key))
    if (this.#seen.size >= MAX_REMEMBERED_RESULTS) {
      this.#seen.clear()
      this.#lastResults.clear()
    }
    this.#seen.add(key + current)
    this.#lastResults.set(key, current)
    return isNew
  }

  #countRepeats(calls: FinishedCall[]): Loop | undefined {
    for (const { tool } of calls) this.#repeatedTools.add(tool)
    const repeatCount = Math.min(
      ...calls.map(({ key }) => incrementCount(this.#repeatCounts, key + this.#lastResults.get(key))),
    )
    const [failure] = calls
      .filter(({ isError }) => isError)
      .map(({ tool, key }) => ({ tool, count: incrementCount(this.#failureCounts, key) }))
      .toSorted((a, b) => b.count - a.count)
    const count = Math.max(repeatCount, failure?.count ?? 0)
    // Each call of a cycle reaches the same count, and one warning is enough.
    const isNewCount = count !== this.#previousCount
    this.#previousCount = count
    const subject = `${[...this.#repeatedTools].join(', ')} ${this.#repeatCounts.size > 1 ? 'calls' : 'call'}`
    const description =
      failure?.count === count
        ? `The same ${failure.tool} call failed ${count} times in the same way.`
        : `The same ${subject} ran ${count} times with no change in the result.`
    const factor = this.#hasPaused ? PAUSE_FACTOR : 1
    if (count >= MAX_REPEATS * factor) return { action: 'stop', description }
    return isNewCount && count % (WARNING_INTERVAL * factor) === 0 ? { action: 'warn', description } : undefined
  }

  #checkInvalidSteps(): Loop | undefined {
    const count = this.#invalidStepCount
    const description = `${count} replies in a row had only calls with an invalid tool name or invalid arguments.`
    if (count >= MAX_INVALID_STEPS) return { action: 'stop', description }
    return count === MAX_INVALID_STEPS / 2 ? { action: 'warn', description } : undefined
  }
}

export function incrementCount(counts: Map<string, number>, key: string): number {
  const count = (counts.get(key) ?? 0) + 1
  counts.set(key, count)
  return count
}
