import type { JSONRPCErrorResponse } from '@modelcontextprotocol/client'
import { getErrorMessage, hasCode } from '@reins/base'

type RpcError = JSONRPCErrorResponse['error']

interface HttpErrorDetails {
  usesOAuth?: boolean
  hasToken?: boolean
  rpcError?: RpcError | undefined
}

/** An HTTP error response. The request had no effect unless the status is 500 or above. */
export class HttpStatusError extends Error {
  readonly status: number
  /** Signing in could help, since the user configured no Authorization header. */
  readonly needsSignIn: boolean
  /** The request had an OAuth token, so the message explains why the user must sign in again. */
  readonly isTokenRejected: boolean
  /** The `error` of the body, if that is a JSON-RPC response. */
  readonly rpcError: RpcError | undefined

  constructor(status: number, text: string, { usesOAuth = false, hasToken = false, rpcError }: HttpErrorDetails) {
    super(`The server returned HTTP ${status}. ${text}`.trim())
    this.status = status
    this.needsSignIn = usesOAuth && (status === 401 || status === 403)
    this.isTokenRejected = this.needsSignIn && hasToken
    this.rpcError = rpcError
  }
}

/** The server rejected the access token, and the authorization server issued no new one. */
export class TokenRefreshError extends HttpStatusError {
  constructor(reason: string) {
    super(401, `Its token could not be refreshed (${reason}).`, { usesOAuth: true, hasToken: true })
  }
}

/** `fetch` reports only "fetch failed", and keeps the reason in a chain of causes. */
function getRootCause(error: unknown): unknown {
  const innerError = error instanceof AggregateError ? error.errors[0] : error instanceof TypeError && error.cause
  return innerError ? getRootCause(innerError) : error
}

export const getRootCauseMessage = (error: unknown): string => getErrorMessage(getRootCause(error))

export const hasStatus = (error: unknown, ...statuses: number[]): boolean =>
  error instanceof HttpStatusError && statuses.includes(error.status)

export const isAuthorizationError = (error: unknown): boolean => hasStatus(error, 401, 403)

export const needsSignIn = (error: unknown): boolean => error instanceof HttpStatusError && error.needsSignIn

export function isTransient(error: unknown): boolean {
  if (error instanceof HttpStatusError) return error.status >= 500 || error.status === 429
  return hasCode(
    getRootCause(error),
    'ECONNREFUSED',
    'ECONNRESET',
    'EAI_AGAIN',
    'UND_ERR_SOCKET',
    'UND_ERR_CONNECT_TIMEOUT',
  )
}

/**
 * Whether the request certainly did not run and a new session may help. An expired session returns 404, or 400 on some
 * servers.
 */
export const needsNewSession = (error: unknown): boolean =>
  hasStatus(error, 401, 403, 404) ||
  (hasStatus(error, 400) && /session|initiali[sz]ed/i.test(getErrorMessage(error))) ||
  hasCode(getRootCause(error), 'ECONNREFUSED')
