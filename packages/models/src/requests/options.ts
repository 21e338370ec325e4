import { readEnv } from '@reins/config'
import type { Quirk, RequestOptions } from '../apis/api.ts'
import { resolveEffort } from '../routing/effort.ts'
import { getModelCapabilities } from '../routing/known-models.ts'
import type { Provider } from '../routing/providers.ts'
import { getServerRoot } from './headers.ts'
import type { RequestJob } from './job.ts'
import type { ProviderCompatibility } from './compatibility.ts'
import { buildToolOptions } from './tool-loading.ts'

/** Builds the request options for `job`, adapted to the server's known restrictions. */
export function buildRequestOptions(job: RequestJob, compatibility: ProviderCompatibility): RequestOptions {
  const { ollamaModel } = compatibility.server
  const { project, route, system, isBrief, cacheKey } = job
  const provider: Provider = ollamaModel
    ? { ...job.provider, api: 'ollama', baseUrl: getServerRoot(job.provider) }
    : job.provider
  const quirks = new Set([...listKnownQuirks({ ...job, provider }), ...compatibility.quirks])
  const isThinkingOff =
    !project.settings.get('alwaysThinkingEnabled') || readEnv(project.env, 'MAX_THINKING_TOKENS') === 0
  const { isKnown, efforts } = getModelCapabilities(project, provider, route.model)
  // Some models default to their highest effort, and would spend a brief call's entire output limit on thinking.
  const effort = route.effort ?? (isBrief && isKnown ? 'low' : undefined)
  const server = {
    project,
    provider:
      provider.api === 'openai' && quirks.has('responses-api') && !quirks.has('no-responses-api')
        ? { ...provider, api: 'openai-responses' as const }
        : provider,
    route,
    rejectedFields: compatibility.rejectedFields,
    rejectedTools: compatibility.rejectedTools,
    quirks,
  }
  return {
    ...server,
    ...buildToolOptions(job, server),
    system,
    maxTokens: Math.min(job.maxTokens ?? route.maxOutputTokens, compatibility.maxTokens),
    effort: resolveEffort(efforts, effort),
    isThinkingEnabled: !isBrief && !isThinkingOff,
    cacheKey,
    cacheTtl: compatibility.rejectedFields.has('ttl') ? '5m' : job.cacheTtl,
    ollamaModel,
  }
}

/**
 * The quirks that are known without an error response. Ollama returns none: it ignores the parts of a schema that it
 * cannot read.
 */
function* listKnownQuirks({ provider, route }: RequestJob): Generator<Quirk> {
  const needsSimpleSchemas =
    ['moonshot', 'ollama', 'llamacpp'].includes(provider.name) || /kimi-|gemini-/.test(route.model)
  if (needsSimpleSchemas || provider.api === 'google' || provider.api === 'ollama') yield 'simple-schemas'
  if (/^(deepseek|kimi)-/.test(route.model)) yield 'reasoning-always'
}
