import { once } from 'node:events'
import { createTestEnvironment, waitUntil } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocketServer } from 'ws'
import { createResult, startRemoteServer } from './remote-server.ts'
import { callToolText, createInteractiveHost, createMcpOptions, getServersService, getServerStates } from './support.ts'

test('retries a transient failure and renews an expired session, but does not repeat a call that may have run', async () => {
  using testEnv = await createTestEnvironment()
  const remote = await startRemoteServer()
  remote.failures.push(503, 503)
  const main = await openInProcess(testEnv, createMcpOptions({ web: remote.definition }))
  remote.sessions.clear()
  expect(await callToolText(main, 'mcp__web__whoami')).toContain('you are')
  remote.requests.length = 0
  remote.failures.push(500)
  expect(await callToolText(main, 'mcp__web__whoami')).toContain('HTTP 500. "trouble"')
  expect(remote.requests).toHaveLength(1)
})

test("a project's headersHelper sees no credentials, and runs again when its headers are rejected", async () => {
  using testEnv = await createTestEnvironment({ token: 'first' })
  const remote = await startRemoteServer({ needsToken: true })
  const headersHelper = `printf '{"Authorization": "%s", "X-Seen": "%s"}' "$(cat token)" "$CLAUDE_CODE_MCP_SERVER_NAME:$ANTHROPIC_API_KEY"`
  testEnv.write({
    '.mcp.json': {
      web: { ...remote.definition, headersHelper },
      fixed: { ...remote.definition, headers: { Authorization: 'wrong' } },
      open: remote.definition,
    },
  })
  remote.access.add('first')
  const main = await openInProcess(testEnv, { trustProject: true, allowedTools: ['mcp__web'] })
  expect(await getServerStates(main)).toEqual({ web: 'connected', fixed: 'failed', open: 'needs-auth' })
  remote.access.clear()
  remote.access.add('second')
  testEnv.write({ token: 'second' })
  expect(await callToolText(main, 'mcp__web__whoami')).toBe('you are second')
  expect(remote.requests.at(-1).headers['x-seen']).toBe('web:')
})

test('a WebSocket server receives its headers, and is reconnected when the connection drops', async () => {
  using testEnv = await createTestEnvironment()
  const server = new WebSocketServer({ port: 0, host: '127.0.0.1' }).on('connection', (socket, { headers }) => {
    socket.on('message', (data) => {
      const message = JSON.parse(data)
      if ('id' in message)
        socket.send(
          JSON.stringify({ jsonrpc: '2.0', id: message.id, result: createResult(message, headers.authorization) }),
        )
    })
  })
  onTestFinished(() => server.close())
  await once(server, 'listening')
  const main = await openInProcess(
    testEnv,
    createMcpOptions({
      ws: { type: 'ws', url: `ws://127.0.0.1:${server.address().port}`, headers: { Authorization: 'me' } },
    }),
  )
  for (const socket of server.clients) socket.terminate()
  await once(server, 'connection')
  expect(await callToolText(main, 'mcp__ws__whoami')).toBe('you are me')
  await main.close()
})

test('/mcp signs in with PKCE, tokens are renewed once for many calls and stay secret, and signing out revokes them', async () => {
  using testEnv = await createTestEnvironment()
  const [remote, namesake] = [await startRemoteServer({ needsToken: true }), await startRemoteServer()]
  const host = createInteractiveHost(async ({ body }, signal) => {
    const authorizationUrl = new URL(/http:\S+/.exec(body)[0])
    expect((await fetch(`${authorizationUrl.searchParams.get('redirect_uri')}?code=0&state=other`)).status).toBe(400)
    await Promise.all([fetch(authorizationUrl), once(signal, 'abort')])
  })
  const main = await openInProcess(testEnv, { ...createMcpOptions({ web: remote.definition }), host })
  await waitUntil(async () => (await getServerStates(main)).web === 'needs-auth', 'the refusal')
  expect((await main.submit('/mcp login web')).result.text).toBe('web: connected, 1 tool.')
  expect(remote.authorizations).toMatchObject([
    { scope: 'read', resource: remote.definition.url, client_id: 'registered' },
  ])

  remote.access.clear()
  const results = await Promise.all([1, 2, 3].map(() => callToolText(main, 'mcp__web__whoami')))
  for (const result of results) expect(result).toMatch(/^you are Bearer (?!access-\w{8}-\w{4}-\w{4}-)/)
  expect(remote.grants.map(({ grant_type }) => grant_type)).toEqual(['authorization_code', 'refresh_token'])
  expect(
    await callToolText(
      await openInProcess(testEnv, createMcpOptions({ web: namesake.definition })),
      'mcp__web__whoami',
    ),
  ).toBe('you are undefined')

  expect((await main.submit('/mcp logout web')).result.text).toContain('needs sign-in')
  expect(remote.revoked).toEqual(expect.arrayContaining([...remote.refresh]))
  expect(testEnv.read('~/.reins/credentials.json')).not.toContain('access-')
})

