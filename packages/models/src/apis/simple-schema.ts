import { getValueAtPath, isRecord } from '@reins/compat/json'
import { filterRecords, getProperties, type Schema, toObjectSchema } from './schemas.ts'

const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null']
const BOUNDS: Record<string, string[]> = {
  number: ['minimum', 'maximum'],
  integer: ['minimum', 'maximum'],
  array: ['minItems', 'maxItems'],
}
/** Each of these keywords is rejected by some server, so they are moved into the description. */
const DESCRIBED_KEYWORDS = ['pattern', 'format', 'minLength', 'maxLength', 'default']
/** Every schema must declare its types, so `ANY_VALUE` represents an unconstrained value. */
const FLAT_VALUES = ['string', 'number', 'boolean', 'object'].map((type) => ({ type }))
const ANY_VALUE = [...FLAT_VALUES, { type: 'array', items: { anyOf: FLAT_VALUES } }]
/** References can make a small schema expand without bound. */
const MAX_NODES = 2000
const MAX_DEPTH = 24

type Simplify = (inner: unknown) => Schema

/**
 * Converts a tool's parameters to the JSON Schema subset that Gemini, Moonshot, llama.cpp and Ollama all accept: no
 * references, and at each node either one type or a bare `anyOf`. Tool calls are still validated against the original
 * schema.
 */
export function simplifySchema(root: Schema): Schema {
  let nodeCount = 0

  /** `activeRefs` contains the references that are being expanded. */
  function simplifyNode(value: unknown, activeRefs: string[], depth: number): Schema {
    const { $ref, allOf, ...schema } = isRecord(value) ? value : {}
    const simplifyChild: Simplify = (part) => simplifyNode(part, activeRefs, depth + 1)
    if (++nodeCount > MAX_NODES || depth > MAX_DEPTH || activeRefs.some((other) => other === $ref))
      return { type: 'object' }
    if (typeof $ref === 'string')
      return simplifyNode({ allOf, ...resolveReference($ref), ...schema }, [...activeRefs, $ref], depth)
    if (allOf !== undefined) {
      const parts = filterRecords(allOf).map(simplifyChild)
      return simplifyNode([...parts, schema].reduce(mergeSchemas), activeRefs, depth + 1)
    }
    const branches = listBranches(schema)
    const choices =
      branches.length > 0
        ? branches.map(simplifyChild)
        : inferTypes(schema).map((type) => simplifyForType(schema, type, simplifyChild))
    const [first, ...rest] = choices.length > 0 ? choices.flatMap(flattenAnyOf) : ANY_VALUE
    const described = withDescription(first ?? {}, schema)
    return rest.length > 0 ? { anyOf: [described, ...rest] } : described
  }

  function resolveReference(pointer: string): Schema {
    const path = pointer.split('/').slice(1)
    const target = getValueAtPath(
      root,
      path.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~')),
    )
    return isRecord(target) ? target : {}
  }

  const { properties, required } = toObjectSchema(simplifyNode(root, ['#'], 0))
  return { type: 'object', properties, required }
}

/** Next to `properties` or `items`, branches only add constraints, so they are omitted. */
function listBranches({ anyOf, oneOf, type, properties, items }: Schema): Schema[] {
  const branches = properties || items ? [] : filterRecords(anyOf ?? oneOf)
  return branches.map((branch) => (type ? { type, ...branch } : branch))
}

const flattenAnyOf = (schema: Schema): Schema[] => (schema['anyOf'] ? filterRecords(schema['anyOf']) : [schema])

const listEnumValues = (schema: Schema): unknown[] =>
  'const' in schema ? [schema['const']] : [schema['enum'] ?? []].flat()

/** Returns the types that `schema` declares, or else those that its other keywords imply. */
function inferTypes(schema: Schema): string[] {
  const declared = TYPES.filter((type) => [schema['type']].flat().includes(type))
  if (declared.length > 0) return declared
  if (schema['properties']) return ['object']
  if (schema['items']) return ['array']
  return TYPES.filter((type) =>
    listEnumValues(schema).some((value) => (value === null ? 'null' : typeof value) === type),
  )
}

function simplifyForType(schema: Schema, type: string, simplify: Simplify): Schema {
  const bounds = (BOUNDS[type] ?? []).filter((key) => Number.isSafeInteger(schema[key]))
  const simple: Schema = { type, ...Object.fromEntries(bounds.map((key) => [key, schema[key]])) }
  if (type === 'string' && isPortableEnum(listEnumValues(schema))) simple['enum'] = listEnumValues(schema)
  if (type === 'array') simple['items'] = simplify(getItemSchema(schema))
  if (type !== 'object') return simple
  const { additionalProperties: others, required } = schema
  if (isRecord(others)) simple['additionalProperties'] = simplify(others)
  const properties = getProperties(schema)
  if (Object.keys(properties).length === 0) return simple
  return {
    ...simple,
    properties: Object.fromEntries(Object.entries(properties).map(([name, inner]) => [name, simplify(inner)])),
    required: [...new Set([required].flat())].filter(
      (name) => typeof name === 'string' && Object.hasOwn(properties, name),
    ),
  }
}

/** A tuple becomes an array of the union of its members. */
function getItemSchema({ items, prefixItems }: Schema): Schema {
  return { anyOf: filterRecords([prefixItems, items].flat()) }
}

/** Gemini accepts only non-empty strings in an `enum`. */
const isPortableEnum = (values: unknown[]): boolean =>
  values.length > 0 && values.every((value) => typeof value === 'string' && value !== '')

function withDescription(simple: Schema, original: Schema): Schema {
  const values = listEnumValues(original)
  const sentences = [
    original['description'],
    simple['description'],
    values.length > 0 && !isPortableEnum(values) && `One of ${JSON.stringify(values)}.`,
    ...DESCRIBED_KEYWORDS.map((key) => key in original && `(${key}: ${JSON.stringify(original[key])})`),
  ]
  const description = sentences.filter((sentence) => typeof sentence === 'string').join(' ')
  return description ? { ...simple, description } : simple
}

function mergeSchemas(a: Schema, b: Schema): Schema {
  const merged = { ...a, ...b }
  if (!merged['properties']) return merged
  const properties = { ...getProperties(a), ...getProperties(b) }
  return { ...merged, properties, required: [a['required'], b['required']].flat() }
}
