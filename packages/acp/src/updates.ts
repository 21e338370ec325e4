import type * as acp from '@agentclientprotocol/sdk'
import { stripAnsi } from '@reins/base'
import { type Conversation, type ConversationEvent, extractText } from '@reins/runtime'
import { describeCall, toToolCallContent } from './tool-calls.ts'

export const createAgentMessage = (text: string): acp.SessionUpdate => createChunk('agent_message_chunk', text)

/**
 * Converts an event to session updates. A live reply is skipped because it was already streamed, and a live prompt
 * because the editor sent it.
 */
export function toSessionUpdates(
  conversation: Conversation,
  event: ConversationEvent,
  source: 'live' | 'saved',
): acp.SessionUpdate[] {
  switch (event.type) {
    case 'prompt':
      return source === 'saved' ? [createChunk('user_message_chunk', event.text)] : []
    case 'reply':
      return source === 'saved'
        ? event.content.flatMap((block) => ('text' in block ? [createAgentChunk(block.type, block.text)] : []))
        : []
    case 'chunk':
      return 'text' in event.chunk ? [createAgentChunk(event.chunk.type, event.chunk.text)] : []
    case 'tool-start':
      return [{ sessionUpdate: 'tool_call', status: 'in_progress', ...describeCall(conversation, event) }]
    case 'tool-end': {
      const { callId: toolCallId, display, isError } = event
      const content = toToolCallContent(
        conversation,
        isError ? undefined : display,
        stripAnsi(extractText(event.content)),
      )
      const tasks = display?.kind === 'tasks' && display.tasks
      const entries =
        tasks && tasks.map(({ subject, status }) => ({ content: subject, status, priority: 'medium' as const }))
      return [
        { sessionUpdate: 'tool_call_update', toolCallId, status: isError ? 'failed' : 'completed', content },
        ...(entries ? [{ sessionUpdate: 'plan' as const, entries }] : []),
      ]
    }
    case 'changed':
      if (event.what === 'title') return [{ sessionUpdate: 'session_info_update', title: conversation.record.title }]
      return event.what === 'mode' ? [{ sessionUpdate: 'current_mode_update', currentModeId: conversation.mode }] : []
    default:
      return []
  }
}

/** The cost is omitted if the price of any request is unknown. */
export async function createUsageUpdate(conversation: Conversation): Promise<acp.SessionUpdate> {
  const { models } = conversation.ctx
  const costUsd = await models.loadTotalCostUsd(conversation)
  const status = models.status(conversation)
  return {
    sessionUpdate: 'usage_update',
    used: status.estimatedTokens,
    size: status.route.contextWindow,
    cost: costUsd === undefined ? undefined : { amount: costUsd, currency: 'USD' },
  }
}

function createAgentChunk(kind: string, text: string): acp.SessionUpdate {
  return kind.startsWith('reasoning') ? createChunk('agent_thought_chunk', text) : createAgentMessage(text)
}

function createChunk(
  sessionUpdate: `${'user_message' | 'agent_message' | 'agent_thought'}_chunk`,
  text: string,
): acp.SessionUpdate {
  return { sessionUpdate, content: { type: 'text', text } }
}
