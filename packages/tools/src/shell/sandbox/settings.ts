import type {
  Project,
  SettingKey,
  SettingKeyWithValue,
  SettingsLayer,
  SettingsScope,
  SettingValue,
} from '@reins/config'

/** The settings scopes that a repository cannot supply. */
export const PERSONAL_SCOPES: SettingsScope[] = ['user', 'flag', 'managed']
export const MANAGED_SCOPES: SettingsScope[] = ['managed']

/** The strongest value among some of the settings files. */
export function getValueFromScopes<Key extends SettingKey>(
  { settings }: Project,
  key: Key,
  scopes: SettingsScope[],
): SettingValue<Key> | undefined {
  return settings.listValues(key).findLast(({ layer }) => scopes.includes(layer.scope))?.value
}

type ListEntry<Key extends SettingKey> = SettingValue<Key> extends (infer Entry)[] ? Entry : never

/** The entries of a list in every file, or in those of `scopes`, each with the file that it came from. */
export function listEntries<Key extends SettingKeyWithValue<unknown[]>>(
  project: Project,
  key: Key,
  scopes?: SettingsScope[],
): { entry: ListEntry<Key>; layer: SettingsLayer }[]
export function listEntries(
  { settings }: Project,
  key: SettingKeyWithValue<unknown[]>,
  scopes?: SettingsScope[],
): { entry: unknown; layer: SettingsLayer }[] {
  return settings
    .listValues(key)
    .filter(({ layer }) => scopes?.includes(layer.scope) ?? true)
    .flatMap(({ value, layer }) => value.map((entry) => ({ entry, layer })))
}
