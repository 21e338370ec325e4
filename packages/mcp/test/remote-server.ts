import { createHash, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

const TOOLS = [{ name: 'whoami', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }]

export function createResult({ method, params }, caller: string | undefined) {
  if (method === 'tools/list') return { tools: TOOLS }
  if (method !== 'initialize') return { content: [{ type: 'text', text: `you are ${caller}` }] }
  return {
    protocolVersion: params.protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'remote', version: '1' },
  }
}

/** A streamable HTTP server that is also its own OAuth server, with PKCE and single-use refresh tokens. */
export async function startRemoteServer({
  needsToken = false,
  hasPkce = true,
  isDescribed = true,
  issuer = undefined,
  metadata = {},
} = {}) {
  const state = {
    sessions: new Set(),
    access: new Set(),
    refresh: new Set(),
    requests: [],
    grants: [],
    authorizations: [],
    revoked: [],
    failures: [],
    tokenFailures: [],
    /** Scopes that a call needs. */
    needs: [],
  }
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, origin)
    const body = await text(request)
    const [status, json, headers = {}] = routes[url.pathname]?.({ request, url, body }) ?? [404]
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(json))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const origin = `http://127.0.0.1:${server.address().port}`

  const routes = {
    '/resource': () => [
      isDescribed ? 200 : 404,
      { resource: `${origin}/mcp`, authorization_servers: [origin], scopes_supported: ['read'] },
    ],
    '/.well-known/oauth-authorization-server': () => [
      200,
      {
        issuer: issuer ?? origin,
        authorization_response_iss_parameter_supported: issuer !== undefined,
        ...Object.fromEntries(
          ['authorization', 'token', 'registration', 'revocation'].map((name) => [
            `${name}_endpoint`,
            `${origin}/${name}`,
          ]),
        ),
        response_types_supported: ['code'],
        code_challenge_methods_supported: hasPkce ? ['S256'] : undefined,
        scopes_supported: ['read', 'admin', 'offline_access'],
        ...metadata,
      },
    ],
    '/registration': ({ body }) => [201, { ...JSON.parse(body), client_id: 'registered' }],
    '/authorization'({ url }) {
      const query = Object.fromEntries(url.searchParams)
      const location = `${query.redirect_uri}?code=${state.authorizations.push(query) - 1}&state=${query.state}`
      return [302, {}, { location: issuer ? `${location}&iss=${issuer}` : location }]
    },
    '/token'({ request, body }) {
      if (state.tokenFailures.length > 0) return state.tokenFailures.shift()
      const form = Object.fromEntries(new URLSearchParams(body))
      state.grants.push({ ...form, basic: request.headers.authorization })
      const challenge = createHash('sha256')
        .update(form.code_verifier ?? '')
        .digest('base64url')
      const isGood = form.code
        ? state.authorizations[form.code].code_challenge === challenge
        : state.refresh.delete(form.refresh_token)
      if (!isGood) return [400, { error: 'invalid_grant', error_description: `${form.refresh_token} is not valid` }]
      const tokens = {
        access_token: `access-${randomUUID()}`,
        refresh_token: `refresh-${randomUUID()}`,
        token_type: 'Bearer',
      }
      state.access.add(`Bearer ${tokens.access_token}`)
      state.refresh.add(tokens.refresh_token)
      return [200, tokens]
    },
    '/revocation': ({ body }) => [200, state.revoked.push(new URLSearchParams(body).get('token'))],
    '/mcp'({ request: { method, headers }, body }) {
      if (method !== 'POST') return [405]
      const message = JSON.parse(body)
      state.requests.push({ method: message.method, headers })
      if (state.failures.length > 0) return [state.failures.shift(), 'trouble']
      if (needsToken && !state.access.has(headers.authorization))
        return [401, {}, { 'www-authenticate': `Bearer resource_metadata="${origin}/resource"` }]
      const lacking = state.needs.find((scope) => !state.authorizations.at(-1).scope.includes(scope))
      if (lacking && message.method === 'tools/call')
        return [403, {}, { 'www-authenticate': `Bearer error="insufficient_scope", scope="${lacking}"` }]
      const session = message.method === 'initialize' ? randomUUID() : headers['mcp-session-id']
      if (message.method === 'initialize') state.sessions.add(session)
      if (!state.sessions.has(session)) return [404]
      if (message.id === undefined) return [202]
      return [
        200,
        { jsonrpc: '2.0', id: message.id, result: createResult(message, headers.authorization) },
        { 'mcp-session-id': session },
      ]
    },
  }
  return { ...state, origin, definition: { type: 'http', url: `${origin}/mcp` } }
}
