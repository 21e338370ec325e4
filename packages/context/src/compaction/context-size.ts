import { stateFor } from '@reins/base'
import { estimateTokens } from '@reins/catalog'
import type { Conversation, ConversationEvent } from '@reins/runtime'
import { countContentTokens, loadTokenizer, serializePreamble, type TokenCounter } from '../history/tokens.ts'

/** Tracks the size of the next request, at a cost that does not grow with the history. */
class ContextSizeTracker {
  readonly #conversation: Conversation
  /** The tokens added to the history since the provider's last count. */
  #addedTokens = 0
  /** The tokens of the user messages that this step is about to add. */
  #pendingPromptTokens = 0
  /** Our own token count of the first `messageCount` messages, for when the provider has reported none. */
  #cachedCount: { countTokens: TokenCounter; generation: number; messageCount: number; tokens: number } | undefined

  constructor(conversation: Conversation) {
    this.#conversation = conversation
  }

  addPendingPrompt(prompt: string): void {
    this.#pendingPromptTokens += estimateTokens(prompt)
  }

  onEvent(event: ConversationEvent): void {
    if (event.type === 'reply') this.#addedTokens = 0
    if (event.type === 'tool-end' || event.type === 'prompt') this.#addedTokens += countContentTokens(event.content)
    if (event.type === 'prompt' || event.type === 'turn-end') this.#pendingPromptTokens = 0
  }

  /** The provider's count plus the tokens added since. Undefined if it reported none for this history. */
  get countedTokens(): number | undefined {
    const { contextTokens, isCounted } = this.#conversation.ctx.models.status(this.#conversation)
    return isCounted && contextTokens > 0 ? contextTokens + this.#addedTokens + this.#countPendingTokens() : undefined
  }

  /** Estimated from the byte length, which can be off by 50%. */
  get estimatedTokens(): number {
    return this.#countWith(this.#cachedCount?.countTokens ?? estimateTokens)
  }

  /** Returns a token count that is accurate enough to compare with `limit`. Loads the tokenizer only if necessary. */
  async measureTokens(limit: number): Promise<number> {
    const { countedTokens } = this
    if (countedTokens !== undefined) return countedTokens
    const { estimatedTokens } = this
    const willCount = this.#conversation.ctx.models.status(this.#conversation).isCounted
    return willCount || estimatedTokens < limit / 3 ? estimatedTokens : this.#countWith(await loadTokenizer())
  }

  #countPendingTokens(): number {
    return this.#conversation.turn.reminders.reduce(
      (sum, text) => sum + estimateTokens(text),
      this.#pendingPromptTokens,
    )
  }

  #countWith(countTokens: TokenCounter): number {
    const { log } = this.#conversation
    const { generation } = log
    if (this.#cachedCount?.countTokens !== countTokens || this.#cachedCount.generation !== generation) {
      this.#cachedCount = {
        countTokens,
        generation,
        messageCount: 0,
        tokens: countTokens(serializePreamble(this.#conversation)),
      }
    }
    const cached = this.#cachedCount
    for (const { content } of log.listModelMessages().slice(cached.messageCount)) {
      cached.messageCount++
      cached.tokens += countContentTokens(content, countTokens)
    }
    return cached.tokens + this.#countPendingTokens()
  }
}

export const getContextSizeTracker = stateFor((conversation: Conversation) => new ContextSizeTracker(conversation))
