import { parseToolArguments } from '@reins/runtime'
import { parseClaudeModel } from '../routing/known-models.ts'
import { toWireJson } from '../wire/json.ts'
import { type AssistantTurn, filterImageParts, joinTextParts, type Part, type UserTurn } from '../wire/turns.ts'
import type { Api, RequestOptions } from './api.ts'
import { addCacheBreakpoint, getCacheControl, listCacheExtensions } from './cache-control.ts'
import { type ChatEvent, readEvent } from './openai-chat-reply.ts'
import { filterRecords } from './schemas.ts'

interface ChatMessage {
  role: string
  content: string | object[]
}

/** OpenRouter's format names for the vendors that reject their own reasoning without its signature. */
const SIGNED_FORMATS = /^(anthropic|google)-/

/** The Chat Completions API, as implemented by OpenAI and compatible servers. */
export const openaiChat: Api<ChatEvent> = {
  getPath: () => '/chat/completions',
  modelsPath: '/models',
  historyField: 'messages',
  optionalFields: [
    'stream_options',
    'reasoning_effort',
    'thinking',
    'tool_stream',
    'session_id',
    'max_tokens',
    'reasoning_content',
    'reasoning',
  ],
  buildHeaders: (key) => ({ authorization: key && `Bearer ${key}` }),

  buildFields(request) {
    const { provider, route, tools, maxTokens, rejectedFields } = request
    // OpenAI's reasoning models and Moonshot require `max_completion_tokens`, which most other servers ignore.
    const usesMaxCompletionTokens =
      rejectedFields.has('max_tokens') || provider.name === 'moonshot' || /^(gpt-[5-9]|o\d)/.test(route.model)
    return {
      model: route.model,
      stream: true,
      stream_options: { include_usage: true },
      [usesMaxCompletionTokens ? 'max_completion_tokens' : 'max_tokens']: maxTokens,
      tools: tools.length > 0 ? tools.map((tool) => ({ type: 'function', function: tool })) : undefined,
      ...buildVendorFields(request),
    }
  },

  // Many chat templates allow one system message, at the start. Reminders are user text, so there is never another.
  getFirstItem: (request) =>
    request.system ? markForCaching([{ role: 'system', content: request.system }], request, true)[0] : undefined,

  encodeTurn: (turn, request, isCacheBreakpoint) =>
    turn.role === 'assistant'
      ? [encodeAssistantMessage(turn, request)]
      : markForCaching(encodeUserMessages(turn, request), request, isCacheBreakpoint),

  listExtensions: (request) =>
    needsCacheBreakpoints(request) ? [...listCacheExtensions(request), 'cache_control'] : [],

  readEvent,
}

/** Claude caches nothing without breakpoints, whichever gateway serves it. */
const needsCacheBreakpoints = (request: RequestOptions): boolean =>
  Boolean(parseClaudeModel(request.route.model) && getCacheControl(request)) &&
  !request.rejectedFields.has('cache_control')

/** A breakpoint belongs to a content part. Every message gets parts, so that it keeps its form when that moves on. */
function markForCaching(messages: ChatMessage[], request: RequestOptions, isCacheBreakpoint: boolean): ChatMessage[] {
  if (!needsCacheBreakpoints(request)) return messages
  return messages.map(({ content, ...rest }, index) => {
    const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : content
    const isMarked = isCacheBreakpoint && index === messages.length - 1
    return { ...rest, content: isMarked ? addCacheBreakpoint(parts, request) : parts }
  })
}

function buildVendorFields({ provider, route, effort, isThinkingEnabled, cacheKey, tools }: RequestOptions): object {
  if (provider.name === 'openrouter') {
    return {
      reasoning: effort && { effort },
      // Pins a conversation to the host that has its prompt cache.
      session_id: cacheKey,
    }
  }
  const canDisableThinking =
    provider.name === 'deepseek' || (provider.name === 'moonshot' && /k2\.[56]/.test(route.model))
  if (canDisableThinking && !isThinkingEnabled) return { thinking: { type: 'disabled' } }
  if (provider.name !== 'zai') return { reasoning_effort: effort }
  return {
    reasoning_effort: effort,
    thinking: { type: 'enabled', clear_thinking: false },
    tool_stream: tools.length > 0 || undefined,
  }
}

function encodeAssistantMessage(turn: AssistantTurn, request: RequestOptions): object {
  const calls = turn.blocks.filter((block) => block.type === 'tool-call')
  const text = joinBlockText(turn, 'text')
  return {
    role: 'assistant',
    // Moonshot rejects empty content, and many chat templates reject missing content.
    content: text === '' && request.provider.name === 'moonshot' ? undefined : text,
    ...buildReasoningFields(turn, request),
    tool_calls:
      calls.length > 0
        ? calls.map(({ id, name: tool, arguments: json, metadata }) => ({
            id,
            type: 'function',
            // Servers parse the history too, so arguments that were not JSON would fail every later request.
            function: { name: tool, arguments: toWireJson(parseToolArguments(json)) },
            extra_content: metadata?.['extra_content'],
          }))
        : undefined,
  }
}

function buildReasoningFields(turn: AssistantTurn, { rejectedFields, quirks }: RequestOptions): object {
  const { field, details } = turn.blocks.find(({ type }) => type === 'reasoning')?.metadata ?? {}
  const validDetails = filterRecords(turn.isSameModel && details).filter(
    ({ type, format, signature }) => signature || type !== 'reasoning.text' || !SIGNED_FORMATS.test(String(format)),
  )
  // OpenRouter's plain reasoning must not be sent without its details.
  if (details && validDetails.length === 0) return {}
  const name = typeof field === 'string' ? field : quirks.has('reasoning-always') ? 'reasoning_content' : undefined
  return {
    ...(name && !rejectedFields.has(name) && { [name]: joinBlockText(turn, 'reasoning') || ' ' }),
    reasoning_details: validDetails.length > 0 ? validDetails : undefined,
  }
}

function joinBlockText({ blocks }: AssistantTurn, type: 'text' | 'reasoning'): string {
  return blocks.map((block) => (block.type === type ? block.text : '')).join('')
}

/** A tool message can contain only text, so its images follow in a user message. */
function encodeUserMessages({ results, parts }: UserTurn, { quirks }: RequestOptions): ChatMessage[] {
  const all = [...results.flatMap((result) => filterImageParts(result.parts)), ...parts]
  const toolMessages = results.map(({ call, parts: resultParts }) => ({
    role: 'tool',
    tool_call_id: call.id,
    content: joinTextParts(resultParts) || 'The image follows.',
  }))
  const content = filterImageParts(all).length > 0 ? all.map(encodePart) : joinTextParts(all)
  const separator =
    toolMessages.length > 0 && quirks.has('strict-alternation') ? [{ role: 'assistant', content: 'Noted.' }] : []
  return all.length > 0 ? [...toolMessages, ...separator, { role: 'user', content }] : toolMessages
}

function encodePart(part: Part): object {
  return part.type === 'text'
    ? part
    : { type: 'image_url', image_url: { url: `data:${part.mediaType};base64,${part.data}` } }
}
