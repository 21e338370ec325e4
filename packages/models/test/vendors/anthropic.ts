import assert from 'node:assert/strict'
import {
  assertNoForeignSecrets,
  assertOnlyFields,
  assertPlainObjectSchema,
  assertToolName,
  splitInHalf,
} from './rules.ts'

const pluckField = (message, type, field) =>
  (message?.content ?? []).filter((block) => block.type === type).map((block) => block[field])

/** Asserts the thinking options that each model generation accepts. */
function checkThinking({ model, thinking = {}, output_config: output, max_tokens: limit }, betas = '') {
  const { type, budget_tokens: budget, display, block_binding: binding } = thinking
  assert.ok(type !== 'enabled' || (budget >= 1024 && budget < limit && !/-(4-[78]|5)\b/.test(model.replace('4-5', ''))))
  assert.ok(type !== 'disabled' || !/fable|mythos|(opus|sonnet)-5-\d/.test(model), 'this model always thinks')
  assert.ok(type !== 'between_tools' || model === 'claude-sonnet-5-5')
  if (type === 'disabled' || type === 'between_tools') assert.ok(!['xhigh', 'max'].includes(output?.effort) && !binding)
  assert.ok(display !== 'updates' || betas.includes('thinking-display-updates-2026-08-18'))
  assert.ok(!binding || betas.includes('thinking-binding-controls-2026-08-01'))
}

/** Asserts the rules for deferred tools, and for the system messages that add tools. */
function checkToolLoading({ tools = [], messages }, betas = '') {
  const names = tools.map(({ name }) => name)
  assert.equal(new Set(names).size, names.length, 'a tool is declared twice')
  for (const [index, message] of messages.entries()) {
    if (message.role === 'system') {
      assert.deepEqual([messages[index - 1].role, messages[index + 1]?.role ?? 'assistant'], ['user', 'assistant'])
      assert.ok(pluckField(message, 'tool_addition', 'tool').length === 0 || betas.includes('inline-tools-2026-09-15'))
    }
    for (const content of pluckField(message, 'tool_result', 'content')) {
      const references = pluckField({ content }, 'tool_reference', 'tool_name')
      assert.ok([0, content.length].includes(references.length), 'references are mixed with other content')
      for (const name of references) assert.ok(tools[names.indexOf(name)]?.defer_loading, `${name} is not deferred`)
    }
  }
}

export const anthropic = {
  hasKey: (headers, key) => headers['x-api-key'] === key,

  check(body, { url, headers }, issued) {
    const messages = body.messages.filter(({ role }) => role !== 'system')
    checkToolLoading(body, headers['anthropic-beta'])
    assert.deepEqual([url, headers['anthropic-version']], ['/v1/messages', '2023-06-01'])
    assertOnlyFields(body, 'model max_tokens stream thinking output_config tools system messages')
    assertNoForeignSecrets(body, 'anthropic')
    checkThinking(body, headers['anthropic-beta'])
    assert.ok(JSON.stringify(body).split('"cache_control"').length <= 5, 'too many cache marks')
    for (const tool of body.tools ?? []) assertPlainObjectSchema(tool.input_schema)
    for (const message of messages) pluckField(message, 'tool_use', 'name').forEach(assertToolName)
    const ids = messages.flatMap((message) => pluckField(message, 'tool_use', 'id'))
    assert.ok(new Set(ids).size === ids.length && ids.every((id) => /^[\w-]{1,64}$/.test(id)), 'bad tool_use ids')
    assert.equal(messages.at(-1).role, 'user')
    for (const [index, { role, content }] of messages.entries()) {
      const callIds = pluckField(messages[index - 1], 'tool_use', 'id')
      assert.equal(role, index % 2 ? 'assistant' : 'user')
      assert.ok(
        content.length > 0 && content.every(({ text }) => text === undefined || (text.trim() && text.isWellFormed())),
        'empty content',
      )
      assert.deepEqual(pluckField({ content }, 'tool_result', 'tool_use_id'), callIds)
      assert.ok(
        content.slice(0, callIds.length).every(({ type }) => type === 'tool_result'),
        'results must come first',
      )
      const secret = issued.get(pluckField({ content }, 'tool_use', 'id')[0])
      for (const { content: parts } of content.filter((block) => block.is_error))
        assert.ok(
          parts.every(({ type }) => type === 'text'),
          'an error may contain only text',
        )
      // Thinking is bound to the tools that preceded it.
      if (!body.tools) assert.deepEqual(pluckField({ content }, 'thinking', 'signature'), [])
      else if (secret)
        assert.deepEqual(content.slice(0, 2), [
          { type: 'thinking', thinking: 'Let me see.', signature: secret },
          { type: 'redacted_thinking', data: secret },
        ])
    }
  },

  render({ text, calls, secret, usage, isCutOff }) {
    const blocks = [
      [
        { type: 'thinking', thinking: '' },
        { type: 'thinking_delta', thinking: 'Let me see.' },
        { type: 'signature_delta', signature: secret },
      ],
      [{ type: 'redacted_thinking', data: secret }],
      [{ type: 'text', text: '' }, ...splitInHalf(text).map((half) => ({ type: 'text_delta', text: half }))],
      ...calls.map((call) => [
        { ...call, input: {} },
        ...splitInHalf(JSON.stringify(call.input)).map((half) => ({ type: 'input_json_delta', partial_json: half })),
      ]),
    ]
    return [
      {
        type: 'message_start',
        message: {
          usage: { input_tokens: usage.input - usage.cached, cache_read_input_tokens: usage.cached, output_tokens: 1 },
        },
      },
      { type: 'ping' },
      ...blocks.flatMap(([start, ...deltas], index) => [
        { type: 'content_block_start', index, content_block: start },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
      {
        type: 'message_delta',
        delta: { stop_reason: isCutOff ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn' },
        usage: { output_tokens: usage.output },
      },
      { type: 'message_stop' },
    ]
  },
}
