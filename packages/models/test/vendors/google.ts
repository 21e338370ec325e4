import assert from 'node:assert/strict'
import { assertNoForeignSecrets, assertOnlyFields, assertSimpleSchema, splitInHalf } from './rules.ts'

const createChunk = (parts, finishReason?) => ({ candidates: [{ content: { role: 'model', parts }, finishReason }] })

export const google = {
  hasKey: (headers, key) => headers['x-goog-api-key'] === key,

  check(body, { url }, issued) {
    const { contents } = body
    assert.match(url, /^\/v1beta\/models\/[\w.-]+:streamGenerateContent\?alt=sse$/)
    assertOnlyFields(body, 'generationConfig tools systemInstruction contents')
    assertNoForeignSecrets(body, 'google')
    for (const declaration of body.tools?.[0].functionDeclarations ?? []) {
      assertOnlyFields(declaration, 'name description parametersJsonSchema')
      if (declaration.parametersJsonSchema) assertSimpleSchema(declaration.parametersJsonSchema)
    }
    assert.equal(contents.at(-1).role, 'user')
    for (const [index, { parts }] of contents.entries()) {
      const listPairs = (list = [], field) =>
        list.filter((part) => part[field]).map((part) => [part[field].id, part[field].name])
      assert.ok(parts.length > 0)
      assert.deepEqual(listPairs(parts, 'functionResponse'), listPairs(contents[index - 1]?.parts, 'functionCall'))
      const first = parts.find((part) => part.functionCall)
      const valid = issued.has(first?.functionCall.id)
        ? [issued.get(first.functionCall.id)]
        : ['skip_thought_signature_validator', ...issued.values()]
      assert.ok(!first || valid.includes(first.thoughtSignature), 'a call lacks its thought signature')
    }
  },

  render: ({ text, calls, secret, usage, isCutOff }) => [
    createChunk([{ text: 'Let me see.', thought: true }]),
    ...splitInHalf(text).map((half) => createChunk([{ text: half }])),
    ...calls.map(({ id, name, input }, index) =>
      createChunk([{ functionCall: { id, name, args: input }, thoughtSignature: index === 0 ? secret : undefined }]),
    ),
    {
      ...createChunk(
        [{ text: '', thoughtSignature: calls.length === 0 ? secret : undefined }],
        isCutOff ? 'MAX_TOKENS' : 'STOP',
      ),
      usageMetadata: {
        promptTokenCount: usage.input,
        candidatesTokenCount: usage.output - 4,
        thoughtsTokenCount: 4,
        cachedContentTokenCount: usage.cached,
      },
    },
  ],
}
