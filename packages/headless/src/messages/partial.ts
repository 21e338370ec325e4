import { randomUUID } from 'node:crypto'
import type { ConversationEvents, TokenUsage } from '@reins/runtime'
import { createAssistantMessage, type Message, toApiUsage } from './message.ts'

type Chunk = ConversationEvents['chunk']['chunk']

const STOP_REASONS: Record<string, string> = { stop: 'end_turn', 'tool-calls': 'tool_use', 'max-tokens': 'max_tokens' }

/** Converts one streaming reply from any provider to Messages API stream events. */
export class PartialReply {
  readonly id: string = `msg_${randomUUID()}`
  readonly #model: string
  /** A tool call's block can start only at its first delta, which contains its ID and name. */
  readonly #startedCalls = new Set<number>()
  /** Adapters need not mark the end of a block, but the events must. */
  readonly #openBlocks = new Set<number>()
  #hasStarted = false
  #usage: TokenUsage | undefined

  constructor(model: string) {
    this.#model = model
  }

  toEvents(chunk: Chunk): Message[] {
    const events = this.#convertChunk(chunk)
    if (this.#hasStarted || events.length === 0) return events
    this.#hasStarted = true
    return [
      { type: 'message_start', message: createAssistantMessage(this.id, this.#model, [], this.#usage) },
      ...events,
    ]
  }

  #convertChunk(chunk: Chunk): Message[] {
    switch (chunk.type) {
      case 'block-start':
        if (chunk.blockType === 'text') return this.#startBlock(chunk, { type: 'text', text: '' })
        return chunk.blockType === 'reasoning'
          ? this.#startBlock(chunk, { type: 'thinking', thinking: '', signature: '' })
          : []
      case 'text-delta':
        return [createDeltaEvent(chunk, { type: 'text_delta', text: chunk.text })]
      case 'reasoning-delta':
        return [createDeltaEvent(chunk, { type: 'thinking_delta', thinking: chunk.text })]
      case 'tool-call-delta':
        return this.#createToolCallEvents(chunk, chunk, chunk.argumentsDelta)
      case 'block-end': {
        const { block, index } = chunk
        const isUnannounced = block.type === 'tool-call' && !this.#startedCalls.has(index)
        const callEvents = isUnannounced ? this.#createToolCallEvents(chunk, block, block.arguments) : []
        return [...callEvents, ...this.#stopBlocks([index])]
      }
      case 'usage':
        this.#usage = chunk.usage
        return []
      case 'finish': {
        const reason = STOP_REASONS[chunk.reason.kind]
        const usage = toApiUsage(this.#usage ? [this.#usage] : [])
        const end = { type: 'message_delta', delta: { stop_reason: reason, stop_sequence: null }, usage }
        return reason === undefined ? [] : [...this.#stopBlocks([...this.#openBlocks]), end, { type: 'message_stop' }]
      }
    }
  }

  #createToolCallEvents(
    chunk: { index: number },
    { id, name }: { id: string; name?: string },
    json: string,
  ): Message[] {
    const deltaEvent = createDeltaEvent(chunk, { type: 'input_json_delta', partial_json: json })
    if (this.#startedCalls.has(chunk.index)) return [deltaEvent]
    this.#startedCalls.add(chunk.index)
    return [...this.#startBlock(chunk, { type: 'tool_use', id, name, input: {} }), deltaEvent]
  }

  /** Some providers interleave tool calls, so starting a block closes only the open text and thinking blocks. */
  #startBlock({ index }: { index: number }, block: Message): Message[] {
    const stops = this.#stopBlocks([...this.#openBlocks].filter((other) => !this.#startedCalls.has(other)))
    this.#openBlocks.add(index)
    return [...stops, { type: 'content_block_start', index, content_block: block }]
  }

  #stopBlocks(indexes: number[]): Message[] {
    return indexes
      .filter((index) => this.#openBlocks.delete(index))
      .map((index) => ({ type: 'content_block_stop', index }))
  }
}

function createDeltaEvent({ index }: { index: number }, piece: Message): Message {
  return { type: 'content_block_delta', index, delta: piece }
}
