import type { Report } from '@reins/compat/diagnostics'
import { findJsonPathLine, getValueAtPath, isRecord, type JsonPath } from '@reins/compat/json'
import type { ZodMiniType } from 'zod/mini'
import type { $ZodIssue } from 'zod/v4/core'
import { getSettingDefinition, type ResolvedSetting, type SettingKey, type SettingValue } from './registry/index.ts'

export type SettingsScope = 'user' | 'project' | 'local' | 'flag' | 'managed'

/** One settings file. */
export interface SettingsLayer {
  scope: SettingsScope
  /** Its path, or `--settings` for JSON on the command line. */
  file: string
  /** The base directory: the parent of `.claude` for a project file, otherwise the file's own directory. */
  base: string
  text: string
  /** The settings in effect. */
  data: Record<string, unknown>
  /** The settings that are disabled until the project is trusted. */
  pendingTrust: Record<string, unknown>
}

/** A key outside the registry, such as a third-party plugin's. In an untrusted project it does not apply. */
export interface Setting<Value> {
  path: string[]
  /** Only `safeParse` is required, so that a schema from a plugin's own copy of zod is assignable. */
  schema: Pick<ZodMiniType<Value>, 'safeParse'>
}

/**
 * Declares a plugin's own settings key. Read it with `project.settings.get(setting)`, and pass it to
 * `doctor.registerSettings` in `reins/doctor`. An untrusted project's value does not apply.
 */
export function defineSetting<Value>(dottedKey: string, schema: Setting<Value>['schema']): Setting<Value> {
  return { path: dottedKey.split('.'), schema }
}

/** A valid value, and the file that sets it. */
export interface SettingEntry<Value> {
  value: Value
  layer: SettingsLayer
}

const schemas = new Map<SettingKey, ZodMiniType>()

/** Returns the schema of a registry key, and creates it on first use. */
export function getSettingSchema<Key extends SettingKey>(key: Key): ZodMiniType<SettingValue<Key>>
export function getSettingSchema(key: SettingKey): ZodMiniType {
  return schemas.getOrInsertComputed(key, () => getSettingDefinition(key).schema())
}

/** The merged settings files of a project: `project.settings`. */
export class Settings {
  /** The settings files, in ascending precedence. */
  readonly layers: readonly SettingsLayer[]
  readonly #report: Report

  constructor(layers: SettingsLayer[], report: Report) {
    this.layers = layers
    this.#report = report
  }

  /**
   * Returns the effective value, or the registry's default if no file sets one. Lists are concatenated, objects are
   * merged, and any other value comes from the file with the highest precedence.
   */
  get<Key extends SettingKey>(key: Key): ResolvedSetting<Key>
  get<Value>(setting: Setting<Value>): Value | undefined
  get(setting: SettingKey | Setting<unknown>): unknown {
    const entries = this.#listEntries(setting)
    if (entries.length > 0) return entries.map(({ value }) => value).reduce(merge)
    return typeof setting === 'string' ? getSettingDefinition(setting).default : undefined
  }

  /** Returns the value in each file that sets it, in ascending precedence. An invalid value is reported and omitted. */
  listValues<Key extends SettingKey>(key: Key): SettingEntry<SettingValue<Key>>[]
  listValues<Value>(setting: Setting<Value>): SettingEntry<Value>[]
  listValues(setting: SettingKey | Setting<unknown>): SettingEntry<unknown>[] {
    return this.#listEntries(setting)
  }

  #listEntries(setting: SettingKey | Setting<unknown>): SettingEntry<unknown>[] {
    const path = typeof setting === 'string' ? setting.split('.') : setting.path
    return this.layers.flatMap((layer) => {
      const raw = getValueAtPath(layer.data, path)
      if (raw === undefined || raw === null) return []
      const schema = typeof setting === 'string' ? getSettingSchema(setting) : setting.schema
      const { success, data, error } = schema.safeParse(raw)
      if (success) return [{ value: data, layer }]
      const [issue] = error.issues
      const issuePath = [...path, ...(issue?.path ?? []).map((key) => (typeof key === 'number' ? key : String(key)))]
      this.#report({
        kind: 'broken',
        ...getSourceLocation(layer, issuePath),
        message: `"${issuePath.join('.')}" ${describeIssue(issue)}, so "${path.join('.')}" is ignored in this file.`,
      })
      return []
    })
  }
}

/** The file and line of a key, for a diagnostic. */
export function getSourceLocation(
  { file, text }: SettingsLayer,
  path: JsonPath,
): { file: string; line: number | undefined } {
  return { file, line: findJsonPathLine(text, path) }
}

function describeIssue(issue: $ZodIssue | undefined): string {
  if (issue?.code === 'invalid_type') return `must be of type ${issue.expected}`
  if (issue?.code === 'invalid_value') return `must be one of ${issue.values.map(String).join(', ')}`
  return 'is not valid'
}

function merge(weaker: unknown, stronger: unknown): unknown {
  if (Array.isArray(weaker) && Array.isArray(stronger)) return [...new Set([...weaker, ...stronger])]
  if (!isRecord(weaker) || !isRecord(stronger)) return stronger
  const merged = Object.entries(stronger).map(([key, value]) => [key, merge(weaker[key], value)])
  return { ...weaker, ...Object.fromEntries(merged) }
}
