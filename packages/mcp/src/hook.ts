import { raceWithAbort, UserError } from '@reins/base'
import type { HookRunner } from '@reins/runtime'
import { loadSessionServers } from './conversation/session-servers.ts'
import { callServerTool } from './tools/call.ts'
import { getResultBlocks } from './tools/result.ts'

/**
 * Runs an `mcp_tool` hook. It is part of the permission check, so its call skips that check, and its output is not
 * truncated.
 */
export const runHook: HookRunner = async (handler, conversation, signal) => {
  if (handler.type !== 'mcp_tool') throw new TypeError(`Expected an mcp_tool hook, got ${handler.type}.`)
  const sessionServers = await loadSessionServers(conversation)
  // At SessionStart the definitions may still be loading.
  await sessionServers.shared.pendingRefresh
  const server = sessionServers.servers.find(({ name }) => name === handler.server)
  if (!server) throw new UserError('unknown-server', `The MCP server ${handler.server} is not running.`)
  await raceWithAbort(server.settled, signal)
  const tool = server.tools.find(({ name }) => name === handler.tool) ?? { name: handler.tool }
  const result = await callServerTool(server, tool, handler.input ?? {}, { conversation, signal })
  const text = getResultBlocks(result)
    .flatMap((block) => block.text ?? [])
    .join('\n')
  if (result.isError) throw new UserError('tool-failed', text)
  return text
}
