import { getValueAtPath } from '@reins/compat/json'
import { readEnv } from '@reins/config'
import { parseToolArguments, TOOL_SEARCH } from '@reins/runtime'
import type { ToolSchema } from '@reins/runtime/llm'
import { parseClaudeModel } from '../routing/known-models.ts'
import {
  type AssistantTurn,
  dropTrailingReasoning,
  filterImageParts,
  joinTextParts,
  type Part,
  type UserTurn,
} from '../wire/turns.ts'
import { type AnthropicEvent, readEvent } from './anthropic-reply.ts'
import type { Api, Extension, RequestOptions } from './api.ts'
import { addCacheBreakpoint, getCacheControl, listCacheExtensions } from './cache-control.ts'

interface Thinking {
  type: 'enabled' | 'adaptive' | 'disabled' | 'between_tools'
  budget_tokens?: number
  display?: 'summarized' | 'omitted' | 'updates' | undefined
  block_binding?: object | undefined
}

const MIN_BUDGET = 1024
/** The thinking budget in tokens for each effort level, for models that take a budget instead of a level. */
const BUDGETS: Record<string, number> = { low: 2048, medium: 8000, high: 16_000, xhigh: 24_000, max: Infinity }

export const anthropic: Api<AnthropicEvent> = {
  getPath: () => '/v1/messages',
  modelsPath: '/v1/models?limit=1000',
  historyField: 'messages',
  optionalFields: ['thinking', 'output_config', 'anthropic-beta'],

  buildHeaders: (key, request) => ({
    'x-api-key': key,
    'anthropic-version': '2023-06-01',
    'anthropic-beta':
      request && !request.rejectedFields.has('anthropic-beta') ? listBetas(request).join(',') : undefined,
  }),

  buildFields(request) {
    const { route, system, tools, maxTokens, effort } = request
    const thinking = getThinkingConfig(request)
    // The API rejects the two highest effort levels when thinking is disabled.
    const isTooHigh = thinking && !request.isThinkingEnabled && (effort === 'xhigh' || effort === 'max')
    return {
      model: route.model,
      max_tokens: maxTokens,
      stream: true,
      thinking,
      output_config: effort && { effort: isTooHigh ? 'high' : effort },
      tools: tools.length > 0 ? encodeTools(request) : undefined,
      system: system ? [{ type: 'text', text: system, cache_control: getCacheControl(request) }] : undefined,
    }
  },

  encodeTurn(turn, request, isCacheBreakpoint) {
    if (turn.role === 'assistant')
      return [
        { role: 'assistant', content: dropTrailingReasoning(turn).filter(isReplayable).map(encodeAssistantBlock) },
      ]
    const isReferenced = request.toolLoading === 'tool_reference' && turn.addedTools.length > 0
    const content = isReferenced ? encodeToolReferences(turn) : encodeUserBlocks(turn)
    const message = { role: 'user', content: isCacheBreakpoint ? addCacheBreakpoint(content, request) : content }
    const updates = turn.effort ? [{ role: 'system', content: [], output_config: { effort: turn.effort } }] : []
    if (isReferenced || turn.addedTools.length === 0) return [message, ...updates]
    const additions = turn.addedTools.map((tool) => ({
      type: 'tool_addition',
      tool: { type: 'tool_definition', definition: encodeTool(tool, request) },
    }))
    return [message, { role: 'system', content: additions }, ...updates]
  },

  listExtensions(request) {
    const extensions: Extension[] = listCacheExtensions(request)
    if (streamsToolInput(request)) extensions.push('eager_input_streaming')
    if (request.toolLoading === 'tool_addition') return [...extensions, 'tool_addition', 'defer_loading']
    return request.toolLoading === 'tool_reference' ? [...extensions, 'defer_loading'] : extensions
  },

  isThinkingUserVisible: ({ thinking }) =>
    getValueAtPath(thinking, ['display']) === 'updates' || getValueAtPath(thinking, ['type']) === 'between_tools',

  readEvent,
}

