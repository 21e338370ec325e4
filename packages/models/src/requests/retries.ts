import type { Context } from '@deepseek-ai/cordis'
import { type Project, readEnv } from '@reins/config'
import { EMPTY_RESPONSE_CODE, handleFailedRequests, type LlmFailure } from '@reins/runtime/llm'
import { NO_ANSWER_CODE } from '../replies/mistakes.ts'
import { formatRouteName } from '../routing/router.ts'
import { activateFallback, getRoute, listUntriedFallbacks } from '../routing/selection.ts'
import { getCompatibility } from './create-job.ts'

/** The retry limit for failures that are rarely transient, or are slow or expensive to retry. */
const REDUCED_RETRIES = 2
const MAX_WAIT_MS = 10 * 60_000
const MAX_BACKOFF_MS = 32_000
export const FIRST_BACKOFF_MS = 500

const TRANSIENT_CODES = ['RATE_LIMIT', 'SERVER', 'TRANSPORT']
const POSSIBLY_TRANSIENT_CODES = ['TIMEOUT', EMPTY_RESPONSE_CODE, 'UNREACHABLE']

/** Whether another model might succeed. An invalid API key, a rate limit or a bad request needs the user's action. */
export const isOutage = ({ code }: LlmFailure): boolean =>
  ['SERVER', 'UNAVAILABLE', 'NOT_FOUND', NO_ANSWER_CODE, ...POSSIBLY_TRANSIENT_CODES].includes(code)

export function getMaxRetries({ env }: Project, failure: LlmFailure, hasFallback: boolean): number {
  const { code, providerRetryAfterMs = 0 } = failure
  const maxRetries = readEnv(env, 'CLAUDE_CODE_MAX_RETRIES')
  if (![...TRANSIENT_CODES, ...POSSIBLY_TRANSIENT_CODES].includes(code) || providerRetryAfterMs > MAX_WAIT_MS) return 0
  return POSSIBLY_TRANSIENT_CODES.includes(code) || (hasFallback && isOutage(failure))
    ? Math.min(maxRetries, REDUCED_RETRIES)
    : maxRetries
}

/** Retries each failed request under its project's policy, and then switches to a fallback model. */
export function attachRetries(ctx: Context): void {
  handleFailedRequests(ctx, async ({ conversation, failure, signal, applyRetryPolicy }) => {
    const route = getRoute(conversation)
    const failedRouteName = formatRouteName(route)
    // If the host has responded before, its name is correct, and the failure is a transient network outage.
    const isTransient = failure.code === 'UNREACHABLE' && getCompatibility(conversation, route).wasReached
    const [fallback, ...rest] = isOutage(failure) ? listUntriedFallbacks(conversation) : []
    const isRetried = await applyRetryPolicy(failedRouteName, {
      maxRetries: getMaxRetries(
        conversation.project,
        isTransient ? { ...failure, code: 'SERVER' } : failure,
        fallback !== undefined,
      ),
      retryableCodes: [...TRANSIENT_CODES, ...POSSIBLY_TRANSIENT_CODES],
      initialDelayMs: FIRST_BACKOFF_MS,
      maxDelayMs: (failure.providerRetryAfterMs ?? 0) > MAX_BACKOFF_MS ? MAX_WAIT_MS : MAX_BACKOFF_MS,
      jitterRatio: 0.2,
    })
    if (isRetried || !fallback || signal.aborted) return isRetried
    activateFallback(conversation, fallback, rest)
    conversation.emit({ type: 'retry', attempt: 1, maxAttempts: undefined, delayMs: 0, failure })
    conversation.main.notify(
      'warning',
      `Falling back from ${failedRouteName} to ${formatRouteName(fallback)} for this turn. ${failure.message}`,
    )
    return true
  })
}
