import { expect } from 'vitest'

/**
 * Matches an error by its `code`, as in `toThrow(matchErrorCode('stale'))`. Pass `message` only for a value that the
 * error must name, or to distinguish causes that share a code.
 */
export function matchErrorCode(code: string, message: string | RegExp = ''): Error {
  const matchesMessage = typeof message === 'string' ? expect.stringContaining(message) : expect.stringMatching(message)
  return expect.objectContaining({ code, message: matchesMessage })
}
