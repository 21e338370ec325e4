import type { Context } from '@deepseek-ai/cordis'
import type { Conversation } from '@reins/runtime'
import { type ModelRequest, registerModelBackend, type StreamChunk } from '@reins/runtime/llm'
import { getRouter } from '../routing/router.ts'
import { getRoute } from '../routing/selection.ts'
import { sendSideRequest } from './side-calls.ts'
import { getStepTracker } from './step-tracker.ts'

export function attachAdapter(ctx: Context): void {
  registerModelBackend(ctx, {
    selectModel: (conversation) => (getStepTracker(conversation).route = getRoute(conversation)),
    stream: streamReply,
  })
}

/** Sends `request` with the provider and API key of `conversation`, as a step or as a side call of a dsh plugin. */
async function* streamReply(conversation: Conversation, request: ModelRequest): AsyncIterable<StreamChunk> {
  const { model, purpose, system, tools, messages, maxTokens, signal } = request
  const tracker = getStepTracker(conversation)
  const currentRoute = tracker.route ?? getRoute(conversation)
  const route =
    currentRoute.model === model ? currentRoute : getRouter(conversation.project).resolve(model, currentRoute)
  if (tracker.route && purpose === undefined) {
    tracker.route = undefined
    return yield* tracker.stream(route, request)
  }
  const limit = maxTokens && Math.min(maxTokens, route.maxOutputTokens)
  // The compaction request extends the conversation's history, so it can read the prompt cache.
  const cacheKey = purpose === 'compaction' ? conversation.id : undefined
  yield* await sendSideRequest(conversation, route, {
    system,
    tools,
    messages,
    maxTokens: limit,
    signal,
    cacheKey,
    purpose: purpose ?? 'side calls',
  })
}
