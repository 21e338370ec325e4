import { once } from 'node:events'
import { createServer, request as sendRequest } from 'node:http'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

/**
 * Starts a reverse proxy for `targetUrl` that records each model request and its response. With `hidesNativeApi`, it
 * forwards only `/v1`, as a gateway in front of Ollama does.
 */
export async function startRecorder(targetUrl, { hidesNativeApi = false } = {}) {
  const exchanges = []

  async function forwardRequest(request, response) {
    const { method, url: path, headers } = request
    const body = await text(request)
    if (hidesNativeApi && !path.startsWith('/v1')) return void response.writeHead(404).end()
    const [incoming] = await once(sendRequest(targetUrl + path, { method, headers }).end(body), 'response')
    const exchange = { path, body, status: incoming.statusCode, response: '' }
    if (method === 'POST' && path !== '/api/show') exchanges.push(exchange)
    response.writeHead(incoming.statusCode, incoming.headers).on('close', () => incoming.destroy())
    incoming.setEncoding('utf8').on('data', (chunk) => (exchange.response += chunk))
    incoming.on('error', () => response.destroy()).pipe(response)
  }

  const server = createServer((request, response) => {
    forwardRequest(request, response).catch(() => response.destroy())
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
  })
  return { url: `http://127.0.0.1:${server.address().port}`, exchanges }
}
