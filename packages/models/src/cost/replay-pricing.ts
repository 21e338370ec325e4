// Routes and prices for `reins savings`. Nothing here makes a request or needs an API key.
import { UserError } from '@reins/base'
import type { Project } from '@reins/config'
import type { CachePolicy, Route } from '@reins/runtime'
import { parseClaudeModel } from '../routing/known-models.ts'
import { resolveLimits } from '../routing/limits.ts'
import { formatRouteName, getRouter } from '../routing/router.ts'
import { getCachePolicy, getCacheRates, getConfiguredTtl } from './cache-policy.ts'
import { CACHE_TTL_MS, type CacheSample, chooseCacheTtl, MAX_CACHE_SAMPLES } from './cache-ttl.ts'
import type { Charge } from './charge.ts'
import { computeCost, findPrice, type PriceQuery } from './prices.ts'
import { createPriceQuery } from './route-prices.ts'

const RECORDED_PROVIDER = 'anthropic'

type Usage = Pick<Charge, 'inputTokens' | 'outputTokens' | 'cacheReadTokens' | 'cacheWriteTokens'>

export class ReplayPricing {
  /** The route of every estimated request. If undefined, each stays on its recorded model. */
  readonly route: Route | undefined
  readonly #project: Project
  readonly #query: PriceQuery | undefined
  readonly #routes = new Map<string, Route>()
  readonly #samples: CacheSample[] = []

  /** Throws `UserError` if `modelName` has no usable route or no known price. */
  constructor(project: Project, modelName: string | undefined) {
    this.#project = project
    this.route = modelName === undefined ? undefined : resolvePricedRoute(project, modelName)
    this.#query = this.route && createPriceQuery(project, this.route)
  }

  resolveRoute(model: string, isLongContext: boolean): Route {
    return this.#routes.getOrInsertComputed(`${isLongContext}:${model}`, () => {
      const router = getRouter(this.#project)
      const provider = router.providers.get(RECORDED_PROVIDER)
      const limits = provider ? resolveLimits(this.#project, provider, model) : router.resolve(model)
      const contextWindow = Math.max(limits.contextWindow, isLongContext ? 1_000_000 : 0)
      return { ...limits, provider: RECORDED_PROVIDER, model, contextWindow }
    })
  }

  priceRecordedUsage(model: string, at: number, usage: Usage): number | undefined {
    return computeCost(this.#project.paths, { provider: RECORDED_PROVIDER, model, at, ...usage })
  }

  priceUsage({ model }: Route, at: number, usage: Usage): number | undefined {
    if (!this.#query) return this.priceRecordedUsage(model, at, usage)
    const { provider, host, price } = this.#query
    return computeCost(this.#project.paths, { provider, host, price, model, at, ...usage })
  }

  chooseCachePolicy(
    route: Route,
    sample: CacheSample,
    isSubagent: boolean,
    livePolicy: CachePolicy | undefined,
  ): CachePolicy & { isLongWrite: boolean } {
    const project = this.#project
    let ttl = getConfiguredTtl(project, isSubagent)
    if (!ttl && !isSubagent && parseClaudeModel(route.model)) {
      if (this.#samples.push(sample) > MAX_CACHE_SAMPLES) this.#samples.shift()
      const liveTtl = livePolicy && (livePolicy.lifetimeMs === CACHE_TTL_MS['1h'] ? '1h' : '5m')
      ttl = chooseCacheTtl(this.#samples, getCacheRates(project, route, sample.promptTokens), liveTtl)
    }
    ttl ??= '5m'
    const policy = getCachePolicy(project, route, sample.promptTokens, { last: ttl, next: ttl })
    return { ...policy, isLongWrite: policy.lifetimeMs === CACHE_TTL_MS['1h'] }
  }
}

function resolvePricedRoute(project: Project, name: string): Route {
  const router = getRouter(project)
  if (!router.isAllowed(name))
    throw new UserError('bad-input', `The setting "availableModels" does not allow the model "${name}".`)
  const route = router.resolve(name)
  if (route.problem) throw new UserError('bad-input', route.problem)
  if (findPrice(project.paths, createPriceQuery(project, route))) return route
  throw new UserError(
    'no-price',
    `The price of ${formatRouteName(route)} is not known. Check the name, run \`reins provider refresh\`, or set the model's "price" under "providers.${route.provider}.models".`,
  )
}
