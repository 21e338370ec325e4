import { type ContentBlock, type Conversation, parseToolArguments } from '@reins/runtime'

export interface BatchCall {
  id: string
  tool: string
  input: Record<string, unknown>
  /** Undefined until it has run. */
  result: ContentBlock[] | undefined
}

/** Returns the tool calls of the model's latest reply. */
export function getLastToolBatch(conversation: Conversation): BatchCall[] {
  const results = new Map<string, ContentBlock[]>()
  for (const event of conversation.iterateHistoryInReverse()) {
    if (event.type === 'tool-end') results.set(event.callId, event.content)
    if (event.type !== 'reply') continue
    return event.content
      .filter((block) => block.type === 'tool-call')
      .map(({ id, name, arguments: json }) => ({
        id,
        tool: name,
        input: parseToolArguments(json),
        result: results.get(id),
      }))
  }
  return []
}
