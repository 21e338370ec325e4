import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { createTestEnvironment, waitUntil } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocketServer } from 'ws'
import { callToolText, createLoggedConfig, createMcpOptions, getServersService } from './support.ts'

const VERSION = '2026-07-28'
const createTool = (name: string, header?: string) => ({
  name,
  inputSchema: { type: 'object', properties: { region: { type: 'string', 'x-mcp-header': header } } },
})

/** A server of revision 2026-07-28 only. Its results omit the required `resultType`, `ttlMs` and `cacheScope`. */
function createResponse({ id, method, params }, { tools = [createTool('query')], supported = [VERSION] } = {}) {
  const results = {
    'server/discover': { supportedVersions: supported, capabilities: { tools: { listChanged: true } } },
    'tools/list': { tools },
    'tools/call': { content: [{ type: 'text', text: 'MODERN-RESULT' }] },
  }
  const outcome = !supported.includes(params?._meta?.['io.modelcontextprotocol/protocolVersion'])
    ? { error: { code: -32_022, message: 'Unsupported protocol version', data: { supported } } }
    : results[method]
      ? { result: results[method] }
      : { error: { code: -32_601, message: 'Method not found' } }
  return { jsonrpc: '2.0', id, ...outcome }
}

/** `intercept` returns true if it has responded. */
async function startHttpServer(options, intercept = (_message, _request, _response) => false) {
  const server = createServer(async (request, response) => {
    const message = await json(request)
    if (intercept(message, request, response)) return
    const body = createResponse(message, options)
    const status = body.error?.code === -32_601 ? 404 : body.error ? 400 : 200
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return createMcpOptions({ web: { type: 'http', url: `http://127.0.0.1:${server.address().port}` } })
}

test('a legacy stdio server is started once, and its first request is initialize', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv, createMcpOptions({ fx: createLoggedConfig(testEnv) }))
  await callToolText(main, 'mcp__fx__who')
  expect(testEnv.read('~/log').match(/^(pid|initialize|server\/discover)/gm)).toEqual(['pid', 'initialize'])
})

test('a legacy stdio server that rejects _meta in initialize connects', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv, createMcpOptions({ fx: createLoggedConfig(testEnv, 'rejects-meta') }))
  expect(await callToolText(main, 'mcp__fx__a_b')).toBe('PLAIN')
})

test('with MCP_PROTOCOL_NEGOTIATION=auto, a server that exits on server/discover is started again', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { env: { MCP_PROTOCOL_NEGOTIATION: 'auto' } },
  })
  const main = await openInProcess(testEnv, createMcpOptions({ fx: createLoggedConfig(testEnv, 'exits-on-unknown') }))
  expect(await callToolText(main, 'mcp__fx__a_b')).toBe('PLAIN')
  expect(testEnv.read('~/log')).toMatch(/^pid \d+\nserver\/discover\npid \d+\ninitialize\n/)
})

test('a modern WebSocket server connects', async () => {
  using testEnv = await createTestEnvironment()
  const server = new WebSocketServer({ port: 0, host: '127.0.0.1' }).on('connection', (socket) =>
    socket.on('message', (data) => socket.send(JSON.stringify(createResponse(JSON.parse(data))))),
  )
  onTestFinished(() => server.close())
  await once(server, 'listening')
  const url = `ws://127.0.0.1:${server.address().port}`
  const main = await openInProcess(testEnv, createMcpOptions({ ws: { type: 'ws', url } }))
  expect(await callToolText(main, 'mcp__ws__query')).toBe('MODERN-RESULT')
  await main.close()
})

test('an invalid tool of a modern server is skipped, and the others work', async () => {
  using testEnv = await createTestEnvironment()
  const tools = [{ name: 7 }, createTool('bad', 'Two Words'), createTool('query')]
  const main = await openInProcess(testEnv, await startHttpServer({ tools }))
  expect(await callToolText(main, 'mcp__web__query')).toBe('MODERN-RESULT')
  expect(main.tools.has('mcp__web__bad')).toBe(false)
  expect(main.project.diagnostics).toMatchObject([{ message: expect.stringContaining('x-mcp-header of region') }])
})

test('a call is repeated with the headers of the current schema after a header mismatch', async () => {
  using testEnv = await createTestEnvironment()
  const tools = [createTool('query')]
  const options = await startHttpServer({ tools }, ({ method }, { headers }, response) => {
    if (method !== 'tools/call' || headers['mcp-param-region'] === 'west') return false
    tools[0] = createTool('query', 'Region')
    return response.writeHead(400).end(JSON.stringify({ error: { code: -32_020, message: 'Header mismatch' } }))
  })
  const main = await openInProcess(testEnv, options)
  expect(await callToolText(main, 'mcp__web__query', { region: 'west' })).toBe('MODERN-RESULT')
})

test('a subscription that ends is reopened, and a change in between is not missed', async () => {
  using testEnv = await createTestEnvironment()
  const [tools, streams] = [[createTool('query')], []]
  const options = await startHttpServer({ tools }, ({ id, method, params: { notifications } }, _request, response) => {
    if (method !== 'subscriptions/listen') return false
    const params = { notifications, _meta: { 'io.modelcontextprotocol/subscriptionId': id } }
    const message = { jsonrpc: '2.0', method: 'notifications/subscriptions/acknowledged', params }
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(`data: ${JSON.stringify(message)}\n\n`)
    return streams.push(response)
  })
  const main = await openInProcess(testEnv, options)
  await callToolText(main, 'mcp__web__query')
  tools.push(createTool('added'))
  streams[0].destroy()
  await waitUntil(() => main.tools.has('mcp__web__added'), 'the added tool')
  expect(streams).toHaveLength(2)
})

test('the error for a server of a later revision names both versions', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv, await startHttpServer({ supported: ['2099-01-01'] }))
  const [{ problem }] = await (await getServersService(main)).list(main)
  expect(problem).toContain(`It requires MCP 2099-01-01, and Reins supports ${VERSION}`)
})
