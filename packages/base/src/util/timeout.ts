import { raceWithAbort } from './abort.ts'

/** The maximum `setTimeout` delay; a larger value fires immediately. */
export const MAX_TIMER_MS: number = 2 ** 31 - 1

export const TIMED_OUT: unique symbol = Symbol('timed out')

/** Returns `TIMED_OUT` after `timeoutMs`, or throws when `signal` aborts. `promise` itself is not cancelled. */
export function raceTimeout<Value>(
  timeoutMs: number,
  promise: Promise<Value>,
  signal?: AbortSignal,
): Promise<Value | typeof TIMED_OUT> {
  const timeout = Promise.withResolvers<typeof TIMED_OUT>()
  const timer = setTimeout(timeout.resolve, Math.min(timeoutMs, MAX_TIMER_MS), TIMED_OUT)
  const first = Promise.race([promise, timeout.promise])
  return (signal ? raceWithAbort(first, signal) : first).finally(() => clearTimeout(timer))
}
