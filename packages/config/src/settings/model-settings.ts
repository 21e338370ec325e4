import { toCanonicalModelId } from '@reins/compat/model-id'
import * as z from 'zod/mini'
import type { SettingValue } from './registry/index.ts'
import { getSettingSchema, type SettingEntry, type Settings } from './settings.ts'

/** The settings that an entry of `modelSettings` can override for one model. */
type ModelSettingKey = 'effortLevel' | 'maxEffortLevel' | 'autoCompactWindow'

interface ModelSettingEntry<Value> extends SettingEntry<Value> {
  isPerModel: boolean
}

/** Returns the keys of `modelSettings` that are IDs of `model`. */
export function listModelSettingsKeys(modelSettings: object, model: string): string[] {
  const id = toCanonicalModelId(model)
  return Object.keys(modelSettings).filter((name) => toCanonicalModelId(name) === id)
}

/**
 * Returns the value of `key` for `model` in each file that sets one, in ascending precedence. Within a file, the model's
 * entry in `modelSettings` replaces the top-level key.
 */
export function listModelSettingValues<Key extends ModelSettingKey>(
  settings: Settings,
  model: string,
  key: Key,
): ModelSettingEntry<SettingValue<Key> | (Key extends 'autoCompactWindow' ? 'auto' : never)>[]
export function listModelSettingValues(
  settings: Settings,
  model: string,
  key: ModelSettingKey,
): ModelSettingEntry<unknown>[] {
  const perModel = listModelSettingsKeys(settings.get('modelSettings') ?? {}, model).flatMap((name) => {
    const schema = key === 'autoCompactWindow' ? z.union([z.number(), z.literal('auto')]) : getSettingSchema(key)
    return settings.listValues<unknown>({ path: ['modelSettings', name, key], schema })
  })
  const entries = [
    ...perModel.map((entry) => ({ ...entry, isPerModel: true })),
    ...settings.listValues(key).map((entry) => ({ ...entry, isPerModel: false })),
  ]
  return settings.layers.flatMap((layer) => entries.find((entry) => entry.layer === layer) ?? [])
}
