import { getValueAtPath, isRecord } from '@reins/compat/json'
import type { ProviderMetadata } from './reply.ts'
import { findRejectedApproaches } from './rejected-approaches.ts'
import type { AssistantTurn, Turn } from './turns.ts'

type Block = AssistantTurn['blocks'][number]

/** OpenRouter's formats for reasoning that no vendor verifies. */
const UNSIGNED_FORMATS: unknown[] = [undefined, null, 'unknown']
/** How far the start of a tail may move to avoid beginning inside a word. */
const MAX_WORD_LENGTH = 30

/**
 * Reduces the reasoning of each reply but the latest to its last `tailLength` characters. A reply's encoding therefore
 * changes once, when the next reply arrives.
 */
export function trimOlderReasoning(turns: Turn[], tailLength: number): Turn[] {
  const latestIndex = turns.findLastIndex(({ role }) => role === 'assistant')
  return turns.map((turn, index) =>
    turn.role === 'assistant' && index < latestIndex && !turn.blocks.some(isSigned)
      ? { ...turn, blocks: turn.blocks.map((block) => trimBlock(block, tailLength)) }
      : turn,
  )
}

/** A signature on any block, such as Gemini's on a tool call, may cover the reasoning of the entire reply. */
function isSigned({ metadata = {} }: Block): boolean {
  const { signature, data, details, item, extra_content: extraContent } = metadata
  if (signature || data !== undefined || extraContent || getValueAtPath(item, ['encrypted_content'])) return true
  return Array.isArray(details) && !details.every(isPlainDetail)
}

const isPlainDetail = (detail: unknown): boolean =>
  isRecord(detail) &&
  detail['type'] === 'reasoning.text' &&
  !detail['signature'] &&
  UNSIGNED_FORMATS.includes(detail['format'])

function trimBlock(block: Block, tailLength: number): Block {
  if (block.type !== 'reasoning') return block
  const metadata = block.metadata && trimMetadata(block.metadata, tailLength)
  return { ...block, text: trimText(block.text, tailLength), metadata }
}

/** OpenRouter's `details` and the Responses API's `item` contain their own copy of the text. */
function trimMetadata(metadata: ProviderMetadata, tailLength: number): ProviderMetadata {
  const trimParts = (parts: unknown[]): unknown[] =>
    parts.map((part) =>
      isRecord(part) && typeof part['text'] === 'string' ? { ...part, text: trimText(part['text'], tailLength) } : part,
    )
  const { details, item } = metadata
  if (Array.isArray(details)) return { ...metadata, details: trimParts(details) }
  if (isRecord(item) && Array.isArray(item['content']))
    return { ...metadata, item: { ...item, content: trimParts(item['content']) } }
  return metadata
}

/** Returns `text` unchanged unless the note and the tail together are shorter. */
function trimText(text: string, tailLength: number): string {
  if (text.length <= tailLength) return text
  const cut = text.length - tailLength
  const wordEnd = text.slice(cut - 1, cut + Math.min(MAX_WORD_LENGTH, tailLength / 2)).search(/\s/)
  const tailStart = cut + Math.max(0, wordEnd)
  const approaches = findRejectedApproaches(text, tailStart)
  const note = approaches.length > 0 ? ` Ruled out there:\n- ${approaches.join('\n- ')}` : ''
  const trimmed = `[Earlier reasoning omitted.${note}]\n${text.slice(tailStart)}`.toWellFormed()
  return trimmed.length < text.length ? trimmed : text
}
