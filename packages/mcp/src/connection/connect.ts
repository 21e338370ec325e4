import { hasCode, raceWithAbort, UserError } from '@reins/base'
import { isRemote, type ServerConfig } from '@reins/compat/mcp'
import { readEnv } from '@reins/config'
import { anchorFlagServerPaths, type LaunchContext } from './environment.ts'
import { hasStatus } from '../protocol/failures.ts'
import type { NegotiationMode } from './handshake.ts'
import type { Connection, McpSession, SessionListener } from './session.ts'
import { InClientTransport } from './transports/in-client.ts'
import { StdioTransport } from './transports/stdio.ts'

/** Opens a session, and cleans up if that fails. The SDK is first loaded here. */
export async function openSession(
  launchContext: LaunchContext,
  config: ServerConfig,
  listener: SessionListener,
  signal: AbortSignal,
  mode = getNegotiationMode(launchContext, config),
): Promise<McpSession> {
  const connection = await createConnection(launchContext, config, signal)
  try {
    const { McpSession } = await import('./session.ts')
    const session = new McpSession(connection, listener)
    await raceWithAbort(session.open(mode), signal)
    return session
  } catch (error) {
    const cause = signal.aborted ? signal.reason : connection.explainError(error)
    await connection.close()
    const maySupportSse = isRemote(config) && !config.type && hasStatus(cause, 400, 404, 405)
    if (maySupportSse) return openSession(launchContext, { ...config, type: 'sse' }, listener, signal)
    // A legacy server may exit when its first request is not `initialize`.
    if (mode === 'auto' && hasCode(cause, 'server-gone'))
      return openSession(launchContext, config, listener, signal, 'default')
    throw cause
  }
}

function getNegotiationMode({ project }: LaunchContext, config: ServerConfig): NegotiationMode {
  const value = readEnv(project.env, 'MCP_PROTOCOL_NEGOTIATION')
  if (value === 'legacy' || config.type === 'sse') return 'legacy'
  return value === 'auto' && config.type === 'stdio' ? 'auto' : 'default'
}

async function createConnection(
  launchContext: LaunchContext,
  config: ServerConfig,
  signal: AbortSignal,
): Promise<Connection> {
  signal.throwIfAborted()
  if (isRemote(config))
    return (await import('./transports/remote.ts')).createRemoteConnection(launchContext, config, signal)
  if (config.type === 'stdio') {
    const transport = new StdioTransport(launchContext, anchorFlagServerPaths(launchContext, config))
    const explainError = (error: unknown): unknown =>
      transport.failure ? new UserError('server-gone', transport.failure) : error
    return { transport, explainError, close: () => transport.close() }
  }
  const client = launchContext.main?.client
  if (!client) throw new UserError('no-client', 'A server of the type "sdk" needs the Agent SDK.')
  const transport = new InClientTransport(client, launchContext.definition.name)
  return { transport, explainError: (error) => error, close: () => transport.close() }
}