function encodeTools(request: RequestOptions): object[] {
  const { tools, loadedTools, toolLoading } = request
  // The first of `loadedTools` is the placeholder.
  const deferredCount = toolLoading === 'tool_reference' ? Infinity : toolLoading === 'tool_addition' ? 1 : 0
  return [
    ...tools.map((tool) => encodeTool(tool, request)),
    ...loadedTools.slice(0, deferredCount).map((tool) => ({ ...encodeTool(tool, request), defer_loading: true })),
  ]
}

function encodeTool({ name, description, parameters }: ToolSchema, request: RequestOptions): object {
  return { name, description, input_schema: parameters, eager_input_streaming: streamsToolInput(request) || undefined }
}

/** Without `eager_input_streaming`, the stream is silent until a long parameter is complete, and may time out. */
function streamsToolInput({ project, provider, rejectedFields }: RequestOptions): boolean {
  const isRequested =
    readEnv(project.env, 'CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING') ?? isAnthropicHost(provider)
  return isRequested && !rejectedFields.has('eager_input_streaming')
}

/** References replace the content of the last ToolSearch result, since they cannot be mixed with text there. */
function encodeToolReferences(turn: UserTurn): object[] {
  const index = turn.results.findLastIndex(({ call, isError }) => call.name === TOOL_SEARCH && !isError)
  const blocks = encodeUserBlocks(turn)
  const content = turn.addedTools.map(({ name }) => ({ type: 'tool_reference', tool_name: name }))
  const originalContent = turn.results[index]?.parts.map(encodePart) ?? []
  return blocks.with(index, { ...blocks[index], content }).toSpliced(turn.results.length, 0, ...originalContent)
}

/** An error result may contain only text, so its images follow the tool results. */
function encodeUserBlocks({ results, parts }: UserTurn): object[] {
  const toolResults = results.map(({ call, parts: resultParts, isError }) => ({
    type: 'tool_result',
    tool_use_id: call.id,
    content: isError
      ? [{ type: 'text', text: joinTextParts(resultParts) || 'The image follows.' }]
      : resultParts.map(encodePart),
    is_error: isError || undefined,
  }))
  const images = results.flatMap((result) => (result.isError ? filterImageParts(result.parts) : []))
  return [...toolResults, ...[...images, ...parts].map(encodePart)]
}

function encodePart(part: Part): object {
  return part.type === 'text'
    ? part
    : { type: 'image', source: { type: 'base64', media_type: part.mediaType, data: part.data } }
}

/** Reasoning that was tagged inside text has a `field` for Chat Completions, and no signature. */
const isReplayable = ({ metadata }: AssistantTurn['blocks'][number]): boolean => metadata?.['field'] === undefined

function encodeAssistantBlock(
  block: AssistantTurn['blocks'][number],
  index: number,
  blocks: AssistantTurn['blocks'],
): object {
  if (block.type === 'tool-call')
    return { type: 'tool_use', id: block.id, name: block.name, input: parseToolArguments(block.arguments) }
  const { data, signature } = block.metadata ?? {}
  // Signed text is a progress note. It is sent back as the original thinking block, unless the tool call after it was
  // truncated.
  const isNote = Boolean(signature) && index < blocks.length - 1
  if (block.type === 'text' && !isNote) return { type: 'text', text: block.text }
  return data === undefined
    ? { type: 'thinking', thinking: block.text, signature }
    : { type: 'redacted_thinking', data }
}

/**
 * Models up to 4.5 take a token budget, models from 4.7 use adaptive thinking, and 4.6 supports both. An unknown model
 * is treated as version 5.
 */
