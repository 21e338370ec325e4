import { join } from 'node:path'
import { createPriceSchema } from '@reins/config'
import * as z from 'zod/mini'

export const FORMAT_VERSION = 1

/**
 * One model response, as a line of `usage.jsonl`. It stores tokens rather than dollars, so that a later catalog can price
 * a model that was unknown.
 */
export const Charge = z.object({
  version: z.literal(FORMAT_VERSION),
  at: z.number(),
  project: z.string(),
  agent: z.string(),
  provider: z.string(),
  /** The catalog's ID of the server, unless `provider` is that host's preset. */
  host: z.optional(z.string()),
  model: z.string(),
  ms: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cacheReadTokens: z.number(),
  cacheWriteTokens: z.number(),
  longWriteTokens: z.optional(z.number()),
  /** The searches that the provider ran for this reply, which it charges for separately. */
  webSearchCount: z.optional(z.number()),
  /** The user-configured price and the provider-reported cost. Either takes precedence over the price list. */
  price: z.optional(createPriceSchema()),
  costUsd: z.optional(z.number()),
  /** The output was not text, so the price list does not apply. */
  isMedia: z.optional(z.boolean()),
  /** Why this request could not reuse the previous request's prompt cache. */
  cacheBreak: z.optional(z.string()),
  /** Set for a main conversation's request to Claude: the TTL that it used, and its `CacheSample`. */
  cache: z.optional(
    z.object({
      ttl: z.literal(['5m', '1h']),
      startTime: z.number(),
      gapMs: z.optional(z.number()),
      promptTokens: z.number(),
      newTokens: z.number(),
    }),
  ),
})
export type Charge = z.infer<typeof Charge>
export type CacheFields = Pick<Charge, 'cache' | 'cacheBreak'>

export const getUsageFilePath = (directory: string): string => join(directory, 'usage.jsonl')
