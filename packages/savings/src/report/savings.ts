export interface Totals {
  requestCount: number
  recordedCostUsd: number
  estimatedCostUsd: number
}

export interface ProjectSavings {
  /** The working directory. Untrusted text. */
  project: string
  /** Keyed by local month, as in `2026-03`. */
  byMonth: Map<string, Totals>
}

export interface Savings {
  directory: string
  /** The `provider/model` that `--model` selects. */
  model: string | undefined
  projects: ProjectSavings[]
  /** The number of requests to each model with no known price. Neither cost includes them. */
  unpricedModels: Map<string, number>
  fileCount: number
  brokenLineCount: number
  unreadablePaths: string[]
  isCrusherEnabled: boolean
  /** Less than 1 if the history is so large that only a sample of its requests was replayed. */
  replayedFraction: number
}

export const createTotals = (): Totals => ({ requestCount: 0, recordedCostUsd: 0, estimatedCostUsd: 0 })

export function addTotals(sum: Totals, { requestCount, recordedCostUsd, estimatedCostUsd }: Totals): Totals {
  sum.requestCount += requestCount
  sum.recordedCostUsd += recordedCostUsd
  sum.estimatedCostUsd += estimatedCostUsd
  return sum
}

interface Groups {
  total: Totals
  /** The most expensive first. */
  byProject: (Totals & { project: string })[]
  byMonth: (Totals & { month: string })[]
}

export function groupSavings({ projects }: Savings): Groups {
  const months = new Map<string, Totals>()
  for (const [month, totals] of projects.flatMap(({ byMonth }) => [...byMonth]))
    addTotals(months.getOrInsertComputed(month, createTotals), totals)
  return {
    total: months.values().reduce(addTotals, createTotals()),
    byProject: projects
      .map(({ project, byMonth }) => ({ project, ...byMonth.values().reduce(addTotals, createTotals()) }))
      .filter(({ requestCount }) => requestCount > 0)
      .toSorted((a, b) => b.recordedCostUsd - a.recordedCostUsd),
    byMonth: [...months]
      .map(([month, totals]) => ({ month, ...totals }))
      .toSorted((a, b) => a.month.localeCompare(b.month)),
  }
}

export const ESTIMATE_NOTE =
  'This is an estimate. It assumes that the model takes the same steps and writes the same output in Reins.'

export function toSavingsJson(savings: Savings): object {
  const { model, unpricedModels, fileCount, brokenLineCount, unreadablePaths, isCrusherEnabled, replayedFraction } =
    savings
  const groups = groupSavings(savings)
  const isUnknown = groups.total.requestCount === 0 && unpricedModels.size > 0
  return {
    version: 1,
    note: ESTIMATE_NOTE,
    model: model ?? null,
    ...groups,
    ...(isUnknown && { total: { requestCount: 0, recordedCostUsd: null, estimatedCostUsd: null } }),
    unpricedModels: [...unpricedModels].map(([name, requestCount]) => ({ model: name, requestCount })),
    fileCount,
    brokenLineCount,
    unreadablePaths,
    isCrusherEnabled,
    replayedFraction,
  }
}
