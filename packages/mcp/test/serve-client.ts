import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { onTestFinished } from 'vitest'

/** Connects the SDK's client to `reins mcp serve`. */
export async function connectClient(testEnv, mode = 'legacy') {
  const [command, ...args] = [...testEnv.command, 'mcp', 'serve']
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } })
  await client.connect(new StdioClientTransport({ command, args, cwd: testEnv.project, env: testEnv.env }))
  onTestFinished(() => client.close())
  return { client, callTool: (name, input, options) => client.callTool({ name, arguments: input }, options) }
}
