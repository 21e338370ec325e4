import { createTestEnvironment, getFuzzOptions, mockBashCall, waitUntil } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { connectClient, formatUserLine, parseMessages } from './support.ts'

const SUBTYPES =
  `initialize interrupt set_model set_permission_mode apply_flag_settings set_max_thinking_tokens read_file
  rename_session stop_task register_repo_root rewind_files get_context_usage reload_skills mcp_status mcp_toggle
  mcp_reconnect mcp_set_servers mcp_message mcp_read_resource constructor`.split(/\s+/)
const FIELDS = `hooks model mode settings max_thinking_tokens path title task_id directory user_message_id serverName
  enabled servers server_name message uri`.split(/\s+/)
const DEEP = '['.repeat(20_000) + ']'.repeat(20_000)

const json = fc.jsonValue({ maxDepth: 2 })
const fields = fc.record(Object.fromEntries(FIELDS.map((name) => [name, json])), { requiredKeys: [] })
const request = fc.oneof(
  {
    weight: 9,
    arbitrary: fc.tuple(fc.constantFrom(...SUBTYPES), fields).map(([subtype, rest]) => ({ subtype, ...rest })),
  },
  json,
)
const block = fc.record({ type: fc.constantFrom('text', 'image', 'document', 'odd'), text: json, source: json })
const user = fc.record({
  type: fc.constant('user'),
  message: fc.oneof(json, fc.record({ content: fc.array(block, { maxLength: 2 }) })),
  uuid: json,
  pasted_content: fc.option(json),
})

test('responds to every request and emits a result for every message, for any input', async () => {
  using testEnv = await createTestEnvironment()
  const client = connectClient(testEnv, ['--replay-user-messages'])
  const requests = await fc.sample(request, getFuzzOptions(200))
  const users = await fc.sample(user, getFuzzOptions(40))
  const noise = await fc.sample(fc.oneof(fc.json(), fc.string({ unit: 'binary' })), getFuzzOptions(100))
  client.send({ type: 'control_request', request_id: 'first', request: { subtype: 'initialize' } })
  requests.forEach((one, id) => client.send({ type: 'control_request', request_id: String(id), request: one }))
  users.forEach(client.send)
  client.write(`${noise.join('\n')}\n{"type":"user","message":${DEEP}}\n`)
  const { stdout, stderr } = await client.end()
  const countMessages = (kind: string) => parseMessages(stdout).filter(({ type }) => type === kind).length
  expect([countMessages('control_response'), countMessages('result')]).toEqual([requests.length + 1, users.length])
  expect(stdout + stderr).not.toMatch(/Cannot read|is not a function|not iterable|call stack|Cannot convert/)
})

test('sends pasted text, and denies a call whose approval response is invalid', async () => {
  using testEnv = await createTestEnvironment()
  const requests = testEnv.model.addScript('PROMPT', [mockBashCall('touch ran')])
  const client = connectClient(testEnv, ['--permission-prompt-tool', 'stdio'])
  client.write(formatUserLine('PROMPT', { pasted_content: ['PASTED'] }))
  const { request_id } = await client.waitForMessage('control_request')
  client.send({ type: 'control_response', response: { request_id, response: { behavior: 'allow' } } })
  await waitUntil(() => requests[1], 'the denial')
  expect([requests[0].hasUserText('PASTED'), requests[1].lastResult.isError, testEnv.exists('ran')]).toEqual([
    true,
    true,
    false,
  ])
})
