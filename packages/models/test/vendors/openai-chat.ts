import assert from 'node:assert/strict'
import {
  assertNoForeignSecrets,
  assertOnlyFields,
  assertPlainObjectSchema,
  assertSimpleSchema,
  assertToolName,
  assertUniqueIds,
  assertWellFormed,
  splitInHalf,
} from './rules.ts'

export const createDelta = (fields, reason = null) => ({
  choices: [{ index: 0, delta: fields, finish_reason: reason }],
})

/**
 * Validates IDs and call/result pairs like OpenAI, reasoning like DeepSeek, and the system message like a local chat
 * template.
 */
export const openaiChat = {
  hasKey: (headers, key) => headers.authorization === `Bearer ${key}`,

  check(body, { url }, issued) {
    assert.match(url, /^\/v1\/chat\/completions(\?|$)/)
    const isKimi = body.model.startsWith('kimi')
    assertOnlyFields(
      body,
      'model stream stream_options max_tokens max_completion_tokens tools messages reasoning_effort reasoning thinking tool_stream session_id',
    )
    assertNoForeignSecrets(body, 'openai')
    for (const tool of body.tools ?? []) assertPlainObjectSchema(tool.function.parameters)
    for (const tool of (isKimi && body.tools) || []) assertSimpleSchema(tool.function.parameters)
    assertUniqueIds(body.messages.flatMap(({ tool_calls: calls = [] }) => calls.map(({ id }) => id)))
    let pendingIds = []
    for (const [index, message] of body.messages.entries()) {
      const { role, content, tool_calls: calls = [] } = message
      assert.ok(role !== 'system' || index === 0, 'a system message must be the first')
      if (role === 'tool') {
        assert.equal(message.tool_call_id, pendingIds.shift())
        assert.ok(typeof content === 'string' || (body.model.includes('claude') && content.every(({ text }) => text)))
        continue
      }
      assert.deepEqual(pendingIds, [], 'a call has no result')
      assert.ok(role !== body.messages[index - 1]?.role, 'roles must alternate')
      assert.ok(content?.length > 0 || (calls.length > 0 && content === (isKimi ? undefined : '')), 'empty message')
      pendingIds = calls.map(({ id }) => id)
      for (const call of calls) {
        assertToolName(call.function.name)
        assertWellFormed(JSON.parse(call.function.arguments))
      }
      assert.ok(
        isKimi || issued.has(pendingIds[0]) || pendingIds.every((id) => /^[\w-]{1,40}$/.test(id)),
        'bad tool call ids',
      )
      if (issued.has(pendingIds[0]) && body.tools) assert.equal(message.reasoning_content, issued.get(pendingIds[0]))
      if (role === 'assistant' && /^(deepseek|kimi)/.test(body.model))
        assert.ok(message.reasoning_content, 'reasoning_content must be passed back')
    }
    assert.deepEqual(pendingIds, [], 'a call has no result')
  },

  render: ({ text, calls, secret, usage, isCutOff }) => [
    createDelta({ role: 'assistant', content: null }),
    ...splitInHalf(secret).map((half) => createDelta({ reasoning_content: half, content: null })),
    ...splitInHalf(text).map((content) => createDelta({ content, reasoning_content: null })),
    ...calls.map(({ id, name }, index) =>
      createDelta({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
    ),
    // The later chunks have an empty ID and name.
    ...calls.flatMap(({ input }, index) =>
      splitInHalf(JSON.stringify(input)).map((half) =>
        createDelta({ tool_calls: [{ index, id: null, function: { name: '', arguments: half } }] }),
      ),
    ),
    createDelta({}, isCutOff ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop'),
    {
      choices: [],
      usage: {
        prompt_tokens: usage.input,
        completion_tokens: usage.output,
        prompt_tokens_details: { cached_tokens: usage.cached },
      },
    },
    '[DONE]',
  ],
}
