import { fileURLToPath } from 'node:url'
import { getErrorMessage, UserError } from '@reins/base'
import { sanitizeName, toQualifiedName } from '@reins/compat/mcp'
import { isReadDenied, isToolDenied } from '@reins/permissions'
import { type Conversation, defineTool, type Tool } from '@reins/runtime'
import { Deadline } from '../protocol/deadline.ts'
import type { McpServer } from '../connection/server.ts'
import type { McpSession } from '../connection/session.ts'
import { type Contents, ReadResult, type ResourceInfo } from '../protocol/schemas.ts'
import { getRunningCalls } from './call.ts'
import { renderContent, toResourceBlock } from './result.ts'

export const READ_RESOURCE = 'ReadMcpResourceTool'
const REQUEST_TIMEOUT_MS = 60_000

/** Runs a request that is not a tool call, and so should not take long. */
export async function requestWithTimeout<Result>(
  server: McpServer,
  caller: AbortSignal,
  request: (session: McpSession, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  using deadline = new Deadline(REQUEST_TIMEOUT_MS, `The MCP server ${server.name} did not respond within 60 seconds.`)
  const signal = AbortSignal.any([caller, deadline.signal])
  const call = { signal, waitFor: (answer: Promise<unknown>) => void Promise.allSettled([deadline.pauseWhile(answer)]) }
  getRunningCalls(server).add(call)
  try {
    return await server.withSession(signal, (session) => request(session, signal))
  } finally {
    getRunningCalls(server).delete(call)
  }
}

/** A rule that denies an entire server also applies to its resources. */
export const isServerAllowed = (conversation: Conversation, server: McpServer): boolean =>
  !isToolDenied(conversation, toQualifiedName(server.name, ''))

export const listResources = (server: McpServer, signal: AbortSignal): Promise<ResourceInfo[]> =>
  requestWithTimeout(server, signal, (session, timeoutSignal) => session.listResources(timeoutSignal))

export async function readResource(
  conversation: Conversation,
  server: McpServer,
  uri: string,
  signal: AbortSignal,
): Promise<Contents[]> {
  const url = URL.parse(uri)
  if (url?.protocol === 'file:' && !url.host && isReadDenied(conversation, fileURLToPath(url))) {
    throw new UserError('denied', 'A permission rule covers that file.')
  }
  const result = await requestWithTimeout(server, signal, (session, timeoutSignal) =>
    session.request('resources/read', { uri }, ReadResult, { signal: timeoutSignal }),
  )
  return result.contents
}

export function createResourceTools(getServers: () => McpServer[]): Tool[] {
  const selectServers = (conversation: Conversation, name?: string): [McpServer, ...McpServer[]] => {
    const allowedServers = getServers().filter((server) => server.hasResources && isServerAllowed(conversation, server))
    const [first, ...rest] = allowedServers.filter(
      (server) => !name || name === server.name || name === sanitizeName(server.name),
    )
    if (first) return [first, ...rest]
    throw new UserError(
      'unknown-server',
      `The servers with resources are: ${allowedServers.map((server) => server.name).join(', ') || 'none'}.`,
    )
  }
  const listTool = defineTool({
    name: 'ListMcpResourcesTool',
    description: "Lists MCP servers' resources and URI templates.",
    parameters: { server: { type: 'string' } },
    deferred: true,
    isParallel: () => true,
    access: ({ server }) => ({ kind: 'none', name: server }),
    summary: ({ server }) => server ?? '',
    async run({ input, conversation, signal }) {
      const lists = selectServers(conversation, input.server).map((server) =>
        listResources(server, signal).then(
          (resources) => resources.map((resource): object => ({ server: server.name, ...resource })),
          (error: unknown) => [{ server: server.name, error: getErrorMessage(error) }],
        ),
      )
      const response = (await Promise.all(lists)).flat()
      const text = response.map((resource) => JSON.stringify(resource)).join('\n') || 'There are no resources.'
      return { ...(await renderContent(conversation, [{ type: 'text', text }])), response }
    },
  })
  const readTool = defineTool({
    name: READ_RESOURCE,
    description: "Reads an MCP server's resource.",
    parameters: { server: { type: 'string', required: true }, uri: { type: 'string', required: true } },
    deferred: true,
    isParallel: () => true,
    access: ({ server }) => ({ kind: 'none', name: server }),
    summary: ({ server, uri }) => `${server}:${uri}`,
    async run({ input: { server, uri }, conversation, signal }) {
      const contents = await readResource(conversation, selectServers(conversation, server)[0], uri, signal)
      return {
        ...(await renderContent(conversation, contents.map(toResourceBlock), { withImages: true })),
        response: { contents },
      }
    },
  })
  return [listTool, readTool]
}
