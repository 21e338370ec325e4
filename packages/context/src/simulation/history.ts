import type { CachePolicy, CallReplacement, HistoryEntry, Message, Route } from '@reins/runtime'
import { getRetainedTokenBudget } from '../compaction/compact.ts'
import { getMaxSummaryTokens } from '../compaction/summary.ts'
import { findTailStart } from '../history/entries.ts'
import { countContentTokens } from '../history/tokens.ts'
import { planPruning, type PruningContext } from '../pruning/plan.ts'

/** The summary prompt asks for a word count that comes to about this fraction of the token limit. */
const SUMMARY_LIMIT_FRACTION = 0.5
/** The most that the provider's count of the retained tail can be, as a multiple of its budget. */
const MAX_TAIL_SCALE = 1.5

export interface SimulatedEntry extends HistoryEntry {
  /** The size as the provider would count it, including text that `message` does not contain. */
  tokens: number
  /** The provider's tokens for each token of `countContentTokens`. */
  tokenScale: number
  /** The number of replies up to and including this entry. */
  replyCount: number
}

/** A model's context, and the length of its prefix that the provider has cached. */
export class SimulatedHistory {
  /** The size of the entries, and of the instructions or the summary before them. */
  tokens = 0
  cachedTokens = 0
  #entries: SimulatedEntry[] = []
  #instructionTokens = 0
  #nextSeq = 0

  get entryCount(): number {
    return this.#entries.length
  }

  /** Adds text that precedes the entries, and that is sent again after a compaction. Call it before `append`. */
  addInstructions(tokens: number): void {
    this.#instructionTokens += tokens
    this.tokens += tokens
  }

  append(entry: Omit<SimulatedEntry, 'seq'>): void {
    const { message, time, outputTokens, tokens, tokenScale, replyCount } = entry
    this.#entries.push({
      seq: this.#nextSeq++,
      message,
      time,
      outputTokens,
      tokens,
      tokenScale,
      replyCount,
      isPruned: false,
    })
    this.tokens += tokens
  }

  /** Removes the first prompt after reply number `replyCount`, and all later entries. */
  rewind(replyCount: number): void {
    const index = this.#entries.findIndex(
      (entry) =>
        entry.replyCount > replyCount || (entry.replyCount === replyCount && entry.message.source.kind === 'user'),
    )
    if (index >= 0) this.tokens -= sumTokens(this.#entries.splice(index))
    this.cachedTokens = Math.min(this.cachedTokens, this.tokens)
  }

  /** Applies the result of `planPruning`. Returns whether it pruned anything. */
  prune(context: PruningContext): boolean {
    const entries = this.#entries
    const replacements = new Map(planPruning(entries, context).map((each) => [each.resultSeq, each]))
    if (replacements.size === 0) return false

    const frontier = entries.findLastIndex(({ isPruned }) => isPruned) + 1
    let firstChangedIndex = Infinity
    let reply: SimulatedEntry | undefined
    let replyIndex = 0
    for (const [index, entry] of entries.entries()) {
      if (entry.message.role === 'assistant') [reply, replyIndex] = [entry, index]
      const replacement = replacements.get(entry.seq)
      if (!replacement || !reply) continue
      firstChangedIndex = Math.min(firstChangedIndex, replyIndex)
      this.#replaceCall(reply, entry, replacement)
    }
    const intactCount = countCachedEntries(context.policy, firstChangedIndex, frontier)
    const intactTokens = intactCount === 0 ? 0 : this.tokens - sumTokens(entries.slice(intactCount))
    this.cachedTokens = Math.min(this.cachedTokens, intactTokens)
    return true
  }

  /** Replaces the history with a summary, its tail and restored files. Returns the size of the summary. */
  compact(route: Route, threshold: number, trigger: 'manual' | 'auto'): number {
    const tokenBudget = getRetainedTokenBudget(threshold)
    const summaryTokens = getMaxSummaryTokens(route) * SUMMARY_LIMIT_FRACTION
    this.#entries = this.#entries.slice(findTailStart(this.#entries, trigger === 'auto' ? tokenBudget : 0))
    // `findTailStart` measures only the text of the messages, whereas a live history also contains the reminders.
    let tailTokens = sumTokens(this.#entries)
    while (tailTokens > tokenBudget * MAX_TAIL_SCALE) tailTokens -= this.#entries.shift()?.tokens ?? tailTokens
    // A larger prefix is the inherited history of a fork, which the summary replaces too.
    this.#instructionTokens = Math.min(this.#instructionTokens, threshold / 4)
    const compactedTokens = this.#instructionTokens + summaryTokens + tokenBudget + tailTokens
    this.tokens = Math.min(this.tokens + summaryTokens, compactedTokens)
    this.cachedTokens = 0
    return summaryTokens
  }

  #replaceCall(reply: SimulatedEntry, result: SimulatedEntry, { call, resultText }: CallReplacement): void {
    this.#replaceBlocks(result, (block) =>
      block.type === 'tool-result' && resultText !== undefined
        ? { ...block, content: [{ type: 'text', text: resultText }] }
        : block,
    )
    if (call) this.#replaceBlocks(reply, (block) => (block.type === 'tool-call' && block.id === call.id ? call : block))
    result.seq = this.#nextSeq++
    result.isPruned = true
  }

  #replaceBlocks(entry: SimulatedEntry, replace: (block: Block) => Block): void {
    const { message, tokens, tokenScale } = entry
    const content = message.content.map(replace)
    const savedTokens = Math.min(
      tokens,
      (countContentTokens(message.content) - countContentTokens(content)) * tokenScale,
    )
    // The planner caches its descriptions by message identity.
    entry.message = { ...message, content }
    entry.tokens -= savedTokens
    this.tokens -= savedTokens
  }
}

type Block = Message['content'][number]

const sumTokens = (entries: SimulatedEntry[]): number => entries.reduce((sum, { tokens }) => sum + tokens, 0)

/** A provider that charges for cache writes has explicit breakpoints: one at `frontier`, and none before it. */
function countCachedEntries({ write }: CachePolicy, firstChangedIndex: number, frontier: number): number {
  if (write <= 1) return firstChangedIndex
  return firstChangedIndex >= frontier ? frontier : 0
}
