import { parseToolArguments } from '@reins/runtime'
import type { ToolSchema } from '@reins/runtime/llm'
import { getModelCapabilities } from '../routing/known-models.ts'
import { toWireJson } from '../wire/json.ts'
import { ProviderError } from '../wire/provider-error.ts'
import { createUsage, type PartialBlock, type ReplyBuilder } from '../wire/reply.ts'
import {
  type AssistantTurn,
  dropTrailingReasoning,
  filterImageParts,
  joinTextParts,
  type Part,
  type ToolCall,
} from '../wire/turns.ts'
import type { Api, RequestOptions } from './api.ts'

interface Item {
  type: string
  id?: string
  call_id?: string
  name?: string
  arguments?: string
  input?: string
  phase?: string | null
  content?: { text?: string; refusal?: string }[]
  summary?: { text?: string }[]
  encrypted_content?: string | null
}

interface WireResponse {
  status?: string
  output?: Item[]
  error?: unknown
  incomplete_details?: { reason?: string } | null
  usage?: {
    input_tokens?: number
    output_tokens?: number
    input_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number }
  } | null
}

interface ResponsesEvent extends WireResponse {
  type?: string
  output_index?: number
  item_id?: string
  summary_index?: number
  item?: Item
  delta?: string
  response?: WireResponse
}

const BLOCK_TYPES = new Map<string, PartialBlock['type']>([
  ['message', 'text'],
  ['reasoning', 'reasoning'],
  ['function_call', 'tool-call'],
  ['custom_tool_call', 'tool-call'],
])

/** GPT models were trained to write a patch as plain text. Elsewhere in Reins, that text is the parameter `input`. */
const FREEFORM_TOOL = 'apply_patch'

const isFreeform = (name: string, { provider, route, rejectedFields }: RequestOptions): boolean =>
  name === FREEFORM_TOOL &&
  provider.name === 'openai' &&
  /^gpt-[5-9]/.test(route.model) &&
  !rejectedFields.has('custom_tool')

/** A call that the model made as a function call is sent back as one. */
const isFreeformCall = ({ name, metadata }: ToolCall, request: RequestOptions): boolean =>
  isFreeform(name, request) && !String(metadata?.['id']).startsWith('fc_')

/** OpenAI's Responses API. Requests set `store: false`, so encrypted reasoning is sent back with the history. */
export const openaiResponses: Api<ResponsesEvent> = {
  getPath: () => '/responses',
  modelsPath: '/models',
  historyField: 'input',
  optionalFields: ['include', 'prompt_cache_key', 'reasoning'],
  buildHeaders: (key) => ({ authorization: key && `Bearer ${key}` }),

  buildFields(request) {
    const { route, system, tools, maxTokens, cacheKey } = request
    return {
      model: route.model,
      stream: true,
      store: false,
      max_output_tokens: Math.max(maxTokens, 16),
      ...buildReasoningFields(request),
      prompt_cache_key: cacheKey,
      instructions: system,
      tools: tools.length > 0 ? tools.map((tool) => encodeTool(tool, request)) : undefined,
    }
  },

  encodeTurn(turn, request) {
    if (turn.role === 'assistant') return encodeAssistantItems(turn, request)
    const outputs = turn.results.map(({ call, parts }) => ({
      type: isFreeformCall(call, request) ? 'custom_tool_call_output' : 'function_call_output',
      call_id: call.id,
      output: filterImageParts(parts).length > 0 ? parts.map(encodePart) : joinTextParts(parts),
    }))
    const messages = turn.parts.length > 0 ? [{ role: 'user', content: turn.parts.map(encodePart) }] : []
    const tools = turn.addedTools.map((tool) => encodeTool(tool, request))
    const additions = tools.length > 0 ? [{ type: 'additional_tools', role: 'developer', tools }] : []
    const updates = turn.effort ? [{ type: 'configuration_update', reasoning: { effort: turn.effort } }] : []
    return [...outputs, ...additions, ...messages, ...updates]
  },

  listExtensions: (request) => [
    ...(request.toolLoading === 'additional_tools' ? [request.toolLoading] : []),
    ...(request.tools.some(({ name }) => isFreeform(name, request)) ? ['custom_tool' as const] : []),
  ],

  readEvent(event, reply) {
    const { type, item } = event
    const key = event.output_index ?? event.item_id ?? item?.id
    if (type === 'error') throw ProviderError.fromStreamError(event.error ?? event)
    const partial = item && beginItem(key, item, reply)
    if (partial && type === 'response.output_item.done') finishItem(partial, item, reply)
    // Freeform input is not JSON, so it is converted once it is complete.
    if (type?.endsWith('.delta') && type !== 'response.custom_tool_call_input.delta')
      reply.appendText(reply.findBlock(key), event.delta)
    if (type === 'response.reasoning_summary_part.added' && event.summary_index)
      reply.appendText(reply.findBlock(key), '\n\n')
    const response = event.response ?? event
    if (response.error) throw ProviderError.fromStreamError(response.error)
    const isFinal = response.status === 'completed' || response.status === 'incomplete' || type === 'response.completed'
    if (isFinal) readFinalResponse(response, reply)
  },
}

