import * as z from 'zod/mini'

/**
 * When a key in a project's settings file applies.
 * - `required`: only after the user trusts the project. Undeclared keys are treated the same way.
 * - `exempt`: always, because the key cannot run code, widen access or redirect traffic.
 * - `guard`: always, and also in a file that parses only in part, because the key only narrows access.
 */
export type TrustClass = 'required' | 'exempt' | 'guard'

/** A registry entry. Its doc comment is its description: the generator reads it, and the build strips it. */
export interface SettingDefinition<Value = unknown> {
  /** Creates the schema. Called only when a settings file sets the key. */
  schema: () => z.ZodMiniType<Value>
  /** Creates the schema that the JSON Schema shows, if `schema` is lenient and leaves validation to its reader. */
  strictSchema?: () => z.ZodMiniType
  default?: Value
  /** The allowed values of an enumeration. */
  choices?: readonly Value[]
  trust: TrustClass
  /** Limits `exempt` or `guard` to the values that pass. Any other value requires trust. */
  trustCondition?: (value: unknown) => boolean
  /** The official plugin that reads the key. The key has no effect while that plugin is disabled. */
  plugin?: string
  /**
   * How an eval trial receives the key: frozen in the `snapshot`, or copied from the `live` settings because it may
   * contain an API key. Without this field, a trial does not inherit the key.
   */
  evals?: 'snapshot' | 'live'
}

export type SettingDefinitions = Record<string, SettingDefinition>

type SchemaFields<Value> = Pick<SettingDefinition<Value>, 'schema' | 'strictSchema' | 'choices'>

export const createStringList = (): z.ZodMiniType<string[]> => z.array(z.string())
export const createRecord = (): z.ZodMiniType<Record<string, unknown>> => z.record(z.string(), z.unknown())
export const createNonEmptyString = (): z.ZodMiniType<string> => z.string().check(z.minLength(1))
export const createPositiveInteger = (): z.ZodMiniType<number> => z.int().check(z.positive())

export function defineEnum<const Value extends string>(choices: readonly Value[]): SchemaFields<Value> {
  return { schema: () => z.literal(choices), choices }
}

/** A list that keeps its valid entries, so that one invalid entry does not remove every denial. */
export function defineLenientList<Entry>(createEntry: () => z.ZodMiniType<Entry>): SchemaFields<Entry[]> {
  return {
    schema() {
      const entry = createEntry()
      return z.transform((value) => [value].flat().flatMap((item) => entry.safeParse(item).data ?? []))
    },
    strictSchema: () => z.array(createEntry()),
  }
}

/** An object whose reader validates each entry separately, so that one invalid entry does not affect the others. */
export function defineLenientRecord(createEntry: () => z.ZodMiniType): SchemaFields<Record<string, unknown>> {
  return { schema: createRecord, strictSchema: () => z.record(z.string(), createEntry()) }
}
