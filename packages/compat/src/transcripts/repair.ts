import type { TranscriptEntry } from './entry.ts'

export const getReplyId = ({ replyId, uuid }: TranscriptEntry): string | undefined => replyId ?? uuid

/** Returns the tree's entries deduplicated and in file order, with no missing parent and with unique call IDs. */
export function repairEntries(all: readonly TranscriptEntry[]): TranscriptEntry[] {
  const byId = new Map(all.filter(({ uuid }) => uuid).map((entry) => [entry.uuid, entry]))
  const entries = [...byId.values()]
  // A line truncated by a crash would disconnect all earlier entries, so the preceding line replaces it as the parent.
  const linked = entries.map((entry, index) =>
    entry.parent === undefined || byId.has(entry.parent) ? entry : { ...entry, parent: entries[index - 1]?.uuid },
  )
  return makeCallIdsUnique(linked)
}

/** Some servers use the same ids in every reply. A result belongs to the latest call with its id. */
function makeCallIdsUnique(entries: TranscriptEntry[]): TranscriptEntry[] {
  const replyIdsByCallId = new Map<string, Set<string | undefined>>()
  const getCurrentId = (id: string): string => {
    const count = replyIdsByCallId.get(id)?.size ?? 1
    return count === 1 ? id : `${id}_${count}`
  }
  return entries.map((entry) => {
    for (const { id } of entry.calls) replyIdsByCallId.getOrInsertComputed(id, () => new Set()).add(getReplyId(entry))
    return {
      ...entry,
      calls: entry.calls.map((call) => ({ ...call, id: getCurrentId(call.id) })),
      results: entry.results.map(([id, result]) => [getCurrentId(id), result]),
    }
  })
}
