import { setTimeout as sleep } from 'node:timers/promises'
import { UserError } from '@reins/base'
import {
  type AuxiliaryRequest,
  type Conversation,
  createPromptMessage,
  createReminderMessage,
  extractText,
  type Route,
} from '@reins/runtime'
import { LlmError, type StreamChunk } from '@reins/runtime/llm'
import { capEffort } from '../routing/effort.ts'
import { CorrectionCounter } from '../replies/corrections.ts'
import { parseClaudeModel } from '../routing/known-models.ts'
import { getRouter } from '../routing/router.ts'
import { getRoute, listFallbacks } from '../routing/selection.ts'
import { ModelClient } from './client.ts'
import { createJob, getCompatibility, type JobOptions } from './create-job.ts'
import { FIRST_BACKOFF_MS, getMaxRetries, isOutage } from './retries.ts'

/** Low, because the user is waiting with no progress indicator. */
const MAX_RETRIES = 3
const MAX_CORRECTIONS = 1
/** Thinking counts against the output limit, and many models cannot disable it. */
const THINKING_RESERVE_TOKENS: Record<string, number> = {
  low: 4096,
  medium: 16_000,
  high: 32_000,
  xhigh: 64_000,
  max: 64_000,
}

export async function completeSideCall(conversation: Conversation, call: AuxiliaryRequest): Promise<string> {
  const { prompt, withHistory, sharesCache, system, signal } = call
  const chosen = getRouter(conversation.project).resolve(call.model, getRoute(conversation))
  const isBrief = call.effort === undefined && !sharesCache
  const route = sharesCache
    ? getRoute(conversation)
    : capEffort(conversation.project, { ...chosen, effort: call.effort ?? (chosen.effort && 'low') })
  const content = typeof prompt === 'string' ? [{ type: 'text' as const, text: prompt }] : prompt
  const history = withHistory || sharesCache ? conversation.log.listModelMessages() : []
  const messages = [...history, createPromptMessage('', content)]
  const neverThinks = isBrief && (parseClaudeModel(route.model)?.version ?? 5) < 5
  const reserveTokens = neverThinks ? 0 : (THINKING_RESERVE_TOKENS[(!isBrief && route.effort) || 'low'] ?? 0)
  // A thinking budget depends on the output limit, and a different budget would miss the cache.
  const maxTokens = sharesCache
    ? undefined
    : call.maxTokens && Math.min(call.maxTokens + reserveTokens, route.maxOutputTokens)
  const shared = sharesCache ? conversation.log.getRequestPrefix() : undefined
  const request = {
    system: shared?.system ?? system,
    tools: shared?.tools,
    cacheKey: shared && conversation.id,
    messages,
    maxTokens,
    isBrief,
    signal,
    requiresVision: call.model === 'vision',
    purpose: 'side calls',
  }
  const chunks = await sendSideRequest(conversation, route, request)
  if (call.rejectsTruncation && chunks.some((chunk) => chunk.type === 'finish' && chunk.reason.kind === 'max-tokens'))
    throw new UserError('reply-truncated', `The reply of ${route.model} was cut off by its output limit.`)
  return extractText(
    chunks.flatMap((chunk) => (chunk.type === 'block-end' ? [chunk.block] : [])),
    '',
  )
}

/**
 * Returns the complete response to a request outside the agent loop. Does its own retries and fallbacks, since dsh does
 * not.
 */
export async function sendSideRequest(
  conversation: Conversation,
  initialRoute: Route,
  request: JobOptions,
): Promise<StreamChunk[]> {
  const fallbacks = listFallbacks(conversation, initialRoute)
  let route = initialRoute
  for (let retries = 0; ; retries++) {
    try {
      return await requestAnswer(conversation, route, request)
    } catch (error) {
      request.signal?.throwIfAborted()
      if (!(error instanceof LlmError)) throw error
      const { failure } = error
      if (retries < Math.min(MAX_RETRIES, getMaxRetries(conversation.project, failure, fallbacks.length > 0))) {
        await sleep(failure.providerRetryAfterMs ?? FIRST_BACKOFF_MS * 2 ** retries, undefined, {
          signal: request.signal,
        })
        continue
      }
      const next = isOutage(failure) && fallbacks.shift()
      if (!next) throw error
      route = next
      retries = -1
    }
  }
}

/** Sends `request`, and a correction if the reply has no answer. */
async function requestAnswer(conversation: Conversation, route: Route, request: JobOptions): Promise<StreamChunk[]> {
  const client = new ModelClient(getCompatibility(conversation, route))
  const corrections = new CorrectionCounter(MAX_CORRECTIONS, 'Write the requested answer now, as plain text.')
  let { messages } = request
  for (;;) {
    const sentMessages = messages
    const job = await createJob(conversation, route, {
      ...request,
      messages,
      onMistake(mistake) {
        messages = [...messages, createReminderMessage([corrections.createCorrection(mistake, route.model)])]
      },
    })
    const chunks = await Array.fromAsync(client.stream(job))
    if (messages === sentMessages) return chunks
  }
}
