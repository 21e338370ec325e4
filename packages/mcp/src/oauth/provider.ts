import { randomUUID } from 'node:crypto'
import {
  auth,
  discoverOAuthProtectedResourceMetadata,
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
  type FetchLike,
  type OAuthClientInformationMixed,
  type OAuthClientMetadata,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  OAuthError,
  OAuthErrorCode,
  type OAuthTokens,
} from '@modelcontextprotocol/client'
import { OAuthErrorResponseSchema, OAuthMetadataSchema } from '@modelcontextprotocol/core'
import { UserError } from '@reins/base'
import { parseLooseJson } from '@reins/compat/json'
import type { RemoteConfig } from '@reins/compat/mcp'
import { getRootCauseMessage } from '../protocol/failures.ts'
import type { OAuthCredentials } from './saved.ts'

/** The state that the SDK's OAuth flow reads and writes. It is in memory, so a failed flow corrupts no stored data. */
export class InMemoryOAuthProvider implements OAuthClientProvider {
  readonly redirectUrl: string
  readonly saved: OAuthCredentials
  readonly expectedState: string = randomUUID()
  /** Without a logger, the SDK writes warnings to the console. */
  readonly sdkLogger = {}
  /** The URL that the user must visit, once the SDK has determined it. */
  authorizationUrl: URL | undefined
  discovered: OAuthDiscoveryState | undefined
  /** Why the last request of `authorize` failed. */
  requestError: OAuthError | undefined

  readonly #url: string
  readonly #oauth: RemoteConfig['oauth']
  readonly #fetch: FetchLike
  #verifier = ''

  constructor(
    { url, oauth }: RemoteConfig,
    saved: OAuthCredentials,
    fetch: FetchLike,
    redirectUrl = 'http://localhost/callback',
  ) {
    this.redirectUrl = redirectUrl
    this.saved = { ...saved }
    this.#url = url
    this.#oauth = oauth
    this.#fetch = fetch
  }

