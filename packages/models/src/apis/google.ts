import { parseTokenCount, parseToolArguments } from '@reins/runtime'
import { ProviderError } from '../wire/provider-error.ts'
import { createUsage, type ReplyBuilder, requireString } from '../wire/reply.ts'
import { type AssistantTurn, filterImageParts, joinTextParts, type Part } from '../wire/turns.ts'
import type { Api, RequestOptions } from './api.ts'
import { getProperties } from './schemas.ts'

interface WirePart {
  text?: string
  thought?: boolean
  thoughtSignature?: string
  functionCall?: { id?: string; name?: string; args?: unknown }
}

interface GoogleEvent {
  error?: unknown
  candidates?: { content?: { parts?: WirePart[] }; finishReason?: string; finishMessage?: string }[]
  promptFeedback?: { blockReason?: string }
  usageMetadata?: {
    promptTokenCount?: number
    candidatesTokenCount?: number
    thoughtsTokenCount?: number
    cachedContentTokenCount?: number
  }
}

/**
 * Google's documented placeholder signature for a call that Gemini did not make. Without it, Gemini 3 rejects the
 * history.
 */
const NO_SIGNATURE = 'skip_thought_signature_validator'
const BUDGETS: Record<string, number> = { low: 2048, medium: 8192, high: 24_576 }
const MALFORMED_REASONS = /MALFORMED|TOOL_CALL|SIGNATURE|^OTHER$/

const usesThinkingBudget = ({ route }: RequestOptions): boolean => /gemini-[12]/.test(route.model)

export const google: Api<GoogleEvent> = {
  getPath: ({ route }) =>
    `/v1beta/models/${encodeURIComponent(route.model.replace(/^models\//, ''))}:streamGenerateContent?alt=sse`,
  modelsPath: '/v1beta/models?pageSize=1000',
  historyField: 'contents',
  optionalFields: ['thinking'],
  buildHeaders: (key) => ({ 'x-goog-api-key': key }),

  buildFields(request) {
    const { system, tools, maxTokens, effort, rejectedFields } = request
    const thinkingDepth =
      effort &&
      (usesThinkingBudget(request) ? { thinkingBudget: BUDGETS[effort] } : { thinkingLevel: effort.toUpperCase() })
    // The older `parameters` field does not allow a dash in a property name, such as Grep's `-i`.
    const functionDeclarations = tools.map(({ name, description, parameters }) => ({
      name,
      description,
      parametersJsonSchema: Object.keys(getProperties(parameters)).length > 0 ? parameters : undefined,
    }))
    return {
      generationConfig: {
        maxOutputTokens: maxTokens,
        thinkingConfig: rejectedFields.has('thinking') ? undefined : { includeThoughts: true, ...thinkingDepth },
      },
      tools: tools.length > 0 ? [{ functionDeclarations }] : undefined,
      systemInstruction: system ? { parts: [{ text: system }] } : undefined,
    }
  },

  encodeTurn(turn, request) {
    const toWireId = (id: string): string | undefined => (usesThinkingBudget(request) ? undefined : id)
    if (turn.role === 'assistant') return [{ role: 'model', parts: encodeAssistantParts(turn, toWireId) }]
    const responses = turn.results.map(({ call, parts, isError }) => ({
      functionResponse: {
        id: toWireId(call.id),
        name: call.name,
        response: { [isError ? 'error' : 'output']: joinTextParts(parts) || 'The image follows.' },
      },
    }))
    const rest = [...turn.results.flatMap(({ parts }) => filterImageParts(parts)), ...turn.parts].map(encodePart)
    return [responses, rest].filter((parts) => parts.length > 0).map((parts) => ({ role: 'user', parts }))
  },

  readEvent({ error, candidates, promptFeedback, usageMetadata: usage }, reply) {
    if (error) throw ProviderError.fromStreamError(error)
    const { content, finishReason, finishMessage } = candidates?.[0] ?? {}
    for (const part of content?.parts ?? []) readPart(part, reply)
    if (finishReason) reply.stopReason = parseStopReason(finishReason, requireString(finishMessage))
    if (promptFeedback?.blockReason) reply.stopReason = { refused: promptFeedback.blockReason }
    if (!usage) return
    const output = parseTokenCount(usage.candidatesTokenCount) + parseTokenCount(usage.thoughtsTokenCount)
    reply.usage = createUsage(usage.promptTokenCount, output, usage.cachedContentTokenCount)
  },
}

function parseStopReason(reason: string, sentText: string): ReplyBuilder['stopReason'] {
  if (reason === 'STOP') return 'stop'
  if (reason === 'MAX_TOKENS' || reason === 'CONTINUATION') return 'max-tokens'
  return MALFORMED_REASONS.test(reason) ? { malformed: reason, sentText } : { refused: reason }
}

/** Text arrives in unindexed chunks, and its signature often on an empty final chunk. */
function readPart({ text, thought, thoughtSignature, functionCall: call }: WirePart, reply: ReplyBuilder): void {
  if (!call && !text && !thoughtSignature) return
  const { blocks } = reply
  const type = thought ? 'reasoning' : 'text'
  const last = blocks.at(-1)
  const continuesLast =
    last &&
    !(thoughtSignature && last.metadata['signature']) &&
    (last.type === type || (!text && last.type === 'tool-call'))
  const partial = call
    ? reply.openToolCall(blocks.length, call.id, call.name)
    : continuesLast
      ? last
      : reply.openBlock(blocks.length, type)
  if (thoughtSignature) partial.metadata['signature'] = thoughtSignature
  reply.appendText(partial, call ? JSON.stringify(call.args ?? {}) : text)
}

function encodeAssistantParts(
  { blocks, isSameModel }: AssistantTurn,
  toWireId: (id: string) => string | undefined,
): object[] {
  const firstCall = blocks.find(({ type }) => type === 'tool-call')
  return blocks.flatMap((block): object[] => {
    const originalSignature = isSameModel ? block.metadata?.['signature'] : undefined
    const thoughtSignature = originalSignature ?? (block === firstCall ? NO_SIGNATURE : undefined)
    if (block.type === 'tool-call') {
      return [
        {
          functionCall: { id: toWireId(block.id), name: block.name, args: parseToolArguments(block.arguments) },
          thoughtSignature,
        },
      ]
    }
    if (block.type === 'text') return [{ text: block.text, thoughtSignature }]
    return thoughtSignature ? [{ text: block.text, thought: true, thoughtSignature }] : []
  })
}

function encodePart(part: Part): object {
  return part.type === 'text' ? { text: part.text } : { inlineData: { mimeType: part.mediaType, data: part.data } }
}
