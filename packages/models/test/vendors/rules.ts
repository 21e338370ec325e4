import assert from 'node:assert/strict'

export function assertOnlyFields(object, names) {
  const allowed = names.split(' ')
  for (const name of Object.keys(object)) assert.ok(allowed.includes(name), `unknown field ${name}`)
}

export function assertPlainObjectSchema(schema) {
  assert.ok(
    schema.type === 'object' && !schema.anyOf && !schema.oneOf && !schema.allOf && !schema.enum && !schema.not,
    'the schema is not a plain object',
  )
}

/** Asserts the JSON Schema subset that Gemini, Moonshot, llama.cpp and Ollama all accept. */
export function assertSimpleSchema(schema) {
  if (schema.anyOf) {
    assertOnlyFields(schema, 'anyOf')
    assert.ok(schema.anyOf.length > 0, 'an empty anyOf')
    return schema.anyOf.forEach(assertSimpleSchema)
  }
  const fields = {
    string: 'enum',
    number: 'minimum maximum',
    integer: 'minimum maximum',
    boolean: '',
    null: '',
    array: 'items minItems maxItems',
    object: 'properties required additionalProperties',
  }
  assert.ok(typeof schema.type === 'string' && schema.type in fields, 'a schema needs one type')
  assertOnlyFields(schema, `type description ${fields[schema.type]}`)
  assert.ok(schema.type !== 'array' || schema.items, 'an array needs items')
  assert.ok(schema.enum?.length !== 0 && (schema.enum ?? []).every((value) => value && typeof value === 'string'))
  assert.ok((schema.required ?? []).every((name) => Object.hasOwn(schema.properties, name)))
  const inner = [...Object.values(schema.properties ?? {}), schema.items, schema.additionalProperties]
  for (const part of inner) if (part !== undefined) assertSimpleSchema(part)
}

export const assertToolName = (name) => assert.match(name, /^[\w-]{1,64}$/)

export function assertWellFormed(body) {
  JSON.stringify(body, (key, value) => {
    assert.ok(key.isWellFormed() && (typeof value !== 'string' || value.isWellFormed()), 'lone surrogate')
    return value
  })
}

export const assertUniqueIds = (ids) => assert.equal(new Set(ids).size, ids.length, 'a call id recurs')

/** A server cannot verify another server's signatures, and must never receive them. */
export function assertNoForeignSecrets(body, api) {
  const foreign = JSON.stringify(body)
    .match(/SECRET\[[\w-]+\]/g)
    ?.filter((mark) => mark !== `SECRET[${api}]`)
  assert.ok(!foreign?.length, `it was sent ${foreign}`)
}

export const splitInHalf = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)].filter(Boolean)
