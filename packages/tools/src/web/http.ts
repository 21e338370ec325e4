import type { LookupFunction } from 'node:net'
import { type Environment, getErrorMessage, readBoundedBody, UserError, VERSION } from '@reins/base'
import { createDispatcher } from '@reins/base/dispatcher'
import { fetch, type RequestInit, type Response } from 'undici'

export const MAX_BYTES: number = 10 * 1024 * 1024

export interface HttpResult {
  response: Response
  body: Buffer
  /** The body exceeded `MAX_BYTES`. */
  isTruncated: boolean
}

export interface HttpRequestOptions extends Pick<RequestInit, 'method' | 'body'> {
  env: Environment
  headers: Record<string, string>
  signal: AbortSignal
  /** For connections that use no proxy. */
  lookup?: LookupFunction
}

/**
 * Sends one request and reads a bounded response. Follows no redirects, so a redirect can neither leak an API key nor
 * bypass the address guard.
 */
export async function sendRequest(
  url: URL,
  { env, lookup, headers, ...request }: HttpRequestOptions,
): Promise<HttpResult> {
  const dispatcher = createDispatcher(env, { lookup })
  try {
    const response = await fetch(url, {
      ...request,
      headers: { 'user-agent': `Reins/${VERSION}`, ...headers },
      redirect: 'manual',
      dispatcher,
    })
    return { response, ...(await readBoundedBody(response.body, MAX_BYTES)) }
  } catch (error) {
    throw toRequestError(url, error)
  } finally {
    await dispatcher.destroy()
  }
}

/** `fetch` reports only "fetch failed", and keeps the reason in a chain of causes. */
function toRequestError(url: URL, error: unknown): UserError {
  if (error instanceof UserError) return error
  const innerError =
    error instanceof AggregateError ? error.errors[0] : error instanceof Error ? error.cause : undefined
  if (innerError instanceof Error) return toRequestError(url, innerError)
  const reason = error instanceof Error && error.name === 'TimeoutError' ? 'it timed out' : getErrorMessage(error)
  return new UserError('unreachable', `The request to ${url.host} failed: ${reason}`, { cause: error })
}
