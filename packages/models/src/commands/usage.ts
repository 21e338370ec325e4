import { formatCount, stripControlCharacters } from '@reins/base'
import type { AppPaths } from '@reins/config'
import * as z from 'zod/mini'
import { countPromptTokens } from '@reins/runtime'
import { Charge } from '../cost/charge.ts'
import { computeCost } from '../cost/prices.ts'
import { listRecordDirectories, readCharges } from '../cost/saved-charges.ts'
import { Breakdown, formatModelName, type Totals } from '../cost/totals.ts'
import { formatCost, formatPercent, formatTokenCount } from './format.ts'

/** Compiled, since a line is validated for every request ever made. The compiler is too large to load at start-up. */
const CompiledCharge = z.compile(Charge)

/** Every time zone offset is a multiple of this. */
const QUARTER_HOUR_MS = 15 * 60_000
const DAYS_SHOWN = 30
const BAR_WIDTH = 24

export type SavedUsage = Record<'day' | 'project' | 'model', Breakdown>

/** Returns a function for the date of a charge in the user's time zone. It formats each quarter hour once. */
function createDayFormatter(): (charge: Charge) => string {
  const days = new Map<number, string>()
  return ({ at }) => {
    const period = Math.floor(at / QUARTER_HOUR_MS)
    let day = days.get(period)
    if (day === undefined) {
      day = new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
      days.set(period, day)
    }
    return day
  }
}

const countTotalTokens = (totals: Totals): number => countPromptTokens(totals) + totals.outputTokens

/** Sums every saved conversation, one file at a time. */
export function loadSavedUsage(paths: AppPaths): SavedUsage {
  const usage = {
    day: new Breakdown(createDayFormatter()),
    project: new Breakdown(({ project }) => project),
    model: new Breakdown(formatModelName),
  }
  const breakdowns = Object.values(usage)
  for (const directory of listRecordDirectories(paths)) {
    for (const charge of readCharges(directory, CompiledCharge)) {
      const usd = computeCost(paths, charge)
      for (const breakdown of breakdowns) breakdown.add(charge, usd)
    }
  }
  return usage
}

/** Sorts days chronologically, and other groups by descending token count. */
function listSortedRows(usage: SavedUsage, key: keyof SavedUsage): [string, Totals][] {
  const rows = [...usage[key].groups].map(([name, { totals }]): [string, Totals] => [name, totals])
  return rows.toSorted(([a, totalsA], [b, totalsB]) =>
    key === 'day' ? (a < b ? -1 : 1) : countTotalTokens(totalsB) - countTotalTokens(totalsA),
  )
}

function serializeTotals(totals: Totals): object {
  const { requests, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, costUsd = null, knownUsd } = totals
  return { requests, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, costUsd, knownUsd }
}

export function toUsageJson(usage: SavedUsage): object {
  const serializeRows = (key: keyof SavedUsage): object[] =>
    listSortedRows(usage, key).map(([name, totals]) => ({ [key]: name, ...serializeTotals(totals) }))
  return {
    total: serializeTotals(usage.day.all),
    byDay: serializeRows('day'),
    byProject: serializeRows('project'),
    byModel: serializeRows('model'),
  }
}

export function formatUsage(usage: SavedUsage): string {
  const { all } = usage.day
  if (all.requests === 0) return 'No saved conversation has used a model yet.'
  const days = listSortedRows(usage, 'day')
  return [
    formatBarChart(days.length > DAYS_SHOWN ? `The last ${DAYS_SHOWN} days of use` : 'By day', days.slice(-DAYS_SHOWN)),
    formatBarChart('By project', listSortedRows(usage, 'project')),
    formatBarChart('By model', listSortedRows(usage, 'model')),
    `Total: ${formatCost(all)} for ${formatTokenCount(countTotalTokens(all))} tokens in ${formatCount(all.requests, 'request')}. Cache hit rate: ${formatPercent(all.cacheHitRate)}.`,
  ].join('\n\n')
}

/** The bars show tokens, which are known even where a price is not. */
function formatBarChart(title: string, rows: [string, Totals][]): string {
  const maxTokens = Math.max(1, ...rows.map(([, totals]) => countTotalTokens(totals)))
  const costWidth = Math.max(...rows.map(([, totals]) => formatCost(totals).length))
  const lines = rows.map(([name, totals]) => {
    const bar = '█'.repeat(Math.ceil((countTotalTokens(totals) / maxTokens) * BAR_WIDTH)).padEnd(BAR_WIDTH)
    return `  ${bar} ${formatTokenCount(countTotalTokens(totals)).padStart(6)} tokens  ${formatCost(totals).padStart(costWidth)}  ${stripControlCharacters(name)}`
  })
  return [title, ...lines].join('\n')
}
