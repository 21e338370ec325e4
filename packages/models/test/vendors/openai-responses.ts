import assert from 'node:assert/strict'
import {
  assertNoForeignSecrets,
  assertOnlyFields,
  assertPlainObjectSchema,
  assertToolName,
  assertUniqueIds,
  splitInHalf,
} from './rules.ts'

export const openaiResponses = {
  hasKey: (headers, key) => headers.authorization === `Bearer ${key}`,

  check(body, { url }, issued) {
    const { input } = body
    assert.deepEqual([url, body.store], ['/v1/responses', false])
    assertOnlyFields(
      body,
      'model stream store max_output_tokens reasoning include prompt_cache_key instructions tools input',
    )
    assertNoForeignSecrets(body, 'openai-responses')
    const addedTools = input.flatMap(({ type, tools }) => (type === 'additional_tools' ? tools : []))
    assert.ok(addedTools.length === 0 || body.model.startsWith('gpt-6'), 'this model has no additional_tools')
    assert.deepEqual(
      ...['custom_tool_call', 'custom_tool_call_output'].map((type) =>
        input.filter((item) => item.type === type).map((item) => item.call_id),
      ),
    )
    for (const tool of [...(body.tools ?? []), ...addedTools].filter(({ type }) => type !== 'custom')) {
      assertPlainObjectSchema(tool.parameters)
      assert.equal(tool.strict, false)
    }
    const listCallIds = (type) => input.filter((item) => item.type === type).map((item) => item.call_id)
    assert.deepEqual(listCallIds('function_call_output'), listCallIds('function_call'))
    assertUniqueIds(listCallIds('function_call'))
    assert.ok(
      listCallIds('function_call').every((id) => id.length <= 64),
      'a call id is too long',
    )
    for (const [index, item] of input.entries()) {
      const next = input[index + 1]
      if (item.type === 'reasoning') {
        assert.ok(
          item.encrypted_content && item.summary && (next.type === 'function_call' || next.role === 'assistant'),
        )
        assert.ok(next.id && next.status === 'completed', 'the item after reasoning was changed')
      } else if (item.id) assert.ok(input[index - 1].id, 'an item came without its reasoning')
      if (item.type === 'function_call') assertToolName(item.name)
      if (item.role === 'user') assert.ok(item.content.every(({ type }) => type.startsWith('input_')))
      if (item.type === 'function_call' && issued.has(item.call_id) && body.tools) {
        assert.equal(
          input.slice(0, index).findLast(({ type }) => type === 'reasoning')?.encrypted_content,
          issued.get(item.call_id),
        )
      }
    }
  },

  render({ text, calls, secret, usage, isCutOff }) {
    const output = [
      { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: secret },
      ...(text ? [{ type: 'message', id: 'msg_1', content: [{ type: 'output_text', text }] }] : []),
      ...calls.map(({ id, name, input }, index) => ({
        type: 'function_call',
        id: `fc_${index}`,
        call_id: id,
        name,
        arguments: JSON.stringify(input),
      })),
    ]
    const status = isCutOff ? 'incomplete' : 'completed'
    const counts = {
      input_tokens: usage.input,
      output_tokens: usage.output,
      input_tokens_details: { cached_tokens: usage.cached },
    }
    return [
      { type: 'response.created', response: { status: 'in_progress', output: [], error: null } },
      ...output.flatMap((item, index) => [
        {
          type: 'response.output_item.added',
          output_index: index,
          item: { type: item.type, call_id: item.call_id, name: item.name },
        },
        ...splitInHalf(item.arguments ?? item.content?.[0].text ?? '').map((delta) => ({
          type: item.arguments ? 'response.function_call_arguments.delta' : 'response.output_text.delta',
          output_index: index,
          delta,
        })),
        { type: 'response.output_item.done', output_index: index, item },
      ]),
      {
        type: `response.${status}`,
        response: {
          status,
          output,
          usage: counts,
          incomplete_details: isCutOff ? { reason: 'max_output_tokens' } : null,
        },
      },
    ]
  },
}
