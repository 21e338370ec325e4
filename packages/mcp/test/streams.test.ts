import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { createTestEnvironment } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, onTestFinished, test } from 'vitest'
import { createResult } from './remote-server.ts'
import { callToolText, createMcpOptions } from './support.ts'

const STREAM = { 'content-type': 'text/event-stream' }
const LOST = 'ended before it answered'
const formatResponseEvent = (message) =>
  `data: ${JSON.stringify({ jsonrpc: '2.0', id: message.id, result: message.method === 'ping' ? {} : createResult(message, 'heard') })}\n\n`

const endStream = (response) => response.writeHead(200, STREAM).end()
const breakStream = (response) => response.writeHead(200, STREAM).write(': working\n\n', () => response.destroy())
const pauseStream = (id) => (response) => response.writeHead(200, STREAM).end(`id: ${id}\nretry: 1\ndata:\n\n`)
const respondWithStatus = (status) => (response) => response.writeHead(status).end()
const sendResponse = (response, message) => response.writeHead(200, STREAM).end(formatResponseEvent(message))

test('a call whose stream ends without a response is resumed or fails, and is never resent', async () => {
  let behaviors, call
  let calls = 0
  const server = createServer(async (request, response) => {
    if (request.headers['last-event-id']) return behaviors.shift()(response, call)
    if (request.method !== 'POST') return respondWithStatus(405)(response)
    const message = await json(request)
    if (message.id === undefined) return respondWithStatus(202)(response)
    if (message.method !== 'tools/call') return sendResponse(response, message)
    calls++
    behaviors.shift()(response, (call = message))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  using testEnv = await createTestEnvironment()
  const web = { type: 'http', url: `http://127.0.0.1:${server.address().port}` }
  const main = await openInProcess(testEnv, createMcpOptions({ web }))

  const cases = [
    [LOST, endStream],
    [LOST, breakStream],
    [LOST, pauseStream('a'), respondWithStatus(405)],
    [LOST, pauseStream('b'), respondWithStatus(404), respondWithStatus(404)],
    [LOST, pauseStream('c'), endStream],
    ['you are heard', pauseStream('d'), respondWithStatus(503), pauseStream('e'), respondWithStatus(503), sendResponse],
    ['you are heard', sendResponse],
  ]
  for (const [expected, ...steps] of cases) {
    behaviors = steps
    expect(await callToolText(main, 'mcp__web__whoami')).toContain(expected)
    expect(behaviors).toEqual([])
  }
  expect(calls).toBe(cases.length)
})
