import { isPrunedResult, type Message } from '@reins/runtime'
import { toWireJson } from './json.ts'
import { trimOlderReasoning } from './reasoning-tail.ts'
import { buildTurns, groupByRole, isAssistantGroup, type Recipient, type Turn } from './turns.ts'

/**
 * The last two exchanges are re-encoded for each request, since they carry the cache breakpoints and the last can still
 * grow.
 */
const UNCACHED_GROUP_COUNT = 4

export interface EncodedHistory {
  /** The items of a JSON array, without its brackets. */
  buffers: Buffer[]
  /** An estimate, for when the provider has reported no count. */
  tokens: number
  /** Whether the previous request's history is not a prefix of this one. */
  wasRewritten: boolean
}

const TOKENS_PER_IMAGE = 1500
export const BYTES_PER_TOKEN = 4

/** Caches the encoded history, so that a step encodes only new messages and the prefix stays byte-identical. */
export class HistoryEncoder {
  #sent: readonly Message[] = []
  /** The number of messages in the buffer. */
  #cachedCount = 0
  #buffer = Buffer.alloc(0)
  #length = 0
  #tokens = 0

  async encode(
    messages: readonly Message[],
    recipient: Recipient,
    encodeTurn: (turn: Turn, isCacheBreakpoint: boolean) => unknown[],
  ): Promise<EncodedHistory> {
    const wasRewritten = this.#sent.some((message, index) => message !== messages[index])
    if (wasRewritten) this.clear()
    const groups = groupByRole(messages.slice(this.#cachedCount))
    const fullTurns = await buildTurns(groups, recipient)
    const { reasoningTailTokens } = recipient
    // The latest reply is never cached, so it is encoded again once it has become an older one.
    const turns = reasoningTailTokens ? trimOlderReasoning(fullTurns, reasoningTailTokens * BYTES_PER_TOKEN) : fullTurns
    const uncachedStart = Math.max(
      0,
      groups.findLastIndex((group, index) => isAssistantGroup(group) && groups.length - index >= UNCACHED_GROUP_COUNT),
    )
    // The next pruning usually changes only later turns, so this breakpoint preserves the cache up to here.
    const lastPrunedIndex = groups.findLastIndex((group) => group.some(isPrunedResult))
    const uncached: string[] = []
    let uncachedTokens = 0
    for (const [index, turn] of turns.entries()) {
      const isUncached = index >= uncachedStart
      const json = encodeTurn(turn, (isUncached && turn.role === 'user') || index === lastPrunedIndex)
        .map(toWireJson)
        .join(',')
      if (isUncached) {
        uncached.push(json)
        uncachedTokens += estimateTokens(json, turn)
      } else {
        this.#append(`${json},`)
        this.#tokens += estimateTokens(json, turn)
      }
    }
    const firstUncached = groups[uncachedStart]?.[0]
    if (firstUncached) this.#cachedCount = messages.indexOf(firstUncached, this.#cachedCount)
    this.#sent = messages
    const buffers = [this.#buffer.subarray(0, this.#length), Buffer.from(uncached.join(','))]
    return { buffers, tokens: this.#tokens + uncachedTokens, wasRewritten }
  }

  clear(): void {
    this.#sent = []
    // A request may still be sending the old buffer.
    this.#buffer = Buffer.alloc(0)
    this.#cachedCount = this.#length = this.#tokens = 0
  }

  #append(json: string): void {
    const needed = this.#length + Buffer.byteLength(json)
    if (needed > this.#buffer.length) {
      const larger = Buffer.allocUnsafeSlow(Math.ceil(needed * 1.5))
      this.#buffer.copy(larger, 0, 0, this.#length)
      this.#buffer = larger
    }
    this.#length += this.#buffer.write(json, this.#length)
  }
}

function estimateTokens(json: string, turn: Turn): number {
  const parts = turn.role === 'user' ? [...turn.parts, ...turn.results.flatMap((result) => result.parts)] : []
  const images = parts.filter((part) => part.type === 'image')
  const metadataLength =
    turn.role === 'assistant' ? JSON.stringify(turn.blocks.map(({ metadata }) => metadata)).length : 0
  const opaqueLength = images.reduce((sum, { data }) => sum + data.length, metadataLength)
  return Math.max(0, Math.ceil((json.length - opaqueLength) / BYTES_PER_TOKEN)) + images.length * TOKENS_PER_IMAGE
}
