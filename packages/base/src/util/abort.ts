import { addAbortListener } from 'node:events'

/** Rejects with `signal.reason` when `signal` aborts. `work` is not cancelled. */
export function raceWithAbort<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  const abort = Promise.withResolvers<never>()
  if (signal.aborted) abort.reject(signal.reason)
  const listener = addAbortListener(signal, () => abort.reject(signal.reason))
  return Promise.race([abort.promise, work]).finally(() => listener[Symbol.dispose]())
}

/** Returns the result of `work`, or undefined as soon as `signal` aborts. */
export function awaitUnlessAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value | undefined> {
  return raceWithAbort(work, signal).catch((error: unknown) => {
    if (!signal.aborted) throw error
    return undefined
  })
}
