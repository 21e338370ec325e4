const MAX_TIMEOUT_MS = 600_000
/** The most characters of output that one result shows. */
export const MAX_OUTPUT_LENGTH = 30_000

export const resolveTimeout = (requestedMs: number | undefined, defaultMs: number): number =>
  Math.min(requestedMs !== undefined && requestedMs > 0 ? requestedMs : defaultMs, MAX_TIMEOUT_MS)
