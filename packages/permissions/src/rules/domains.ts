import { type Behavior, matchesDomain, parseDomainSpecifier } from '@reins/compat/rules'
import type { SettingsScope } from '@reins/config'
import type { PermissionScope } from '../scope.ts'
import { findRule, listRuleSets } from './policy.ts'
import type { Rule } from './rule-set.ts'

export const parseHostname = (url: string): string => URL.parse(url)?.hostname ?? ''

export function matchesHost({ specifier }: Rule, host: string): boolean {
  const domain = parseDomainSpecifier(specifier)
  return domain !== undefined && matchesDomain(domain, host)
}

export function findDomainRule(scope: PermissionScope, behavior: Behavior, host: string): Rule | undefined {
  return findRule(scope, (set) =>
    set.getToolRules(behavior, 'WebFetch').specific.find((rule) => matchesHost(rule, host)),
  )
}

/** The domain patterns of the WebFetch rules. */
export function listRuleDomains(
  scope: PermissionScope,
  behavior: Behavior,
): { domain: string; scope?: SettingsScope }[] {
  return listRuleSets(scope)
    .flatMap((set) => set.getToolRules(behavior, 'WebFetch').specific)
    .flatMap(({ specifier, source }) => {
      const domain = parseDomainSpecifier(specifier)
      return domain === undefined ? [] : [{ domain, scope: source.scope }]
    })
}

/** Whether an allow rule names exactly `host`, without a wildcard. Required to fetch a private address. */
export function isHostExplicitlyAllowed(scope: PermissionScope, host: string): boolean {
  return listRuleDomains(scope, 'allow').some(({ domain }) => !domain.includes('*') && matchesDomain(domain, host))
}
