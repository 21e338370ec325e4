import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { ScriptedReply } from './script.ts'

export interface DemoModel {
  url: string
  close(): void
}

/** Serves `replies` in order on loopback in the Messages API format, so that the demo exercises the real adapter. */
export async function serveReplies(replies: ScriptedReply[], pauseMs: number): Promise<DemoModel> {
  let requestCount = 0
  const server = createServer((request, response) => {
    const replyIndex = requestCount++
    request
      .resume()
      .on('end', () => setTimeout(streamReply, pauseMs, response, replyIndex, replies[replyIndex] ?? { text: 'Done.' }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  }
}

function streamReply(response: ServerResponse, replyIndex: number, { text, calls = [] }: ScriptedReply): void {
  const sendEvent = (type: string, fields: object = {}): boolean =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`)
  const sendBlock = (index: number, block: object, delta: object): void => {
    sendEvent('content_block_start', { index, content_block: block })
    sendEvent('content_block_delta', { index, delta })
    sendEvent('content_block_stop', { index })
  }
  const usage = { input_tokens: 0, output_tokens: 0 }
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  sendEvent('message_start', {
    message: { id: `msg_${replyIndex}`, role: 'assistant', model: 'scripted', content: [], usage },
  })
  sendBlock(0, { type: 'text', text: '' }, { type: 'text_delta', text })
  for (const [index, [name, input]] of calls.entries()) {
    const block = { type: 'tool_use', id: `toolu_${replyIndex}_${index}`, name, input: {} }
    sendBlock(index + 1, block, { type: 'input_json_delta', partial_json: JSON.stringify(input) })
  }
  sendEvent('message_delta', { delta: { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn' }, usage })
  sendEvent('message_stop')
  response.end()
}
