import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { startProxy } from '../src/proxy.ts'

const VALID_AUTHORIZATION = `Basic ${btoa('me:p@ss')}`

/**
 * Starts the browser proxy in front of a mock upstream proxy, which makes no connections and echoes the requested URL.
 */
async function startProxyChain(credentials) {
  const isAuthenticated = ({ headers }) => headers['proxy-authorization'] === VALID_AUTHORIZATION
  const upstreamProxy = createServer((incoming, response) =>
    response.writeHead(isAuthenticated(incoming) ? 200 : 407).end(incoming.url),
  )
  upstreamProxy.on('connect', (incoming, socket) => {
    socket.write(isAuthenticated(incoming) ? `HTTP/1.1 200 OK\r\n\r\n${incoming.url} ` : 'HTTP/1.1 407 No\r\n\r\n')
    socket.pipe(socket)
  })
  await once(upstreamProxy.listen(0, '127.0.0.1'), 'listening')
  const upstream = new URL(`http://${credentials}@127.0.0.1:${upstreamProxy.address().port}`)
  const proxy = await startProxy(async () => ({ upstream }))
  onTestFinished(async () => {
    await proxy.close()
    // This waits for every connection, so none was left open.
    await upstreamProxy[Symbol.asyncDispose]()
  })
  const { server, username } = proxy.login
  const sendRequest = (method, path, password = proxy.login.password) => {
    const headers = password ? { 'proxy-authorization': `Basic ${btoa(`${username}:${password}`)}` } : {}
    return once(request(server, { method, path, headers }).end(), method === 'GET' ? 'response' : 'connect')
  }
  return {
    upstreamProxy,
    sendRequest,
    get: async (path) => text((await sendRequest('GET', path))[0]),
    connect: (path) => sendRequest('CONNECT', path),
  }
}

test.each(['', 'a guess'])("with the password '%s', no request reaches the upstream proxy", async (password) => {
  const { upstreamProxy, sendRequest } = await startProxyChain('me:p%40ss')
  let connections = 0
  upstreamProxy.on('connection', () => connections++)
  const [plain] = await sendRequest('GET', 'http://site.test/', password)
  const [tunnel, socket] = await sendRequest('CONNECT', 'site.test:443', password)
  socket.destroy()
  expect([plain.statusCode, tunnel.statusCode, connections]).toEqual([407, 407, 0])
})

test('forwards requests and tunnels through the upstream proxy with its credentials', async () => {
  const { get, connect } = await startProxyChain('me:p%40ss')
  expect(await get('http://site.test/a?b')).toBe('http://site.test/a?b')
  const [, socket, head] = await connect('site.test:443')
  expect(head + (await text(socket.end('hello')))).toBe('site.test:443 hello')
})

test('names the upstream proxy in the error when it rejects a request', async () => {
  const { get, connect } = await startProxyChain('me:wrong')
  expect(await get('http://site.test/')).toMatch(/The proxy 127.0.0.1:\d+ responded with 407/)
  const [{ statusCode }, socket] = await connect('site.test:443')
  socket.destroy()
  expect(statusCode).toBe(502)
})
