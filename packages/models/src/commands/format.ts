import type { Route } from '@reins/runtime'
import type { Totals } from '../cost/totals.ts'
import { formatRouteName } from '../routing/router.ts'

export function formatTokenCount(tokens: number): string {
  if (tokens < 10_000) return String(tokens)
  return tokens < 999_500 ? `${Math.round(tokens / 1000)}k` : `${Number((tokens / 1e6).toFixed(1))}M`
}

export function formatCost({ knownUsd, unpricedRequests, requests }: Totals): string {
  const known =
    knownUsd > 0 && knownUsd < 0.0001 ? '<$0.0001' : `$${knownUsd.toFixed(knownUsd > 0 && knownUsd < 1 ? 4 : 2)}`
  return unpricedRequests === 0 ? known : unpricedRequests === requests ? 'unknown' : `${known} + unknown`
}

export const formatPercent = (ratio: number | undefined): string =>
  ratio === undefined ? '-' : `${Math.round(ratio * 100)}%`

export function describeRoute(route: Route): string {
  const { contextWindow, maxOutputTokens, images, effort, fallbacks = [], problem } = route
  const details = [
    `window ${formatTokenCount(contextWindow)}`,
    `output ${formatTokenCount(maxOutputTokens)}`,
    !images && 'text only',
    effort && `effort ${effort}`,
    fallbacks.length > 0 && `then ${fallbacks.join(', ')}`,
  ]
  return problem ?? `${formatRouteName(route)} (${details.filter(Boolean).join(', ')})`
}
