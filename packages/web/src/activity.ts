import { truncateToLine } from '@reins/base'
import type { Conversation, ConversationEvent } from '@reins/runtime'

const MAX_CHARACTERS = 2000

/**
 * Tracks the live output of a conversation's running tool calls. dsh's log records only the start and end of a call.
 */
export class ToolActivityTracker {
  readonly #byCall = new Map<string, string>()

  get byCall(): Record<string, string> {
    return Object.fromEntries(this.#byCall)
  }

  /** Receives the events of the conversation and of its subagents. */
  onEvent(source: Conversation, event: ConversationEvent): void {
    if (source.parent) {
      if (event.type === 'tool-start' && source.parentCallId && this.#byCall.has(source.parentCallId)) {
        this.#append(source.parentCallId, `${event.tool} ${truncateToLine(JSON.stringify(event.input), 100)}\n`)
      }
    } else if (event.type === 'tool-start') this.#byCall.set(event.callId, '')
    else if (event.type === 'tool-output') this.#append(event.callId, event.text)
    else if (event.type === 'tool-end') this.#byCall.delete(event.callId)
    else if (event.type === 'turn-end') this.#byCall.clear()
  }

  #append(callId: string, text: string): void {
    this.#byCall.set(callId, ((this.#byCall.get(callId) ?? '') + text).slice(-MAX_CHARACTERS))
  }
}
