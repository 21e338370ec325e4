import { isAbsolute } from 'node:path'
import { Readable, Writable } from 'node:stream'
import type { Context } from '@deepseek-ai/cordis'
import { awaitUnlessAborted, getErrorMessage, statIfPresent, VERSION } from '@reins/base'
import { type LaunchOptions, Project } from '@reins/config'
import { setMode } from '@reins/permissions'
import { iterateSavedConversations, listLogDirectories } from '@reins/runtime'
import { Authenticator, listAuthMethods } from './auth.ts'
import { EditorSession } from './session.ts'
import * as acp from '@agentclientprotocol/sdk'

const INTERNAL_ERROR = -32603

const CAPABILITIES: acp.AgentCapabilities = {
  loadSession: true,
  promptCapabilities: { image: true, embeddedContext: true },
  mcpCapabilities: { http: true, sse: true },
  sessionCapabilities: { list: {}, resume: {}, close: {}, additionalDirectories: {} },
}

type SessionParams = Pick<acp.NewSessionRequest, 'cwd' | 'additionalDirectories'> & {
  mcpServers?: acp.McpServer[] | undefined
}

/** Serves the Agent Client Protocol on stdio until the editor disconnects or `shutdownSignal` aborts. */
export async function serveEditor(ctx: Context, defaults: LaunchOptions, shutdownSignal: AbortSignal): Promise<void> {
  const sessions = new Map<string, EditorSession>()
  const authenticator = new Authenticator(ctx, defaults)
  let capabilities: acp.ClientCapabilities = {}

  const getSession = ({ sessionId }: { sessionId: string }): EditorSession => {
    const session = sessions.get(sessionId)
    if (!session) throw acp.RequestError.sessionNotFound(sessionId)
    return session
  }
  const closeSession = async (sessionId: string): Promise<void> => {
    await sessions.get(sessionId)?.close()
    sessions.delete(sessionId)
  }
  const openSession = async (
    client: acp.AgentContext,
    sessionParams: SessionParams,
    resume?: string,
  ): Promise<EditorSession> => {
    if (resume !== undefined) await closeSession(resume)
    // A thread needs no API key until its first prompt, so that `/login` and `/model` work without one.
    const project = createProject(sessionParams, defaults)
    const session = await EditorSession.open(ctx, { client, capabilities }, project, resume)
    sessions.set(session.id, session)
    return session
  }

  const { initialize, authenticate, session: methods } = acp.methods.agent
  const connection = acp
    .agent({ name: 'reins' })
    .onRequest(initialize, ({ params }) => {
      capabilities = params.clientCapabilities ?? {}
      const agentInfo = { name: 'reins', title: 'Reins', version: VERSION }
      return {
        protocolVersion: acp.PROTOCOL_VERSION,
        agentInfo,
        agentCapabilities: CAPABILITIES,
        authMethods: listAuthMethods(capabilities),
      }
    })
    .onRequest(authenticate, ({ params }) => withRequestErrors(() => authenticator.authenticate(params)))
    .onRequest(methods.new, ({ client, params }) =>
      withRequestErrors(async () => {
        const session = await openSession(client, params)
        return { sessionId: session.id, ...(await session.startUpdates()) }
      }),
    )
    .onRequest(methods.load, ({ client, params }) =>
      withRequestErrors(async () => {
        const session = await openSession(client, params, params.sessionId)
        await session.replayHistory()
        return session.startUpdates()
      }),
    )
    .onRequest(methods.resume, ({ client, params }) =>
      withRequestErrors(async () => (await openSession(client, params, params.sessionId)).startUpdates()),
    )
    .onRequest(methods.list, ({ params }) =>
      withRequestErrors(async () => ({ sessions: await listSessions(ctx, params.cwd, defaults) })),
    )
    .onRequest(methods.close, ({ params }) => closeSession(getSession(params).id))
    .onRequest(methods.setMode, ({ params }) =>
      withRequestErrors(() => setMode(getSession(params).conversation, params.modeId)),
    )
    .onRequest(methods.setConfigOption, ({ params, signal }) =>
      withRequestErrors(() => getSession(params).setConfigOption(params, signal)),
    )
    .onRequest(methods.prompt, ({ params, signal }) =>
      withRequestErrors(() => getSession(params).runPrompt(params.prompt, authenticator, signal)),
    )
    .onNotification(methods.cancel, ({ params }) => sessions.get(params.sessionId)?.cancel())
    .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)))

  await awaitUnlessAborted(connection.closed, shutdownSignal)
  connection.close()
  await Promise.all([...sessions.keys()].map(closeSession))
}

/**
 * Converts errors to `RequestError`. The SDK reports any other error as a bare "Internal error", which is all that the
 * editor would show.
 */
async function withRequestErrors<Response>(handler: () => Response | Promise<Response>): Promise<Response> {
  try {
    return await handler()
  } catch (error) {
    throw error instanceof acp.RequestError ? error : new acp.RequestError(INTERNAL_ERROR, getErrorMessage(error))
  }
}

const isAbsoluteDirectory = (path: string): boolean => isAbsolute(path) && statIfPresent(path)?.isDirectory() === true

function createProject(
  { cwd, additionalDirectories = [], mcpServers = [] }: SessionParams,
  defaults: LaunchOptions,
): Project {
  const invalidPath = [cwd, ...additionalDirectories].find((path) => !isAbsoluteDirectory(path))
  if (invalidPath !== undefined)
    throw acp.RequestError.invalidParams(undefined, `${invalidPath} is not an absolute path to a directory.`)
  const servers = Object.fromEntries(mcpServers.map((server) => [server.name, toServerEntry(server)]))
  return new Project({
    ...defaults,
    cwd,
    addDirs: [...(defaults.addDirs ?? []), ...additionalDirectories],
    mcpConfig: [
      ...(defaults.mcpConfig ?? []),
      ...(mcpServers.length > 0 ? [JSON.stringify({ mcpServers: servers })] : []),
    ],
  })
}

/** Converts `server` to a `.mcp.json` entry. */
function toServerEntry(server: acp.McpServer): object {
  const toRecord = (pairs: { name: string; value: string }[]): object =>
    Object.fromEntries(pairs.map(({ name, value }) => [name, value]))
  return 'url' in server
    ? { type: server.type, url: server.url, headers: toRecord(server.headers) }
    : { command: server.command, args: server.args, env: toRecord(server.env) }
}

/** Lists the conversations of `cwd`, or of all directories if it is unset, most recent first. */
async function listSessions(
  ctx: Context,
  cwd: string | null | undefined,
  { env }: LaunchOptions,
): Promise<acp.SessionInfo[]> {
  const directories = cwd ? [cwd] : await listLogDirectories(ctx)
  return [...new Set(directories)]
    .filter(isAbsoluteDirectory)
    .flatMap((directory) =>
      [...iterateSavedConversations(new Project({ cwd: directory, env, settingSources: [] }))].map((saved) => ({
        sessionId: saved.id,
        cwd: directory,
        title: saved.title ?? saved.firstPrompt,
        updatedAt: saved.updatedAt.toISOString(),
      })),
    )
    .toSorted((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt))
}
