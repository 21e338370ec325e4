// Reads as much of a JSON Schema as a repair needs. The tool's own validator checks the result.
import { isDeepStrictEqual } from 'node:util'
import { getValueAtPath, isRecord } from '@reins/compat/json'

export type Schema = Record<string, unknown>

const MAX_ALTERNATIVES = 256

export const isObjectValue = (value: unknown): value is Record<string, unknown> =>
  isRecord(value) && !JSON.isRawJSON(value)

const toList = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

export const getProperties = ({ properties }: Schema): Schema => (isRecord(properties) ? properties : {})

export const listRequired = ({ required }: Schema): unknown[] => toList(required)

export const listAllowedValues = (schema: Schema): unknown[] | undefined =>
  'const' in schema ? [schema['const']] : Array.isArray(schema['enum']) ? schema['enum'] : undefined

export function allowsType({ type, nullable }: Schema, name: string): boolean {
  return type === undefined || [type].flat().includes(name) || (name === 'null' && nullable === true)
}

/** Checks the type and the allowed values of `value` itself, but not its members. */
export function acceptsValue(schema: Schema, value: unknown): boolean {
  const plain = JSON.isRawJSON(value) ? Number(value.rawJSON) : value
  const type = plain === null ? 'null' : Array.isArray(plain) ? 'array' : typeof plain
  const hasType = allowsType(schema, type) || (Number.isInteger(plain) && allowsType(schema, 'integer'))
  return hasType && (listAllowedValues(schema)?.some((allowed) => isDeepStrictEqual(allowed, plain)) ?? true)
}

/** Returns a function that expands `$ref`, `allOf`, `anyOf` and `oneOf` into the plain schemas that a value may match. */
export function createSchemaExpander(root: Schema): (schema: unknown) => Schema[] {
  const cache = new Map<Schema, Schema[]>()
  const expand = (schema: unknown): Schema[] => {
    if (!isRecord(schema)) return [{}]
    const cached = cache.get(schema)
    if (cached) return cached
    // A schema that refers to itself constrains nothing more.
    cache.set(schema, [{}])
    const { $ref, allOf, anyOf, oneOf, ...own } = schema
    const conjuncts = [
      ...(typeof $ref === 'string' ? [expand(resolveReference(root, $ref))] : []),
      ...toList(allOf).map(expand),
      ...[anyOf, oneOf].filter(Array.isArray).map((branches) => branches.flatMap(expand)),
    ]
    const alternatives = conjuncts.reduce(
      (merged, options) =>
        merged.length * options.length > MAX_ALTERNATIVES
          ? [{}]
          : merged.flatMap((first) => options.map((second) => mergeSchemas(first, second))),
      [own],
    )
    cache.set(schema, alternatives)
    return alternatives
  }
  return expand
}

function resolveReference(root: Schema, reference: string): unknown {
  const [anchor, ...segments] = reference.split('/')
  const path = segments.map((segment) => segment.replaceAll('~1', '/').replaceAll('~0', '~'))
  return anchor === '#'
    ? path.reduce<unknown>((node, key) => (Array.isArray(node) ? node[Number(key)] : getValueAtPath(node, [key])), root)
    : undefined
}

const mergeSchemas = (first: Schema, second: Schema): Schema => ({
  ...first,
  ...second,
  properties: { ...getProperties(first), ...getProperties(second) },
  required: [...listRequired(first), ...listRequired(second)],
})
