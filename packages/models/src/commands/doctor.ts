import type { DoctorContext } from '@reins/runtime'
import { ALIASES } from '../routing/aliases.ts'
import { getRouter } from '../routing/router.ts'
import { findSetupProblem } from '../routing/setup.ts'
import { describeRoute } from './format.ts'
import { describeApiKeySource, getRedactedUrl } from './provider-actions.ts'

/** Reports the routes as a subagent would resolve them. Makes no request and does not run `apiKeyHelper`. */
export function diagnoseModels(checkup: DoctorContext): void {
  const { project } = checkup
  const router = getRouter(project)
  for (const provider of [...router.providers.values()].filter((other) => router.isConfigured(other))) {
    const detail = `${provider.api} at ${getRedactedUrl(provider)}, key: ${describeApiKeySource(project, provider)}`
    checkup.addFinding({ topic: 'Providers', name: provider.name, detail })
    if (provider.problem) project.report({ kind: 'broken', message: provider.problem })
  }
  const main = router.resolve(undefined)
  for (const alias of new Set(['default', ...ALIASES, ...router.entries.keys()])) {
    const isUnset = alias === 'vision' && !router.entries.has(alias)
    const route = router.resolve(alias, main)
    checkup.addFinding({
      topic: 'Models',
      name: alias,
      detail: isUnset ? 'not set' : route.problem ? 'not usable' : describeRoute(route),
    })
    const problem = isUnset ? undefined : findSetupProblem(project, route)
    if (problem) project.report({ kind: 'broken', message: problem })
  }
}
