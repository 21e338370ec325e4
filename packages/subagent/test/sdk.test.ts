import { createTestEnvironment, waitUntil } from '@reins/testkit'
import { expect, test } from 'vitest'
import { createAgentCall } from './support.ts'

test("a client's declared agent runs, and its calls stream with the parent tool use ID", async () => {
  using testEnv = await createTestEnvironment()
  testEnv.model.addScript('PARENT', [createAgentCall('CHILD', { subagent_type: 'triage' })])
  const child = testEnv.model.addScript('CHILD')
  const formats = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--forward-subagent-text']
  const { child: reins, output, done } = testEnv.spawn(formats)
  const agents = { triage: { description: 'sorts', prompt: 'TRIAGE-ROLE' } }
  const lines = [
    { type: 'control_request', request_id: '1', request: { subtype: 'initialize', agents } },
    { type: 'user', message: { role: 'user', content: 'PARENT' } },
  ]
  for (const line of lines) reins.stdin.write(`${JSON.stringify(line)}\n`)
  await waitUntil(() => output.stdout.includes('"type":"result"'), 'the result')
  reins.stdin.end()
  await done
  expect(child[0].system).toContain('TRIAGE-ROLE')
  expect(output.stdout).toContain('"parent_tool_use_id":"toolu_1"')
})
