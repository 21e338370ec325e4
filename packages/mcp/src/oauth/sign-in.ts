import { extractWWWAuthenticateParams, type FetchLike } from '@modelcontextprotocol/client'
import { raceWithAbort, stripControlCharacters, truncateToLine, UserError } from '@reins/base'
import { isRemote, type RemoteConfig } from '@reins/compat/mcp'
import { type Project, readEnv } from '@reins/config'
import { expandDefinition, type ServerDefinition } from '../config/definitions.ts'
import { Deadline } from '../protocol/deadline.ts'
import { isSafeForSignIn, openNetwork, parseServerUrl } from '../protocol/network.ts'
import { createGuardedFetch } from './account.ts'
import { listenForCallback } from './callback.ts'
import { formatOAuthError, InMemoryOAuthProvider, joinScopes } from './provider.ts'
import { OAuthCredentialStore } from './saved.ts'

/**
 * Sends the user to `url`. Resolves to the redirect URL if they paste it, or to '' to keep waiting for the callback.
 */
export type SignInPrompt = (url: string, signal: AbortSignal) => Promise<string>

const SIGN_IN_TIMEOUT_MS = 10 * 60_000

export async function signIn(
  project: Project,
  definition: ServerDefinition,
  promptUser: SignInPrompt,
  caller: AbortSignal,
): Promise<void> {
  const config = getOAuthConfig(project, definition)
  const saved = new OAuthCredentialStore(project, definition.name, config.url)
  const network = openNetwork(project.env)
  const finished = new AbortController()
  using deadline = new Deadline(SIGN_IN_TIMEOUT_MS, 'The sign-in timed out after 10 minutes.')
  using callback = await listenForCallback(
    config.oauth?.callbackPort ?? readEnv(project.env, 'MCP_OAUTH_CALLBACK_PORT') ?? 0,
  )
  const signal = AbortSignal.any([caller, deadline.signal, finished.signal])
  try {
    const fetchFn = createGuardedFetch(network.fetch, config.url, signal)
    // A dynamically registered client is tied to its previous callback port, so it registers again.
    const { clientSecret, wantedScope } = saved.read()
    const provider = new InMemoryOAuthProvider(config, { clientSecret, wantedScope }, fetchFn, callback.url)
    const challenge = await fetchChallenge(config, fetchFn)
    await provider.discover(challenge)
    requirePkce(provider, config)
    requireClient(provider)
    const scope = resolveScope(provider, config, challenge)
    await provider.authorize({ scope })
    const { authorizationUrl: url, expectedState: state } = provider
    if (!url || !isSafeForSignIn(url, config.url))
      throw new UserError('plain-http', 'Its sign-in page must be an https URL.')
    const redirect = callback.waitForRedirect(state)
    const pasted = promptUser(url.href, signal).then((text) =>
      text.trim() ? parseRedirectQuery(text.trim(), state) : redirect,
    )
    const query = await raceWithAbort(Promise.race([redirect, pasted]), signal)
    await provider.authorize({ scope, authorizationCode: extractAuthorizationCode(query, provider) })
    await saved.write(provider.saved)
  } catch (cause) {
    const reason = truncateToLine(stripControlCharacters(formatOAuthError(cause)), 300)
    throw new UserError('sign-in', `Signing in to ${definition.name} failed: ${reason}`, { cause })
  } finally {
    finished.abort()
    await network.dispatcher.destroy()
  }
}

/** Deletes the tokens and asks their issuer to revoke them. Returns whether there were any. */
export async function signOut(project: Project, definition: ServerDefinition): Promise<boolean> {
  const { url } = getOAuthConfig(project, definition)
  const saved = new OAuthCredentialStore(project, definition.name, url)
  const { tokens, client, clientSecret, revocationUrl } = saved.read()
  if (!tokens) return false
  await saved.write({ clientSecret })
  if (!revocationUrl || !client) return true
  const { fetch, dispatcher } = openNetwork(project.env)
  const secret = client['client_secret']
  const revoke = (token: string): Promise<Response> => {
    const body = new URLSearchParams({
      token,
      client_id: client.client_id,
      ...(typeof secret === 'string' && { client_secret: secret }),
    })
    return createGuardedFetch(fetch, url)(revocationUrl, { method: 'POST', body, redirect: 'error' })
  }
  await Promise.allSettled([tokens.refresh_token ?? [], tokens.access_token].flat().map(revoke))
  await dispatcher.destroy()
  return true
}

