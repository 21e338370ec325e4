// The registry of settings. After a change, run `npm run reference` to regenerate the JSON Schema and the manual.
import type * as z from 'zod/mini'
import { CONVERSATION_SETTINGS } from './conversations.ts'
import type { SettingDefinition } from './definition.ts'
import { EXTENSION_SETTINGS } from './extensions.ts'
import { MODEL_SETTINGS } from './models.ts'
import { OFFICIAL_PLUGIN_SETTINGS } from './official-plugins.ts'
import { PERMISSION_SETTINGS } from './permissions.ts'
import { SANDBOX_SETTINGS } from './sandbox.ts'
import { TERMINAL_SETTINGS } from './terminal.ts'

export type { SettingDefinition, TrustClass } from './definition.ts'
export * from './model-schemas.ts'
export { PERMISSION_MODES, type PermissionMode } from './permissions.ts'

export const SETTINGS = {
  ...MODEL_SETTINGS,
  ...CONVERSATION_SETTINGS,
  ...PERMISSION_SETTINGS,
  ...SANDBOX_SETTINGS,
  ...EXTENSION_SETTINGS,
  ...TERMINAL_SETTINGS,
  ...OFFICIAL_PLUGIN_SETTINGS,
}

export type SettingKey = keyof typeof SETTINGS

/** The type of a valid value of `Key`. */
export type SettingValue<Key extends SettingKey> = z.output<ReturnType<(typeof SETTINGS)[Key]['schema']>>

/** `SettingValue`, or undefined if `Key` has no default. */
export type ResolvedSetting<Key extends SettingKey> = Key extends unknown
  ? SettingValue<Key> | ((typeof SETTINGS)[Key] extends { default: unknown } ? never : undefined)
  : never

/** The keys whose values have the type `Value`. */
export type SettingKeyWithValue<Value> = {
  [Key in SettingKey]: SettingValue<Key> extends Value ? Key : never
}[SettingKey]

export const isSettingKey = (key: string): key is SettingKey => Object.hasOwn(SETTINGS, key)

export const getSettingDefinition = (key: SettingKey): SettingDefinition => SETTINGS[key]

/** Lists the definition of each built-in settings key, in declaration order. */
export function listSettings(): (SettingDefinition & { key: SettingKey })[] {
  return Object.keys(SETTINGS)
    .filter(isSettingKey)
    .map((key) => ({ key, ...getSettingDefinition(key) }))
}
