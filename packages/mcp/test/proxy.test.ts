import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { openNetwork } from '../src/protocol/network.ts'

async function startServer(respond) {
  const server = createServer((request, response) => response.end(respond(request)))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `127.0.0.1:${server.address().port}`
}

async function fetchText(url, env) {
  const { fetch, dispatcher } = openNetwork(env)
  onTestFinished(() => dispatcher.destroy())
  return (await fetch(url)).text()
}

test('a server is reached through the proxy that models and WebFetch use, unless it is on this machine', async () => {
  const proxy = await startServer(({ url, headers }) => `${url} ${atob(headers['proxy-authorization'].slice(6))}`)
  const env = { HTTPS_PROXY: `me:p%40ss@${proxy}` }
  expect(await fetchText('http://site.test/mcp', env)).toBe('http://site.test/mcp me:p@ss')
  expect(await fetchText(`http://${await startServer(() => 'direct')}`, env)).toBe('direct')
  await expect(fetchText('http://site.test/mcp', { HTTP_PROXY: `ftp://${proxy}` })).rejects.toMatchObject({
    cause: { message: expect.stringContaining('HTTP_PROXY must be') },
  })
})
