import { parseTokenCount } from '@reins/runtime'
import { ProviderError } from '../wire/provider-error.ts'
import { type PartialBlock, type ReplyBuilder, requireString } from '../wire/reply.ts'

interface Block {
  type: string
  text?: string
  thinking?: string
  signature?: string
  data?: string
  id?: string
  name?: string
  input?: unknown
}

interface WireUsage {
  input_tokens?: unknown
  output_tokens?: unknown
  cache_read_input_tokens?: unknown
  cache_creation_input_tokens?: unknown
  cache_creation?: { ephemeral_5m_input_tokens?: unknown; ephemeral_1h_input_tokens?: unknown } | null
}

interface StopInfo {
  stop_reason?: string | null
  stop_details?: { explanation?: string | null; category?: string | null } | null
}

export interface AnthropicEvent extends StopInfo {
  type: string
  index?: number
  message?: { usage?: WireUsage }
  content_block?: Block
  delta?: Partial<Block> & StopInfo & { partial_json?: string }
  usage?: WireUsage
  error?: unknown
  content?: Block[]
}

export function readEvent(event: AnthropicEvent, reply: ReplyBuilder): void {
  const { type, index, delta } = event
  if (event.error) throw ProviderError.fromStreamError(event.error)
  if (event.content_block) beginBlock(index, event.content_block, reply)
  for (const [blockIndex, block] of event.content?.entries() ?? []) beginBlock(blockIndex, block, reply)
  if (!reply.findBlock(index) && reply.isThinkingUserVisible && delta) beginThinking(index, delta, reply)
  const partial = reply.findBlock(index)
  if (partial && delta?.signature)
    partial.metadata['signature'] = requireString(partial.metadata['signature']) + requireString(delta.signature)
  reply.appendText(partial, delta?.text ?? delta?.thinking ?? delta?.partial_json)
  mergeUsage(event.message?.usage ?? event.usage, reply)
  reply.stopReason = parseStopReason(delta ?? event) ?? reply.stopReason
  reply.expectsToolCall ||= (delta ?? event).stop_reason === 'tool_use'
  reply.isClosed ||= type === 'message_stop'
}

function parseStopReason({ stop_reason: reason, stop_details: details }: StopInfo): ReplyBuilder['stopReason'] {
  if (reason === 'refusal') return { refused: details?.explanation ?? details?.category ?? reason }
  if (reason === 'schema_enforcement_failed') return { malformed: reason }
  if (reason === 'max_tokens' || reason === 'model_context_window_exceeded') return 'max-tokens'
  return reason ? 'stop' : undefined
}

function beginBlock(key: number | undefined, block: Block, reply: ReplyBuilder): void {
  if (block.type === 'text') reply.appendText(reply.openBlock(key, 'text'), block.text)
  else if (block.type === 'tool_use') {
    const input = JSON.stringify(block.input ?? {})
    reply.appendText(reply.openToolCall(key, block.id, block.name), input === '{}' ? '' : input)
  } else if (block.type === 'redacted_thinking') reply.openBlock(key, 'reasoning').metadata = { data: block.data ?? '' }
  else if (block.type === 'thinking') {
    const partial = beginThinking(key, block, reply)
    if (partial) partial.metadata = { signature: block.signature ?? '' }
    reply.appendText(partial, block.thinking)
  }
}

/**
 * User-visible progress notes and hidden reasoning both start as thinking blocks. A note sends text first; hidden
 * reasoning sends its signature first.
 */
function beginThinking(
  key: number | undefined,
  { thinking, signature }: Partial<Block>,
  reply: ReplyBuilder,
): PartialBlock | undefined {
  if (!reply.isThinkingUserVisible) return reply.openBlock(key, 'reasoning')
  return thinking || signature ? reply.openBlock(key, thinking ? 'text' : 'reasoning') : undefined
}

/**
 * Merges `wire` into `reply.usage`. The first event of a stream has the input tokens and the last has the output
 * tokens; some gateways send zeros for the other counts.
 */
function mergeUsage(wire: WireUsage | undefined, reply: ReplyBuilder): void {
  if (!wire) return
  const previous = reply.usage
  reply.usage = {
    inputTokens: parseTokenCount(wire.input_tokens) || parseTokenCount(previous?.inputTokens),
    outputTokens: parseTokenCount(wire.output_tokens) || parseTokenCount(previous?.outputTokens),
    cacheReadTokens: parseTokenCount(wire.cache_read_input_tokens) || parseTokenCount(previous?.cacheReadTokens),
    cacheWriteTokens: parseTokenCount(wire.cache_creation_input_tokens) || parseTokenCount(previous?.cacheWriteTokens),
    longWriteTokens:
      parseTokenCount(wire.cache_creation?.ephemeral_1h_input_tokens) ||
      (parseTokenCount(wire.cache_creation?.ephemeral_5m_input_tokens) > 0 ? 0 : previous?.longWriteTokens),
  }
}
