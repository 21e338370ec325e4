import type {} from '@deepseek-ai/dsh-llm-retry'
import type { SessionEvent } from '@deepseek-ai/dsh-session'
import { isRecord } from '@reins/compat/json'
import type { ToolDisplay } from '../conversation/display.ts'
import type { ConversationEvent } from '../conversation/events.ts'
import type { TypedPrompts } from '../storage/typed-prompts.ts'
import { getTypedText } from './messages.ts'

/** Converts log entries to conversation events, omitting chunks and retries. */
export function toConversationEvents(
  entries: readonly SessionEvent[],
  typedPrompts: TypedPrompts,
): ConversationEvent[] {
  return entries.flatMap((entry) => toPersistentEvent(entry, typedPrompts))
}

/** Like `toConversationEvents`, but lazy and newest first. */
export function* iterateEventsInReverse(
  entries: readonly SessionEvent[],
  typedPrompts: TypedPrompts,
): Generator<ConversationEvent> {
  for (let seq = entries.length - 1; seq >= 0; seq--) yield* toPersistentEvent(entries[seq], typedPrompts)
}

function toPersistentEvent(entry: SessionEvent | undefined, typedPrompts: TypedPrompts): ConversationEvent[] {
  const event =
    entry && entry.type !== 'assistant/chunk' && entry.type !== 'llm/retry' && toConversationEvent(entry, typedPrompts)
  return event ? [event] : []
}

/** Converts one dsh log entry to a front-end event. */
export function toConversationEvent(entry: SessionEvent, typedPrompts: TypedPrompts): ConversationEvent | undefined {
  // A replacement entry changes the model's context, not the displayed history.
  if ('surfaceOp' in entry && typeof entry.surfaceOp === 'object') return undefined
  switch (entry.type) {
    case 'user/message': {
      const { seq, data } = entry
      if (data.source.kind !== 'user') return undefined
      return { type: 'prompt', seq, text: getTypedText(data, typedPrompts), content: data.content }
    }
    case 'assistant/chunk':
      return { type: 'chunk', chunk: entry.data.chunk }
    case 'assistant/message': {
      const { message, usage, interrupted = false } = entry.data
      return {
        type: 'reply',
        id: message.id,
        content: message.content,
        model: message.source.model,
        usage,
        interrupted,
      }
    }
    case 'tool/call':
      return {
        type: 'tool-start',
        callId: entry.data.callId,
        tool: entry.data.name,
        input: parseToolArguments(entry.data.arguments),
      }
    case 'tool/result': {
      const { message, meta } = entry.data
      const [{ toolCallId, content, isError = false }] = message.content
      const display = isRecord(meta) ? (meta['display'] as ToolDisplay | undefined) : undefined
      return { type: 'tool-end', callId: toolCallId, content, isError, display }
    }
    case 'llm/retry': {
      const { data } = entry
      const maxAttempts = data.mode === 'normal' ? data.maxRetries : undefined
      return { type: 'retry', attempt: data.retry, maxAttempts, delayMs: data.delayMs, failure: data.failure }
    }
    default:
      return undefined
  }
}

/** Parses tool arguments, returning `{}` unless they are a JSON object. The tool pipeline reports invalid arguments. */
export function parseToolArguments(json: string): Record<string, unknown> {
  try {
    const input: unknown = JSON.parse(json)
    return isRecord(input) ? input : {}
  } catch {
    return {}
  }
}
