import type { CatalogRow, PricePeriod } from './format.ts'
import { HOSTS } from './hosts.ts'
import type { PiData } from './pi-package.ts'

/** Adds `update` to `rows`. No model is removed, and earlier prices stay, so that saved usage keeps its cost. */
export function mergeRows(rows: Map<string, CatalogRow>, update: PiData): void {
  const day = update.generatedAt.slice(0, 10)
  for (const [id, entries] of update.rows) {
    const row = rows.getOrInsert(id, {})
    for (const [hostId, entry] of Object.entries(entries)) {
      const isReseller = HOSTS.some((host) => host.id === hostId && host.isReseller)
      row[hostId] = { ...entry, prices: mergePrices(row[hostId]?.prices, entry.prices?.[0], day, isReseller) }
    }
  }
}

/**
 * `update` is one undated price, so a vendor's schedule that contains it, as a peak rate or an expired offer, is kept. A
 * reseller's price often returns to an earlier value, so only its current periods are compared.
 */
function mergePrices(
  periods: PricePeriod[] | undefined,
  update: PricePeriod | undefined,
  day: string,
  isReseller: boolean,
): PricePeriod[] | undefined {
  if (!periods || !update) return periods ?? (update && [update])
  const currentIndex = isReseller ? periods.findLastIndex(({ from = '', daily }) => !daily && from <= day) : 0
  if (periods.slice(Math.max(currentIndex, 0)).some((period) => isSamePrice(period, update))) return periods
  const { webSearches, requests } = periods.at(-1) ?? {}
  const isUpcoming = ({ from = '' }: PricePeriod): boolean => from > day
  return [
    ...periods.filter((period) => !isUpcoming(period)),
    { from: day, ...update, webSearches, requests },
    ...periods.filter(isUpcoming),
  ]
}

/** The sources round differently, so rates within one percent are equal. */
function isSamePrice(period: PricePeriod, update: PricePeriod): boolean {
  return (['input', 'output', 'cacheRead'] as const).every((name) => {
    const rate = update[name]
    return rate === undefined || Math.abs((period[name] ?? period.input) - rate) <= rate / 100
  })
}