function getThinkingConfig(request: RequestOptions): Thinking | undefined {
  const { project, route, maxTokens, isThinkingEnabled } = request
  const { env } = project
  const { version = 5 } = parseClaudeModel(route.model) ?? {}
  if (version < 3.7 || readEnv(env, 'CLAUDE_CODE_DISABLE_THINKING')) return undefined
  if (!isThinkingEnabled) return getMinimalThinkingConfig(route.model)
  if (version > 4.6 || (version === 4.6 && !readEnv(env, 'CLAUDE_CODE_DISABLE_ADAPTIVE_THINKING'))) {
    return getAdaptiveThinkingConfig(request)
  }
  const requested = readEnv(env, 'MAX_THINKING_TOKENS') ?? BUDGETS[route.effort ?? ''] ?? Math.floor(maxTokens / 2)
  const budget = Math.min(Math.max(requested, MIN_BUDGET), maxTokens - MIN_BUDGET)
  return budget >= MIN_BUDGET ? { type: 'enabled', budget_tokens: budget } : undefined
}

/** Only models from version 5 think by default, and the larger ones cannot disable thinking. */
function getMinimalThinkingConfig(model: string): Thinking | undefined {
  const { family, version = 0 } = parseClaudeModel(model) ?? {}
  if (version < 5 || family === 'fable' || family === 'mythos') return undefined
  if (family === 'haiku' || version === 5) return { type: 'disabled' }
  return family === 'sonnet' && version === 5.5 ? { type: 'between_tools' } : undefined
}

/**
 * In Fable, and in other models from 5.1, progress notes between tool calls arrive as thinking blocks, which are empty
 * unless requested. From 5.1, the API also rejects a thinking block if anything before it has changed, as when an old
 * result is pruned. Each fix needs a beta header, which a gateway may not forward.
 */
function getAdaptiveThinkingConfig(request: RequestOptions): Thinking {
  const { project, route } = request
  const { settings } = project
  const { family, version = 5 } = parseClaudeModel(route.model) ?? {}
  const hasBetas = (version > 5 || family === 'fable') && canSendBetas(request)
  const notes = hasBetas && family !== 'haiku' ? 'updates' : undefined
  return {
    type: 'adaptive',
    display: project.options.thinkingDisplay ?? (settings.get('showThinkingSummaries') ? 'summarized' : notes),
    block_binding: hasBetas ? { prefix_mismatch_behavior: 'drop_block' } : undefined,
  }
}

const isAnthropicHost = ({ name, baseUrl, preset }: RequestOptions['provider']): boolean =>
  name === 'anthropic' && baseUrl === preset?.baseUrl

export function canSendBetas(request: Pick<RequestOptions, 'project' | 'provider' | 'rejectedFields'>): boolean {
  const { project, provider, rejectedFields } = request
  return (
    provider.baseUrl === provider.preset?.baseUrl &&
    !rejectedFields.has('anthropic-beta') &&
    !readEnv(project.env, 'CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS')
  )
}

function listBetas(request: RequestOptions): string[] {
  const { project, provider, route, rejectedFields } = request
  const { env, options } = project
  const claude = parseClaudeModel(route.model)
  const thinking = rejectedFields.has('thinking') ? undefined : getThinkingConfig(request)
  const builtIn = [
    thinking?.type === 'enabled' && !readEnv(env, 'DISABLE_INTERLEAVED_THINKING') && 'interleaved-thinking-2025-05-14',
    thinking?.display === 'updates' && 'thinking-display-updates-2026-08-18',
    thinking?.block_binding && 'thinking-binding-controls-2026-08-01',
    // A gateway may reject a beta, so it gets this one only once it is needed.
    (request.hasEffortUpdates || (request.supportsEffortUpdates && canSendBetas(request))) &&
      'mid-conversation-output-config-2026-07-01',
    request.toolLoading === 'tool_addition' && 'inline-tools-2026-09-15',
    claude && claude.version < 4.7 && route.contextWindow > 200_000 && 'context-1m-2025-08-07',
  ]
  const requested =
    provider.name === 'anthropic' ? [env['ANTHROPIC_BETAS'], options.betas].flat().join(',').split(',') : []
  const all = [...(readEnv(env, 'CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS') ? [] : builtIn), ...requested]
  return [...new Set(all.flatMap((beta) => (beta && beta.trim()) || []))]
}
