import { isRecord } from '@reins/compat/json'

export type Schema = Record<string, unknown>

export const filterRecords = (value: unknown): Schema[] => (Array.isArray(value) ? value.filter(isRecord) : [])

export const getProperties = ({ properties }: Schema): Schema => (isRecord(properties) ? properties : {})

/**
 * Every API requires a plain object at the root of a tool schema; a root `anyOf` fails the entire request. The result
 * may be looser than `schema`, which tool calls are still validated against.
 */
export function toObjectSchema(schema: Schema): Schema {
  const { anyOf, oneOf, allOf, enum: _enum, const: _const, not: _not, ...rest } = schema
  const branches = [anyOf, oneOf, allOf].flatMap(filterRecords)
  const properties = Object.fromEntries([...branches, schema].flatMap((part) => Object.entries(getProperties(part))))
  return { ...rest, type: 'object', properties }
}
