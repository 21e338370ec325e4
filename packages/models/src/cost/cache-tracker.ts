import { getErrorMessage, stateFor } from '@reins/base'
import { type CachePolicy, type Conversation, countPromptTokens, type Route } from '@reins/runtime'
import type { ResponseStats } from '../requests/job.ts'
import { parseClaudeModel } from '../routing/known-models.ts'
import { formatRouteName } from '../routing/router.ts'
import {
  addRecentConversation,
  type CachedRequest,
  readCachedRequests,
  readRecentSamples,
  toCacheSample,
} from './cache-history.ts'
import { getCachePolicy, getCacheRates, getConfiguredTtl } from './cache-policy.ts'
import { CACHE_TTL_MS, type CacheSample, type CacheTtl, chooseCacheTtl, MAX_CACHE_SAMPLES } from './cache-ttl.ts'
import type { CacheFields } from './charge.ts'

/** Decides the cache TTL of a conversation's requests, and records the TTL that each one used. */
class CacheTracker {
  readonly #conversation: Conversation
  readonly #samples: CacheSample[]
  /** The samples of other conversations, which are read on first use. */
  #earlierSamples: CacheSample[] | undefined
  #lastRequest: CachedRequest | undefined
  #wasCompacted = false
  #isIndexed = false

  constructor(conversation: Conversation) {
    this.#conversation = conversation
    const { parent, record } = conversation
    const requests = parent ? [] : this.#tryAccess(() => readCachedRequests(record.forkedFrom ?? record.directory))
    this.#samples = requests?.map(toCacheSample) ?? []
    this.#lastRequest = requests?.at(-1)
  }

  /** Returns the TTL for a request on `route` that starts now. `isReused` is false if no later request extends it. */
  chooseTtl(route: Route, { isReused = true } = {}): CacheTtl {
    const { project, parent, record, cacheTtl } = this.#conversation
    const configuredTtl = getConfiguredTtl(project, parent !== undefined, cacheTtl)
    if (configuredTtl || parent || !parseClaudeModel(route.model)) return configuredTtl ?? '5m'

    const previous = this.#findPrefixRequest(route)
    const gapMs = Date.now() - (previous?.startTime ?? 0)
    if (previous && gapMs <= CACHE_TTL_MS[previous.ttl]) return previous.ttl
    if (!isReused) return '5m'
    if (this.#isInteractive)
      this.#earlierSamples ??= this.#tryAccess(() =>
        readRecentSamples(project.paths, record.forkedFrom ?? record.directory),
      )
    const samples = [...(this.#earlierSamples ?? []), ...this.#samples]
    if (previous) samples.push({ gapMs, promptTokens: previous.promptTokens, newTokens: 0 })
    if (samples.length === 0) return '5m'
    return chooseCacheTtl(samples, getCacheRates(project, route, previous?.promptTokens ?? 0))
  }

  /** `isTtlRejected` is true if the route's server accepts only the default TTL. */
  getPolicy(route: Route, promptTokens: number, isTtlRejected: boolean): CachePolicy {
    const next = isTtlRejected ? '5m' : this.chooseTtl(route)
    const last = this.#lastRequest?.ttl ?? next
    return getCachePolicy(this.#conversation.project, route, promptTokens, { last, next })
  }

  /** Only the system prompt and tools remain cached, so the TTL can change at little cost. */
  recordCompaction(): void {
    this.#wasCompacted = true
  }

  /** Records a response from Claude. Returns its fields for the ledger, with `cacheBreak` if the TTL caused a miss. */
  recordResponse(route: Route, { usage, ms, cacheTtl }: ResponseStats): CacheFields {
    if (!cacheTtl) return {}
    const { project, parent, record } = this.#conversation
    const { cacheReadTokens = 0, cacheWriteTokens = 0, longWriteTokens = 0 } = usage
    const previous = this.#findPrefixRequest(route)
    const startTime = Math.round(Date.now() - ms)
    const gapMs = previous ? startTime - previous.startTime : Infinity
    const isExpired = !previous || gapMs > CACHE_TTL_MS[previous.ttl]
    // A gateway may remove or replace the requested TTL.
    const ttl = cacheWriteTokens > 0 ? (longWriteTokens > 0 ? '1h' : '5m') : cacheTtl
    const promptTokens = countPromptTokens(usage)
    const isMeasured = !isExpired && cacheReadTokens + cacheWriteTokens > 0
    const newTokens = Math.max(0, promptTokens - (isMeasured ? cacheReadTokens : (previous?.promptTokens ?? 0)))
    const cache = { ttl, startTime, gapMs: previous && gapMs, promptTokens, newTokens }
    this.#lastRequest = { ...cache, provider: route.provider, model: route.model }
    this.#wasCompacted = false
    if (parent) return {}

    if (this.#samples.push({ gapMs, promptTokens, newTokens }) > MAX_CACHE_SAMPLES) this.#samples.shift()
    if (this.#isInteractive && !this.#isIndexed) {
      this.#isIndexed = true
      this.#tryAccess(() => addRecentConversation(project.paths, record.directory))
    }
    // Another conversation may have kept the system prompt and tools cached, so a miss can still read some tokens.
    if (!previous || cacheReadTokens >= Math.min(promptTokens, previous.promptTokens) / 2) return { cache }
    if (isExpired) return { cache, cacheBreak: describePause(gapMs) }
    return { cache, cacheBreak: previous.ttl === ttl ? undefined : 'a change of the cache lifetime' }
  }

  /** A script neither follows the user's pauses in other conversations nor counts among them. */
  get #isInteractive(): boolean {
    return this.#conversation.host?.ask !== undefined
  }

  /** Returns the last request, if a request on `route` extends its prompt. */
  #findPrefixRequest(route: Route): CachedRequest | undefined {
    const last = this.#lastRequest
    const isSameRoute = last && `${last.provider}/${last.model}` === formatRouteName(route)
    return isSameRoute && !this.#wasCompacted ? last : undefined
  }

  /** The history only improves a choice, so a file system error must not fail the request. */
  #tryAccess<Result>(accessFiles: () => Result): Result | undefined {
    try {
      return accessFiles()
    } catch (error) {
      const message = `The cache lifetime is chosen without the saved request history. ${getErrorMessage(error)}`
      this.#conversation.project.report({ kind: 'ignored', message })
      return undefined
    }
  }
}

export const getCacheTracker = stateFor((conversation: Conversation) => new CacheTracker(conversation))

export const describePause = (pauseMs: number): string => `a pause of ${Math.round(pauseMs / 60_000)} minutes`
