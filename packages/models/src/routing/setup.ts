import { getErrorMessage } from '@reins/base'
import type { Project } from '@reins/config'
import type { Route } from '@reins/runtime'
import { findApiKey } from './api-keys.ts'
import type { Provider } from './providers.ts'
import { getRouter } from './router.ts'

const NO_PROVIDER_MESSAGE =
  'No model is set up. Run `reins` and follow /login, or set ANTHROPIC_API_KEY, DEEPSEEK_API_KEY, OPENAI_API_KEY or ' +
  'GEMINI_API_KEY. `reins provider` lists the rest, and `reins demo` needs no API key.'

/** Returns the error message for a provider that has no API key. */
export function formatMissingKeyMessage(project: Project, { name, keyVariables: [variable] }: Provider): string {
  const router = getRouter(project)
  const isUnconfigured =
    name === 'anthropic' && ![...router.providers.values()].some((other) => router.isConfigured(other))
  return isUnconfigured
    ? NO_PROVIDER_MESSAGE
    : `No API key for the provider "${name}". Set ${variable}, or run \`reins provider key ${name}\`.`
}

/** Returns the reason why a request on `route` would fail before it is sent, if any. */
export function findSetupProblem(project: Project, route: Route): string | undefined {
  const provider = getRouter(project).providers.get(route.provider)
  if (route.problem || !provider) return route.problem
  try {
    return findApiKey(project, provider) || !provider.needsKey ? undefined : formatMissingKeyMessage(project, provider)
  } catch (error) {
    return getErrorMessage(error)
  }
}
