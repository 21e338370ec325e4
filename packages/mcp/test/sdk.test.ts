import { createSdkMcpServer, query, tool } from '@anthropic-ai/claude-agent-sdk'
import { createTestEnvironment, mockText, mockToolCall } from '@reins/testkit'
import { expect, onTestFinished, test } from 'vitest'
import * as z from 'zod'
import { createFixtureConfig, createLoggedConfig, listRunningPids } from './support.ts'

const createInProcessServer = (name: string) =>
  createSdkMcpServer({
    name,
    tools: [
      tool('double', 'Doubles a number.', { n: z.number() }, async ({ n }) => ({
        content: [{ type: 'text', text: `${name} ${n * 2}` }],
      })),
    ],
  })

test("supports the Agent SDK's in-process servers, elicitation handler and server control requests", async () => {
  using testEnv = await createTestEnvironment()
  const { readable, writable } = new TransformStream()
  const writer = writable.getWriter()
  const session = query({
    prompt: readable,
    options: {
      pathToClaudeCodeExecutable: testEnv.command[1],
      cwd: testEnv.project,
      env: testEnv.env,
      mcpServers: { calc: createInProcessServer('calc'), fx: createLoggedConfig(testEnv) },
      allowedTools: ['mcp__calc', 'mcp__fx', 'mcp__later'],
      onElicitation: async ({ serverName }) => ({ action: 'accept', content: { from: serverName } }),
    },
  })
  onTestFinished(() => session.close())
  async function runTurn() {
    void writer.write({ type: 'user', message: { role: 'user', content: 'PROMPT' }, parent_tool_use_id: null })
    while ((await session.next()).value.type !== 'result');
  }
  const getStatuses = async () =>
    Object.fromEntries((await session.mcpServerStatus()).map(({ name, status }) => [name, status]))
  const params = { message: 'Who?', requestedSchema: { type: 'object', properties: { from: { type: 'string' } } } }
  const seen = testEnv.model.addScript('PROMPT', [
    mockToolCall('mcp__calc__double', { n: 21 }),
    mockToolCall('mcp__fx__ask', { params }),
    mockText('one'),
    mockToolCall('mcp__later__double', { n: 1 }),
  ])

  await runTurn()
  expect(seen[2].results.map(({ text }) => text)).toEqual(['calc 42', '{"action":"accept","content":{"from":"fx"}}'])
  expect(await session.mcpServerStatus()).toMatchObject([
    { name: 'calc', source: 'sdk', tools: [{ name: 'double' }] },
    { serverInfo: { name: 'fixture' } },
  ])
  await session.toggleMcpServer('fx', false)
  expect([await getStatuses(), listRunningPids(testEnv)]).toEqual([{ calc: 'connected', fx: 'disabled' }, []])
  await session.toggleMcpServer('fx', true)
  await session.reconnectMcpServer('fx')
  await expect(session.reconnectMcpServer('nobody')).rejects.toThrow('Unknown MCP server "nobody"')

  const change = await session.setMcpServers({
    later: createInProcessServer('later'),
    quit: createFixtureConfig('quit'),
  })
  expect(change).toMatchObject({ removed: ['calc'], errors: { quit: expect.stringContaining('code 2') } })
  expect(await getStatuses()).toEqual({ later: 'connected', quit: 'failed', fx: 'connected' })
  await runTurn()
  expect(seen.at(-1).lastResult.text).toBe('later 2')
})