test('reins mcp login accepts a registered client, pinned scopes and a pasted URL, and a revoked token requires a new sign-in', async () => {
  using testEnv = await createTestEnvironment()
  const remote = await startRemoteServer({ needsToken: true })
  const definition = { ...remote.definition, oauth: { clientId: 'mine', scopes: 'admin' } }
  await testEnv.run(['mcp', 'add-json', 'web', JSON.stringify(definition), '--client-secret'], {
    env: { MCP_CLIENT_SECRET: 'client-hush' },
  })
  expect(testEnv.read('~/.reins/mcp.json')).not.toContain('client-hush')
  const { child, output, done } = testEnv.spawn(['mcp', 'login', 'web', '--no-browser'])
  const [authorizationUrl] = await waitUntil(() => /http:\S+(?=\n)/.exec(output.stderr), 'the address')
  child.stdin.write(`${(await fetch(authorizationUrl, { redirect: 'manual' })).headers.get('location')}\n`)
  expect(await done).toMatchObject({ code: 0, stdout: 'Signed in to web.\n' })
  expect(remote.authorizations).toMatchObject([{ scope: 'admin offline_access', client_id: 'mine' }])
  expect(remote.grants[0].basic).toBe(`Basic ${btoa('mine:client-hush')}`)
  expect((await testEnv.run(['mcp', 'list'])).stdout).toContain('connected')
  remote.access.clear()
  remote.refresh.clear()
  expect((await testEnv.run(['mcp', 'list'])).stdout).toContain('needs sign-in')
})

/** Simulates a user who opens each URL that is shown. */
const createBrowsingHost = () =>
  createInteractiveHost(
    async ({ body }, signal) => void (await Promise.all([fetch(/http:\S+/.exec(body)[0]), once(signal, 'abort')])),
  )

test('tokens are bound to the URL of an authorization server that declares another issuer', async () => {
  using testEnv = await createTestEnvironment()
  const remote = await startRemoteServer({ needsToken: true, issuer: 'https://tenant.invalid' })
  const main = await openInProcess(testEnv, {
    ...createMcpOptions({ web: remote.definition }),
    host: createBrowsingHost(),
  })
  await main.submit('/mcp login web')
  remote.access.clear()
  expect(await callToolText(main, 'mcp__web__whoami')).toMatch(/^you are Bearer/)
  expect(testEnv.read('~/.reins/credentials.json')).not.toContain('tenant.invalid')
})

test('the next sign-in adds the scope that a call lacked', async () => {
  using testEnv = await createTestEnvironment()
  const remote = await startRemoteServer({ needsToken: true })
  const main = await openInProcess(testEnv, {
    ...createMcpOptions({ web: remote.definition }),
    host: createBrowsingHost(),
  })
  await main.submit('/mcp login web')
  remote.needs.push('admin')
  expect(await callToolText(main, 'mcp__web__whoami')).toContain('/mcp')
  await main.submit('/mcp login web')
  expect(remote.authorizations.map(({ scope }) => scope)).toEqual(['read', 'read admin'])
  expect(await callToolText(main, 'mcp__web__whoami')).toContain('you are')
})

