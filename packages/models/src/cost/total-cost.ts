import { stateFor } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import { computeSpending, getLedger } from './ledger.ts'
import { computeCost } from './prices.ts'
import { readCharges } from './saved-charges.ts'
import { Totals } from './totals.ts'

/** The charges from before this process opened the conversation. They are read once. */
const getEarlierTotals = stateFor((main: Conversation) => {
  const totals = new Totals()
  const saved = readCharges(main.record.directory)
  const charges = saved.slice(0, Math.max(saved.length - getLedger(main).breakdown.all.requests, 0))
  for (const charge of charges) totals.add(charge, computeCost(main.project.paths, charge))
  return totals
})

export function computeTotalCostUsd({ main }: Conversation): number | undefined {
  const { costUsd: earlierUsd } = getEarlierTotals(main)
  const { costUsd } = computeSpending(main)
  return earlierUsd === undefined || costUsd === undefined ? undefined : earlierUsd + costUsd
}
