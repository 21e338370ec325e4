import { setTimeout as sleep } from 'node:timers/promises'

/** Polls `condition` until it is truthy, and returns its value. `timeoutMs` only keeps a failing test from hanging. */
export async function waitUntil<Value>(
  condition: () => Value | Promise<Value>,
  description: string,
  timeoutMs = 120_000,
): Promise<NonNullable<Value>> {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(25)) {
    const value = await condition()
    if (value) return value
  }
  throw new Error(`Timed out waiting for ${description}.`)
}
