// Converts genai-prices, which has what pi-ai lacks: earlier prices, peak hours, retired models and search fees.
import { normalizeModelId } from '@reins/compat/model-id'
import type { CatalogRow, PricePeriod, TokenRates } from '../src/catalog/format.ts'
import { HOSTS } from '../src/catalog/hosts.ts'

type Rates = Record<string, number | { base: number; tiers: { start: number; price: number }[] } | undefined>

interface ScheduleItem {
  constraint?: { start_date?: string; start_time?: string; end_time?: string }
  prices: Rates
}

interface Match {
  equals?: string
  starts_with?: string
  or?: Match[]
  and?: Match[]
}

interface ListedModel {
  id: string
  match: Match
  prices: Rates | ScheduleItem[]
}

/** The exports of the package that are used here. */
export interface PriceList {
  waitForUpdate(): Promise<{ id: string; models: ListedModel[] }[]>
  calcPrice(usage: object, model: string, options: { providerId: string }): { model: ListedModel } | null
}

/** Models that are not for chat, and open models, whose name on a vendor's preset indicates a local server. */
const EXCLUDED_MODELS = /embed|tts|whisper|moderation|transcribe|realtime|:batch/
const OPEN_MODELS = /^(gpt-oss|gemma)/

export async function convertPriceList(priceList: PriceList, day: string): Promise<Map<string, CatalogRow>> {
  const providers = await priceList.waitForUpdate()
  const rows = new Map<string, CatalogRow>()
  for (const host of HOSTS) {
    const providerId = host.priceListId ?? host.id
    const models = providers.find(({ id }) => id === providerId)?.models ?? []
    const aliases = host.isReseller ? [] : models.flatMap(({ match }) => listLiterals(match))
    for (const name of [...models.map(({ id }) => id), ...aliases]) {
      const id = normalizeModelId(name).replace(/-$/, '')
      const isExcluded = EXCLUDED_MODELS.test(id) || (!host.isReseller && OPEN_MODELS.test(id))
      const prices = isExcluded ? undefined : priceList.calcPrice({}, name, { providerId })?.model.prices
      if (!prices || (host.id === 'google' && id.startsWith('claude-'))) continue
      const periods = (Array.isArray(prices) ? prices : [{ prices }]).map(toPricePeriod)
      // A reseller's price changes weekly, so its history would be most of the file.
      const currentIndex = periods.findLastIndex(({ from = '', daily }) => !daily && from <= day)
      rows.getOrInsert(id, {})[host.id] ??= { prices: periods.slice(host.isReseller ? Math.max(currentIndex, 0) : 0) }
    }
  }
  return rows
}

function listLiterals({ equals, starts_with: prefix, or = [], and = [] }: Match): string[] {
  return [...[equals, prefix].filter((name) => name !== undefined), ...[...or, ...and].flatMap(listLiterals)]
}

function toPricePeriod({ constraint = {}, prices }: ScheduleItem): PricePeriod {
  const getRate = (name: string, promptTokens = 0): number | undefined => {
    const rate = prices[name]
    if (typeof rate !== 'object') return rate
    return rate.tiers.findLast(({ start }) => promptTokens > start)?.price ?? rate.base
  }
  const getRates = (promptTokens: number): TokenRates => ({
    input: getRate('input_mtok', promptTokens) ?? 0,
    output: getRate('output_mtok', promptTokens) ?? 0,
    cacheRead: getRate('cache_read_mtok', promptTokens),
    cacheWrite: getRate('cache_write_mtok', promptTokens),
    cacheWrite1h: getRate('cache_write_1h_mtok', promptTokens),
  })
  const tiers = Object.values(prices).flatMap((rate) => (typeof rate === 'object' ? rate.tiers : []))
  const starts = [...new Set(tiers.map(({ start }) => start))].toSorted((a, b) => a - b)
  const { start_date: from, start_time: startTime, end_time: endTime } = constraint
  return {
    from,
    daily: startTime && endTime ? [toMinuteOfDay(startTime), toMinuteOfDay(endTime)] : undefined,
    ...getRates(0),
    tiers: starts.length > 0 ? starts.map((above) => ({ above, ...getRates(above + 1) })) : undefined,
    webSearches: getRate('web_searches_kcount'),
    requests: getRate('requests_kcount'),
  }
}

const toMinuteOfDay = (time: string): number => Date.parse(`1970-01-01T${time}`) / 60_000
