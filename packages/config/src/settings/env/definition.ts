/** A registry entry. Its doc comment is its description: the generator reads it, and the build strips it. */
export interface EnvDefinition {
  /**
   * - `boolean`: `1`, `true`, `yes` or `on`; `0`, `false`, `no` or `off`
   * - `integer`: a non-negative integer
   * - `positiveInteger`: as `integer`, but 0 is read as unset
   * - `string`: any non-empty text
   */
  type: 'boolean' | 'integer' | 'positiveInteger' | 'string'
  /** Applies if the variable is unset or is not a valid value of `type`. */
  default?: boolean | number | string
  /** The trust class. A `shellOnly` variable is read before settings load, so `env` in a settings file cannot set it. */
  shellOnly?: true
}

export type EnvDefinitions = Record<string, EnvDefinition>

export const FLAG = { type: 'boolean', default: false } as const
export const STRING = { type: 'string' } as const
