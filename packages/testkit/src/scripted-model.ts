import { once } from 'node:events'
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { type MessageReply, mockHttpError, mockText, type Reply, type ReplyBlock } from './replies.ts'
import { ModelRequest } from './request.ts'

export type ScriptStep = Reply | ((request: ModelRequest) => Reply | Promise<Reply>)

interface Script {
  marker: string
  steps: ScriptStep[]
  toolless: boolean
  requests: ModelRequest[]
}

/** A mock Anthropic Messages API server on loopback that replies from scripts and records every request. */
export class ScriptedModel implements Disposable {
  readonly requests: ModelRequest[] = []
  url = ''
  connections = 0

  /** The request listener, for mounting the model on another server, such as one with TLS. */
  readonly handleRequest: RequestListener = (request, response) =>
    void this.#serveRequest(request, response).catch(() => response.destroy())

  readonly #scripts: Script[] = []
  readonly #server = createServer(this.handleRequest).on('connection', () => this.connections++)
  #lastId = 0

  static async start(): Promise<ScriptedModel> {
    const model = new ScriptedModel()
    await once(model.#server.listen(0, '127.0.0.1'), 'listening')
    model.url = `http://127.0.0.1:${(model.#server.address() as AddressInfo).port}`
    return model
  }

  /**
   * Adds a script for requests whose user text contains `marker`, and returns the array that records those requests.
   * The most recently added matching script is used; after its last step the model replies "done". A request without
   * tools is an auxiliary request, which only a `toolless` script matches.
   */
  addScript(marker: string, steps: ScriptStep[] = [], { toolless = false } = {}): ModelRequest[] {
    const requests: ModelRequest[] = []
    this.#scripts.unshift({ marker, steps, toolless, requests })
    return requests
  }

  [Symbol.dispose](): void {
    this.#server.closeAllConnections()
    this.#server.close()
  }

  async #serveRequest(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const raw = await buffer(incoming)
    if (!/\/messages(\?|$)/.test(incoming.url ?? '')) return sendJson(response, 404, {})
    const request = new ModelRequest(raw, incoming.headers)
    this.requests.push(request)
    const reply = await this.#selectReply(request).catch((error) =>
      mockHttpError(400, 'invalid_request_error', `script: ${error}`),
    )
    if ('error' in reply) {
      const { status, type, message, headers } = reply.error
      return sendJson(response, status, { type: 'error', error: { type, message } }, headers)
    }
    const content = reply.content.map((block) =>
      block.type === 'tool_use' ? { id: `toolu_${++this.#lastId}`, ...block } : block,
    )
    const message = {
      id: `msg_${++this.#lastId}`,
      type: 'message',
      role: 'assistant',
      model: request.model,
      content,
      stop_reason: reply.stopReason ?? (content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn'),
      usage: { input_tokens: Math.ceil(request.bytes / 4), output_tokens: 10, ...reply.usage },
    }
    return request.body['stream'] ? streamMessage(response, message, reply) : sendJson(response, 200, message)
  }

  async #selectReply(request: ModelRequest): Promise<Reply> {
    const script = this.#scripts.find(
      ({ marker, toolless }) => request.hasUserText(marker) && (toolless || request.toolNames.length > 0),
    )
    if (!script) return mockText('ok')
    const step = script.steps[script.requests.push(request) - 1] ?? mockText('done')
    return typeof step === 'function' ? step(request) : step
  }
}

function sendJson(response: ServerResponse, status: number, body: unknown, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
}

async function streamMessage(
  response: ServerResponse,
  message: { content: ReplyBlock[]; stop_reason: string; usage: object },
  { fault, lineDelayMs }: MessageReply,
): Promise<void> {
  const sendEvent = (type: string, data: object): boolean =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`)
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  sendEvent('message_start', { message: { ...message, content: [], stop_reason: null } })
  for (const [index, block] of message.content.entries()) {
    const { start, deltas } = splitIntoDeltas(block, lineDelayMs !== undefined)
    sendEvent('content_block_start', { index, content_block: start })
    for (const delta of deltas) {
      sendEvent('content_block_delta', { index, delta })
      if (lineDelayMs !== undefined) await sleep(lineDelayMs)
    }
    if (fault === 'drop') setTimeout(() => response.destroy(), 20)
    if (fault) return
    sendEvent('content_block_stop', { index })
  }
  sendEvent('message_delta', { delta: { stop_reason: message.stop_reason }, usage: message.usage })
  sendEvent('message_stop', {})
  response.end()
}

function splitIntoDeltas(block: ReplyBlock, byLine: boolean): { start: object; deltas: object[] } {
  switch (block.type) {
    case 'text': {
      const texts = byLine ? block.text.split(/(?<=\n)/) : [block.text]
      return { start: { ...block, text: '' }, deltas: texts.map((text) => ({ type: 'text_delta', text })) }
    }
    case 'thinking': {
      const { thinking, signature } = block
      const deltas = [
        { type: 'thinking_delta', thinking },
        { type: 'signature_delta', signature },
      ]
      return { start: { type: 'thinking', thinking: '' }, deltas }
    }
    case 'tool_use':
      return {
        start: { ...block, input: {} },
        deltas: [{ type: 'input_json_delta', partial_json: JSON.stringify(block.input) }],
      }
    case 'redacted_thinking':
      return { start: block, deltas: [] }
  }
}
