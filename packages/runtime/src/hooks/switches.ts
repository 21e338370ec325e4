import type { Project, SettingKeyWithValue } from '@reins/config'
import type { HookSource } from './sources.ts'

/**
 * Returns the setting or flag that disables hooks from this source, if any. Also applies to the status line command.
 */
export function findHookDisablingSetting(
  { settings, options }: Project,
  { scope, forced }: Pick<HookSource, 'scope' | 'forced'>,
): string | undefined {
  if (scope === 'session') return undefined
  const isManaged = (key: SettingKeyWithValue<boolean>): boolean =>
    settings.listValues(key).findLast(({ layer }) => layer.scope === 'managed')?.value === true
  if (isManaged('disableAllHooks')) return 'disableAllHooks'
  if (scope === 'managed' || forced) return undefined
  if (isManaged('allowManagedHooksOnly')) return 'allowManagedHooksOnly'
  if (settings.get('disableAllHooks')) return 'disableAllHooks'
  return options.bare && (scope === 'user' || scope === 'project' || scope === 'local') ? '--bare' : undefined
}
