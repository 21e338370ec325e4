import {
  type Client,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type DiscoverResult,
  PROTOCOL_VERSION_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  type Transport,
} from '@modelcontextprotocol/client'
import { MAX_TIMER_MS, UserError, VERSION } from '@reins/base'
import * as z from 'zod/mini'
import { HttpStatusError, isAuthorizationError } from '../protocol/failures.ts'
import { MODERN_VERSION } from '../protocol/schemas.ts'
import { NegotiatingTransport } from './transports/negotiating.ts'

export const CLIENT_INFO = { name: 'reins', version: VERSION }
export const CLIENT_CAPABILITIES: ClientCapabilities = {
  roots: { listChanged: true },
  elicitation: { form: { applyDefaults: true }, url: {} },
}

const REQUEST_META = {
  [PROTOCOL_VERSION_META_KEY]: MODERN_VERSION,
  [CLIENT_INFO_META_KEY]: CLIENT_INFO,
  [CLIENT_CAPABILITIES_META_KEY]: CLIENT_CAPABILITIES,
}

/** The methods whose results are validated by our schemas only, which skip an invalid item of a list. */
const LENIENT_METHODS = [
  'tools/list',
  'tools/call',
  'prompts/list',
  'prompts/get',
  'resources/list',
  'resources/templates/list',
  'resources/read',
]

/** `legacy` never tries the modern revision, and `auto` sends `server/discover` first on every transport. */
export type NegotiationMode = 'default' | 'legacy' | 'auto'

const Versions = z.array(z.string())

/**
 * Connects `client` with the modern revision, which has no handshake, or else with the legacy `initialize`.
 *
 * Over HTTP it sends `server/discover` first. On other transports, a legacy server may ignore that request or exit, so
 * the first request is an `initialize` with the modern `_meta`. A legacy server ignores `_meta` and is connected in one
 * round trip. A modern server rejects the unknown method, and then receives `server/discover`. A server that supports
 * both may do either.
 */
export async function negotiateProtocol(client: Client, inner: Transport, mode: NegotiationMode): Promise<void> {
  const transport = new NegotiatingTransport(inner)
  const initialize = (meta?: Record<string, unknown>): Promise<void> => {
    transport.initializeMeta = meta
    return client.connect(transport, { timeout: MAX_TIMER_MS })
  }
  if (mode === 'legacy') return initialize()
  if (mode === 'default' && !transport.hasPerRequestStream) {
    try {
      return await initialize(REQUEST_META)
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error
    }
  }
  let discoveryError: unknown
  try {
    return await connectModern(client, transport)
  } catch (error) {
    // `fetch` throws a TypeError for a network failure, which says nothing about the server's revision.
    if (transport.isClosed || error instanceof TypeError || isAuthorizationError(error)) throw error
    discoveryError = error
  }
  await initialize().catch((error: unknown) => {
    const supported = listSupportedVersions(error instanceof HttpStatusError ? error.rpcError : error)
    // The server is modern, so discovery failed for another reason, such as a cold start.
    if (supported?.includes(MODERN_VERSION)) return connectModern(client, transport)
    throw toVersionError(discoveryError) ?? error
  })
}

async function connectModern(client: Client, transport: NegotiatingTransport): Promise<void> {
  const result = await transport.discoverServer(REQUEST_META)
  const supported = Versions.safeParse(result['supportedVersions']).data
  if (!supported?.includes(MODERN_VERSION))
    throw new ProtocolError(ProtocolErrorCode.UnsupportedProtocolVersion, 'Unsupported protocol version', { supported })
  // `connect` validates the result.
  await client.connect(transport, { prior: { kind: 'modern', discover: result as DiscoverResult } })
  for (const method of LENIENT_METHODS) client.acceptResultType(method, 'complete')
}

const VersionError = z.object({
  code: z.literal(Number(ProtocolErrorCode.UnsupportedProtocolVersion)),
  data: z.object({ supported: Versions }),
})

const listSupportedVersions = (error: unknown): string[] | undefined =>
  VersionError.safeParse(error).data?.data.supported

/** Returns an error that names both sides' versions, if `error` is from a server that needs a later revision. */
function toVersionError(error: unknown): UserError | undefined {
  const supported = listSupportedVersions(error)
  if (!supported?.length || supported.some((version) => version <= MODERN_VERSION)) return undefined
  return new UserError(
    'protocol-version',
    `It requires MCP ${supported.join(' or ')}, and Reins supports ${MODERN_VERSION} and earlier. Run \`reins update\`.`,
  )
}
