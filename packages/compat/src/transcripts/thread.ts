import { joinTextParts, type TranscriptEntry } from './entry.ts'
import type { TranscriptMessage, TranscriptPart, TranscriptResult } from './message.ts'
import { getReplyId, repairEntries } from './repair.ts'

type Entries = ReadonlyMap<string | undefined, TranscriptEntry>

const UNANSWERED: TranscriptResult = {
  parts: [{ type: 'text', text: 'The conversation ended before this call returned a result.' }],
  isError: true,
}

/**
 * Returns the conversation as the model last saw it. A transcript is a tree, since a rewind starts a branch. The active
 * branch is the one written last, and it starts at the latest summary.
 */
export function buildThread(all: readonly TranscriptEntry[]): TranscriptMessage[] {
  const entries: Entries = new Map(repairEntries(all).map((entry) => [entry.uuid, entry]))
  const leaf = all.findLast(({ uuid, kind, results }) => uuid && (kind !== 'link' || results.length > 0))
  const branch = listAncestors(entries, leaf?.uuid)
  const { preserved } = branch[0] ?? {}
  const insertIndex = branch.findIndex(({ uuid }) => uuid === preserved?.after) + 1
  const preservedEntries = preserved ? listAncestors(entries, preserved.last, preserved.first) : []
  const isComplete = preservedEntries[0]?.uuid === preserved?.first
  return toMessages(
    [
      ...new Set([
        ...branch.slice(0, insertIndex),
        ...(isComplete ? preservedEntries : []),
        ...branch.slice(insertIndex),
      ]),
    ],
    entries,
  )
}

/** Returns the entries oldest first. The set terminates a cycle of parents. */
function listAncestors(entries: Entries, last: string | undefined, first?: string): TranscriptEntry[] {
  const ancestors = new Set<TranscriptEntry>()
  for (let entry = entries.get(last); entry && !ancestors.has(entry); entry = entries.get(entry.parent)) {
    ancestors.add(entry)
    if (entry.uuid === first) break
  }
  return [...ancestors].toReversed()
}

/** Parallel calls and their results are siblings of the branch, so both are looked up by ID. */
function toMessages(branch: TranscriptEntry[], entries: Entries): TranscriptMessage[] {
  const results = new Map(entries.values().flatMap((entry) => entry.results))
  const replies = Map.groupBy(
    entries.values().filter(({ kind }) => kind === 'reply'),
    getReplyId,
  )
  const seenCallIds = new Set<string>()
  return branch.flatMap((entry): TranscriptMessage[] => {
    const { kind, parts, injected, model = 'unknown', uuid: id = '' } = entry
    if (kind === 'link') return []
    if (kind === 'prompt') return [{ id, revision: 0, kind, parts }, ...toContextMessages(`${id}+context`, injected)]
    if (kind === 'context') return toContextMessages(id, parts)
    const pieces = replies.get(getReplyId(entry)) ?? []
    replies.delete(getReplyId(entry))
    const text = joinTextParts(pieces.flatMap((piece) => piece.parts))
    const calls = pieces
      .flatMap((piece) => piece.calls)
      .filter((call) => !seenCallIds.has(call.id) && seenCallIds.add(call.id))
      .map((call) => ({ ...call, result: results.get(call.id) ?? UNANSWERED }))
    const revision = pieces.length + calls.filter(({ result }) => result !== UNANSWERED).length
    return text || calls.length > 0 ? [{ id, revision, kind, model, text, calls }] : []
  })
}

function toContextMessages(id: string, parts: TranscriptPart[]): TranscriptMessage[] {
  const text = joinTextParts(parts)
  return text ? [{ id, revision: 0, kind: 'context', text }] : []
}
