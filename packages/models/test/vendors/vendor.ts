import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { mockText } from '@reins/testkit'
import { onTestFinished } from 'vitest'
import { anthropic } from './anthropic.ts'
import { google } from './google.ts'
import { openaiChat } from './openai-chat.ts'
import { openaiResponses } from './openai-responses.ts'
import { assertWellFormed } from './rules.ts'

export const DIALECTS = { anthropic, openai: openaiChat, 'openai-responses': openaiResponses, google }

export const APIS = Object.keys(DIALECTS)

export const createEventStream = (...items) => ({
  raw: items.map((item) => `data: ${typeof item === 'string' ? item : JSON.stringify(item)}\n\n`).join(''),
})

export const createErrorResponse = (status, message, headers = {}) => ({
  status,
  headers,
  raw: JSON.stringify({ error: { message } }),
})

/**
 * Starts a scripted server that rejects the same requests as the real one, and fails the test if it rejects any. A step
 * is a testkit reply, `{ raw, status }`, or a function of the request body that returns either.
 */
export async function startVendor(api, steps = [], { key = `${api}-key-0123456789abcdef`, models = [] } = {}) {
  const requests = []
  const violations = []
  /** The signature that each reply carried and that must be sent back, keyed by the reply's first call ID. */
  const issued = new Map()

  async function handleRequest(request) {
    const raw = await text(request)
    const dialect = DIALECTS[request.url.includes('/responses') ? 'openai-responses' : api]
    if (key && !dialect.hasKey(request.headers, key))
      return createErrorResponse(401, `Incorrect key: ${JSON.stringify(request.headers)}`)
    if (request.method === 'GET') return { raw: JSON.stringify({ data: models }) }
    const body = JSON.parse(raw)
    const serial = requests.push({ url: request.url, headers: request.headers, body, raw })
    try {
      assertWellFormed(body)
      dialect.check(body, request, issued)
    } catch (error) {
      violations.push(error.message)
      return createErrorResponse(400, 'The test server rejects this request.')
    }
    const step = steps.shift() ?? mockText('done')
    const reply = typeof step === 'function' ? await step(body) : step
    if ('raw' in reply) return reply
    const secret = `SECRET[${dialect === openaiResponses ? 'openai-responses' : api}]${serial}`
    const calls = reply.content
      .filter(({ type }) => type === 'tool_use')
      .map((block, index) => ({ id: `call_${api}_${serial}_${index}`, ...block }))
    for (const { id } of calls.slice(0, 1)) if (!issued.has(id)) issued.set(id, secret)
    const responseText = reply.content.map((block) => block.text ?? '').join('')
    const usage = { input: Math.ceil(raw.length / 4), output: 10, cached: 0, ...reply.usage }
    return createEventStream(
      ...dialect.render({ text: responseText, calls, secret, usage, isCutOff: reply.stopReason === 'max_tokens' }),
    )
  }

  const server = createServer((request, response) => {
    void handleRequest(request)
      .catch((error) => createErrorResponse(400, `script: ${error}`))
      .then(({ status = 200, headers, raw }) => response.writeHead(status, headers).end(raw))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
    if (violations.length > 0) throw new Error(`The ${api} server rejected: ${violations.join('; ')}`)
  })
  const url = `http://127.0.0.1:${server.address().port}${api.startsWith('openai') ? '/v1' : ''}`
  return { api, url, key, steps, requests }
}
