import * as z from 'zod/mini'
import type { Conversation } from './conversation.ts'

const RECORD_KEY = 'repairs'

const StoredCounts = z.object({
  conversationId: z.string(),
  counts: z.array(z.object({ kind: z.string(), model: z.string(), count: z.number() })),
})

export type RepairCount = z.infer<typeof StoredCounts>['counts'][number]

/** Includes the repairs of subagents. A fork copies the record, but starts at zero, as its cost does. */
export function listRepairCounts({ main }: Conversation): RepairCount[] {
  const stored = main.record.get(RECORD_KEY, StoredCounts)
  return stored?.conversationId === main.id ? stored.counts : []
}

export function incrementRepairCount({ main }: Conversation, kind: string, model: string): void {
  const counts = listRepairCounts(main)
  const existing = counts.find((entry) => entry.kind === kind && entry.model === model)
  if (existing) existing.count++
  else counts.push({ kind, model, count: 1 })
  // A rewind reverts neither the cost nor these counts.
  main.record.setChoice(RECORD_KEY, { conversationId: main.id, counts })
}
