import { createPromptMessage } from '@reins/runtime'
import { LlmError } from '@reins/runtime/llm'
import { getFuzzOptions } from '@reins/testkit'
import { describe, expect, test } from 'vitest'
import { loadApi } from '../src/apis/api.ts'
import { ReplyFilter } from '../src/replies/filter.ts'
import { createMistakeError } from '../src/replies/mistakes.ts'
import { ProviderError } from '../src/wire/provider-error.ts'
import { ReplyBuilder } from '../src/wire/reply.ts'
import { readReply } from '../src/wire/stream.ts'
import { HistoryEncoder } from '../src/wire/transcript.ts'
import { createDelta } from './vendors/openai-chat.ts'
import { assertWellFormed } from './vendors/rules.ts'
import { APIS, createEventStream, DIALECTS } from './vendors/vendor.ts'
import * as fc from 'fast-check'

/** Returns the reply parsed from `textChunks`, or the user-facing error. */
async function parseResponse(api, textChunks) {
  const reply = new ReplyBuilder()
  try {
    const job = { route: { model: 'model' }, messages: [], tools: [{ name: 'Bash', parameters: {} }] }
    const filter = new ReplyFilter(reply, job)
    const chunks = await Array.fromAsync(filter.filterChunks(readReply(textChunks, 'host', await loadApi(api), reply)))
    const mistake = await filter.finish()
    if (mistake) throw createMistakeError(mistake, 'model', 0)
    chunks.push(...filter.output.endBlocks(new Set()))
    const blocks = chunks.flatMap(({ block }) => block ?? [])
    return {
      blocks,
      metadata: filter.output.blocks.map(({ metadata }) => metadata),
      usage: reply.usage,
      stopReason: reply.stopReason,
    }
  } catch (error) {
    if (error instanceof LlmError) return { error: error.message }
    if (!(error instanceof ProviderError)) throw error
    const { message, code } = error.toLlmError({ provider: 'p', url: new URL('http://host'), redact: (text) => text })
    return { error: message, code }
  }
}

const splitAt = (text, offsets) =>
  [0, ...offsets.map((offset) => offset % (text.length + 1)).toSorted((a, b) => a - b)].map((start, index, starts) =>
    text.slice(start, starts[index + 1]),
  )

const splitIntoChunks = (text, size) =>
  Array.from({ length: Math.ceil(text.length / size) }, (_, index) => text.slice(index * size, (index + 1) * size))

const words = fc.string({ unit: fc.constantFrom('a', ' ', '\n', '"', '\\', '}', 'é', '��', '\u2028', 'data: ') })
const splitOffsets = fc.array(fc.nat(), { maxLength: 30 })
const replies = fc.record({
  text: words.map((text) => `x${text}`),
  calls: fc
    .array(fc.record({ command: words, env: fc.constant({ a: {} }) }), { maxLength: 3 })
    .map((inputs) => inputs.map((input, index) => ({ type: 'tool_use', id: `c${index}`, name: 'Bash', input }))),
  secret: fc.constant('SIGNED'),
  usage: fc.constant({ input: 100, cached: 40, output: 10 }),
})

const junk = fc.oneof(
  fc.constantFrom(null, undefined, 0, -1, 1, 1e308, 2 ** 32, 0.5, true, '', '12', 'constructor', '__proto__', '\ud83d'),
  fc.constantFrom([], [null], {}, { toString: 0 }, 'text', 'tool_use', 'reasoning', 'function_call', 'a b', '{"a":'),
  fc.jsonValue({ maxDepth: 2 }),
)

/** Reorders, drops and repeats events, and sets their fields to invalid values. */
function corruptEvents(stream, changes) {
  const items = structuredClone(stream)
  const listFields = (value) =>
    value && typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[value, key], ...listFields(value[key])])
      : []
  for (const [kind, a, b, value] of changes) {
    const fields = listFields(items)
    const [parent, key] = fields[a % fields.length] ?? [{}, '']
    if (kind === 'junk') parent[key] = structuredClone(value)
    else if (kind === 'repeat') items.splice(b % items.length, 0, structuredClone(items[a % items.length]))
    else items.splice(b % items.length, 0, ...items.splice(a % items.length, 1).slice(kind === 'drop' ? 1 : 0))
  }
  return items
}

