import type { Settings } from '@reins/config'
import type { Route } from '@reins/runtime'
import { normalizeAlias, parseContextSuffix } from './aliases.ts'
import { parseClaudeModel } from './known-models.ts'

/** Returns `availableModels`. Other scopes cannot extend a managed list. */
export function getAllowlist(settings: Settings): string[] | undefined {
  const managed = settings.listValues('availableModels').findLast(({ layer }) => layer.scope === 'managed')
  return (managed?.value ?? settings.get('availableModels'))?.map((entry) =>
    normalizeAlias(parseContextSuffix(entry).base),
  )
}

/**
 * An entry is an alias, a family, a model ID or an ID prefix. Listing one version of a family excludes its other
 * versions.
 */
export function isAllowlisted(allowlist: string[], name: string, { provider, model }: Route): boolean {
  if (allowlist.some((entry) => `${model}-`.startsWith(`${entry}-`) || entry === `${provider}/${model}`)) return true
  const family = parseClaudeModel(model)?.family
  if (!family) return allowlist.includes(normalizeAlias(parseContextSuffix(name).base))
  return allowlist.includes(family) && !allowlist.some((entry) => parseClaudeModel(entry)?.family === family)
}
