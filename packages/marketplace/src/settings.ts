import type { MarketplacePolicy } from '@reins/compat/plugins'
import type { Project, SettingKey, SettingValue } from '@reins/config'

/** The scopes whose settings file Reins may write. */
export const SCOPES = ['user', 'project', 'local'] as const
export type Scope = (typeof SCOPES)[number]

export function getManagedValues<Key extends SettingKey>(
  { settings }: Pick<Project, 'settings'>,
  key: Key,
): SettingValue<Key>[] {
  return settings.listValues(key).flatMap(({ layer, value }) => (layer.scope === 'managed' ? [value] : []))
}

export function getMarketplacePolicy(project: Pick<Project, 'settings'>): MarketplacePolicy {
  const allowed = getManagedValues(project, 'strictKnownMarketplaces')
  return {
    allowed: allowed.length > 0 ? allowed.flat() : undefined,
    blocked: getManagedValues(project, 'blockedMarketplaces').flat(),
  }
}
