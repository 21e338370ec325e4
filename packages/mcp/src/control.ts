import { UserError } from '@reins/base'
import type { ControlRequest, Conversation } from '@reins/runtime'
import * as z from 'zod/mini'
import { ACTIONS, runServerAction } from './commands/actions.ts'
import { InClientTransport } from './connection/transports/in-client.ts'
import { loadSessionServers, type SessionServers } from './conversation/session-servers.ts'
import { isInSession, type PoolMember } from './conversation/pool.ts'
import { readResource } from './tools/resources.ts'

type Handler = (sessionServers: SessionServers, request: ControlRequest) => Promise<object> | object

function defineHandler<Fields>(
  schema: z.ZodMiniType<Fields>,
  handle: (sessionServers: SessionServers, fields: Fields) => Promise<object> | object,
): Handler {
  return (sessionServers, request) => {
    const { data, error } = schema.safeParse(request)
    if (data) return handle(sessionServers, data)
    throw new UserError(
      'bad-request',
      `In ${request.subtype}, "${error?.issues[0]?.path.join('.')}" is missing or not valid.`,
    )
  }
}

const serverName = z.string()

const HANDLERS = new Map<string, Handler>([
  ['mcp_status', ({ members }) => ({ mcpServers: members.filter(isInSession).map(toServerStatus) })],
  ['mcp_reconnect', defineHandler(z.object({ serverName }), reconnectServer)],
  ['mcp_toggle', defineHandler(z.object({ serverName, enabled: z.boolean() }), toggleServer)],
  ['mcp_set_servers', defineHandler(z.object({ servers: z.record(z.string(), z.unknown()) }), setServers)],
  ['mcp_message', defineHandler(z.object({ server_name: z.string(), message: z.unknown() }), deliverMessage)],
  ['mcp_read_resource', defineHandler(z.object({ serverName, uri: z.string() }), readServerResource)],
])

/** Handles the Agent SDK's requests about servers. */
export async function handleControlRequest(
  conversation: Conversation,
  request: ControlRequest,
): Promise<object | undefined> {
  return HANDLERS.get(request.subtype)?.(await loadSessionServers(conversation), request)
}

function toServerStatus({ definition: { name, source, config }, server }: PoolMember): object {
  const isDynamic = source.scope === 'flag' || source.scope === 'sdk'
  const scope = isDynamic ? 'dynamic' : source.scope
  return {
    name,
    status: server?.state ?? 'disabled',
    scope,
    source: config.type === 'sdk' ? 'sdk' : scope,
    serverInfo: server?.session?.client.getServerVersion(),
    error: server?.problem,
    tools: server?.tools.map(({ annotations, ...tool }) => ({
      name: tool.name,
      description: tool.description ?? undefined,
      annotations: {
        readOnly: annotations?.readOnlyHint,
        destructive: annotations?.destructiveHint,
        openWorld: annotations?.openWorldHint,
      },
    })),
  }
}

async function reconnectServer(sessionServers: SessionServers, fields: { serverName: string }): Promise<object> {
  const { state, problem } = await runServerAction(sessionServers, 'reconnect', { name: fields.serverName })
  if (state === 'connected') return {}
  throw new UserError('server-down', `${fields.serverName} did not connect. ${problem}`)
}

async function toggleServer(
  sessionServers: SessionServers,
  { serverName: name, enabled }: { serverName: string; enabled: boolean },
): Promise<object> {
  const isUnchanged = ACTIONS[enabled ? 'disable' : 'enable'].isApplicable(
    sessionServers.getMember(name),
    sessionServers,
  )
  if (!isUnchanged) await runServerAction(sessionServers, enabled ? 'enable' : 'disable', { name })
  return {}
}

/** Replaces the servers that the client has configured, and keeps those from files and flags. */
async function setServers(
  sessionServers: SessionServers,
  { servers }: { servers: Record<string, unknown> },
): Promise<object> {
  const { shared } = sessionServers
  const [before, after] = [new Set(Object.keys(shared.fromClient)), new Set(Object.keys(servers))]
  shared.fromClient = servers
  await sessionServers.refresh()
  await sessionServers.waitUntilSettled()
  const failures = [
    ...shared.issues.map(({ name, message }) => ({ name, problem: message })),
    ...sessionServers.members.map((member) => sessionServers.getListing(member)),
  ].filter(({ name, problem }) => after.has(name) && problem)
  return {
    added: [...after.difference(before)],
    removed: [...before.difference(after)],
    errors: Object.fromEntries(failures.map(({ name, problem }) => [name, problem])),
  }
}

/** Delivers a message that a server in the client initiated, such as a list change notification. */
function deliverMessage({ servers }: SessionServers, fields: { server_name: string; message: unknown }): object {
  const transport = servers.find(({ name }) => name === fields.server_name)?.session?.connection.transport
  if (transport instanceof InClientTransport) transport.receive(fields.message)
  return {}
}

async function readServerResource(
  sessionServers: SessionServers,
  { serverName: name, uri }: { serverName: string; uri: string },
): Promise<object> {
  const { server } = sessionServers.getMember(name)
  if (!server) throw new UserError('server-down', `The MCP server ${name} is not running.`)
  return { contents: await readResource(sessionServers.conversation, server, uri, new AbortController().signal) }
}
