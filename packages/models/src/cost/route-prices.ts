import type { Project } from '@reins/config'
import type { Route } from '@reins/runtime'
import { findHostId } from '../catalog/hosts.ts'
import { getRouter } from '../routing/router.ts'
import type { PriceQuery } from './prices.ts'

/** Returns what determines the price of a request on `route` now. */
export function createPriceQuery(project: Project, { provider: name, model }: Route): PriceQuery {
  const provider = getRouter(project).providers.get(name)
  const hostId = provider && findHostId(provider)
  return {
    provider: name,
    host: provider?.preset && hostId === name ? undefined : hostId,
    model,
    at: Date.now(),
    price: provider?.models[model]?.price,
  }
}
