// Chooses between Claude's 5-minute and 1-hour prompt cache. Pure: the caller supplies the history and the prices.

export type CacheTtl = '5m' | '1h'

export const CACHE_TTL_MS: Record<CacheTtl, number> = { '5m': 5 * 60_000, '1h': 60 * 60_000 }

/** The number of most recent requests that `chooseCacheTtl` considers. */
export const MAX_CACHE_SAMPLES = 500

/** Past pauses predict later ones only roughly, so the 1-hour cache must have cost less than this fraction. */
const MAX_COST_RATIO = 0.9

/** One request of a main conversation. */
export interface CacheSample {
  /** The time from the start of the conversation's previous request to the start of this one. `Infinity` for the first. */
  gapMs: number
  promptTokens: number
  /** The part of `promptTokens` that an unexpired cache would not have contained. */
  newTokens: number
}

/** Token prices, in any one unit. */
export interface CacheRates {
  cacheRead: number
  cacheWrite: number
  cacheWrite1h: number
}

/** Returns the cost of the prompt of `sample`, if it and the previous request use `ttl`. */
function computePromptCost(sample: CacheSample, ttl: CacheTtl, rates: CacheRates): number {
  const { gapMs, promptTokens, newTokens } = sample
  const writtenTokens = gapMs > CACHE_TTL_MS[ttl] ? promptTokens : newTokens
  const writeRate = ttl === '1h' ? rates.cacheWrite1h : rates.cacheWrite
  return writtenTokens * writeRate + (promptTokens - writtenTokens) * rates.cacheRead
}

/**
 * Returns the TTL that would have cost less for `samples`: the user's recent requests, oldest first, including the one
 * that is about to be sent.
 *
 * `liveTtl` is the TTL of the conversation's cache entry, if that is unexpired and reusable. It is kept, since a 1-hour
 * request does not read a 5-minute entry, and would write the entire prompt again.
 */
export function chooseCacheTtl(samples: readonly CacheSample[], rates: CacheRates, liveTtl?: CacheTtl): CacheTtl {
  if (liveTtl) return liveTtl
  const recentSamples = samples.slice(-MAX_CACHE_SAMPLES)
  const sumCosts = (ttl: CacheTtl): number =>
    recentSamples.reduce((sum, sample) => sum + computePromptCost(sample, ttl, rates), 0)
  return sumCosts('1h') < sumCosts('5m') * MAX_COST_RATIO ? '1h' : '5m'
}
