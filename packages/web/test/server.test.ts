import { createTestEnvironment, waitUntil } from '@reins/testkit'
import { expect, test } from 'vitest'
import { getStatus, signIn, SOCKETS, startWebServer, UPGRADE } from './support.ts'

test('accepts only clients with the printed token, and only from the same origin', async () => {
  using testEnv = await createTestEnvironment()
  const { signInUrl, origin, cookie, api } = await startWebServer(testEnv)
  expect(signInUrl).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{43}$/)
  expect((await fetch(signInUrl)).headers.get('set-cookie')).toMatch(/; HttpOnly; SameSite=Strict$/)

  const body = JSON.stringify({ type: 'client-request', rpcId: '1', method: 'session.list', payload: {} })
  const getAllRouteStatuses = (headers) =>
    Promise.all([
      getStatus(`${origin}/`, headers),
      getStatus(`${origin}/plugins/@reins/web/client.js`, headers),
      getStatus(`${origin}/api/session.list`, { ...headers, 'content-type': 'application/json' }, body),
      getStatus(`${origin}/reins/run`, { ...headers, 'content-type': 'application/json' }, body),
      ...SOCKETS.map((path) => getStatus(origin + path, { ...headers, ...UPGRADE })),
    ])
  const successStatuses = [200, 200, 200, 200, 101, 101, 101]
  expect(await getAllRouteStatuses({ cookie })).toEqual(successStatuses)
  expect(await getAllRouteStatuses({ cookie: `other=1; ${cookie}`, origin })).toEqual(successStatuses)
  for (const [headers, status] of [
    [{}, 401],
    [{ origin }, 401],
    [{ cookie: `${cookie}x` }, 401],
    [{ cookie, host: 'example.test' }, 403],
    [{ cookie, origin: 'http://example.test' }, 403],
    [{ cookie, origin: 'http://127.0.0.1:1' }, 403],
    [{ cookie, origin: 'null' }, 403],
  ]) {
    expect(await getAllRouteStatuses(headers), JSON.stringify(headers)).toEqual(successStatuses.map(() => status))
  }
  expect(await getStatus(`${origin}/?token=wrong`, {})).toBe(401)
  expect(await getStatus(`${origin}/api/session.list${new URL(signInUrl).search}`, {})).toBe(401)

  // These would start one of dsh's own agents, or expose its API keys.
  await expect(api('session.models', { sessionId: 'any' })).rejects.toThrow('does not support')
  await expect(api('credentials.describe', { refs: ['ANTHROPIC_API_KEY'] })).rejects.toThrow('does not support')
  await expect(api('session.create', { cwd: testEnv.resolvePath('absent') })).rejects.toThrow('Directory not found')
  expect(testEnv.exists('absent')).toBe(false)
})

test.for([{ accept: 'text/html' }, { 'sec-fetch-site': 'none' }])(
  'the cookie of a sign-in with %j grants no API access',
  async (headers) => {
    using testEnv = await createTestEnvironment()
    const { signInUrl, origin } = await startWebServer(testEnv)
    const [cookie] = (await fetch(signInUrl, { headers })).headers.get('set-cookie').split(';')
    expect(await getStatus(origin, { cookie })).toBe(200)
    expect(await getStatus(`${origin}/api/session.list`, { cookie }, '{}')).toBe(401)
  },
)

test('a port that is in use or invalid gives a one-line error, and the first server keeps running', async () => {
  using testEnv = await createTestEnvironment()
  const web = await startWebServer(testEnv)
  const { port } = new URL(web.origin)
  const second = await testEnv.run(['web', '--no-open', '--port', port])
  expect(second).toMatchObject({ code: 1, stdout: '' })
  expect(second.stderr).toBe(`Port ${port} is in use. Choose another with --port, or 0 for any free port.\n`)
  expect((await testEnv.run(['web', '--port', '70000'])).stderr).toContain('Expected a port number from 0 to 65535')
  expect((await web.api('workspace.list')).items).toMatchObject([{ path: testEnv.project }])
})

test("the browser's command line gets a single-use token", async () => {
  const opener = '#!/bin/sh\necho "$1" > ~/opening && mv ~/opening ~/opened\n'
  using testEnv = await createTestEnvironment({ '~/bin/xdg-open': opener, '~/bin/open': opener })
  const env = { PATH: `${testEnv.resolvePath('~/bin')}:${testEnv.env.PATH}` }
  const { signInUrl } = await signIn(testEnv.spawn(['web', '--port', '0'], { env }))
  await waitUntil(() => testEnv.exists('~/opened'), 'the browser')
  const opened = testEnv.read('~/opened').trim()
  expect(opened).not.toBe(signInUrl)
  expect([await getStatus(opened, {}), await getStatus(opened, {})]).toEqual([200, 401])
})

test('a dsh plugin in the web profile shares our Cordis, extends the page, and requires sign-in', async () => {
  const directory = '~/.reins/profiles/web'
  const exports = { '.': './index.js', './client': './client.js', './package.json': './package.json' }
  using testEnv = await createTestEnvironment({
    [`${directory}/cordis.patch.yml`]: '- insert: [{ id: extra, name: extra }]\n',
    [`${directory}/node_modules/extra/package.json`]: { type: 'module', exports, dsh: { client: { platform: 'web' } } },
    [`${directory}/node_modules/extra/client.js`]: '// in the page',
    [`${directory}/node_modules/extra/index.js`]: `import { Service } from '@deepseek-ai/cordis'
      export const inject = ['webServer']
      export function apply({ webServer }) {
        const handler = (_, response) => response.end(String(webServer instanceof Service))
        webServer.register({ kind: 'exact', path: '/extra', handler })
      }`,
  })
  const { origin, cookie } = await startWebServer(testEnv)
  const fetchText = async (path) => (await fetch(origin + path, { headers: { cookie } })).text()
  expect(await fetchText('/extra')).toBe('true')
  expect(await getStatus(`${origin}/extra`, {})).toBe(401)
  expect(await fetchText('/')).toContain('/plugins/extra/client.js')
  expect(await fetchText('/plugins/extra/client.js')).toBe('// in the page')
  expect((await testEnv.run(['--profile', 'web', '--dump-config'])).stdout).toMatch(/reins-web-gateway[^]*id: extra/)
})
