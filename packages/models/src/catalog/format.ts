// The catalog is JSON Lines: a `CatalogHeader`, then `[id, entries]` for each model. A look-up parses one line.
import { EFFORTS } from '@reins/config'
import * as z from 'zod/mini'

export const FORMAT_VERSION = 1

export interface CatalogHeader {
  version: number
  /** When the source of the limits was generated, as an ISO timestamp. */
  generatedAt: string
  /** The packages that the data came from, with their versions. */
  sources: string[]
}

/** US dollars per million tokens. A missing cache rate defaults to the next more general one. */
export interface TokenRates {
  input: number
  output: number
  cacheRead?: number | undefined
  cacheWrite?: number | undefined
  cacheWrite1h?: number | undefined
}

/** A price, and when it applies. Of a model's periods, the last that applies wins. */
export interface PricePeriod extends TokenRates {
  /** The first day, in UTC. */
  from?: string | undefined
  /** The start and the end of a daily interval, in minutes after midnight UTC. */
  daily?: [number, number] | undefined
  /** The rates of a request whose prompt has more than `above` tokens, in ascending order. */
  tiers?: (TokenRates & { above: number })[] | undefined
  /** US dollars per thousand. */
  webSearches?: number | undefined
  requests?: number | undefined
}

/** One model at one host. A retired model has only prices. */
export interface CatalogEntry {
  contextWindow?: number | undefined
  maxOutputTokens?: number | undefined
  images?: boolean | undefined
  efforts?: (typeof EFFORTS)[number][] | undefined
  /** Whether an item in the history can change the effort, which keeps the prompt cache. */
  effortUpdates?: boolean | undefined
  editFormat?: 'patch' | undefined
  prices?: PricePeriod[] | undefined
}

/** A model's entries, by host ID. */
export type CatalogRow = Record<string, CatalogEntry>

/** Validates a row of the user's copy. The shipped catalog is validated by a test. */
export function createRowSchema(): z.ZodMiniType<CatalogRow> {
  const amount = z.number().check(z.nonnegative())
  const optionalAmount = z.optional(amount)
  const tokenCount = z.optional(z.int().check(z.positive()))
  const rates = {
    input: amount,
    output: amount,
    cacheRead: optionalAmount,
    cacheWrite: optionalAmount,
    cacheWrite1h: optionalAmount,
  }
  const period = z.object({
    from: z.optional(z.string()),
    daily: z.optional(z.tuple([amount, amount])),
    ...rates,
    tiers: z.optional(z.array(z.object({ above: amount, ...rates }))),
    webSearches: optionalAmount,
    requests: optionalAmount,
  })
  const entry = z.object({
    contextWindow: tokenCount,
    maxOutputTokens: tokenCount,
    images: z.optional(z.boolean()),
    efforts: z.optional(z.array(z.enum(EFFORTS))),
    effortUpdates: z.optional(z.boolean()),
    editFormat: z.optional(z.literal('patch')),
    prices: z.optional(z.array(period)),
  })
  return z.record(z.string(), entry)
}

export function formatCatalog(header: CatalogHeader, rows: ReadonlyMap<string, CatalogRow>): string {
  const sortedRows = [...rows].toSorted(([a], [b]) => (a < b ? -1 : 1))
  return `${[header, ...sortedRows].map((line) => JSON.stringify(line)).join('\n')}\n`
}
