import { getFuzzOptions } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { buildThread, joinTextParts, parseTranscriptEntry } from '../src/transcripts/index.ts'

const createUserEntry = (uuid, parentUuid, content, overrides = {}) => ({
  type: 'user',
  uuid,
  parentUuid,
  message: { content },
  ...overrides,
})
const createReplyEntry = (uuid, parentUuid, block, id = uuid, model = 'm') => ({
  type: 'assistant',
  uuid,
  parentUuid,
  message: { id, model, content: [typeof block === 'string' ? { type: 'text', text: block } : block] },
})
const createToolUse = (id) => ({ type: 'tool_use', id, name: 'Read', input: {} })
const createToolResult = (id, content) => [{ type: 'tool_result', tool_use_id: id, content }]
const start = [createUserEntry('u1', null, 'hello'), createReplyEntry('a1', 'u1', 'hi')]
const createBoundary = (compactMetadata = {}) => ({
  type: 'system',
  uuid: 'b',
  parentUuid: null,
  logicalParentUuid: 'a1',
  compactMetadata,
})
const summary = [createUserEntry('s', 'b', 'summary', { isCompactSummary: true }), createUserEntry('u2', 's', 'next')]

const summarizeThread = (lines) =>
  buildThread(
    lines.flatMap((line) => parseTranscriptEntry(typeof line === 'string' ? line : JSON.stringify(line)) ?? []),
  ).map((message) => {
    if (message.kind !== 'reply') return `${message.kind}: ${message.text ?? joinTextParts(message.parts)}`
    const calls = message.calls.map(
      (call) => `${call.id}=${call.result.isError ? 'error' : joinTextParts(call.result.parts)}`,
    )
    return [message.text, ...calls].join(' ').trim()
  })

test.each([
  [
    'the branch written last',
    [
      ...start,
      createUserEntry('u2', 'a1', 'old'),
      createReplyEntry('a2', 'u2', 'gone'),
      createUserEntry('u3', 'a1', 'new'),
    ],
    ['prompt: hello', 'hi', 'prompt: new'],
  ],
  ['no sidechain', [...start, createUserEntry('x', null, 'subtask', { isSidechain: true })], ['prompt: hello', 'hi']],
  [
    'truncated and unknown lines',
    ['', 'null', ...start, { type: 'mode' }, '{"type":"user","uu'],
    ['prompt: hello', 'hi'],
  ],
  [
    'a chain through other entries',
    [start[0], { type: 'attachment', uuid: 't', parentUuid: 'u1' }, createReplyEntry('a', 't', 'hi')],
    ['prompt: hello', 'hi'],
  ],
  [
    'a split reply whose results are siblings of the branch',
    [
      start[0],
      createReplyEntry('a1', 'u1', { type: 'thinking', thinking: 'hm', signature: 's' }, 'm1'),
      createReplyEntry('a2', 'a1', 'looking', 'm1'),
      createReplyEntry('a3', 'a2', createToolUse('c1'), 'm1'),
      createReplyEntry('a4', 'a3', createToolUse('c2'), 'm1'),
      createUserEntry('r2', 'a4', createToolResult('c2', [{ type: 'text', text: 'two' }])),
      createUserEntry('r1', 'a3', createToolResult('c1', 'one')),
      createReplyEntry('a5', 'r1', 'done'),
    ],
    ['prompt: hello', 'looking c1=one c2=two', 'done'],
  ],
  ['an unanswered call', [start[0], createReplyEntry('a', 'u1', createToolUse('c1'))], ['prompt: hello', 'c1=error']],
  [
    'a result without a call',
    [...start, createUserEntry('r', 'a1', createToolResult('c9', 'x'))],
    ['prompt: hello', 'hi'],
  ],
  [
    'an error saved as a reply',
    [start[0], createReplyEntry('a', 'u1', 'API error', 'e', '<synthetic>')],
    ['prompt: hello'],
  ],
  [
    'a summary that replaces earlier entries',
    [...start, createBoundary(), ...summary],
    ['context: summary', 'prompt: next'],
  ],
  [
    'the tail that a summary kept',
    [...start, createBoundary({ preservedSegment: { anchorUuid: 's', headUuid: 'a1', tailUuid: 'a1' } }), ...summary],
    ['context: summary', 'hi', 'prompt: next'],
  ],
  [
    'commands, their output and a message sent during a turn',
    [
      createUserEntry('u1', null, '<command-name>/fix</command-name><command-args>it</command-args>'),
      createUserEntry('u2', 'u1', 'skill text', { isMeta: true }),
      { type: 'attachment', uuid: 'q', parentUuid: 'u2', attachment: { type: 'queued_command', prompt: 'also' } },
    ],
    ['prompt: /fix it', 'context: skill text', 'prompt: also'],
  ],
  [
    'a truncated line in the middle',
    [...start, '{"type":"user","uuid":"u2","par', createReplyEntry('a2', 'u2', 'still here')],
    ['prompt: hello', 'hi', 'still here'],
  ],
  [
    'a server that reuses one ID for every call',
    [
      start[0],
      createReplyEntry('a1', 'u1', createToolUse('c')),
      createUserEntry('r1', 'a1', createToolResult('c', 'one')),
      createReplyEntry('a2', 'r1', createToolUse('c')),
      createUserEntry('r2', 'a2', createToolResult('c', 'two')),
    ],
    ['prompt: hello', 'c=one', 'c_2=two'],
  ],
  [
    "IDE context before the user's text",
    [
      createUserEntry('u1', null, [
        { type: 'text', text: '<ide_opened_file>a.ts</ide_opened_file>' },
        { type: 'text', text: 'fix it' },
      ]),
    ],
    ['prompt: fix it', 'context: <ide_opened_file>a.ts</ide_opened_file>'],
  ],
  ['a cycle of parents', [createUserEntry('u1', 'a1', 'hello'), start[1]], ['prompt: hello', 'hi']],
])('parses a transcript with %s', (_name, lines, expected) => {
  expect(summarizeThread(lines)).toEqual(expected)
})

