// Small enough to need no packages. A real server would use an MCP SDK.
import { randomInt } from 'node:crypto'
import { createInterface } from 'node:readline'

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'die', version: '1.0.0' },
  }),
  'tools/list': () => ({ tools: [{ name: 'roll', description: 'Rolls a die.', inputSchema: { type: 'object' } }] }),
  'tools/call': () => ({ content: [{ type: 'text', text: String(randomInt(1, 7)) }] }),
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  const response = methods[method] ? { result: methods[method](params) } : { error: { code: -32601, message: method } }
  if (id !== undefined) process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...response })}\n`)
}
