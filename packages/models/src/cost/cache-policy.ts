import { type Project, readEnv } from '@reins/config'
import type { CachePolicy, Route } from '@reins/runtime'
import type { TokenRates } from '../catalog/format.ts'
import { parseClaudeModel } from '../routing/known-models.ts'
import { CACHE_TTL_MS, type CacheTtl } from './cache-ttl.ts'
import { findPrice, resolveRates } from './prices.ts'
import { createPriceQuery } from './route-prices.ts'

/** Only Anthropic states when its cache expires. Others keep a prefix from minutes up to a day. */
const UNKNOWN_LIFETIME_MS = 24 * 60 * 60_000
/** For a local or unpriced model: the cheapest cache reads in the catalog, so that a rewrite is rare. */
const DEFAULT_RATES = { input: 1, output: 5, cacheRead: 0.02, cacheWrite: 1, cacheWrite1h: 2 }

/** Returns the TTL that the user set, with Claude Code's precedence. `agentTtl` is from a subagent's definition. */
export function getConfiguredTtl(
  { env, settings }: Project,
  isSubagent = false,
  agentTtl?: CacheTtl,
): CacheTtl | undefined {
  if (readEnv(env, 'FORCE_PROMPT_CACHING_5M')) return '5m'
  const candidates = isSubagent
    ? [readEnv(env, 'CLAUDE_CODE_SUBAGENT_PROMPT_CACHE_TTL'), settings.get('subagentPromptCacheTtl'), agentTtl]
    : [readEnv(env, 'CLAUDE_CODE_PROMPT_CACHE_TTL'), settings.get('promptCacheTtl')]
  const ttl = candidates.find((value) => value === '5m' || value === '1h')
  return ttl ?? (readEnv(env, 'ENABLE_PROMPT_CACHING_1H') ? '1h' : undefined)
}

export function getCacheRates(project: Project, route: Route, promptTokens: number): Record<keyof TokenRates, number> {
  const price = findPrice(project.paths, createPriceQuery(project, route))
  const listedRates = price && resolveRates(price, promptTokens)
  return listedRates?.input ? listedRates : DEFAULT_RATES
}

/** `ttls` are those of the last request and the next one. Both default to a main conversation's configured TTL. */
export function getCachePolicy(
  project: Project,
  route: Route,
  promptTokens: number,
  ttls?: Record<'last' | 'next', CacheTtl>,
): CachePolicy {
  const { input, output, cacheRead, cacheWrite, cacheWrite1h } = getCacheRates(project, route, promptTokens)
  const nextTtl = ttls?.next ?? getConfiguredTtl(project) ?? '5m'
  const claude = parseClaudeModel(route.model)
  const gptVersion = Number(/gpt-(\d+(?:\.\d+)?)/i.exec(route.model)?.[1])
  return {
    read: cacheRead / input,
    write: (nextTtl === '1h' ? cacheWrite1h : cacheWrite) / input,
    output: output / input,
    lifetimeMs: claude ? CACHE_TTL_MS[ttls?.last ?? nextTtl] : UNKNOWN_LIFETIME_MS,
    bindsReasoning: claude ? claude.version > 5 : gptVersion >= 6.2,
  }
}