test('omits a tool input that is nested too deeply to be saved', () => {
  const line = JSON.stringify(createReplyEntry('a', null, createToolUse('c'))).replace(
    '{}',
    `{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`,
  )
  expect(buildThread([parseTranscriptEntry(line)])).toMatchObject([{ calls: [{ id: 'c', input: {} }] }])
})

test('any lines yield a history that a provider would accept', async () => {
  const withOccasionalJson = (arbitrary) => fc.oneof({ weight: 9, arbitrary }, fc.jsonValue({ maxDepth: 2 }))
  const id = withOccasionalJson(fc.constantFrom('a', 'b', 'c', 'd', 'a_2', '__proto__', ''))
  const tags = fc.constantFrom('<command-name>', '</command-name>', '<system-reminder>', ' ', 'x', '\uD800')
  const text = withOccasionalJson(fc.string({ unit: tags }))
  const type = withOccasionalJson(fc.constantFrom('text', 'tool_use', 'tool_result', 'image', 'thinking'))
  const block = fc.record({
    type,
    text,
    id,
    tool_use_id: id,
    name: id,
    input: withOccasionalJson(fc.constant({})),
    content: text,
  })
  const entry = fc.record({
    type: withOccasionalJson(fc.constantFrom('user', 'assistant', 'system')),
    uuid: id,
    parentUuid: id,
    message: withOccasionalJson(
      fc.record({ id, content: fc.oneof(text, fc.array(withOccasionalJson(block), { maxLength: 3 })) }),
    ),
    compactMetadata: fc.option(
      fc.record({ preservedSegment: fc.record({ anchorUuid: id, headUuid: id, tailUuid: id }) }),
    ),
  })
  const line = fc.tuple(entry, fc.nat(3000)).map(([data, length]) => JSON.stringify(data).slice(0, length))
  const property = fc.property(fc.array(line), (lines) => {
    const messages = buildThread(lines.flatMap((each) => parseTranscriptEntry(each) ?? []))
    const calls = messages.flatMap((message) => message.calls ?? [])
    expect(new Set(calls.map((call) => call.id)).size).toBe(calls.length)
    for (const message of messages) {
      const messageText = message.text ?? joinTextParts(message.parts)
      expect([messageText.isWellFormed(), messageText.trim() !== '' || message.calls?.length > 0]).toEqual([true, true])
    }
  })
  await fc.assert(property, getFuzzOptions(200))
})
