// Decides when pruning pays. It saves a little on every later request, but the history after the first change must be
// written to the prompt cache again. All costs are in uncached input tokens.
import { stateFor } from '@reins/base'
import type { CachePolicy, CallReplacement, HistoryEntry, Message } from '@reins/runtime'
import { findTailStart } from '../history/entries.ts'
import { countContentTokens } from '../history/tokens.ts'
import { type Candidate, listAllCandidates, listCandidates } from './candidates.ts'

const MIN_BATCH_TOKENS = 2000
/** A shorter conversation, such as a subagent's search, often ends before a rewrite has paid. */
const MIN_REPLY_COUNT = 20
/** The longer a conversation has run, the longer it tends to continue: by this many requests for each so far. */
const REMAINING_REQUESTS_PER_STEP = 0.4
const MAX_REMAINING_REQUESTS = 30
/** Batches grow until postponing them has cost this fraction of the rewrite. */
const MIN_POSTPONEMENT_COST_FRACTION = 0.25
/** At the threshold, this much of the history is kept. */
const RECENT_TOKENS = 40_000
/** At the threshold, pruning replaces a summary only if it reduces the context to this fraction of it. */
const TARGET_FRACTION = 0.7

export interface PruningContext {
  policy: CachePolicy
  /** Whether the provider has none of the history in its cache, as after a pause or a model switch. */
  isCacheEmpty: boolean
  /** The size of the next request. */
  tokens: number
  /** The size at which the history is summarized. */
  threshold: number
}

const getMessageTokens = stateFor((message: Message) => countContentTokens(message.content))

export const sumSavedTokens = (replacements: readonly CallReplacement[]): number =>
  replacements.reduce((sum, { savedTokens }) => sum + savedTokens, 0)

/** Returns what to prune before the next request. */
export function planPruning(entries: readonly HistoryEntry[], context: PruningContext): CallReplacement[] {
  const { tokens, threshold } = context
  const candidates = listCandidates(entries)
  if (tokens >= threshold) {
    // The prompt cache is lost either way, so only the freed tokens matter.
    const everything = listAllCandidates(entries, findTailStart(entries, Math.min(RECENT_TOKENS, threshold / 4)))
    return [candidates, everything].find((batch) => tokens - sumSavedTokens(batch) <= threshold * TARGET_FRACTION) ?? []
  }
  // A provider with explicit cache breakpoints has one after the last pruned call, and none before it.
  const frontier = entries.findLastIndex(({ isPruned }) => isPruned) + 1
  const [best] = [0, frontier]
    .map((startIndex) => {
      const batch = candidates.filter(({ replyIndex }) => replyIndex >= startIndex)
      return { batch, gain: estimateGain(entries, startIndex, batch, context) }
    })
    .toSorted((a, b) => b.gain - a.gain)
  return best && best.gain > 0 ? best.batch : []
}

/** Returns the expected saving of pruning `batch` now, or 0 if it is too early. */
function estimateGain(
  entries: readonly HistoryEntry[],
  startIndex: number,
  batch: Candidate[],
  { policy, isCacheEmpty }: PruningContext,
): number {
  const { read, write, output, bindsReasoning } = policy
  const savedTokens = sumSavedTokens(batch)
  if (savedTokens < MIN_BATCH_TOKENS) return 0
  const replyCount = entries.filter(({ message }) => message.role === 'assistant').length
  const remainingRequests = Math.min(MAX_REMAINING_REQUESTS, replyCount * REMAINING_REQUESTS_PER_STEP)
  const reasoningCost = bindsReasoning ? countValidReasoningTokens(entries, batch) * output : 0
  if (isCacheEmpty) return savedTokens * (write + read * remainingRequests) - reasoningCost
  if (replyCount < MIN_REPLY_COUNT) return 0

  // The last reply and its results are not in the cache yet.
  const cached = entries.slice(
    startIndex,
    entries.findLastIndex(({ message }) => message.role === 'assistant'),
  )
  const rewrittenTokens = cached.reduce((sum, { message }) => sum + getMessageTokens(message), 0) - savedTokens
  const cost = rewrittenTokens * (write - read) + reasoningCost
  const postponementCost = read * batch.reduce((sum, call) => sum + call.savedTokens * call.overdueStepCount, 0)
  return postponementCost >= cost * MIN_POSTPONEMENT_COST_FRACTION ? savedTokens * read * remainingRequests - cost : 0
}

/** Counts the reasoning of the current turn that `batch` would invalidate, and that the model may have to repeat. */
function countValidReasoningTokens(entries: readonly HistoryEntry[], batch: Candidate[]): number {
  const turnIndex = entries.findLastIndex(({ message }) => message.source.kind === 'user')
  const firstChangedIndex = batch.reduce((least, { replyIndex }) => Math.min(least, replyIndex), Infinity)
  // A replacement has a higher `seq` than every reply whose reasoning it invalidated.
  const lastPruningSeq = entries.reduce((latest, { seq, isPruned }) => (isPruned ? Math.max(latest, seq) : latest), -1)
  return entries.slice(Math.max(turnIndex, firstChangedIndex) + 1).reduce((sum, { seq, message, outputTokens = 0 }) => {
    const reasoning = message.content.filter(({ type }) => type === 'reasoning')
    if (reasoning.length === 0 || seq < lastPruningSeq) return sum
    // The text of signed reasoning is a summary, or empty.
    return sum + countContentTokens(reasoning) + Math.max(0, outputTokens - getMessageTokens(message))
  }, 0)
}
