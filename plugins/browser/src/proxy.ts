import { hash, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http'
import type { AddressInfo, Socket } from 'node:net'
import { type Duplex, pipeline } from 'node:stream'
import { getErrorMessage } from '@reins/base'
import { connectToRoute, createProxyError, getProxyAuthHeaders, openProxyTunnel } from './connect.ts'
import type { Route } from './guard.ts'

/** Returns the route to `url`, or throws if the URL is blocked. */
type UrlAuthorizer = (url: URL) => Promise<Route>

const PROXY_AUTH_REQUIRED = 407
const CHALLENGE = 'Basic realm="Reins"'

/** What Playwright needs to use the proxy. */
export interface ProxyLogin {
  server: string
  username: string
  password: string
}

export interface Proxy {
  login: ProxyLogin
  close(): Promise<void>
}

/**
 * Starts the proxy that carries all browser traffic. Playwright's origin lists miss redirects, whereas the proxy sees
 * every connection from a page, frame, worker or WebSocket. Any local user can reach its port, so it requires a
 * password.
 */
export async function startProxy(authorize: UrlAuthorizer): Promise<Proxy> {
  const sockets = new Set<Socket>()
  const [username, password] = ['reins', randomUUID()]
  // Comparing digests prevents a timing attack on the password.
  const expected = hash('sha256', `Basic ${btoa(`${username}:${password}`)}`)
  const isUnauthenticated = ({ headers }: IncomingMessage): boolean =>
    hash('sha256', headers['proxy-authorization'] ?? '') !== expected
  const server = createServer((incoming, response) => {
    if (isUnauthenticated(incoming))
      return void response.writeHead(PROXY_AUTH_REQUIRED, { 'proxy-authenticate': CHALLENGE }).end()
    forwardRequest(authorize, incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy()
      else
        response.writeHead(502, { 'content-type': 'text/plain; charset=utf-8' }).end(`Reins: ${getErrorMessage(error)}`)
    })
  })
  server.on('connection', (socket) => {
    sockets.add(socket)
    socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket))
  })
  server.on('connect', (incoming, client, head) => {
    if (isUnauthenticated(incoming)) {
      return void client.end(
        `HTTP/1.1 407 Proxy Authentication Required\r\nproxy-authenticate: ${CHALLENGE}\r\nconnection: close\r\n\r\n`,
      )
    }
    client.unshift(head)
    handleConnect(authorize, `https://${incoming.url}`, client).catch(() =>
      client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n'),
    )
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  return {
    login: { server: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, username, password },
    async close() {
      for (const socket of sockets) socket.destroy()
      await server[Symbol.asyncDispose]()
    },
  }
}

async function handleConnect(authorize: UrlAuthorizer, target: string, client: Duplex): Promise<void> {
  const url = new URL(target)
  const route = await authorize(url)
  const socket = await connectToRoute(url, route, client)
  if ('upstream' in route) await openProxyTunnel(route.upstream, socket, url)
  client.write('HTTP/1.1 200 Connection established\r\n\r\n')
  pipeline(client, socket, client, () => socket.destroy())
}

async function forwardRequest(
  authorize: UrlAuthorizer,
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const url = new URL(incoming.url ?? '')
  const route = await authorize(url)
  const socket = await connectToRoute(url, route, response)
  const { 'proxy-connection': _hop, 'proxy-authorization': _password, ...headers } = incoming.headers
  const outgoing = request(url, {
    method: incoming.method,
    headers,
    createConnection: () => socket,
    // Corporate proxies often allow CONNECT only for https.
    ...('upstream' in route && { path: url.href, headers: { ...headers, ...getProxyAuthHeaders(route.upstream) } }),
  })
  incoming.pipe(outgoing.on('error', () => response.destroy()))
  const [upstreamResponse]: IncomingMessage[] = await once(outgoing, 'response')
  if (!upstreamResponse) return
  // If the 407 were forwarded, the browser would treat it as a challenge from this proxy.
  if ('upstream' in route && upstreamResponse.statusCode === PROXY_AUTH_REQUIRED)
    throw createProxyError(route.upstream, upstreamResponse)
  pipeline(
    upstreamResponse,
    response.writeHead(upstreamResponse.statusCode ?? 502, upstreamResponse.rawHeaders),
    () => {},
  )
}
