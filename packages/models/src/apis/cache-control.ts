import { isEnvName, readEnv } from '@reins/config'
import { parseClaudeModel } from '../routing/known-models.ts'
import type { Extension, RequestOptions } from './api.ts'

/** Returns the value that marks a cache breakpoint for Claude, or undefined if the request is not to be cached. */
export function getCacheControl({ project: { env }, route, cacheKey, cacheTtl }: RequestOptions): object | undefined {
  const familyVariable = `DISABLE_PROMPT_CACHING_${parseClaudeModel(route.model)?.family.toUpperCase()}`
  if (
    !cacheKey ||
    readEnv(env, 'DISABLE_PROMPT_CACHING') ||
    (isEnvName(familyVariable) && readEnv(env, familyVariable))
  )
    return undefined
  // All breakpoints of a request have the same TTL, since the API rejects a 1-hour one after a 5-minute one.
  return { type: 'ephemeral', ttl: cacheTtl === '1h' ? cacheTtl : undefined }
}

export const listCacheExtensions = (request: RequestOptions): Extension[] =>
  request.cacheTtl === '1h' && getCacheControl(request) ? ['ttl'] : []

/** Returns `blocks` with a cache breakpoint on the last one. */
export const addCacheBreakpoint = (blocks: object[], request: RequestOptions): object[] =>
  blocks.with(-1, { ...blocks.at(-1), cache_control: getCacheControl(request) })
