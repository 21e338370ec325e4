// The registry of environment variables. After a change, run `npm run reference` to regenerate the manual.
import { type Environment, isEnvFalsy, isEnvTruthy, parseNonNegativeInteger } from '@reins/base'
import { CONVERSATION_ENV } from './conversations.ts'
import type { EnvDefinition } from './definition.ts'
import { EXTENSION_ENV } from './extensions.ts'
import { MODEL_ENV } from './models.ts'
import { SYSTEM_ENV } from './system.ts'
import { TOOL_ENV } from './tools.ts'

export type { EnvDefinition } from './definition.ts'

export const ENV_VARIABLES = { ...MODEL_ENV, ...CONVERSATION_ENV, ...TOOL_ENV, ...EXTENSION_ENV, ...SYSTEM_ENV }

export type EnvName = keyof typeof ENV_VARIABLES

interface ValueTypes {
  boolean: boolean
  integer: number
  positiveInteger: number
  string: string
}

type EnvValue<Name extends EnvName> = ValueTypes[(typeof ENV_VARIABLES)[Name]['type']]

type ResolvedEnv<Name extends EnvName> = Name extends unknown
  ? EnvValue<Name> | ((typeof ENV_VARIABLES)[Name] extends { default: unknown } ? never : undefined)
  : never

export const isEnvName = (name: string): name is EnvName => Object.hasOwn(ENV_VARIABLES, name)

/** Returns the typed value of the variable `name` in `env`, or its default if it is unset or invalid. */
export function readEnv<Name extends EnvName>(env: Environment, name: Name): ResolvedEnv<Name>
export function readEnv(env: Environment, name: EnvName): unknown {
  const definition: EnvDefinition = ENV_VARIABLES[name]
  return readExplicitEnv(env, name) ?? definition.default
}

/** As `readEnv`, without the default. */
export function readExplicitEnv<Name extends EnvName>(env: Environment, name: Name): EnvValue<Name> | undefined
export function readExplicitEnv(env: Environment, name: EnvName): unknown {
  const text = env[name]
  const { type } = ENV_VARIABLES[name]
  if (type === 'boolean') return isEnvTruthy(text) || (isEnvFalsy(text) ? false : undefined)
  if (type === 'integer') return parseNonNegativeInteger(text)
  return (type === 'positiveInteger' ? parseNonNegativeInteger(text) : text) || undefined
}
