import { type ModelLimits, type Project, readEnv } from '@reins/config'
import { getModelCapabilities, type ModelCapabilities, parseClaudeModel } from './known-models.ts'
import type { Provider } from './providers.ts'

/** Claude's window without the 1M-token context, and that of an unknown model behind an Anthropic gateway. */
const STANDARD_WINDOW = 200_000
/** A local server is rarely configured with its model's full context window. */
export const LOCAL_WINDOW = 32_768
const MAX_DEFAULT_OUTPUT_TOKENS = 128_000

/**
 * In descending precedence: the model's settings entry, Claude Code's environment variables, the provider's model list,
 * the catalog.
 */
export function resolveLimits(project: Project, provider: Provider, model: string): Required<ModelLimits> {
  const { env } = project
  const capabilities = getModelCapabilities(project, provider, model)
  const configured = provider.models[model]
  const listed = provider.listedLimits[model]
  const contextWindow =
    configured?.contextWindow ??
    readEnv(env, 'CLAUDE_CODE_MAX_CONTEXT_TOKENS') ??
    (provider.name === 'anthropic' && readEnv(env, 'CLAUDE_CODE_DISABLE_1M_CONTEXT') ? STANDARD_WINDOW : undefined) ??
    listed?.contextWindow ??
    getDefaultContextWindow(provider, model, capabilities)
  return {
    contextWindow,
    maxOutputTokens:
      configured?.maxOutputTokens ??
      readEnv(env, 'CLAUDE_CODE_MAX_OUTPUT_TOKENS') ??
      listed?.maxOutputTokens ??
      Math.min(capabilities.maxOutputTokens, getOutputCap(model, contextWindow)),
    images: configured?.images ?? listed?.images ?? capabilities.images,
    editFormat: configured?.editFormat ?? capabilities.editFormat,
  }
}

function getDefaultContextWindow({ name, baseUrl, preset }: Provider, model: string, known: ModelCapabilities): number {
  if (preset?.keyVariables.length === 0) return Math.min(LOCAL_WINDOW, known.contextWindow)
  const isUnknownAtGateway = !known.isKnown && name === 'anthropic' && baseUrl !== preset?.baseUrl
  // Before 4.7, the 1M-token context requires a beta, which `[1m]` requests.
  const needsSuffix = (parseClaudeModel(model)?.version ?? 5) < 4.7
  return isUnknownAtGateway || needsSuffix ? STANDARD_WINDOW : known.contextWindow
}

/** A model's own output limit can equal its window, and most servers reserve it. */
function getOutputCap(model: string, contextWindow: number): number {
  const { version } = parseClaudeModel(model) ?? {}
  const quarterWindow = Math.ceil(contextWindow / 4)
  if (version === undefined) return Math.min(MAX_DEFAULT_OUTPUT_TOKENS, quarterWindow)
  // These are Claude Code's limits. Claude 4.5 and older use half of the limit as their thinking budget.
  const cap = version >= 4.7 ? MAX_DEFAULT_OUTPUT_TOKENS : version >= 4.6 ? 64_000 : 32_000
  return contextWindow >= STANDARD_WINDOW ? cap : Math.min(cap, quarterWindow)
}
