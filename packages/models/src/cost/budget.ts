import { UserError } from '@reins/base'
import type { Project } from '@reins/config'
import type { Route } from '@reins/runtime'
import { formatRouteName } from '../routing/router.ts'
import { getBreakdowns } from './ledger.ts'
import { findPrice } from './prices.ts'
import { createPriceQuery } from './route-prices.ts'

/** Returns a message if the run has reached its `--max-budget-usd`, otherwise undefined. */
export function checkBudget(project: Project): string | undefined {
  const { maxBudgetUsd } = project.options
  if (maxBudgetUsd === undefined) return undefined
  let spent = 0
  for (const { all } of getBreakdowns(project)) spent += all.knownUsd
  return spent >= maxBudgetUsd ? `Reached the budget of $${maxBudgetUsd}.` : undefined
}

/** A budget cannot be enforced on a route with an unknown price. */
export function requirePrice(project: Project, route: Route, isMedia = false): void {
  if (project.options.maxBudgetUsd === undefined || route.problem) return
  const query = createPriceQuery(project, route)
  if (isMedia ? query.price : findPrice(project.paths, query)) return
  throw new UserError(
    'no-price',
    `--max-budget-usd needs the price of ${formatRouteName(route)}, which is not known. Run \`reins provider refresh\`, or in the settings give that model of "providers.${route.provider}.models" a "price": {"input": 0, "output": 0}, in dollars for a million tokens.`,
  )
}

export function requireBudget(project: Project, route: Route): void {
  const reason = checkBudget(project)
  if (reason) throw new UserError('max-budget', reason)
  requirePrice(project, route)
}