/** Fails unless the reply can be sent back as well-formed JSON with unique call IDs. */
async function expectValidHistory(api, { blocks, metadata }) {
  const source = { kind: 'model', model: 'm', replayState: { response: { origin: 'here' }, blocks: metadata } }
  const user = createPromptMessage('go', [])
  const history = [user, { id: 'reply', role: 'assistant', content: blocks, source }, { ...user }]
  const request = {
    provider: {},
    route: { model: 'm' },
    project: { env: {} },
    rejectedFields: new Set(),
    quirks: new Set(),
  }
  const format = await loadApi(api)
  const recipient = { origin: 'here', model: 'm', acceptsReasoning: () => true, wrapCall: (call) => call }
  const { buffers } = await new HistoryEncoder().encode(history, recipient, (turn) =>
    format.encodeTurn(turn, request, false),
  )
  assertWellFormed(JSON.parse(`[${Buffer.concat(buffers)}]`))
  const ids = blocks.flatMap(({ id }) => id ?? [])
  expect(new Set(ids).size).toBe(ids.length)
  for (const block of blocks) for (const field of Object.values(block)) expect(field).toBeTypeOf('string')
}

describe.each(APIS)('%s', (api) => {
  test('parses the same reply for any chunking, line ending and SSE comment', async () => {
    const framing = fc.tuple(fc.constantFrom('\n', '\r\n', '\r'), fc.constantFrom('', '\ufeff', '\n', ': hello\n\n'))
    const property = fc.asyncProperty(replies, framing, splitOffsets, async (reply, [lineEnd, opening], offsets) => {
      const raw = (opening + createEventStream(...DIALECTS[api].render(reply)).raw).replaceAll('\n', lineEnd)
      const { blocks, usage } = await parseResponse(api, splitAt(raw, offsets))
      expect(blocks.filter(({ type }) => type !== 'reasoning')).toEqual([
        { type: 'text', text: reply.text },
        ...reply.calls.map(({ id, name, input }) => ({
          type: 'tool-call',
          id,
          name,
          arguments: JSON.stringify(input),
        })),
      ])
      expect(usage).toMatchObject({ inputTokens: 60, cacheReadTokens: 40, outputTokens: 10 })
    })
    await fc.assert(property, getFuzzOptions(40))
  })

  test('a truncated stream yields either an error or complete calls', async () => {
    const property = fc.asyncProperty(replies, fc.nat(), async (reply, offset) => {
      const [start] = splitAt(createEventStream(...DIALECTS[api].render(reply)).raw, [offset])
      const { blocks, error } = await parseResponse(api, [start])
      const inputs = blocks?.flatMap((block) => (block.arguments ? JSON.parse(block.arguments) : []))
      expect(inputs).toEqual(error ? undefined : reply.calls.map(({ input }) => input))
    })
    await fc.assert(property, getFuzzOptions(60))
  })

  test('corrupted events yield a clear error or a valid history', async () => {
    const change = fc.tuple(fc.constantFrom('junk', 'junk', 'junk', 'move', 'drop', 'repeat'), fc.nat(), fc.nat(), junk)
    const property = fc.asyncProperty(
      replies,
      fc.array(change, { maxLength: 4 }),
      splitOffsets,
      async (reply, changes, offsets) => {
        const outcome = await parseResponse(
          api,
          splitAt(createEventStream(...corruptEvents(DIALECTS[api].render(reply), changes)).raw, offsets),
        )
        if (outcome.error) return void expect(outcome.error).toMatch(/^(host|model|p|The response) .*\.$/)
        await expectValidHistory(api, outcome)
        for (const count of Object.values(outcome.usage ?? {}))
          expect(Number.isSafeInteger(count ?? 0) && !(count < 0)).toBe(true)
      },
    )
    await fc.assert(property, getFuzzOptions(200))
  })

  test('garbage yields the same error for any chunking', async () => {
    const garbage = fc.string({
      unit: fc.constantFrom('data:', 'event:', '\n', '\r', ' ', '{', '}', '[', ']', '<', '"', '1', '\0'),
    })
    const property = fc.asyncProperty(garbage, splitOffsets, async (text, offsets) => {
      const { error } = await parseResponse(api, [text])
      expect(error).toBeDefined()
      expect((await parseResponse(api, splitAt(text, offsets))).error).toBe(error)
    })
    await fc.assert(property, getFuzzOptions(60))
  })
})

