import { UserError } from '@reins/base'
import type { ZodMiniType } from 'zod/mini'

/** Parses `value` with `schema`. Throws an error that names the invalid field. */
export function parseMessage<Value>(schema: ZodMiniType<Value>, value: unknown): Value {
  const { success, data, error } = schema.safeParse(value)
  if (success) return data
  const path = error.issues[0]?.path.join('.')
  throw new UserError('bad-message', path ? `"${path}" is missing or invalid.` : 'it is not a JSON object.')
}
