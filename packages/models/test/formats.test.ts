import { getFuzzOptions } from '@reins/testkit'
import { expect, test } from 'vitest'
import { simplifySchema } from '../src/apis/simple-schema.ts'
import { HistoryEncoder } from '../src/wire/transcript.ts'
import { assertSimpleSchema } from './vendors/rules.ts'
import * as fc from 'fast-check'

const STRING = { type: 'string' }

test.each([
  [
    { type: 'string', pattern: 'a+', description: 'Id.' },
    { ...STRING, description: 'Id. (pattern: "a+")' },
  ],
  [{ type: ['string', 'null'], description: 'Id.' }, { anyOf: [{ ...STRING, description: 'Id.' }, { type: 'null' }] }],
  [{ enum: [1, 2] }, { type: 'number', description: 'One of [1,2].' }],
  [{ allOf: [{ $ref: '#/definitions/colour' }] }, { ...STRING, enum: ['red'] }],
  [{ type: 'string', properties: { a: STRING } }, STRING],
  [
    { type: 'array', items: [STRING, { type: 'integer' }] },
    { type: 'array', items: { anyOf: [STRING, { type: 'integer' }] } },
  ],
  [
    { type: 'object', additionalProperties: STRING },
    { type: 'object', additionalProperties: STRING },
  ],
  [{ $ref: '#' }, { type: 'object' }],
])('the schema %j is simplified to %j', (schema, simple) => {
  const root = { properties: { a: schema }, definitions: { colour: { enum: ['red'] } } }
  expect(simplifySchema(root).properties.a).toEqual(simple)
})

test('simplifies any schema to the subset that the strictest servers accept', async () => {
  const { schema } = fc.letrec((inner) => {
    const subschema = fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(true, { $ref: '#' }, { $ref: '#/$defs/a' }, { $ref: '#/none' }),
      inner('schema'),
    )
    const fields = {
      type: fc.constantFrom('string', 'array', 'object', 'null', ['integer', 'null']),
      const: fc.constantFrom('a', 1, null),
      enum: fc.constantFrom(['a', 'b'], [1, 2], ['a', null], [''], []),
      description: fc.constantFrom('About.', 7),
      minimum: fc.constantFrom(1, '1'),
      additionalProperties: subschema,
      required: fc.constant(['a', 'missing']),
      properties: fc.record({ a: subschema, const: subschema }, { requiredKeys: [] }),
      $defs: fc.record({ a: subschema }),
      items: subschema,
      propertyNames: fc.constant({ pattern: '^a' }),
      ...Object.fromEntries(['anyOf', 'oneOf', 'allOf'].map((key) => [key, fc.array(subschema, { maxLength: 2 })])),
    }
    return { schema: fc.record(fields, { requiredKeys: [] }) }
  })
  const property = fc.property(
    schema,
    (original) => void expect(() => assertSimpleSchema(simplifySchema(original))).not.toThrow(),
  )
  await fc.assert(property, getFuzzOptions(200))
})

const recipient = { origin: 'here', model: 'm', wrapCall: (call) => call, acceptsReasoning: () => true }
const decodeHistory = ({ buffers }) => Buffer.concat(buffers).toString()
const createTestMessage = (role, block) => ({
  id: crypto.randomUUID(),
  role,
  content: [block],
  source: { kind: 'user' },
})

test('incremental encoding of a history, with rewrites, equals encoding it from scratch', async () => {
  const block = fc.constantFrom(
    ['user', { type: 'text', text: 'é' }],
    ['user', { type: 'tool-result', toolCallId: 'a', content: [] }],
    ['assistant', { type: 'text', text: 'b' }],
    ['assistant', { type: 'reasoning', text: 'c' }],
    ['assistant', { type: 'tool-call', id: 'a', name: 'T', arguments: '{}' }],
  )
  const property = fc.asyncProperty(
    fc.array(fc.tuple(block, fc.nat(15)), { maxLength: 40, size: 'max' }),
    async (steps) => {
      const incrementalEncoder = new HistoryEncoder()
      let history = []
      for (const [[role, content], roll] of steps) {
        history = [...history.slice(roll === 0 ? 2 : 0), createTestMessage(role, content)]
        const encode = async (encoder) =>
          decodeHistory(
            await encoder.encode(history, recipient, (turn, isCacheBreakpoint) => [{ turn, isCacheBreakpoint }]),
          )
        expect(await encode(incrementalEncoder)).toBe(await encode(new HistoryEncoder()))
      }
    },
  )
  await fc.assert(property, getFuzzOptions(50))
})

test('a step encodes as many turns at 300 steps as at 30', async () => {
  const incrementalEncoder = new HistoryEncoder()
  const history = []
  const counts = []
  for (let step = 0; step < 300; step++) {
    history.push(
      createTestMessage('assistant', { type: 'text', text: 'a' }),
      createTestMessage('user', { type: 'text', text: 'u' }),
    )
    const turns = []
    await incrementalEncoder.encode([...history], recipient, (turn) => [turns.push(turn)])
    counts.push(turns.length)
  }
  expect(counts[299]).toBe(counts[29])
})
