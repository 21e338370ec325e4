import { setTimeout as sleep } from 'node:timers/promises'
import {
  extractWWWAuthenticateParams,
  type FetchLike,
  SSEClientTransport,
  type Transport,
} from '@modelcontextprotocol/client'
import { truncateToLine, VERSION } from '@reins/base'
import type { RemoteConfig } from '@reins/compat/mcp'
import { TokenManager } from '../../oauth/account.ts'
import { type LaunchContext, resolveHeaders } from '../environment.ts'
import { HttpStatusError, TokenRefreshError } from '../../protocol/failures.ts'
import type { Connection } from '../session.ts'
import { openNetwork, parseServerUrl } from '../../protocol/network.ts'
import { parseRpcError } from './incoming.ts'
import { StreamableTransport } from './streamable.ts'
import { WebSocketTransport } from './websocket.ts'

const TERMINATE_TIMEOUT_MS = 500
const MAX_ERROR_LENGTH = 200

export async function createRemoteConnection(
  launchContext: LaunchContext,
  config: RemoteConfig,
  signal: AbortSignal,
): Promise<Connection> {
  const url = parseServerUrl(config.url)
  const headers = { 'user-agent': `Reins/${VERSION}`, ...(await resolveHeaders(launchContext, config, signal)) }
  const network = openNetwork(launchContext.project.env)
  const account =
    'authorization' in headers
      ? undefined
      : new TokenManager(launchContext.project, launchContext.definition.name, config)
  const send = account ? account.withAuthorization(network.fetch) : network.fetch
  let httpError: HttpStatusError | undefined

  const fetch: FetchLike = async (requestUrl, init) => {
    const response = await send(requestUrl, init).catch((error: unknown) => {
      if (error instanceof TokenRefreshError) httpError = error
      throw error
    })
    if (response.status < 400) return response
    const text = response.headers.get('content-type')?.includes('html') ? '' : await response.clone().text()
    const { error, errorDescription, scope } = extractWWWAuthenticateParams(response)
    const challenge = error && [error, errorDescription ?? scope].filter(Boolean).join(': ')
    const reason = challenge ? `${challenge}. ${text}` : text
    httpError = new HttpStatusError(
      response.status,
      truncateToLine(account?.redactTokens(reason) ?? reason, MAX_ERROR_LENGTH),
      {
        usesOAuth: account !== undefined,
        hasToken: account?.hasToken,
        rpcError: parseRpcError(text),
      },
    )
    // A server need not support the GET stream, and the SDK handles that response itself.
    if (init?.method === 'POST') throw httpError
    return response
  }
  const options = { fetch, requestInit: { headers } }
  const transport: Transport =
    config.type === 'ws'
      ? new WebSocketTransport(url, { headers, dispatcher: network.dispatcher })
      : config.type === 'sse'
        ? new SSEClientTransport(url, options)
        : new StreamableTransport(url, options)

  return {
    transport,
    // The SDK's SSE transport reports an HTTP error as a bare message.
    explainError: (error) => (config.type === 'sse' && httpError) || error,
    async close() {
      if (transport instanceof StreamableTransport) {
        await Promise.race([
          Promise.allSettled([transport.terminateSession()]),
          sleep(TERMINATE_TIMEOUT_MS, undefined, { ref: false }),
        ])
      }
      await transport.close()
      await network.dispatcher.destroy()
    },
  }
}
