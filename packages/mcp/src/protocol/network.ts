import type { FetchLike } from '@modelcontextprotocol/client'
import { type Environment, isLoopbackUrl, UserError } from '@reins/base'
import { createDispatcher } from '@reins/base/dispatcher'
import { type Dispatcher, fetch } from 'undici'
import { MAX_MESSAGE_SIZE } from './schemas.ts'

export interface Network {
  dispatcher: Dispatcher
  fetch: FetchLike
}

/**
 * Creates a dispatcher that uses the project's proxy and has no timeouts: a call may take hours, and a stream may be
 * idle.
 */
export function openNetwork(env: Environment): Network {
  const limits = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_MESSAGE_SIZE }
  const dispatcher = createDispatcher(env, { limits, bypassesProxyForLoopback: true })
  // undici's types and Node's differ, in parts that MCP does not use.
  const send: FetchLike = (url, init: object = {}) => fetch(url, { ...init, dispatcher })
  return { dispatcher, fetch: send }
}

export function parseServerUrl(rawUrl: string): URL {
  const url = URL.parse(rawUrl)
  if (url && /^(http|ws)s?:$/.test(url.protocol)) return url
  throw new UserError('bad-url', 'Its url must start with https://, http://, wss:// or ws://.')
}

/** Whether a sign-in step may use this URL: it is https, or it is loopback and so is `server`. */
export function isSafeForSignIn(url: URL, server: string): boolean {
  if (isLoopbackUrl(url)) return /^https?:$/.test(url.protocol) && isLoopbackUrl(parseServerUrl(server))
  return url.protocol === 'https:'
}
