import { stateFor } from '@reins/base'
import { type Conversation, countPromptTokens, type Route } from '@reins/runtime'
import type { ModelRequest, StreamChunk } from '@reins/runtime/llm'
import { describePause } from '../cost/cache-tracker.ts'
import { CorrectionCounter, hasAnswered } from '../replies/corrections.ts'
import { parseClaudeModel } from '../routing/known-models.ts'
import { formatRouteName } from '../routing/router.ts'
import { ModelClient } from './client.ts'
import { createJob, getCompatibility } from './create-job.ts'
import type { ResponseStats } from './job.ts'

/** Our count is an estimate, so a difference is reported only if it exceeds both this and half the prompt. */
const MIN_MISSING_TOKENS = 1000
const MAX_CORRECTIONS = 3
/** Behind a gateway, Ollama drops the oldest messages of a prompt that exceeds this many tokens. */
const OLLAMA_DEFAULT_WINDOW = 4096
/** A server counts at least this fraction of the tokens that we estimate for new messages. */
const MIN_COUNTED_FRACTION = 0.75
/** A cache with no stated lifetime may expire after this long. `CacheTracker` reports the expiry of Claude's. */
const MIN_CACHE_LIFETIME_MS = 5 * 60_000

/** What the provider's cache depends on, besides the history. */
interface CachePrefix {
  route: Route
  system: string | undefined
  tools: string
  at: number
  effort?: string | undefined
}

/** Sends and tracks the agent loop's requests, each of which extends the previous one. */
class StepTracker {
  /** The route that was reported to dsh for the next request. */
  route: Route | undefined
  contextTokens: number | undefined
  isCounted = true

  readonly #conversation: Conversation
  /** Only the latest client is kept, since it retains the entire encoded history. */
  #current: { key: string; client: ModelClient } | undefined
  #lastPrefix: CachePrefix | undefined
  #lastStats: ResponseStats | undefined
  #hasWarned = false
  readonly corrections = new CorrectionCounter(MAX_CORRECTIONS)

  constructor(conversation: Conversation) {
    this.#conversation = conversation
  }

  async *stream(route: Route, { system, tools, messages, signal }: ModelRequest): AsyncGenerator<StreamChunk> {
    const conversation = this.#conversation
    const prefix = { route, system, tools: JSON.stringify(tools), at: Date.now() }
    const inspectResponse = (stats: ResponseStats): string | undefined => this.#inspectResponse(prefix, stats)
    let correction: string | undefined
    const job = await createJob(conversation, route, {
      system,
      tools,
      messages,
      signal,
      cacheKey: conversation.id,
      inspectResponse,
      listTools: () => conversation.tools.list(),
      onMistake: (mistake) => {
        const isSilence = mistake.kind === 'empty-reply' || mistake.kind === 'reasoning-only'
        if (isSilence && this.corrections.count === 0 && hasAnswered(messages)) return
        correction = this.corrections.createCorrection(mistake, route.model)
        conversation.recordRepair(mistake.kind, 'Told the model what was wrong with its reply.')
      },
    })
    const key = [formatRouteName(route), job.provider.api, route.images].join(' ')
    if (this.#current?.key !== key)
      this.#current = { key, client: new ModelClient(getCompatibility(conversation, route)) }
    yield* this.#current.client.stream(job)
    // The correction extends the turn, so Stop hooks do not see the reply as an answer.
    if (correction === undefined) this.corrections.count = 0
    else if (!signal?.aborted) conversation.wake(correction)
  }

  #inspectResponse(prefix: CachePrefix, stats: ResponseStats): string | undefined {
    const previous = this.#lastPrefix
    const current = { ...prefix, effort: stats.baselineEffort }
    this.#lastPrefix = current
    this.contextTokens = countPromptTokens(stats.usage) + stats.usage.outputTokens
    this.isCounted = stats.isCounted
    this.#warnIfTruncated(prefix.route, stats)
    return previous && !this.#conversation.parent ? describeCacheBreak(previous, current, stats) : undefined
  }

  #warnIfTruncated(route: Route, stats: ResponseStats): void {
    const counted = countPromptTokens(stats.usage)
    const previous = stats.wasRewritten ? undefined : this.#lastStats
    this.#lastStats = stats
    const isFarBelowEstimate = stats.sentTokens - counted > Math.max(counted, MIN_MISSING_TOKENS)
    const isStuckAtOllamaDefault =
      previous !== undefined &&
      counted <= OLLAMA_DEFAULT_WINDOW &&
      countPromptTokens(previous.usage) + (stats.sentTokens - previous.sentTokens) * MIN_COUNTED_FRACTION >
        OLLAMA_DEFAULT_WINDOW
    const isTruncated = counted > 0 && (isFarBelowEstimate || isStuckAtOllamaDefault)
    if (!isTruncated || this.#hasWarned || parseClaudeModel(route.model)) return
    this.#hasWarned = true
    this.#conversation.main.notify(
      'warning',
      `${formatRouteName(route)} counted ${counted} tokens of about ${stats.sentTokens} sent, so its server has probably truncated the prompt. ` +
        `Raise its context size (OLLAMA_CONTEXT_LENGTH, or --ctx-size for llama.cpp), and set the model's "contextWindow" to match.`,
    )
  }
}

export const getStepTracker = stateFor((conversation: Conversation) => new StepTracker(conversation))

/** Claude 4.5 and older take no effort level, but their thinking budget follows it. */
const hasNewThinkingBudget = (previous: Route, current: Route): boolean =>
  previous.effort !== current.effort && (parseClaudeModel(current.model)?.version ?? 5) < 4.6

function describeCacheBreak(
  previous: CachePrefix,
  current: CachePrefix,
  { wasRewritten, usage }: ResponseStats,
): string | undefined {
  if (formatRouteName(previous.route) !== formatRouteName(current.route))
    return `the switch from ${previous.route.model} to ${current.route.model}`
  if (previous.tools !== current.tools) return 'a change to the list of tools'
  if (previous.system !== current.system) return 'a change to the system prompt'
  if (wasRewritten) return 'compaction or pruning of the history'
  if (previous.effort !== current.effort || hasNewThinkingBudget(previous.route, current.route))
    return 'a change of effort'
  const pauseMs = current.at - previous.at
  const mayHaveExpired = !parseClaudeModel(current.route.model) && pauseMs > MIN_CACHE_LIFETIME_MS
  return mayHaveExpired && !usage.cacheReadTokens ? describePause(pauseMs) : undefined
}