function getOAuthConfig(project: Project, definition: ServerDefinition): RemoteConfig {
  const { config } = expandDefinition(definition, project)
  if (isRemote(config) && config.type !== 'ws') return config
  throw new UserError('no-oauth', `${definition.name} has no sign-in: only http and sse servers do.`)
}

/** Returns the server's response to a request without a token. */
async function fetchChallenge(config: RemoteConfig, fetchFn: FetchLike): Promise<Response> {
  const ping = { method: 'POST', body: '{"jsonrpc":"2.0","id":0,"method":"ping"}' }
  const headers = {
    ...config.headers,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  }
  const response = await fetchFn(parseServerUrl(config.url), {
    ...(config.type !== 'sse' && ping),
    headers,
    redirect: 'manual',
  })
  await response.body?.cancel()
  return response
}

/**
 * Some authorization servers support PKCE without advertising it. Setting `authServerMetadataUrl` is the user's
 * confirmation.
 */
function requirePkce({ discovered }: InMemoryOAuthProvider, { oauth }: RemoteConfig): void {
  if (discovered?.authorizationServerMetadata?.code_challenge_methods_supported || oauth?.authServerMetadataUrl) return
  const advice = 'If you know that it does, set the URL of its metadata as oauth.authServerMetadataUrl.'
  throw new UserError('no-pkce', `Its authorization server does not say that it supports PKCE. ${advice}`)
}

function requireClient(provider: InMemoryOAuthProvider): void {
  const metadata = provider.discovered?.authorizationServerMetadata
  const supportsDocuments = metadata?.client_id_metadata_document_supported
  if (provider.clientInformation() || metadata?.registration_endpoint) return
  if (supportsDocuments && provider.clientMetadataUrl) return
  const alternative = supportsDocuments ? ', or host a client ID metadata document and set oauth.clientMetadataUrl' : ''
  throw new UserError(
    'no-client',
    `Its authorization server has no dynamic client registration. Register a client and set oauth.clientId${alternative}.`,
  )
}

function resolveScope(
  { discovered, saved }: InMemoryOAuthProvider,
  { oauth }: RemoteConfig,
  challenge: Response,
): string {
  const offered = discovered?.authorizationServerMetadata?.scopes_supported
  if (oauth?.scopes)
    return joinScopes(
      oauth.scopes,
      offered?.find((scope) => scope === 'offline_access'),
    )
  const baseScope =
    (oauth?.authServerMetadataUrl && offered?.join(' ')) ||
    extractWWWAuthenticateParams(challenge).scope ||
    discovered?.resourceMetadata?.scopes_supported?.join(' ')
  return joinScopes(baseScope, saved.wantedScope)
}

function parseRedirectQuery(rawUrl: string, state: string): URLSearchParams {
  const query = URL.parse(rawUrl)?.searchParams
  if (query?.get('state') === state) return query
  throw new UserError('wrong-state', 'The URL is not the redirect URL of this sign-in: its state does not match.')
}

function extractAuthorizationCode(query: URLSearchParams, { discovered }: InMemoryOAuthProvider): string {
  const metadata = discovered?.authorizationServerMetadata
  const issuer = query.get('iss')
  if (issuer === null && metadata?.authorization_response_iss_parameter_supported)
    throw new UserError(
      'wrong-issuer',
      `The response has no "iss" parameter, although ${metadata.issuer} always sends it.`,
    )
  if (issuer !== null && metadata && issuer !== metadata.issuer)
    throw new UserError('wrong-issuer', `The response came from the issuer "${issuer}", not ${metadata.issuer}.`)
  const code = query.get('code')
  if (code) return code
  const reason = [query.get('error'), query.get('error_description')].filter(Boolean).join(': ')
  throw new UserError('refused', reason || 'The response contains no authorization code.')
}
