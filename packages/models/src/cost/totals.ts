import { countPromptTokens } from '@reins/runtime'
import type { Charge } from './charge.ts'

export class Totals {
  requests = 0
  inputTokens = 0
  outputTokens = 0
  cacheReadTokens = 0
  cacheWriteTokens = 0
  apiMs = 0
  /** The cost of the requests whose price is known. */
  knownUsd = 0
  unpricedRequests = 0

  add(charge: Charge, usd: number | undefined): void {
    this.requests++
    this.inputTokens += charge.inputTokens
    this.outputTokens += charge.outputTokens
    this.cacheReadTokens += charge.cacheReadTokens
    this.cacheWriteTokens += charge.cacheWriteTokens
    this.apiMs += charge.ms
    if (usd === undefined) this.unpricedRequests++
    else this.knownUsd += usd
  }

  get costUsd(): number | undefined {
    return this.unpricedRequests > 0 ? undefined : this.knownUsd
  }

  get cacheHitRate(): number | undefined {
    return countPromptTokens(this) > 0 ? this.cacheReadTokens / countPromptTokens(this) : undefined
  }
}

/** Totals grouped by key, and overall. */
export class Breakdown {
  readonly all = new Totals()
  readonly groups = new Map<string, { first: Charge; totals: Totals }>()
  readonly #getKey: (charge: Charge) => string

  constructor(getKey: (charge: Charge) => string) {
    this.#getKey = getKey
  }

  add(charge: Charge, usd: number | undefined): void {
    const key = this.#getKey(charge)
    const group = this.groups.getOrInsertComputed(key, () => ({ first: charge, totals: new Totals() }))
    group.totals.add(charge, usd)
    this.all.add(charge, usd)
  }
}

export const formatModelName = ({ provider, model }: Charge): string => `${provider}/${model}`