  get clientMetadata(): OAuthClientMetadata {
    return {
      client_name: 'Reins',
      redirect_uris: [this.redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    }
  }

  /** The client ID for an authorization server that supports client ID metadata documents. */
  get clientMetadataUrl(): string | undefined {
    return this.#oauth?.clientMetadataUrl
  }

  /**
   * Runs the next step of the SDK's flow, and throws the authorization server's own error. If a refresh fails for
   * another reason than a rejection, it resolves to 'REDIRECT' and sets `requestError`.
   */
  async authorize(options: { scope?: string; authorizationCode?: string } = {}): Promise<'AUTHORIZED' | 'REDIRECT'> {
    const fetchFn: FetchLike = async (url, init) => {
      this.requestError = undefined
      const response = await this.#fetch(url, init).catch((error: unknown) => {
        this.requestError = new OAuthError(OAuthErrorCode.ServerError, getRootCauseMessage(error))
        throw error
      })
      if (response.status < 400) return response
      const body = await response.text()
      this.requestError = parseOAuthError(response, body)
      // The SDK reads the body only from an instance of the global `Response`, which undici's is not.
      return new Response(body, response)
    }
    // The caller validates the redirect's `iss`. The SDK compares this value with the issuer in `discoveryState`.
    const iss = this.discovered?.authorizationServerUrl
    return auth(this, { ...options, serverUrl: this.#url, fetchFn, iss }).catch((error: unknown) => {
      throw error instanceof UserError ? error : (this.requestError ?? error)
    })
  }

  /** The SDK calls this before it repeats a rejected request, which would send the same code or token again. */
  invalidateCredentials(): void {
    if (this.requestError) throw this.requestError
  }

  state(): string {
    return this.expectedState
  }

  clientInformation(): OAuthClientInformationMixed | undefined {
    const id = this.#oauth?.clientId
    return this.saved.client ?? (id ? { client_id: id, client_secret: this.saved.clientSecret } : undefined)
  }

  saveClientInformation(client: OAuthClientInformationMixed): void {
    this.saved.client = client
  }

  tokens(): OAuthTokens | undefined {
    return this.saved.tokens
  }

  saveTokens(tokens: OAuthTokens): void {
    this.saved.tokens = tokens
  }

  redirectToAuthorization(url: URL): void {
    this.authorizationUrl = url
  }

  saveCodeVerifier(verifier: string): void {
    this.#verifier = verifier
  }

  codeVerifier(): string {
    return this.#verifier
  }

  /**
   * The SDK binds stored credentials to `issuer`. Any server can declare any issuer, so `issuer` is replaced with the URL
   * that the metadata was discovered from. `scopes_supported` is omitted, or the SDK would add `offline_access` to the scope.
   */
  discoveryState(): OAuthDiscoveryState | undefined {
    if (!this.discovered?.authorizationServerMetadata) return this.discovered
    const { authorizationServerUrl: issuer, authorizationServerMetadata: metadata } = this.discovered
    return { ...this.discovered, authorizationServerMetadata: { ...metadata, issuer, scopes_supported: undefined } }
  }

  /** Discovers the authorization server from `challenge`, the MCP server's response to an unauthorized request. */
  async discover(challenge: Response): Promise<void> {
    const { resourceMetadataUrl } = extractWWWAuthenticateParams(challenge)
    // A multi-tenant authorization server declares an issuer other than its URL. See `discoveryState`.
    const options = { resourceMetadataUrl, fetchFn: this.#fetch, skipIssuerMetadataValidation: true }
    const found =
      (await this.#fetchConfiguredServer(resourceMetadataUrl)) ?? (await discoverOAuthServerInfo(this.#url, options))
    // A token must be bound to its server, but the SDK sends `resource` only for a server with metadata. The query may
    // contain an API key.
    const { origin, pathname } = new URL(this.#url)
    const resource = pathname === '/' ? origin : origin + pathname
    this.discovered = { ...found, resourceMetadata: found.resourceMetadata ?? { resource } }
    const metadata = found.authorizationServerMetadata
    if (metadata && 'revocation_endpoint' in metadata) this.saved.revocationUrl = String(metadata.revocation_endpoint)
  }

  async #fetchConfiguredServer(resourceMetadataUrl: URL | undefined): Promise<OAuthDiscoveryState | undefined> {
    const url = this.#oauth?.authServerMetadataUrl
    if (!url) return undefined
    const response = await this.#fetch(url)
    if (!response.ok) throw new UserError('no-metadata', `Its authServerMetadataUrl returned HTTP ${response.status}.`)
    const metadata = OAuthMetadataSchema.parse(await response.json())
    const describing = discoverOAuthProtectedResourceMetadata(this.#url, { resourceMetadataUrl }, this.#fetch)
    return {
      authorizationServerUrl: metadata.issuer,
      authorizationServerMetadata: metadata,
      // The setting exists for servers whose own discovery is missing or broken.
      resourceMetadata: await describing.catch(() => undefined),
    }
  }
}

function parseOAuthError({ status, headers }: Response, body: string): OAuthError {
  const { data } = OAuthErrorResponseSchema.safeParse(parseLooseJson(body).value)
  if (data) return OAuthError.fromResponse(data)
  const text = headers.get('content-type')?.includes('html') ? '' : body
  return new OAuthError(OAuthErrorCode.ServerError, `HTTP ${status} ${text}`.trim())
}

/** Formats an error of the OAuth flow, with the authorization server's error code if there is one. */
export function formatOAuthError(error: unknown): string {
  const message = getRootCauseMessage(error)
  return error instanceof OAuthError && error.code !== message ? `${error.code}: ${message}` : message
}

export const joinScopes = (...lists: (string | undefined)[]): string =>
  [...new Set(lists.flatMap((list) => list?.match(/\S+/g) ?? []))].join(' ')
