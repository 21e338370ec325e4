import assert from 'node:assert/strict'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { mockText } from '@reins/testkit'
import { onTestFinished } from 'vitest'
import { startServer } from '../server.ts'
import { createDelta } from './openai-chat.ts'
import { assertOnlyFields, assertSimpleSchema, assertWellFormed, splitInHalf } from './rules.ts'
import { createEventStream } from './vendor.ts'

export const createOllamaError = (status, error) => ({ status, raw: JSON.stringify({ error }) })

/** Enforces the types of Ollama's `ChatRequest`, and the options without which it drops part of the prompt. */
function checkChatRequest(body, { capabilities }) {
  assertWellFormed(body)
  assertOnlyFields(body, 'model messages stream truncate shift options keep_alive think tools')
  assertOnlyFields(body.options, 'num_ctx num_predict')
  assert.ok(body.truncate === false && body.shift === false, 'the prompt may be truncated')
  assert.ok(Number.isInteger(body.options.num_ctx) && Number.isInteger(body.options.num_predict))
  assert.ok(!body.think || capabilities.includes('thinking'), 'the model does not support thinking')
  for (const tool of body.tools ?? []) assertSimpleSchema(tool.function.parameters)
  let pendingCalls = []
  for (const message of body.messages) {
    assertOnlyFields(message, 'role content thinking images tool_calls tool_name tool_call_id')
    assert.equal(typeof message.content, 'string')
    for (const image of message.images ?? []) assert.match(image, /^[\w+/]+=*$/)
    assert.ok(!message.images || capabilities.includes('vision'), 'the model does not support images')
    if (message.role === 'tool') {
      const call = pendingCalls.shift()
      assert.deepEqual([message.tool_call_id, message.tool_name], [call.id, call.function.name])
      continue
    }
    assert.deepEqual(pendingCalls, [], 'a call has no result')
    pendingCalls = [...(message.tool_calls ?? [])]
    for (const call of pendingCalls) assert.equal(call.function.arguments.constructor, Object)
  }
}

function renderReply({ content, stopReason, usage }, body) {
  const calls = content.filter(({ type }) => type === 'tool_use')
  const messages = [
    ...splitInHalf('THOUGHT').map((thinking) => ({ content: '', thinking })),
    ...splitInHalf(content.map(({ text = '' }) => text).join('')).map((half) => ({ content: half })),
    // Older servers send no ID, and index 0 for every call.
    ...calls.map(({ name, input }) => ({ tool_calls: [{ function: { index: 0, name, arguments: input } }] })),
  ]
  const last = {
    done: true,
    done_reason: stopReason === 'max_tokens' ? 'length' : 'stop',
    prompt_eval_count: usage?.input ?? Math.ceil(JSON.stringify(body).length / 4),
    prompt_eval_cached_count: usage?.cached,
    eval_count: 10,
  }
  const events = [...messages.map((message) => ({ message, done: false })), last]
  return { raw: events.map((event) => `${JSON.stringify(event)}\n`).join('') }
}

/**
 * Starts a scripted Ollama server. `show` extends its response to `/api/show`, and `loaded` is its list of loaded
 * models. `requests` contains the bodies that `/api/chat` received. A step is a testkit reply or `{ raw, status }`.
 */
export async function startOllama(steps = [], { show = {}, loaded = [] } = {}) {
  const requests = []
  const violations = []
  const model = { capabilities: ['completion', 'tools'], model_info: { 'qwen3.context_length': 262_144 }, ...show }

  async function handleRequest(request) {
    if (request.url === '/api/ps') return { raw: JSON.stringify({ models: loaded }) }
    const body = await json(request)
    if (request.url === '/api/show') return { raw: JSON.stringify(model) }
    if (request.url === '/v1/chat/completions')
      return createEventStream({ system_fingerprint: 'fp_ollama', ...createDelta({ content: 'TRUNCATED' }, 'stop') })
    assert.equal(request.url, '/api/chat')
    requests.push(body)
    checkChatRequest(body, model)
    const reply = steps.shift() ?? mockText('done')
    return 'raw' in reply ? reply : renderReply(reply, body)
  }

  const server = createServer((request, response) => {
    void handleRequest(request)
      .catch((error) => {
        violations.push(error.message)
        return createOllamaError(400, 'The test server rejects this request.')
      })
      .then(({ status = 200, raw }) => response.writeHead(status).end(raw))
  })
  const port = await startServer(server)
  onTestFinished(() => assert.deepEqual(violations, []))
  return { url: `http://127.0.0.1:${port}`, requests }
}
