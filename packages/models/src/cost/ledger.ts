import { appendFileSync, mkdirSync } from 'node:fs'
import { getErrorMessage, retryOnDiskFull, stateFor } from '@reins/base'
import type { Project } from '@reins/config'
import type { Conversation, Route, Spending } from '@reins/runtime'
import type { ResponseStats } from '../requests/job.ts'
import { getServerProfile } from '../routing/server-profile.ts'
import { type CacheFields, type Charge, FORMAT_VERSION, getUsageFilePath } from './charge.ts'
import { mirrorCharge } from './mirror-charge.ts'
import { computeCost } from './prices.ts'
import { createPriceQuery } from './route-prices.ts'
import { Breakdown, formatModelName } from './totals.ts'

/** The usage of all conversations, since a budget applies to the entire run, across `/clear`. */
export const getBreakdowns = stateFor((_: Project) => new Set<Breakdown>())

/** Records a conversation's usage in this process, including its subagents and auxiliary requests. */
class UsageLedger {
  readonly breakdown = new Breakdown(formatModelName)
  readonly #main: Conversation

  constructor(main: Conversation) {
    this.#main = main
    getBreakdowns(main.project).add(this.breakdown)
  }

  add(route: Route, agent: string, { usage, ms, isMedia }: ResponseStats, cacheFields?: CacheFields): void {
    const { project, record } = this.#main
    const charge: Charge = {
      version: FORMAT_VERSION,
      ...createPriceQuery(project, route),
      ...(getServerProfile(this.#main, route).ollamaModel && { host: 'ollama' }),
      project: project.root,
      agent,
      ms: Math.round(ms),
      cacheReadTokens: 0,
      cacheWriteTokens: 0,
      ...usage,
      isMedia,
      ...cacheFields,
    }
    this.breakdown.add(charge, computeCost(project.paths, charge))
    const isFirst = this.breakdown.all.requests === 1
    retryOnDiskFull(project.paths.reinsHome, () => {
      if (isFirst) mkdirSync(record.directory, { recursive: true, mode: 0o700 })
      // The newline comes first, so that a line truncated by a crash does not corrupt the next.
      appendFileSync(getUsageFilePath(record.directory), `\n${JSON.stringify(charge)}`, { mode: 0o600 })
      mirrorCharge(this.#main, charge, isFirst)
    }).catch((error: unknown) => {
      project.report({ kind: 'broken', message: `Usage is not being saved. ${getErrorMessage(error)}` })
    })
  }
}

const getMainLedger = stateFor((main: Conversation) => new UsageLedger(main))

export const getLedger = ({ main }: Conversation): UsageLedger => getMainLedger(main)

export function computeSpending(conversation: Conversation): Spending {
  const { all, groups } = getLedger(conversation).breakdown
  const byModel = [...groups.values()].map(({ first: { provider, model }, totals }) => {
    const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, costUsd, knownUsd } = totals
    return { provider, model, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, costUsd, knownUsd }
  })
  const unpricedModels = [...groups].flatMap(([name, { totals }]) => (totals.unpricedRequests > 0 ? name : []))
  return { byModel, costUsd: all.costUsd, knownUsd: all.knownUsd, unpricedModels, apiMs: all.apiMs }
}
