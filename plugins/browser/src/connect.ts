import type { LookupAddress } from 'node:dns'
import { once } from 'node:events'
import { type IncomingMessage, request } from 'node:http'
import { connect, isIP, type LookupFunction, type Socket } from 'node:net'
import type { Writable } from 'node:stream'
import { connect as connectSecurely } from 'node:tls'
import { formatBasicAuthorization, getErrorMessage, getUrlHost, getUrlPort } from '@reins/base'
import type { Route } from './guard.ts'

/** Connects to the first hop of `route`. The socket is destroyed when `client` closes. */
export async function connectToRoute(url: URL, route: Route, client: Writable): Promise<Socket> {
  if (client.destroyed) throw new Error('The browser closed the connection.')
  const socket =
    'upstream' in route ? connectToProxy(route.upstream) : connectToAddresses(route.addresses, getUrlPort(url))
  client.once('close', () => socket.destroy())
  // The socket's consumer handles errors. An error emitted while there is no consumer must not crash the process.
  socket.on('error', () => {})
  await once(socket, 'connect').catch((cause: unknown) => {
    const firstHop = 'upstream' in route ? `the proxy ${route.upstream.host}: ${getErrorMessage(cause)}` : url.host
    throw new Error(`Cannot connect to ${firstHop}.`, { cause })
  })
  return socket
}

function connectToAddresses(addresses: LookupAddress[], port: number): Socket {
  const lookup: LookupFunction = (_host, _options, callback) => process.nextTick(callback, null, addresses)
  // The host name is a placeholder that is never resolved. It only makes Node call `lookup`.
  return connect({ host: 'admitted.invalid', port, lookup, autoSelectFamily: true })
}

function connectToProxy(proxy: URL): Socket {
  const [host, port] = [getUrlHost(proxy), getUrlPort(proxy)]
  if (proxy.protocol === 'http:') return connect({ host, port })
  return connectSecurely({ host, port, servername: isIP(host) ? '' : host })
}

/** Opens a CONNECT tunnel to the host of `url` over `socket`, which is connected to `proxy`. */
export async function openProxyTunnel(proxy: URL, socket: Socket, url: URL): Promise<void> {
  const path = `${url.hostname}:${getUrlPort(url)}`
  const headers = { host: path, ...getProxyAuthHeaders(proxy) }
  const connectRequest = request({ method: 'CONNECT', path, headers, createConnection: () => socket }).end()
  const [response, , head] = await once(connectRequest, 'connect')
  if (response.statusCode !== 200) throw createProxyError(proxy, response)
  socket.unshift(head)
}

export function getProxyAuthHeaders(proxy: URL): Record<string, string> {
  const authorization = formatBasicAuthorization(proxy)
  return authorization ? { 'proxy-authorization': authorization } : {}
}

export const createProxyError = (proxy: URL, { statusCode, statusMessage }: IncomingMessage): Error =>
  new Error(`The proxy ${proxy.host} responded with ${statusCode} ${statusMessage}.`)
