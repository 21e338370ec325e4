import { getErrorMessage, hasCode, stateFor } from '@reins/base'
import type { Conversation, ConversationEvent } from '@reins/runtime'
import type { CompactionOptions } from './compact.ts'
import { getContextSizeTracker } from './context-size.ts'
import { getCompactionLimits, shouldWaitForOverflow, suspendAutoWindowIfExceeded } from './limits.ts'

/** Planning walks the history, so a turn does it at its first step and then at this interval. */
const PRUNING_INTERVAL_STEPS = 2
/** A shorter log has nothing old enough to prune. */
const MIN_PRUNED_LOG_LENGTH = 50
const MAX_OVERFLOWS = 2
/** This many consecutive summaries, each within this many replies of the previous one, indicate thrashing. */
const THRASHING_THRESHOLD = 3

/** `step` is 1 for the first request of a turn. */
export const isPruningStep = (step: number): boolean => (step - 1) % PRUNING_INTERVAL_STEPS === 0

/** Decides when to compact a conversation automatically. The implementation is imported on first use. */
class AutoCompactor {
  readonly #conversation: Conversation
  #overflowCount = 0
  #repliesSinceSummary = Infinity
  #rapidSummaryCount = 0
  /** After a failure, compaction is not retried in this turn, unless the provider reports a context overflow. */
  #isPaused = false

  constructor(conversation: Conversation) {
    this.#conversation = conversation
  }

  onEvent({ type }: ConversationEvent): void {
    if (type === 'reply') this.#repliesSinceSummary++
    if (type === 'reply' || type === 'turn-end') this.#overflowCount = 0
    if (type !== 'turn-end') return
    this.#isPaused = false
    this.#rapidSummaryCount = 0
  }

  async onStep(step: number, signal: AbortSignal): Promise<void> {
    const conversation = this.#conversation
    if (this.#isPaused || conversation.turn.stop) return
    const tracker = getContextSizeTracker(conversation)
    if (step === 1) suspendAutoWindowIfExceeded(conversation, tracker.countedTokens ?? tracker.estimatedTokens)
    const { threshold, isAutomatic } = getCompactionLimits(conversation)
    if (!isAutomatic) return
    const limit = shouldWaitForOverflow(conversation) ? Infinity : threshold
    const tokens = await tracker.measureTokens(limit)
    const isPruningDue = isPruningStep(step) && conversation.log.length >= MIN_PRUNED_LOG_LENGTH
    if (tokens < limit && !isPruningDue) return
    if ((await this.#tryPruning(tokens, limit)) || tokens < limit) return

    if (this.#repliesSinceSummary >= THRASHING_THRESHOLD) this.#rapidSummaryCount = 0
    if (this.#rapidSummaryCount++ < THRASHING_THRESHOLD)
      return void (await this.#tryCompacting({ isMidTurn: step > 1, signal }))
    this.#isPaused = true
    conversation.notify(
      'warning',
      'The context fills up again right after each compaction, so it is now compacted only when the provider rejects a request as too long. /context shows what fills it.',
    )
  }

  /** Compacts after a context overflow. Returns whether to retry the request. */
  async recoverFromOverflow(signal: AbortSignal): Promise<boolean> {
    const overflowCount = ++this.#overflowCount
    if (!getCompactionLimits(this.#conversation).isAutomatic || overflowCount > MAX_OVERFLOWS) return false
    return this.#tryCompacting({ overflowCount, isMidTurn: true, signal })
  }

  async #tryPruning(tokens: number, threshold: number): Promise<boolean> {
    const { pruneHistory } = await import('../pruning/prune.ts')
    try {
      return pruneHistory(this.#conversation, tokens, threshold)
    } catch (error) {
      this.#conversation.notify('warning', `Old tool calls could not be pruned: ${getErrorMessage(error)}`)
      return false
    }
  }

  async #tryCompacting(options: Omit<CompactionOptions, 'trigger'>): Promise<boolean> {
    const conversation = this.#conversation
    const { compactConversation } = await import('./compact.ts')
    try {
      conversation.notify('info', await compactConversation(conversation, { ...options, trigger: 'auto' }))
      this.#repliesSinceSummary = 0
      return true
    } catch (error) {
      options.signal.throwIfAborted()
      if (hasCode(error, 'nothing-to-compact')) return false
      this.#isPaused = true
      conversation.notify('warning', formatCompactionError(error))
      return false
    }
  }
}

export const getAutoCompactor = stateFor((conversation: Conversation) => new AutoCompactor(conversation))

export function formatCompactionError(error: unknown): string {
  const hint = hasCode(error, 'blocked')
    ? ''
    : ' Try /compact again, or with another /model, or start over with /clear.'
  return `The conversation was not compacted, and its history is kept. ${getErrorMessage(error).trim()}${hint}`
}
