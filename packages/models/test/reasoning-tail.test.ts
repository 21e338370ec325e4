import { expect, test } from 'vitest'
import { trimOlderReasoning } from '../src/wire/reasoning-tail.ts'
import { findRejectedApproaches } from '../src/wire/rejected-approaches.ts'
import { createVendorEnvironment } from './support.ts'
import { createDelta } from './vendors/openai-chat.ts'
import { createEventStream, startVendor } from './vendors/vendor.ts'

const REASONING = `I could cache it in db.ts. But that won't work. ${'More thought. '.repeat(100)}So I will read the file.`
const TRIMMED = `[Earlier reasoning omitted. Ruled out there:\n- I could cache it in db.ts. But that won't work.]\nSo I will read the file.`

const createReply = (id?) =>
  createEventStream(
    createDelta({ reasoning_content: REASONING }),
    createDelta(
      id
        ? { tool_calls: [{ id, function: { name: 'Read', arguments: `{"file_path":"${id}"}` } }] }
        : { content: 'done' },
      id ? 'tool_calls' : 'stop',
    ),
    '[DONE]',
  )

const listReasoning = ({ body }) => body.messages.flatMap((message) => message.reasoning_content ?? [])

test.each([
  ['is unset', {}, REASONING],
  ['is set on the model', { models: { m: { reasoningTailTokens: 7 } } }, TRIMMED],
  [
    'is set on the route',
    { model: 'sonnet', routes: { sonnet: { model: 'vendor/m', reasoningTailTokens: 7 } } },
    TRIMMED,
  ],
])(
  'when reasoningTailTokens %s, older reasoning is sent identically before and after a resume',
  async (_, settings, expected) => {
    const vendor = await startVendor('openai', ['a', 'b', 'c', undefined].map(createReply))
    using testEnv = await createVendorEnvironment({ vendor }, settings)
    await testEnv.run(['-p', 'go'])
    await testEnv.run(['-p', 'more', '--continue'])
    expect(vendor.requests.map(listReasoning)).toEqual([
      [],
      ...[0, 1, 2, 3].map((count) => [...Array(count).fill(expected), REASONING]),
    ])
  },
)

function trimBlocks(...blocks) {
  const turns = [
    { role: 'assistant', blocks },
    { role: 'assistant', blocks: [] },
  ]
  return trimOlderReasoning(turns, 28)[0].blocks
}

test.each([
  ['Ollama', () => ({})],
  ['an Anthropic-format server', () => ({ signature: '' })],
  ['OpenRouter', (text) => ({ details: [{ type: 'reasoning.text', format: 'unknown', text }] })],
  ['a Responses server', (text) => ({ item: { type: 'reasoning', content: [{ type: 'reasoning_text', text }] } })],
])('trims unsigned reasoning from %s', (_, createMetadata) => {
  const createBlock = (text) => ({ type: 'reasoning', text, metadata: createMetadata(text) })
  expect(trimBlocks(createBlock(REASONING))).toEqual([createBlock(TRIMMED)])
})

test.each([
  { signature: 'abc' },
  { data: 'abc' },
  { item: { encrypted_content: 'abc' } },
  { details: [{ type: 'reasoning.text', text: REASONING, signature: 'abc' }] },
  { details: [{ type: 'reasoning.encrypted', data: 'abc' }] },
  { extra_content: { google: { thought_signature: 'abc' } } },
])('does not trim a reply with signed metadata %#', (metadata) => {
  const blocks = [metadata, {}].map((each) => ({ type: 'reasoning', text: REASONING, metadata: each }))
  expect(trimBlocks(...blocks)).toEqual(blocks)
})

test.each([
  ['Start. A regex will not work on nested tags. Next.', ['A regex will not work on nested tags.']],
  ['Maybe it is the cache? No, that’s not it.', ['Maybe it is the cache? No, that’s not it.']],
  ['I ruled the lock out.\nWe cannot use eval', ['I ruled the lock out.', 'We cannot use eval']],
  ['先试缓存。这不行。', ['先试缓存。 这不行。']],
  ["What if it doesn't work? It works.", []],
])('finds the rejected approaches in %j', (reasoning, expected) => {
  expect(findRejectedApproaches(reasoning, reasoning.length)).toEqual(expected)
})
