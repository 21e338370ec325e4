import { randomUUID } from 'node:crypto'
import type { TranscriptCall, TranscriptPart } from './message.ts'

type Data = Record<string, unknown>

/** A message to write. `time` is in epoch milliseconds. A summary replaces every message before it. */
export type ExportedMessage = { time: number } & (
  | { kind: 'prompt' | 'context'; parts: TranscriptPart[] }
  | { kind: 'summary'; parts: TranscriptPart[]; replacedTokens: number }
  | { kind: 'reply'; model: string; text: string; calls: TranscriptCall[] }
)

export interface TranscriptHeader {
  sessionId: string
  cwd: string
  version: string
  title: string | undefined
}

const MAX_IDENTIFIER_LENGTH = 64

/**
 * Yields the lines of a transcript that Claude Code resumes and Anthropic's API accepts. It has no token usage, so that
 * usage tools do not count a request again.
 */
export function* iterateTranscriptLines(
  { title, ...header }: TranscriptHeader,
  messages: readonly ExportedMessage[],
): Generator<Data> {
  const usedCallIds = new Set<string>()
  let parentUuid: string | null = null
  for (const message of messages) {
    const timestamp = new Date(message.time).toISOString()
    for (const fields of toLineFields(message, usedCallIds)) {
      const uuid = randomUUID()
      const link = fields['type'] === 'system' ? { parentUuid: null, logicalParentUuid: parentUuid } : { parentUuid }
      yield { ...link, isSidechain: false, ...fields, uuid, timestamp, userType: 'external', ...header }
      parentUuid = uuid
    }
  }
  if (title) yield { type: 'custom-title', customTitle: title, sessionId: header.sessionId }
}

function toLineFields(message: ExportedMessage, usedCallIds: Set<string>): Data[] {
  if (message.kind === 'reply') return toReplyFields(message, usedCallIds)
  const content = toBlocks(message.parts)
  if (content.length === 0) return []
  const line = createUserLine(content)
  if (message.kind !== 'summary') return [message.kind === 'context' ? { ...line, isMeta: true } : line]
  const compactMetadata = { trigger: 'auto', preTokens: message.replacedTokens }
  return [
    { type: 'system', subtype: 'compact_boundary', content: 'Conversation compacted', level: 'info', compactMetadata },
    { ...line, isCompactSummary: true, isVisibleInTranscriptOnly: true },
  ]
}

/** As in Claude Code's own transcripts, each block of a reply and each result has its own line. */
function toReplyFields(reply: Extract<ExportedMessage, { kind: 'reply' }>, usedCallIds: Set<string>): Data[] {
  const calls = reply.calls.map((call) => ({ ...call, id: allocateCallId(call.id, usedCallIds) }))
  const blocks = [
    ...toBlocks([{ type: 'text', text: reply.text }]),
    ...calls.map(({ id, name, input }) => ({ type: 'tool_use', id, name: toIdentifier(name, 128), input })),
  ]
  const envelope = {
    id: `msg_${randomUUID().replaceAll('-', '')}`,
    type: 'message',
    role: 'assistant',
    // Claude Code resumes on the saved model if it names Claude, even in a gateway's spelling, which Anthropic rejects.
    model: /claude/i.test(reply.model) && !/^claude-[a-z\d-]+$/.test(reply.model) ? 'unknown' : reply.model,
    stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn',
    stop_sequence: null,
  }
  return [
    ...blocks.map((block) => ({ type: 'assistant', message: { ...envelope, content: [block] } })),
    ...calls.map((call) => createUserLine([toResultBlock(call)])),
  ]
}

/** The API rejects an error result that is empty or contains an image. */
function toResultBlock({ id, result: { parts, isError } }: TranscriptCall): Data {
  const blocks = toBlocks(isError ? parts.filter(({ type }) => type === 'text') : parts)
  const content = blocks.length > 0 ? simplifyContent(blocks) : '(no output)'
  return { type: 'tool_result', tool_use_id: id, content, ...(isError && { is_error: true }) }
}

const createUserLine = (blocks: Data[]): Data => ({
  type: 'user',
  message: { role: 'user', content: simplifyContent(blocks) },
})

const simplifyContent = (blocks: Data[]): unknown =>
  blocks.length === 1 && blocks[0]?.['type'] === 'text' ? blocks[0]['text'] : blocks

/** The API rejects a blank text block. */
function toBlocks(parts: TranscriptPart[]): Data[] {
  return parts
    .filter((part) => part.type !== 'text' || part.text.trim())
    .map((part) =>
      part.type === 'text'
        ? part
        : { type: 'image', source: { type: 'base64', media_type: part.mediaType, data: part.base64 } },
    )
}

/** Other providers use IDs such as `functions.Read:0`, and repeat them in every reply. */
function allocateCallId(id: string, usedCallIds: Set<string>): string {
  let unique = toIdentifier(id, MAX_IDENTIFIER_LENGTH)
  if (usedCallIds.has(unique)) unique = `toolu_${randomUUID().replaceAll('-', '')}`
  usedCallIds.add(unique)
  return unique
}

const toIdentifier = (text: string, maxLength: number): string =>
  text.slice(0, maxLength).replaceAll(/[^\w-]/g, '_') || 'unknown'
