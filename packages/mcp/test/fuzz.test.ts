import { createTestEnvironment, getFuzzOptions } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createValidator } from '../src/tools/schema.ts'
import { callToolText, createFixtureConfig, createMcpOptions } from './support.ts'

const json = fc.jsonValue({ maxDepth: 2 })
const withOccasionalJson = (arbitrary) => fc.oneof({ weight: 5, arbitrary }, json)
const createPartialRecord = (fields) => withOccasionalJson(fc.record(fields, { requiredKeys: [] }))
const text = withOccasionalJson(fc.string({ unit: 'binary' }))

test('any schema validates any value without throwing', async () => {
  const { schema } = fc.letrec((tie) => ({
    inner: fc.oneof({ maxDepth: 2 }, json, tie('schema')),
    schema: fc.record(
      {
        type: withOccasionalJson(fc.constantFrom('object', 'string', 'array', 'integer')),
        $ref: fc.constantFrom('#', '#/properties/a', '#/$defs/gone'),
        properties: fc.record({ a: tie('inner') }),
        anyOf: fc.array(tie('inner'), { maxLength: 2 }),
        items: tie('inner'),
        pattern: text,
        default: json,
      },
      { requiredKeys: [] },
    ),
  }))
  const property = fc.property(
    schema,
    json,
    (one, value) => void expect(createValidator(one)(value) ?? 'fits').not.toBe(''),
  )
  await fc.assert(property, getFuzzOptions(50))
})

test('any response completes a call, with a result or a cause', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv, createMcpOptions({ fx: createFixtureConfig() }))
  const mimeType = withOccasionalJson(fc.constantFrom('image/png', 'audio/wav', 'a/../../b'))
  const block = createPartialRecord({
    type: withOccasionalJson(fc.constantFrom('text', 'image', 'audio', 'resource', 'resource_link')),
    text,
    data: withOccasionalJson(fc.base64String()),
    mimeType,
    resource: createPartialRecord({ uri: text, text, blob: text, mimeType }),
  })
  const _meta = createPartialRecord({ progressToken: json, 'io.modelcontextprotocol/related-task': json })
  const result = createPartialRecord({
    content: withOccasionalJson(fc.array(block, { maxLength: 3 })),
    structuredContent: json,
    _meta,
  })
  const answer = fc.oneof(
    fc.record({ result }),
    fc.record({ error: createPartialRecord({ code: json, message: text, data: json }) }),
  )
  const property = fc.asyncProperty(answer, async (fields) => {
    const line = `{"id":ID,${JSON.stringify(fields).replaceAll('ID', 'id').slice(1)}`
    expect(await callToolText(main, 'mcp__fx__raw', { line })).not.toMatch(
      /^$|Cannot read|not a function|Cannot convert/,
    )
  })
  await fc.assert(property, getFuzzOptions(100))
})
