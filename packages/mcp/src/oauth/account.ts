import { join } from 'node:path'
import { extractWWWAuthenticateParams, type FetchLike, OAuthError, OAuthErrorCode } from '@modelcontextprotocol/client'
import { truncateToLine, UserError, withFileLock } from '@reins/base'
import type { RemoteConfig } from '@reins/compat/mcp'
import type { Project } from '@reins/config'
import { TokenRefreshError } from '../protocol/failures.ts'
import { isSafeForSignIn } from '../protocol/network.ts'
import { formatOAuthError, InMemoryOAuthProvider, joinScopes } from './provider.ts'
import { OAuthCredentialStore } from './saved.ts'

const REQUEST_TIMEOUT_MS = 15_000
const MAX_REASON_LENGTH = 300
const REJECTED_CREDENTIAL_CODES = new Set<string>([
  OAuthErrorCode.InvalidGrant,
  OAuthErrorCode.InvalidClient,
  OAuthErrorCode.UnauthorizedClient,
])

/** Wraps `fetch` for the OAuth requests themselves, which carry codes and secrets. */
export function createGuardedFetch(fetch: FetchLike, server: string, signal?: AbortSignal): FetchLike {
  return async (requestUrl, init) => {
    const url = new URL(requestUrl)
    if (!isSafeForSignIn(url, server))
      throw new UserError('plain-http', `A sign-in cannot go to ${url.origin}: it must be a remote https URL.`)
    return fetch(url, {
      ...init,
      signal: AbortSignal.any([AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...(signal ? [signal] : [])]),
    })
  }
}

/** Uses and refreshes the tokens of an earlier sign-in. Never starts a sign-in, since that requires the user. */
export class TokenManager {
  readonly #saved: OAuthCredentialStore
  readonly #config: RemoteConfig
  readonly #lockFile: string
  #token: string | undefined
  /** Why the saved tokens were discarded. Concurrent and later requests fail with it too. */
  #rejection: TokenRefreshError | undefined

  constructor(project: Project, name: string, config: RemoteConfig) {
    this.#saved = new OAuthCredentialStore(project, name, config.url)
    this.#config = config
    this.#lockFile = join(project.paths.reinsHome, 'mcp-refresh')
    this.#token = this.#saved.read().tokens?.access_token
  }

  get hasToken(): boolean {
    return this.#token !== undefined
  }

  /** A server may quote the token that it rejects. */
  redactTokens(text: string): string {
    const { access_token: accessToken, refresh_token: refreshToken } = this.#saved.read().tokens ?? {}
    return [this.#token, accessToken, refreshToken].reduce<string>(
      (redacted, token) => (token ? redacted.replaceAll(token, 'REDACTED') : redacted),
      text,
    )
  }

  withAuthorization(fetch: FetchLike): FetchLike {
    return async (url, init) => {
      const send = (): Promise<Response> => {
        const headers = new Headers(init?.headers)
        if (this.#token) headers.set('authorization', `Bearer ${this.#token}`)
        return fetch(url, { ...init, headers: Object.fromEntries(headers) })
      }
      const usedToken = this.#token
      const response = await send()
      if (response.status === 403 && usedToken) await this.#recordMissingScope(response)
      if (response.status !== 401 || !usedToken) return response
      // A refresh token is often single-use, so refreshes are serialized across calls and processes.
      this.#token = await withFileLock(this.#lockFile, () => this.#refreshToken(usedToken, response, fetch))
      if (!this.#token || this.#token === usedToken) return response
      await response.body?.cancel()
      return send()
    }
  }

  async #recordMissingScope(challenge: Response): Promise<void> {
    const { error, scope } = extractWWWAuthenticateParams(challenge)
    if (error !== 'insufficient_scope' || !scope) return
    await withFileLock(this.#lockFile, () => {
      const saved = this.#saved.read()
      return this.#saved.write({ ...saved, wantedScope: joinScopes(saved.wantedScope, saved.tokens?.scope, scope) })
    })
  }

  async #refreshToken(rejectedToken: string, challenge: Response, fetch: FetchLike): Promise<string | undefined> {
    const saved = this.#saved.read()
    if (!saved.tokens && this.#rejection) throw this.#rejection
    if (saved.tokens?.access_token !== rejectedToken || !saved.tokens.refresh_token) return saved.tokens?.access_token
    const provider = new InMemoryOAuthProvider(this.#config, saved, createGuardedFetch(fetch, this.#config.url))
    await provider.discover(challenge)
    try {
      // The SDK falls back to a new sign-in when the token endpoint is merely down, although the tokens may still be
      // valid.
      if ((await provider.authorize()) !== 'AUTHORIZED')
        throw provider.requestError ?? new UserError('no-token', 'the authorization server issued no valid token')
    } catch (error) {
      const failure = new TokenRefreshError(
        truncateToLine(this.redactTokens(formatOAuthError(error)), MAX_REASON_LENGTH),
      )
      if (error instanceof OAuthError && REJECTED_CREDENTIAL_CODES.has(error.code)) {
        this.#rejection = failure
        await this.#saved.write({ ...provider.saved, tokens: undefined })
      }
      throw failure
    }
    await this.#saved.write(provider.saved)
    return provider.saved.tokens?.access_token
  }
}
