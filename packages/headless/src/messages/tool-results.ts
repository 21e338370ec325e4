import type { Context } from '@deepseek-ai/cordis'
import {
  type ContentBlock,
  type Conversation,
  type ConversationEvents,
  extractText,
  readImageAsBase64,
  type ToolResult,
} from '@reins/runtime'
import { getParentToolUseId, type Message, type Messages, toApiBlock } from './message.ts'

/** Creates the `user` messages that contain tool results. */
export class ToolResultConverter {
  /**
   * Full results by call ID. The history stores only what the model saw, but scripts also receive the tool's structured
   * response.
   */
  readonly #fullResults = new Map<string, ToolResult>()

  constructor(ctx: Context) {
    ctx.on('reins/tool-result', ({ id }, result) => void this.#fullResults.set(id, result))
    ctx.on('reins/event', ({ parent }, { type }) => void (type === 'turn-end' && !parent && this.#fullResults.clear()))
  }

  createMessages(conversation: Conversation, { callId, content, isError }: ConversationEvents['tool-end']): Messages {
    const response = this.#fullResults.get(callId)?.response
    this.#fullResults.delete(callId)
    const toMessages = (apiContent: string | Message[]): Message[] => [
      {
        type: 'user',
        message: {
          role: 'user',
          content: [{ type: 'tool_result', tool_use_id: callId, content: apiContent, is_error: isError }],
        },
        parent_tool_use_id: getParentToolUseId(conversation),
        tool_use_result: response,
      },
    ]
    if (!content.some(({ type }) => type === 'image')) return toMessages(extractText(content))
    return Promise.all(content.map((block) => toInlinedApiBlock(conversation, block))).then(toMessages)
  }
}

/** Converts `block` to the API format with image data inlined. The history stores only a reference to an image. */
async function toInlinedApiBlock(conversation: Conversation, block: ContentBlock): Promise<Message> {
  if (block.type !== 'image') return toApiBlock(block)
  const data = await readImageAsBase64(conversation, block.attachment)
  return {
    type: 'image',
    source: { type: 'base64', media_type: block.attachment.mediaType, data },
  }
}