const createCallDelta = (fields) => createDelta({ tool_calls: [fields] })
const STOP = createDelta({}, 'stop')

test('a name repeated in every delta of one call does not start another call', async () => {
  const deltas = ['{"env": {"a": 1}', '}'].map((json) =>
    createCallDelta({ function: { name: 'Bash', arguments: json } }),
  )
  expect((await parseResponse('openai', [createEventStream(...deltas, STOP).raw])).blocks).toMatchObject([
    { arguments: '{"env": {"a": 1}}' },
  ])
})

test('a final output list with different IDs and indexes duplicates nothing', async () => {
  const call = { type: 'function_call', call_id: 'c', name: 'Bash', arguments: '{}' }
  const message = { type: 'message', id: 'a', content: [{ text: 'Now.' }] }
  const { raw } = createEventStream(
    ...[message, call].map((item, index) => ({ type: 'response.output_item.done', output_index: index, item })),
    { type: 'response.completed', response: { output: [{ type: 'reasoning' }, { ...message, id: 'b' }, call] } },
  )
  const { blocks } = await parseResponse('openai-responses', [raw])
  expect(blocks.map(({ type }) => type)).toEqual(['text', 'tool-call', 'reasoning'])
})

const CALL = { type: 'tool_use', id: 'c', name: 'Bash', input: {} }

test.each([
  ['anthropic', { content: [CALL], stop_reason: 'schema_enforcement_failed' }, /malformed response/],
  [
    'anthropic',
    { stop_reason: 'refusal', stop_details: { explanation: 'Too\nrisky' } },
    /declined to answer \(Too risky\)/,
  ],
  ['google', { promptFeedback: { blockReason: 'OTHER' } }, /declined/],
  ['openai', createDelta({ content: 'half' }, 'abort'), /was interrupted/],
  ['openai', { object: 'error', message: 'No memory', code: 500 }, /No memory/],
  ['openai', createDelta({ content: 7 }, 'stop'), /cannot parse/],
  [
    'openai',
    createDelta(
      { tool_calls: [{ function: { name: 'a', arguments: `{"a":${'['.repeat(1e5)}${']'.repeat(1e5)}}` } }] },
      'stop',
    ),
    /cannot parse/,
  ],
])('%s event %# is an error', async (api, event, message) => {
  expect((await parseResponse(api, [createEventStream(event).raw])).error).toMatch(message)
})

test('parses a large body in linear time', async () => {
  const content = 'a'.repeat(30e6)
  const body = JSON.stringify({ choices: [{ message: { content }, finish_reason: 'stop' }] })
  expect((await parseResponse('openai', splitIntoChunks(body, 500))).blocks[0].text).toHaveLength(content.length)
})

test('parses reasoning in many fragments in linear time', async () => {
  const { raw } = createEventStream(createDelta({ reasoning_details: Array(10).fill({ type: 'reasoning.encrypted' }) }))
  const { metadata } = await parseResponse('openai', [
    ...Array(30_000).fill(raw),
    createEventStream(createDelta({ content: 'ok' }, 'stop')).raw,
  ])
  expect(metadata[0].details).toHaveLength(300_000)
})
