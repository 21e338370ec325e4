import type { ContentBlock, Message } from '@deepseek-ai/dsh-llm'
import type { SessionEvent } from '@deepseek-ai/dsh-session'
import type { ExportedMessage, TranscriptPart, TranscriptResult } from '@reins/compat/transcripts'
import type { Conversation } from '../conversation/conversation.ts'
import { readImageAsBase64 } from './images.ts'
import { parseToolArguments } from './log-events.ts'
import { extractReminders, extractText } from './messages.ts'

const UNANSWERED: TranscriptResult = { parts: [{ type: 'text', text: 'This call did not finish.' }], isError: true }

/**
 * Returns every message as it was first logged, so pruning has no effect. The latest summary follows the last message
 * that it replaces. Reasoning is omitted, since no other program can replay it.
 */
export async function convertLogToMessages(
  conversation: Conversation,
  isOmittedReminder: (text: string) => boolean,
): Promise<ExportedMessage[]> {
  const { events } = conversation.agent.session
  const summary = findLatestSummary(events)
  const messages: ExportedMessage[] = []
  const convertBlocks = (blocks: readonly ContentBlock[]): Promise<TranscriptPart[]> =>
    Array.fromAsync(iterateParts(conversation, blocks))
  let pendingCalls: Extract<ExportedMessage, { kind: 'reply' }>['calls'] = []
  for (const event of events) {
    const { time, seq } = event
    if (!('surfaceOp' in event) || event.surfaceOp !== 'append') continue
    if (event.type === 'user/message' && event.data.source.kind === 'user') {
      messages.push({ kind: 'prompt', time, parts: await convertBlocks(event.data.content) })
    } else if (event.type === 'user/message') {
      messages.push({ kind: 'context', time, parts: await convertBlocks(selectContext(event.data, isOmittedReminder)) })
    } else if (event.type === 'assistant/message') {
      const { content, source } = event.data.message
      pendingCalls = content
        .filter((block) => block.type === 'tool-call')
        .map(({ id, name, arguments: json }) => ({ id, name, input: parseToolArguments(json), result: UNANSWERED }))
      messages.push({ kind: 'reply', time, model: source.model, text: extractText(content), calls: pendingCalls })
    } else if (event.type === 'tool/result') {
      const [{ toolCallId, content, isError = false }] = event.data.message.content
      const call = pendingCalls.find(({ id, result }) => id === toolCallId && result === UNANSWERED)
      if (call) call.result = { parts: await convertBlocks(content), isError }
    }
    if (seq !== summary?.lastReplacedSeq) continue
    const { content, replacedTokens } = summary
    messages.push({ kind: 'summary', time, parts: await convertBlocks(content), replacedTokens })
  }
  return messages
}

function findLatestSummary(
  events: readonly SessionEvent[],
): { content: ContentBlock[]; replacedTokens: number; lastReplacedSeq: number } | undefined {
  const record = events.findLast((event) => event.type === 'compaction/summary')
  const message = record && events[record.seq + 1]
  if (!record || message?.type !== 'user/message') return undefined
  // The last replaced entry may itself be a stub or a summary.
  let last: SessionEvent | undefined = message
  while (last && 'surfaceOp' in last && typeof last.surfaceOp === 'object') last = events[last.surfaceOp.end]
  const replacedTokens = record.data.shadowedTokenCount
  return last && { content: message.data.content, replacedTokens, lastReplacedSeq: last.seq }
}

function selectContext(message: Message, isOmittedReminder: (text: string) => boolean): ContentBlock[] {
  const reminders = extractReminders(message).values()
  return message.content.flatMap((block): ContentBlock[] => {
    const text = block.type === 'text' ? reminders.next().value : undefined
    if (text === undefined) return [block]
    if (isOmittedReminder(text)) return []
    // An imported reminder already has its own tags.
    return [text.startsWith('<system-reminder>') ? { type: 'text', text } : block]
  })
}

async function* iterateParts(
  conversation: Conversation,
  blocks: readonly ContentBlock[],
): AsyncGenerator<TranscriptPart> {
  for (const block of blocks) {
    if (block.type === 'text') yield { type: 'text', text: block.text }
    if (block.type !== 'image') continue
    const { attachment } = block
    yield await readImageAsBase64(conversation, attachment).then(
      (base64): TranscriptPart => ({ type: 'image', mediaType: attachment.mediaType, base64 }),
      (): TranscriptPart => ({ type: 'text', text: '[This image could not be read, so it was not exported.]' }),
    )
  }
}
