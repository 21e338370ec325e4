import { formatCount } from '@reins/base'
import { type CommandResult, type Conversation, countPromptTokens, listRepairCounts } from '@reins/runtime'
import { computeCost } from '../cost/prices.ts'
import { readCharges } from '../cost/saved-charges.ts'
import { Breakdown, formatModelName } from '../cost/totals.ts'
import { formatCost, formatPercent, formatTokenCount } from './format.ts'
import { formatUsage, loadSavedUsage } from './usage.ts'

/** Reads the usage file, so that the totals include the runs before a resume. */
export function runCostCommand(conversation: Conversation): CommandResult {
  const charges = readCharges(conversation.main.record.directory)
  if (charges.length === 0) return { kind: 'text', text: 'Nothing has been spent in this conversation.' }
  const breakdown = new Breakdown((charge) => `${formatModelName(charge)} ${charge.agent}`)
  for (const charge of charges) breakdown.add(charge, computeCost(conversation.project.paths, charge))
  const { all, groups } = breakdown
  const lastBreak = charges.findLast(({ cacheBreak }) => cacheBreak)?.cacheBreak
  const footer = [
    `Total: ${formatCost(all)} for ${formatCount(all.requests, 'request')}. Cache hit rate: ${formatPercent(all.cacheHitRate)}.`,
    lastBreak && `The prompt cache was last invalidated by ${lastBreak}.`,
    all.unpricedRequests > 0 && 'To price a model, set its "price" under "providers".',
    ...formatRepairCounts(conversation),
  ]
  return {
    kind: 'table',
    title: 'This conversation',
    columns: ['Model', 'Agent', 'Input', 'Cached', 'Output', 'Cost'],
    rows: [...groups.values()].map(({ first, totals }) => [
      formatModelName(first),
      first.agent,
      formatTokenCount(countPromptTokens(totals)),
      formatPercent(totals.cacheHitRate),
      formatTokenCount(totals.outputTokens),
      formatCost(totals),
    ]),
    footer: footer.filter(Boolean).join('\n'),
  }
}

/** Returns one line per model, with the most frequent kind first. */
function formatRepairCounts(conversation: Conversation): string[] {
  const sorted = listRepairCounts(conversation).toSorted((a, b) => b.count - a.count)
  return [...Map.groupBy(sorted, ({ model }) => model)].map(
    ([model, counts]) => `Repairs for ${model}: ${counts.map(({ kind, count }) => `${kind} ${count}`).join(', ')}.`,
  )
}

export async function runUsageCommand(args: string, conversation: Conversation): Promise<CommandResult> {
  if (args.trim() !== 'all') return runCostCommand(conversation)
  return {
    kind: 'text',
    format: 'plain',
    text: formatUsage(loadSavedUsage(conversation.project.paths)),
  }
}