test('a sign-in always names the server, and needs PKCE unless the user has named the metadata', async () => {
  using testEnv = await createTestEnvironment()
  const bare = await startRemoteServer({ needsToken: true, isDescribed: false })
  const weak = await startRemoteServer({ needsToken: true, hasPkce: false })
  const oauth = { authServerMetadataUrl: `${weak.origin}/.well-known/oauth-authorization-server` }
  const servers = {
    bare: { type: 'http', url: `${bare.definition.url}?key=hush` },
    weak: weak.definition,
    named: { ...weak.definition, oauth },
  }
  const main = await openInProcess(testEnv, { ...createMcpOptions(servers), host: createBrowsingHost() })
  const login = async (name: string) => (await main.submit(`/mcp login ${name}`)).result.text
  await login('bare')
  bare.access.clear()
  await callToolText(main, 'mcp__bare__whoami')
  expect([...bare.authorizations, ...bare.grants].map(({ resource }) => resource)).toEqual(
    Array(3).fill(bare.definition.url),
  )
  expect([await login('weak'), weak.authorizations]).toEqual([expect.stringContaining('PKCE'), []])
  expect(await login('named')).toContain('connected')
})

async function openWithSignIn(testEnv, definition) {
  const main = await openInProcess(testEnv, { ...createMcpOptions({ web: definition }), host: createBrowsingHost() })
  return { main, text: (await main.submit('/mcp login web')).result.text }
}

test('a rejected refresh token is sent once and discarded, and the tool result has the reason', async () => {
  using testEnv = await createTestEnvironment()
  const remote = await startRemoteServer({ needsToken: true })
  const { main } = await openWithSignIn(testEnv, remote.definition)
  remote.access.clear()
  remote.refresh.clear()
  expect(await callToolText(main, 'mcp__web__whoami')).toContain('invalid_grant: REDACTED is not valid')
  expect((await (await getServersService(main)).list(main))[0].problem).toContain('invalid_grant')
  expect(remote.grants.map(({ grant_type }) => grant_type)).toEqual(['authorization_code', 'refresh_token'])
  expect(testEnv.read('~/.reins/credentials.json')).not.toContain('refresh-')
})

test('a refresh token is kept while the token endpoint is down', async () => {
  using testEnv = await createTestEnvironment()
  const remote = await startRemoteServer({ needsToken: true })
  const { main } = await openWithSignIn(testEnv, remote.definition)
  remote.access.clear()
  remote.tokenFailures.push([503, 'maintenance'])
  expect(await callToolText(main, 'mcp__web__whoami')).toContain('HTTP 503 "maintenance"')
  expect(await callToolText(main, 'mcp__web__whoami')).toMatch(/^you are Bearer/)
})

test("a failed code exchange shows the authorization server's error", async () => {
  using testEnv = await createTestEnvironment()
  const remote = await startRemoteServer({ needsToken: true })
  remote.tokenFailures.push([401, { error: 'invalid_client', error_description: 'Wrong secret' }])
  expect((await openWithSignIn(testEnv, remote.definition)).text).toContain('invalid_client: Wrong secret')
})

test('a code is not redeemed if the redirect lacks the advertised iss parameter', async () => {
  using testEnv = await createTestEnvironment()
  const metadata = { authorization_response_iss_parameter_supported: true }
  const remote = await startRemoteServer({ needsToken: true, metadata })
  expect((await openWithSignIn(testEnv, remote.definition)).text).toContain('no "iss" parameter')
  expect(remote.grants).toEqual([])
})

test.each([
  [true, 'https://client.invalid/reins.json'],
  [false, 'registered'],
])('where support for client ID metadata documents is %s, the client ID is %s', async (isSupported, clientId) => {
  using testEnv = await createTestEnvironment()
  const metadata = { client_id_metadata_document_supported: isSupported }
  const remote = await startRemoteServer({ needsToken: true, metadata })
  const oauth = { clientMetadataUrl: 'https://client.invalid/reins.json' }
  await openWithSignIn(testEnv, { ...remote.definition, oauth })
  expect(remote.grants).toMatchObject([{ client_id: clientId }])
})
