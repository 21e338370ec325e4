import { getErrorMessage } from '@reins/base'
import { type Conversation, extractText } from '@reins/core'
import type { ToolResponse } from './process.ts'

const MAX_CONCURRENT_CALLS = 8

/** Schedules the tool calls of one cell. As for the model's calls, only parallel-safe calls run concurrently. */
export class ToolCallScheduler {
  readonly #conversation: Conversation
  readonly #abortController = new AbortController()
  readonly #signal: AbortSignal
  /** The current batch of concurrent calls, and the previous batch, which they wait for. */
  #batch: Promise<ToolResponse>[] = []
  #previousBatch: Promise<unknown> = Promise.resolve()
  #isBatchParallel = false
  #pendingCount = 0

  constructor(conversation: Conversation, signal: AbortSignal) {
    this.#conversation = conversation
    this.#signal = AbortSignal.any([signal, this.#abortController.signal])
  }

  get isBusy(): boolean {
    return this.#pendingCount > 0
  }

  scheduleCall(name: string, input: unknown): Promise<ToolResponse> {
    const isParallel = this.#isParallel(name, input)
    if (!isParallel || !this.#isBatchParallel || this.#batch.length >= MAX_CONCURRENT_CALLS) {
      this.#previousBatch = Promise.all(this.#batch)
      this.#batch = []
      this.#isBatchParallel = isParallel
    }
    this.#pendingCount++
    const response = this.#previousBatch
      .then(() => this.#callTool(name, input))
      .catch((error: unknown) => ({
        text: this.#signal.aborted ? 'Interrupted.' : getErrorMessage(error),
        isError: true,
      }))
      .finally(() => this.#pendingCount--)
    this.#batch.push(response)
    return response
  }

  /** Aborts the calls that the code did not await. */
  async abortPending(): Promise<void> {
    if (this.isBusy) this.#abortController.abort()
    await Promise.all(this.#batch)
  }

  #isParallel(name: string, input: unknown): boolean {
    const tool = this.#conversation.tools.find(name)
    try {
      return tool?.isParallel?.(tool.parse(input)) ?? false
    } catch {
      // The tool pipeline reports the invalid input.
      return false
    }
  }

  async #callTool(name: string, input: unknown): Promise<ToolResponse> {
    this.#signal.throwIfAborted()
    if (name === 'kernel') return { text: 'A kernel cannot call the kernel tool.', isError: true }
    const { content, response, isError = false } = await this.#conversation.tools.call(name, input, this.#signal)
    return { text: extractText(content), data: response, isError }
  }
}
