import { countPromptTokens, parseTokenCount } from '@reins/runtime'
import { ProviderError } from '../wire/provider-error.ts'
import { createUsage, type PartialBlock, type ReplyBuilder, requireString, type Usage } from '../wire/reply.ts'
import { filterRecords } from './schemas.ts'

interface CallDelta {
  index?: number | null
  id?: string | null
  function?: { name?: string | null; arguments?: unknown }
  /** Gemini's thought signature, when Gemini is served through Chat Completions. */
  extra_content?: unknown
}

/** Mistral sends reasoning as a part with `thinking`. */
interface ContentPart {
  text?: string
  thinking?: ContentPart[]
}

interface Delta {
  content?: string | ContentPart[] | null
  refusal?: string | null
  reasoning_content?: string | null
  reasoning?: string | null
  reasoning_details?: unknown
  tool_calls?: CallDelta[] | null
}

interface WireUsage {
  prompt_tokens?: unknown
  completion_tokens?: unknown
  prompt_tokens_details?: {
    cached_tokens?: unknown
    cache_write_tokens?: unknown
    cache_creation_token_details?: { ephemeral_1h_input_tokens?: unknown } | null
  } | null
  /** LiteLLM and other gateways pass on Anthropic's counts. */
  cache_read_input_tokens?: unknown
  cache_creation_input_tokens?: unknown
  prompt_cache_hit_tokens?: unknown
  cached_tokens?: unknown
  cost?: unknown
  is_byok?: boolean
  cost_details?: { upstream_inference_cost?: unknown } | null
}

export interface ChatEvent {
  object?: string
  error?: unknown
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null; usage?: WireUsage | null }[]
  usage?: WireUsage | null
}

type Detail = Record<string, unknown>

const STOP_REASONS = new Map<string, ReplyBuilder['stopReason']>([
  ['length', 'max-tokens'],
  ['model_length', 'max-tokens'],
  ['model_context_window_exceeded', 'max-tokens'],
  ['content_filter', { refused: 'content filter' }],
  ['malformed_function_call', { malformed: 'MALFORMED_FUNCTION_CALL' }],
  ['sensitive', { refused: 'content filter' }],
])
const INTERRUPTED_REASONS = ['error', 'abort', 'network_error', 'insufficient_system_resource']

export function readEvent(event: ChatEvent, reply: ReplyBuilder): void {
  // Older vLLM sends the error object without an envelope.
  if (event.error || event.object === 'error') throw ProviderError.fromStreamError(event.error ?? event)
  const choice = event.choices?.[0]
  const reason = choice?.finish_reason
  const usage = event.usage ?? choice?.usage
  readDelta(choice?.delta ?? choice?.message ?? {}, reply)
  if (usage) reply.usage = parseUsage(usage)
  if (reason && INTERRUPTED_REASONS.includes(reason))
    throw new ProviderError(500, `The response was interrupted (${reason}).`)
  reply.expectsToolCall ||= reason === 'tool_calls' || reason === 'function_call'
  if (reason) reply.stopReason = STOP_REASONS.get(requireString(reason).toLowerCase()) ?? 'stop'
}

function parseUsage(wire: WireUsage): Usage {
  const details = wire.prompt_tokens_details
  const cached =
    details?.cached_tokens || wire.prompt_cache_hit_tokens || wire.cached_tokens || wire.cache_read_input_tokens
  const written = details?.cache_write_tokens || wire.cache_creation_input_tokens
  const usage = createUsage(wire.prompt_tokens, wire.completion_tokens, cached, written)
  // Some gateways count only the uncached tokens as the prompt, as Anthropic does.
  if (countPromptTokens(usage) > parseTokenCount(wire.prompt_tokens))
    usage.inputTokens = parseTokenCount(wire.prompt_tokens)
  const longWriteTokens = parseTokenCount(details?.cache_creation_token_details?.ephemeral_1h_input_tokens)
  if (longWriteTokens > 0) usage.longWriteTokens = longWriteTokens
  // With the user's own vendor API key (BYOK), OpenRouter's `cost` is only its fee.
  const upstream = wire.is_byok ? wire.cost_details?.upstream_inference_cost : 0
  return isAmount(wire.cost) && isAmount(upstream) ? { ...usage, costUsd: wire.cost + upstream } : usage
}

const isAmount = (value: unknown): value is number => Number.isFinite(value) && Number(value) >= 0

const joinParts = (parts: ContentPart[]): string => parts.map((part) => part.text ?? '').join('')

function readDelta(delta: Delta, reply: ReplyBuilder): void {
  readReasoning(delta, reply)
  const thinking = Array.isArray(delta.content) && joinParts(delta.content.flatMap((part) => part.thinking ?? []))
  if (thinking) reply.appendText(reply.openBlock('reasoning', 'reasoning'), thinking)
  const text = (Array.isArray(delta.content) ? joinParts(delta.content) : delta.content) || delta.refusal
  if (text) reply.appendText(reply.openBlock('text', 'text'), text)
  for (const call of delta.tool_calls ?? []) readCall(call, reply)
}

function readReasoning(delta: Delta, reply: ReplyBuilder): void {
  const field = (['reasoning_content', 'reasoning'] as const).find((name) => delta[name])
  const fragments = filterRecords(delta.reasoning_details)
  if (!field && fragments.length === 0) return
  const partial = reply.openBlock('reasoning', 'reasoning')
  if (field) partial.metadata['field'] ??= field
  reply.appendText(partial, field && delta[field])
  if (fragments.length === 0) return
  const details = (partial.metadata['details'] ??= []) as Detail[]
  for (const fragment of fragments) addDetail(details, fragment)
}

/** OpenRouter streams each reasoning detail in fragments, and requires it back reassembled. */
function addDetail(details: Detail[], fragment: Detail): void {
  const last = details.at(-1)
  const field = ['text', 'summary'].find((name) => fragment['type'] === `reasoning.${name}`)
  if (!field || !last || last['type'] !== fragment['type'] || last['index'] !== fragment['index']) {
    details.push(fragment)
    return
  }
  const joined = requireString(last[field]) + requireString(fragment[field])
  Object.assign(last, Object.fromEntries(Object.entries(fragment).filter(([, value]) => value)), { [field]: joined })
}

function readCall(call: CallDelta, reply: ReplyBuilder): void {
  const input = call.function?.arguments ?? ''
  const json = typeof input === 'string' ? input : JSON.stringify(input)
  const slot = call.index ?? 'unnumbered'
  const latest = reply.findBlock(slot)
  if (latest && isNewToolCall(call, json, latest)) reply.releaseKey(slot)
  const partial = reply.openToolCall(slot, call.id, call.function?.name)
  if (call.extra_content) partial.metadata['extra_content'] = call.extra_content
  reply.appendText(partial, json)
}

/** Some servers give every tool call index 0, or no index, and some repeat the name in every delta of one call. */
function isNewToolCall({ id, function: tool }: CallDelta, json: string, latest: PartialBlock): boolean {
  if (!tool?.name || !latest.name) return false
  return id ? id !== latest.id : latest.lastChar === '}' && /^\s*(\{|$)/.test(json)
}
