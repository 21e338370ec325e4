import { isRecord } from '@reins/compat/json'
import { EFFORTS } from '@reins/config'
import { parseToolArguments } from '@reins/runtime'
import { ProviderError } from '../wire/provider-error.ts'
import { createUsage, type ReplyBuilder } from '../wire/reply.ts'
import { type AssistantTurn, joinTextParts, type Part, type UserTurn } from '../wire/turns.ts'
import type { Api, RequestOptions } from './api.ts'

interface OllamaEvent {
  error?: unknown
  status?: unknown
  message?: {
    content?: string | null
    thinking?: string | null
    tool_calls?: { id?: string; function?: { name?: string; arguments?: unknown } }[] | null
  }
  done?: boolean
  done_reason?: string
  /** Includes `prompt_eval_cached_count`. */
  prompt_eval_count?: unknown
  prompt_eval_cached_count?: unknown
  eval_count?: unknown
}

/** Ollama's native API, the only one of its APIs that can set the context size. */
export const ollama: Api<OllamaEvent> = {
  getPath: () => '/api/chat',
  modelsPath: '/api/tags',
  historyField: 'messages',
  optionalFields: ['think'],
  isNdjson: true,
  buildHeaders: (key) => ({ authorization: key && `Bearer ${key}` }),

  buildFields: (request) => ({
    model: request.route.model,
    stream: true,
    // By default, Ollama drops the oldest messages of a long prompt, and the oldest tokens during a long response.
    truncate: false,
    shift: false,
    // Ollama reloads the model, and loses its cache, whenever `num_ctx` changes.
    options: { num_ctx: request.route.contextWindow, num_predict: request.maxTokens },
    keep_alive: request.ollamaModel?.keepAlive,
    think: selectThinkValue(request),
    tools: request.tools.length > 0 ? request.tools.map((tool) => ({ type: 'function', function: tool })) : undefined,
  }),

  getFirstItem: ({ system }) => (system ? { role: 'system', content: system } : undefined),

  encodeTurn: (turn) => (turn.role === 'assistant' ? [encodeAssistantMessage(turn)] : encodeUserMessages(turn)),

  readEvent,
}

/** Returns undefined for the model's default. */
function selectThinkValue({ ollamaModel, effort, isThinkingEnabled }: RequestOptions): boolean | string | undefined {
  const values = ollamaModel?.thinkValues ?? []
  const levels = EFFORTS.filter((level) => values.includes(level))
  if (!isThinkingEnabled) return values.includes(false) ? false : levels[0]
  if (!effort) return undefined
  const level = levels.findLast((candidate) => EFFORTS.indexOf(candidate) <= EFFORTS.indexOf(effort)) ?? levels[0]
  return level ?? (values.includes(true) || undefined)
}

function encodeAssistantMessage({ blocks }: AssistantTurn): object {
  const joinText = (type: 'text' | 'reasoning'): string =>
    blocks.map((block) => (block.type === type ? block.text : '')).join('')
  const calls = blocks
    .filter((block) => block.type === 'tool-call')
    .map(({ id, name, arguments: json }, index) => {
      const input = parseToolArguments(json)
      return { id, function: { index, name, arguments: isRecord(input) ? input : {} } }
    })
  return {
    role: 'assistant',
    content: joinText('text'),
    thinking: joinText('reasoning') || undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
  }
}

/** Not every template renders a tool message's images, so they follow in a user message. */
function encodeUserMessages({ results, parts }: UserTurn): object[] {
  const toolMessages = results.map(({ call, parts: resultParts }) => ({
    role: 'tool',
    tool_call_id: call.id,
    tool_name: call.name,
    content: joinTextParts(resultParts) || 'The image follows.',
  }))
  const images = [...results.flatMap((result) => result.parts), ...parts].flatMap((part: Part) =>
    part.type === 'image' ? [part.data] : [],
  )
  if (images.length + parts.length === 0) return toolMessages
  return [
    ...toolMessages,
    { role: 'user', content: joinTextParts(parts), images: images.length > 0 ? images : undefined },
  ]
}

function readEvent(event: OllamaEvent, reply: ReplyBuilder): void {
  if (event.error) throw ProviderError.fromStreamError({ message: event.error, code: event.status })
  const { thinking, content, tool_calls: calls } = event.message ?? {}
  if (thinking) reply.appendText(reply.openBlock('reasoning', 'reasoning'), thinking)
  if (content) reply.appendText(reply.openBlock('text', 'text'), content)
  // Each call arrives complete, in one event.
  for (const call of calls ?? []) {
    const input = call.function?.arguments ?? {}
    const block = reply.openToolCall(call, call.id, call.function?.name)
    reply.appendText(block, typeof input === 'string' ? input : JSON.stringify(input))
  }
  if (!event.done) return
  reply.usage = createUsage(event.prompt_eval_count, event.eval_count, event.prompt_eval_cached_count)
  reply.stopReason = event.done_reason === 'length' ? 'max-tokens' : 'stop'
  reply.isClosed = true
}
