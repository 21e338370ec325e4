import { randomUUID } from 'node:crypto'
import { type ContentBlock, type Conversation, extractText, parseToolArguments, type TokenUsage } from '@reins/runtime'

/** A message in Claude Code's `json` and `stream-json` output formats. */
export type Message = Record<string, unknown>

/** Usually synchronous. Messages that need a hook's output or image data are a promise. */
export type Messages = Message[] | Promise<Message[]>

export function createMessage(conversation: Conversation, fields: Message): Message {
  return { ...fields, session_id: conversation.main.id, uuid: fields['uuid'] ?? randomUUID() }
}

/**
 * Returns the `parent_tool_use_id`. A subagent that no tool call started, such as a hook's, uses its own ID, so that it
 * is not mistaken for the main conversation.
 */
export function getParentToolUseId({ parent, parentCallId, id }: Conversation): string | null {
  return parent ? (parentCallId ?? id) : null
}

/** Converts a content block to the Messages API format. */
export function toApiBlock(block: ContentBlock): Message {
  if (block.type === 'tool-call') {
    return { type: 'tool_use', id: block.id, name: block.name, input: parseToolArguments(block.arguments) }
  }
  if (block.type === 'reasoning') return { type: 'thinking', thinking: block.text, signature: '' }
  return { type: 'text', text: extractText([block]) }
}

export function toApiUsage(usages: TokenUsage[]): Message {
  const sumTokens = (key: keyof TokenUsage): number => usages.reduce((total, usage) => total + (usage[key] ?? 0), 0)
  return {
    input_tokens: sumTokens('inputTokens'),
    output_tokens: sumTokens('outputTokens'),
    cache_creation_input_tokens: sumTokens('cacheWriteTokens'),
    cache_read_input_tokens: sumTokens('cacheReadTokens'),
  }
}

export function createAssistantMessage(id: string, model: string, content: Message[], usage?: TokenUsage): Message {
  return {
    id,
    type: 'message',
    role: 'assistant',
    model,
    content,
    stop_reason: null,
    stop_sequence: null,
    usage: toApiUsage(usage ? [usage] : []),
  }
}
