import { createServer } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import { connect } from 'node:net'
import { createTestEnvironment, mockText } from '@reins/testkit'
import { expect, test } from 'vitest'
import { READ, SETTINGS } from './support.ts'
import { startServer } from './server.ts'

/** Serves the scripted model over TLS, with a self-signed certificate. */
function startTlsModel(testEnv, options = () => ({})) {
  testEnv.runShell(
    'openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test ' +
      '-addext subjectAltName=IP:127.0.0.1,DNS:model.test -keyout key.pem -out cert.pem',
  )
  return startServer(
    createSecureServer(
      { key: testEnv.read('key.pem'), cert: testEnv.read('cert.pem'), ...options() },
      testEnv.model.handleRequest,
    ),
  )
}

test('an unknown CA fails without retries and names the fix; NODE_EXTRA_CA_CERTS works from the shell or the settings', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.env.ANTHROPIC_BASE_URL = `https://127.0.0.1:${await startTlsModel(testEnv)}`
  const trust = { NODE_EXTRA_CA_CERTS: testEnv.resolvePath('cert.pem') }
  expect(await testEnv.runPrompt()).toMatchObject({ code: 1, stderr: expect.stringContaining('NODE_EXTRA_CA_CERTS') })
  expect(await testEnv.runPrompt([mockText('safe')], { env: trust })).toMatchObject({ stdout: 'safe\n' })
  testEnv.write({ [SETTINGS]: { env: trust } })
  expect(await testEnv.runPrompt([mockText('safe')])).toMatchObject({ stdout: 'safe\n' })
})

test('HTTPS_PROXY from the settings reuses one tunnel for a turn, with a client certificate', async () => {
  using testEnv = await createTestEnvironment()
  const port = await startTlsModel(testEnv, () => ({ requestCert: true, ca: testEnv.read('cert.pem') }))
  const tunnels = []
  const proxy = createServer().on('connect', ({ url, headers }, client) => {
    tunnels.push([url, headers['proxy-authorization'], headers['x-api-key']])
    const upstream = connect(port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'))
    for (const socket of [client, upstream]) socket.on('error', () => {})
    client.pipe(upstream).pipe(client)
  })
  const env = {
    ANTHROPIC_BASE_URL: 'https://model.test',
    HTTPS_PROXY: `http://me:pw@127.0.0.1:${await startServer(proxy)}`,
    NODE_EXTRA_CA_CERTS: testEnv.resolvePath('cert.pem'),
    CLAUDE_CODE_CLIENT_CERT: 'cert.pem',
    CLAUDE_CODE_CLIENT_KEY: 'key.pem',
  }
  testEnv.write({ [SETTINGS]: { env } })
  const tunnelsSoFar = []
  const steps = [READ, READ, mockText('through')].map((reply) => () => (tunnelsSoFar.push(tunnels.length), reply))
  expect(await testEnv.runPrompt(steps)).toMatchObject({
    stdout: 'through\n',
    stderr: '',
  })
  expect(tunnels[0]).toEqual(['model.test:443', `Basic ${btoa('me:pw')}`, undefined])
  expect(new Set(tunnelsSoFar).size).toBe(1)
})
