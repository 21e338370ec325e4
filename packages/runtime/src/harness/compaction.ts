import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-agent'
import { compactCheckpointSource } from '@deepseek-ai/dsh-compaction/checkpoint'
import type { CompactionId } from '@deepseek-ai/dsh-compaction/types'
import { CONTEXT_WINDOW_EXCEEDED_CODE, createUserMessage, type Message } from '@deepseek-ai/dsh-llm'
import type { Conversation } from '../conversation/conversation.ts'
import { createReminderMessage } from './messages.ts'
import { getResidentEvents, isTurnBoundary } from './paged-event-log.ts'
import { applyPruning, type CallReplacement, isPrunedResult, replaceCalls } from './pruning.ts'

// dsh's compaction engine has one context window per model ID, no hooks, and no chunked summarization. Reins uses only
// its log entry types, in the same order, so that any dsh can open the log.

/** A message in the model's context, with its sequence number in the log. */
export interface HistoryEntry {
  seq: number
  message: Message
  /** When the entry was logged, in epoch milliseconds. */
  time: number
  /** Whether this is a tool result that was pruned, or whose call was. */
  isPruned?: boolean
  /** For a reply, the provider's count, which includes hidden reasoning. */
  outputTokens?: number | undefined
}

export interface Summary {
  text: string
  /** The text that replaces the entries in the model's context. */
  replacementText: string
  /** The token count of the replaced entries. */
  replacedTokens: number
}

export function listHistoryEntries({ agent: { session } }: Conversation): HistoryEntry[] {
  const { events } = session
  const substitute = applyPruning(session)
  return session.surface.nodes.flatMap((seq) => {
    const event = events[seq]
    const logged = event && session.deriveEventMessage(event)
    if (!logged) return []
    const message = substitute(logged)
    const outputTokens = event.type === 'assistant/message' ? event.data.usage?.outputTokens : undefined
    return [{ seq, message, time: event.time, isPruned: isPrunedResult(message), outputTokens }]
  })
}

/** Shortens tool calls and their results in the model's context. dsh allows this only during a turn. */
export function pruneCalls(conversation: Conversation, replacements: readonly CallReplacement[]): void {
  replaceCalls(conversation.agent.session, replacements)
  conversation.ctx.emit('reins/pruned', conversation)
}

/**
 * Replaces the history up to entry `end`. All entries are appended synchronously, so a crash leaves no partial
 * compaction.
 */
export function replaceWithSummary(conversation: Conversation, end: number, summary: Summary): void {
  const { agent, route } = conversation
  const { session } = agent
  const { nodes } = session.surface
  const shadowedSeqs = nodes.slice(0, nodes.indexOf(end) + 1)
  const range = { start: shadowedSeqs[0] ?? end, end }
  const boundary = getResidentEvents(session).findLast(isTurnBoundary)
  const compactionId = randomUUID() as CompactionId
  const marker = { compactionId, turn: boundary?.type === 'turn/start' ? boundary.data.turn : null }
  const { content } = createReminderMessage([summary.replacementText])

  const startEntry = session.append('compaction/start', marker)
  const record = session.append('compaction/summary', {
    compactionId,
    summary: [{ type: 'text', text: summary.text }],
    shadowedRange: range,
    shadowedSeqs,
    shadowedTokenCount: summary.replacedTokens,
    provider: route.provider,
    model: route.model,
  })
  session.append('user/message', createUserMessage({ source: compactCheckpointSource(compactionId), content }), {
    surfaceOp: { op: 'replace', ...range },
    sourceEventSeqs: [startEntry.seq, record.seq, ...shadowedSeqs],
  })
  session.append('compaction/end', marker)
}

/**
 * Appends pending reminders to the log now, because a retry has no step to add them and `/compact` may end the process.
 */
export function logReminders(conversation: Conversation): void {
  const { agent, ctx, project, turn } = conversation
  const texts = turn.takeReminders().map((text) => ctx.models.mask(project, text))
  if (texts.length > 0) agent.session.append('user/message', createReminderMessage(texts), { surfaceOp: 'append' })
}

/** Calls `recover` when a request exceeds the context window, and retries the request if it returns true. */
export function onContextOverflow(
  ctx: Context,
  recover: (conversation: Conversation, signal: AbortSignal) => Promise<boolean>,
): void {
  ctx.on('agent/request-error', async ({ agent, failure, signal }, next) => {
    const conversation = failure.code === CONTEXT_WINDOW_EXCEEDED_CODE && ctx.conversations.findByAgent(agent)
    return conversation && (await recover(conversation, signal)) ? { kind: 'retry' } : next()
  })
}
