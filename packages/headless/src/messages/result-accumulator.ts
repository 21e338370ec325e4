import type { Conversation, ConversationEvent, TokenUsage, TurnOutcome } from '@reins/runtime'

export type PromptOutcome =
  | TurnOutcome
  /** A slash command that started no turn. */
  | { kind: 'command'; text: string; isError: boolean }
  /** The input could not be parsed as a prompt. */
  | { kind: 'unusable'; text: string }

/**
 * Accumulates the state from one prompt to its result. It may span several turns, when background work wakes the agent.
 */
export class PromptResultAccumulator {
  readonly denials: Extract<ConversationEvent, { type: 'tool-denied' }>[] = []
  readonly usages: TokenUsage[] = []
  /** Unset until a prompt or a turn begins. */
  startedAt: number | undefined
  steps = 0
  /** The tool call that a hook deferred cannot run, because its tool no longer exists. */
  lacksDeferredTool = false
  outcome: PromptOutcome = { kind: 'command', text: '', isError: false }
  hasEnded = false
  /** The structured output that the model returned for `--json-schema`. */
  structured: { value: unknown } | 'missing' | undefined

  /** The error message, if the prompt failed. */
  get error(): string | undefined {
    const { outcome } = this
    switch (outcome.kind) {
      case 'command':
        return outcome.isError ? outcome.text : undefined
      case 'unusable':
        return outcome.text
      case 'failed':
        return outcome.failure.message
      case 'interrupted':
        return 'Interrupted.'
      case 'blocked':
      case 'loop':
      case 'max-turns':
      case 'max-budget':
        return outcome.reason
      case 'completed':
      case 'stopped':
        return this.structured === 'missing' ? 'The model returned no output that matches --json-schema.' : undefined
      case 'deferred':
        return this.lacksDeferredTool ? `The deferred call cannot run: tool ${outcome.tool} not found.` : undefined
    }
  }

  get answer(): string {
    return typeof this.structured === 'object' ? JSON.stringify(this.structured.value) : this.outcome.text
  }

  setOutcome(outcome: PromptOutcome): void {
    this.outcome = outcome
    this.hasEnded = true
  }

  /**
   * Applies `transform` to the answer. MessageDisplay hooks may change the displayed text, for example to hide a
   * secret.
   */
  async transformAnswer(transform: (text: string) => Promise<string>): Promise<void> {
    const { outcome } = this
    if ('steps' in outcome && outcome.text) this.outcome = { ...outcome, text: await transform(outcome.text) }
  }

  recordEvent(conversation: Conversation, event: ConversationEvent): void {
    if (event.type === 'tool-denied') this.denials.push(event)
    if (conversation.parent) return
    if (event.type === 'turn-start') this.startedAt ??= performance.now()
    if (event.type === 'reply' && event.usage) this.usages.push(event.usage)
    if (event.type === 'turn-end') {
      this.steps += event.outcome.steps
      this.setOutcome(event.outcome)
      this.lacksDeferredTool = event.outcome.kind === 'deferred' && !conversation.tools.find(event.outcome.tool)
    }
  }
}
