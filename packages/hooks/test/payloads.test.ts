import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  CHECKOUT_ROOT,
  createTestEnvironment,
  mockBashCall,
  mockHttpError,
  mockText,
  MODELS,
  runScriptedTurn,
  waitUntil,
} from '@reins/testkit'
import { HOOK_EVENTS } from '@reins/compat/hooks'
import { expect, test } from 'vitest'
import { matchAll, readRecordedPayloads, recordPayload, withHooks } from './support.ts'

const COMMON_FIELDS = new Set(
  'session_id transcript_path cwd permission_mode hook_event_name prompt_id effort agent_id agent_type'.split(' '),
)
const listOwnFields = (payload) =>
  Object.keys(payload)
    .filter((field) => !COMMON_FIELDS.has(field))
    .toSorted()

/** An MCP server whose one tool sends an elicitation request. */
const ELICITING_SERVER = `
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }))
const requestedSchema = { type: 'object', properties: { ok: { type: 'boolean' } } }
let callId
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const serverInfo = { name: 'db', version: '1' }
  if (method === 'initialize') send({ id, result: { ...params, capabilities: { tools: {} }, serverInfo } })
  if (method === 'tools/list') send({ id, result: { tools: [{ name: 'drop', inputSchema: { type: 'object' } }] } })
  if (method === 'tools/call') {
    callId = id
    send({ id: 'ask', method: 'elicitation/create', params: { message: 'Drop it?', requestedSchema } })
  }
  if (id === 'ask') send({ id: callId, result: { content: [] } })
})`

test('the example payloads in docs/hooks.md have the same fields as the real ones', { timeout: 120_000 }, async () => {
  const page = readFileSync(join(CHECKOUT_ROOT, 'docs/hooks.md'), 'utf8')
  const examples = [...page.matchAll(/^(\w+) +(\{.*\})$/gm)].map(([, event, json]) => [
    event,
    JSON.parse(json.replaceAll('{…}', '{}')),
  ])
  const events = Object.keys(HOOK_EVENTS).filter((event) => event !== 'TeammateIdle')
  using testEnv = await createTestEnvironment({
    'CLAUDE.md': 'Be brief.',
    '.env': '',
    '.claude/commands/fix.md': 'Fix $ARGUMENTS',
    '~/.claude.json': { mcpServers: { db: { command: process.execPath, args: ['-e', ELICITING_SERVER] } } },
    ...withHooks({
      ...Object.fromEntries(events.map((event) => [event, matchAll(recordPayload())])),
      FileChanged: [{ ...matchAll(recordPayload())[0], matcher: '.env' }],
      WorktreeCreate: matchAll(`${recordPayload()}; mkdir ~/tree; echo ~/tree`),
      WorktreeRemove: matchAll(`${recordPayload()}; rmdir ~/tree`),
    }),
  })
  const findPayload = (event) => readRecordedPayloads(testEnv).find((payload) => payload.hook_event_name === event)

  testEnv.model.addScript('SUBTASK', [mockText('Found it.')])
  await runScriptedTurn(testEnv, ['--init', '--allowedTools', 'Bash(false),mcp__db'], async ({ callTool }) => {
    await callTool('Bash', { command: 'cd .claude' })
    await callTool('Bash', { command: 'false' })
    await callTool('Bash', { command: 'make' })
    await callTool('TaskCreate', { subject: 'Fix', description: 'Fix the cart' })
    await callTool('TaskUpdate', { taskId: '1', status: 'completed' })
    await callTool('Agent', { description: 'find', prompt: 'SUBTASK', isolation: 'worktree' })
    await callTool('mcp__db__drop', {})
    testEnv.write({ '.env': 'A=1', '.claude/settings.local.json': {} })
    await waitUntil(() => findPayload('FileChanged') && findPayload('ConfigChange'), 'the file events')
  })
  await testEnv.runPrompt([], { prompt: '/compact', args: ['--continue'] })
  await testEnv.runPrompt([], { prompt: '/model opus' })
  await testEnv.runPrompt([], { prompt: '/add-dir ..' })
  await testEnv.runPrompt([mockHttpError(401, 'authentication_error', 'Bad key')], { prompt: '/fix 12' })
  const steps = [mockBashCall('make')]
  const denial = mockText('{"decision":"deny","reason":"Not requested"}')
  const reply = ({ model }) => (model === MODELS.haiku ? denial : (steps.shift() ?? mockText('done')))
  testEnv.model.addScript('', [reply, reply, reply], { toolless: true })
  await testEnv.run(['-p', 'AUTO', '--permission-mode', 'auto'])

  expect(examples.map(([event]) => event).toSorted()).toEqual(events.toSorted())
  // Notification fires only after a six-second wait for the user.
  for (const [event, example] of examples.filter(([name]) => name !== 'Notification'))
    expect(listOwnFields(example), event).toEqual(listOwnFields(findPayload(event)))
})
