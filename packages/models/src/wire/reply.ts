import { randomUUID } from 'node:crypto'
import { type ContentBlock, parseTokenCount, type TokenUsage, UNNAMED_TOOL } from '@reins/runtime'
import { CallId, type StreamChunk } from '@reins/runtime/llm'

/** Data that must be sent back unchanged with a block: a signature, or encrypted reasoning. */
export type ProviderMetadata = Record<string, unknown>

export interface PartialBlock {
  index: number
  type: 'text' | 'reasoning' | 'tool-call'
  /** For a tool call, its arguments. */
  text: string
  id: string
  name: string
  metadata: ProviderMetadata
  /** The last non-whitespace character. Searching `text` for it would copy the entire string on each delta. */
  lastChar: string
  deltaCount: number
}

export type Usage = TokenUsage & {
  /** The cache write tokens with a one-hour TTL, which cost more. */
  longWriteTokens?: number | undefined
  webSearchCount?: number | undefined
  /** The cost that the provider reported. */
  costUsd?: number | undefined
}

const MAX_BLOCKS = 10_000

/**
 * Accumulates a response from any API as the chunks that dsh expects. Throws if the response is structurally invalid.
 */
export class ReplyBuilder {
  readonly blocks: PartialBlock[] = []
  usage: Usage | undefined
  /** Set once the server reports why the model stopped. `refused` and `malformed` contain the server's reason. */
  stopReason:
    | 'stop'
    | 'max-tokens'
    | { refused: string }
    | { malformed: string; sentText?: string | undefined }
    | undefined
  /** Whether the server reported that the model stopped for a tool call. */
  expectsToolCall = false
  /** Whether the server has sent its last event. */
  isClosed = false
  /** Whether thinking blocks with text are user-visible progress notes, and are treated as text. */
  isThinkingUserVisible = false

  readonly #openBlocks = new Map<unknown, PartialBlock>()
  readonly #chunks: StreamChunk[] = []

  /** Returns the block that the API identifies by `key`, creating it if necessary. */
  openBlock(key: unknown, type: PartialBlock['type']): PartialBlock {
    const existing = this.#openBlocks.get(key)
    if (existing?.type === type) return existing
    if (existing) throw new TypeError(`Invalid provider response: a ${existing.type} block continues as ${type}.`)
    if (this.blocks.length >= MAX_BLOCKS)
      throw new RangeError(`Invalid provider response: more than ${MAX_BLOCKS} blocks.`)
    const block: PartialBlock = {
      index: this.blocks.length,
      type,
      text: '',
      id: '',
      name: '',
      metadata: {},
      lastChar: '',
      deltaCount: 0,
    }
    this.blocks.push(block)
    this.#openBlocks.set(key, block)
    this.#chunks.push({ type: 'block-start', index: block.index, blockType: type })
    return block
  }

  findBlock(key: unknown): PartialBlock | undefined {
    return this.#openBlocks.get(key)
  }

  /** Frees `key` for another block. */
  releaseKey(key: unknown): void {
    this.#openBlocks.delete(key)
  }

  /** Some servers send an empty `id` and `name` in later chunks, so the first values are kept. */
  openToolCall(key: unknown, id: string | null | undefined, name: string | null | undefined): PartialBlock {
    const block = this.openBlock(key, 'tool-call')
    block.id ||= typeof id === 'string' ? id : ''
    block.name ||= requireString(name)
    return block
  }

  appendText(block: PartialBlock | undefined, text: string | null | undefined): void {
    if (!block || !text) return
    const { index, type, id, name } = block
    block.text += requireString(text)
    block.deltaCount++
    block.lastChar = text.trimEnd().at(-1) ?? block.lastChar
    // Each chunk becomes a log entry, so deltas that arrived together are merged.
    const last = this.#chunks.at(-1)
    if (last?.type === 'tool-call-delta' && last.index === index) last.argumentsDelta += text
    else if (last && 'text' in last && last.index === index) last.text += text
    else if (type === 'tool-call')
      this.#chunks.push({ type: 'tool-call-delta', index, id: CallId(id), name, argumentsDelta: text })
    else this.#chunks.push({ type: `${type}-delta`, index, text })
  }

  /** Returns and clears the pending chunks. */
  takeChunks(): StreamChunk[] {
    return this.#chunks.splice(0)
  }

  /**
   * Returns the pending chunks and a `block-end` for every block. Tool calls are emitted only here, so that one from an
   * interrupted stream never runs. `usedIds` contains the conversation's call IDs so far; the new ones are added to it.
   */
  endBlocks(usedIds: Set<string>): StreamChunk[] {
    const toContentBlock = ({ type, text, id, name }: PartialBlock): ContentBlock =>
      type === 'tool-call'
        ? { type, id: CallId(allocateCallId(id, usedIds)), name: name || UNNAMED_TOOL, arguments: text.trim() || '{}' }
        : { type, text }
    return [
      ...this.takeChunks(),
      ...this.blocks.map((block) => ({ type: 'block-end' as const, index: block.index, block: toContentBlock(block) })),
    ]
  }
}

export function requireString(text: unknown): string {
  if (text === undefined || text === null) return ''
  if (typeof text === 'string') return text
  throw new TypeError(`Invalid provider response: expected a string, got ${typeof text}.`)
}

/**
 * Returns a unique call ID. Some servers number the calls of each response from zero. Kimi parses its IDs, so only the
 * trailing number is changed.
 */
function allocateCallId(requested: string, usedIds: Set<string>): string {
  let id = requested || `call_${randomUUID().replaceAll('-', '')}`
  for (let number = usedIds.size; usedIds.has(id); number++) id = requested.replace(/\d{0,9}$/, String(number))
  usedIds.add(id)
  return id
}

/** For the APIs whose prompt token count includes cached tokens. */
export function createUsage(prompt: unknown, output: unknown, cacheRead?: unknown, cacheWrite?: unknown): Usage {
  return {
    inputTokens: Math.max(0, parseTokenCount(prompt) - parseTokenCount(cacheRead) - parseTokenCount(cacheWrite)),
    outputTokens: parseTokenCount(output),
    cacheReadTokens: parseTokenCount(cacheRead),
    cacheWriteTokens: parseTokenCount(cacheWrite),
  }
}
