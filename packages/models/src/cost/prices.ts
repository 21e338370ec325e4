import { normalizeModelId } from '@reins/compat/model-id'
import type { AppPaths } from '@reins/config'
import { countPromptTokens } from '@reins/runtime'
import { getModelCatalog } from '../catalog/catalog.ts'
import type { PricePeriod, TokenRates } from '../catalog/format.ts'
import { HOSTS, isProprietaryModel } from '../catalog/hosts.ts'
import { PRESETS } from '../routing/presets.ts'
import type { Charge } from './charge.ts'

const MINUTES_PER_DAY = 24 * 60

export type PriceQuery = Pick<Charge, 'provider' | 'host' | 'model' | 'at' | 'price'>

/** Returns the configured price, or else the list price at the time `at`. */
export function findPrice(
  paths: AppPaths,
  { provider, host: savedHost, model, at, price }: PriceQuery,
): PricePeriod | undefined {
  if (price) return price
  const host = savedHost ?? (PRESETS.has(provider) ? provider : '')
  // No list price applies on a local server, even if its model has the name of a hosted one.
  if (PRESETS.get(host)?.keyVariables.length === 0) return undefined
  const rows = getModelCatalog(paths).findRows(model)
  const findPeriods = (hostId: string): PricePeriod[] | undefined =>
    rows.find((row) => row[hostId]?.prices)?.[hostId]?.prices
  const periods =
    findPeriods(host) ??
    (isProprietaryModel(normalizeModelId(model))
      ? HOSTS.values()
          .map(({ id }) => findPeriods(id))
          .find(Boolean)
      : undefined)
  return periods?.findLast((period) => isInEffect(period, at)) ?? periods?.[0]
}

function isInEffect({ from, daily }: PricePeriod, at: number): boolean {
  if (from && at < Date.parse(from)) return false
  if (!daily) return true
  const minute = (at / 60_000) % MINUTES_PER_DAY
  const [start, end] = daily
  return start < end ? minute >= start && minute < end : minute >= start || minute < end
}

/** Returns every rate of the tier that `promptTokens` selects. */
export function resolveRates(price: PricePeriod, promptTokens: number): Record<keyof TokenRates, number> {
  const rates = price.tiers?.findLast(({ above }) => promptTokens > above) ?? price
  const { input, output, cacheRead = input, cacheWrite = input } = rates
  // Some hosts list only the 5-minute write price. Claude's 1-hour write costs twice the input price.
  const { cacheWrite1h = cacheWrite > input ? Math.max(cacheWrite, 2 * input) : cacheWrite } = rates
  return { input, output, cacheRead, cacheWrite, cacheWrite1h }
}

/** Returns the cost in dollars, or undefined if the price is unknown. */
export function computeCost(
  paths: AppPaths,
  charge: Omit<Charge, 'version' | 'project' | 'agent' | 'ms'>,
): number | undefined {
  if (!charge.price && (charge.costUsd !== undefined || charge.isMedia)) return charge.costUsd
  const price = findPrice(paths, charge)
  if (!price) return undefined
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, webSearchCount = 0 } = charge
  const rates = resolveRates(price, countPromptTokens(charge))
  const longWriteTokens = Math.min(charge.longWriteTokens ?? 0, cacheWriteTokens)
  const tokenCost =
    inputTokens * rates.input +
    outputTokens * rates.output +
    cacheReadTokens * rates.cacheRead +
    (cacheWriteTokens - longWriteTokens) * rates.cacheWrite +
    longWriteTokens * rates.cacheWrite1h
  return tokenCost / 1e6 + ((price.requests ?? 0) + webSearchCount * (price.webSearches ?? 0)) / 1e3
}
