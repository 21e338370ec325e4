// Derives the size of each message from the recorded token counts. The growth of the prompt between two requests
// includes what a transcript omits or cannot measure: instructions, hooks' context, reasoning and images.
import type { RecordedRequest } from '../transcripts/threads.ts'

/** The provider's tokens for each estimated token, until a thread has its own measurements. */
const INITIAL_SCALE = 1.25
const INITIAL_SCALE_WEIGHT = 500
/** Growth beyond this multiple of the visible text is other text, which pruning does not remove. */
const MAX_SCALE = 2
/** Less growth than this multiple means that Claude Code removed something from its context. */
const MIN_SCALE = 0.5

/**
 * Returns a lower bound on Claude Code's system prompt and built-in tools. The rest of a first request is the user's
 * configuration, which Reins sends too. docs/cost.md gives the source of these values.
 */
export function getPeerOverheadTokens({ version = '' }: RecordedRequest, isSubagent: boolean): number {
  if (isSubagent) return 10_000
  return version.localeCompare('2.1', 'en', { numeric: true }) >= 0 ? 18_000 : 14_000
}

export interface StepSize {
  replyTokens: number
  replyScale: number
  inputTokens: number
  inputScale: number
}

/** Tracks the ratio of the provider's token counts to our estimates, for one thread. */
export class TokenCalibrator {
  #countedTokens = INITIAL_SCALE * INITIAL_SCALE_WEIGHT
  #estimatedTokens = INITIAL_SCALE_WEIGHT

  get scale(): number {
    return this.#countedTokens / this.#estimatedTokens
  }

  /**
   * Divides `growth`, the increase of the recorded prompt, between a reply and the inputs after it. `replyEstimate` and
   * `inputEstimate` are our own counts of their visible text.
   */
  measureStep(growth: number, outputTokens: number, replyEstimate: number, inputEstimate: number): StepSize {
    const { scale } = this
    // Some versions record only the output count at the start of the stream.
    const expectedReplyTokens = Math.max(outputTokens, replyEstimate)
    if (growth <= (replyEstimate + inputEstimate) * MIN_SCALE)
      return { replyTokens: expectedReplyTokens, replyScale: 1, inputTokens: inputEstimate * scale, inputScale: scale }

    const replyTokens = Math.min(expectedReplyTokens, growth - inputEstimate * MIN_SCALE)
    const inputTokens = growth - replyTokens
    this.#countedTokens += Math.min(inputTokens, inputEstimate * MAX_SCALE)
    this.#estimatedTokens += inputEstimate
    return {
      replyTokens,
      replyScale: Math.min(this.scale, replyTokens / (replyEstimate || 1)),
      inputTokens,
      inputScale: Math.min(this.scale, inputTokens / (inputEstimate || 1)),
    }
  }
}