function encodeTool(tool: ToolSchema, request: RequestOptions): object {
  if (isFreeform(tool.name, request)) return { type: 'custom', name: tool.name, description: tool.description }
  // Strict mode, the default here, would make every optional parameter required.
  return { type: 'function', ...tool, strict: false }
}

function buildReasoningFields({ project, provider, route, effort }: RequestOptions): object {
  if (getModelCapabilities(project, provider, route.model).efforts.length === 0) return {}
  const summary = project.settings.get('showThinkingSummaries') ? 'auto' : undefined
  return { reasoning: (effort ?? summary) && { effort, summary }, include: ['reasoning.encrypted_content'] }
}

function readFinalResponse(
  { status, output, incomplete_details: incompleteDetails, usage }: WireResponse,
  reply: ReplyBuilder,
): void {
  // Gateways change the IDs and indexes in the final output list, so items are matched in order within each type.
  const streamed = Map.groupBy(reply.blocks, ({ type }): unknown => type)
  for (const item of output ?? []) {
    const partial = streamed.get(BLOCK_TYPES.get(item.type))?.shift() ?? beginItem(item, item, reply)
    if (partial) finishItem(partial, item, reply)
  }
  if (usage) {
    const details = usage.input_tokens_details
    reply.usage = createUsage(
      usage.input_tokens,
      usage.output_tokens,
      details?.cached_tokens,
      details?.cache_write_tokens,
    )
  }
  if (incompleteDetails?.reason === 'content_filter') reply.stopReason = { refused: 'content filter' }
  else reply.stopReason = incompleteDetails || status === 'incomplete' ? 'max-tokens' : 'stop'
  reply.isClosed = true
}

function beginItem(key: unknown, item: Item, reply: ReplyBuilder): PartialBlock | undefined {
  const type = BLOCK_TYPES.get(item.type)
  return type === 'tool-call' ? reply.openToolCall(key, item.call_id, item.name) : type && reply.openBlock(key, type)
}

function finishItem(partial: PartialBlock, item: Item, reply: ReplyBuilder): void {
  const { type, id, phase, encrypted_content: encrypted } = item
  const summary = item.summary ?? []
  const content = item.content ?? []
  if (type !== 'reasoning') partial.metadata = { ...(id && { id }), ...(phase && { phase }) }
  // Open models send their reasoning as plain content.
  else if (encrypted || content.length > 0) {
    const reasoning = encrypted ? { encrypted_content: encrypted } : { content }
    partial.metadata = { item: { type, ...(id && { id }), summary, ...reasoning } }
  }
  const parts = [...summary, ...content].map((part) => part.text ?? ('refusal' in part ? part.refusal : ''))
  const json = type === 'custom_tool_call' ? JSON.stringify({ input: item.input }) : item.arguments
  if (partial.text === '') reply.appendText(partial, json ?? parts.join(''))
}

/**
 * Reasoning is sent only to the model that wrote it, since no other can decrypt it. That model discards the reasoning
 * unless the adjacent items are unchanged, and rejects their IDs without it.
 */
function encodeAssistantItems(turn: AssistantTurn, request: RequestOptions): unknown[] {
  const blocks = dropTrailingReasoning(turn)
  // A call that was parsed from text replaces the item that followed the reasoning.
  const hasReasoning =
    turn.isSameModel &&
    blocks.some(({ metadata }) => metadata?.['item']) &&
    !blocks.some(({ metadata }) => metadata?.['isFromText'])
  return blocks.flatMap((block) => {
    const { id, phase, item } = block.metadata ?? {}
    const originalFields = hasReasoning && id ? { id, status: 'completed' } : undefined
    if (block.type === 'tool-call') {
      const input = parseToolArguments(block.arguments)
      const call = { ...originalFields, call_id: block.id, name: block.name }
      return isFreeformCall(block, request)
        ? { type: 'custom_tool_call', ...call, input: typeof input['input'] === 'string' ? input['input'] : '' }
        : { type: 'function_call', ...call, arguments: toWireJson(input) }
    }
    if (block.type === 'reasoning') return (hasReasoning && item) || []
    const content = originalFields ? [{ type: 'output_text', text: block.text, annotations: [] }] : block.text
    return { type: 'message', ...originalFields, role: 'assistant', content, phase }
  })
}

function encodePart(part: Part): object {
  if (part.type === 'text') return { type: 'input_text', text: part.text }
  return { type: 'input_image', image_url: `data:${part.mediaType};base64,${part.data}`, detail: 'auto' }
}
