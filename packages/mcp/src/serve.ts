import type { Context } from '@deepseek-ai/cordis'
import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { awaitUnlessAborted, printWarning, VERSION } from '@reins/base'
import { formatDiagnostic } from '@reins/compat/diagnostics'
import { type LaunchOptions, Project } from '@reins/config'
import { type Conversation, type Host, readImageAsBase64, type ToolResult } from '@reins/runtime'

/** The tools that need no user and no turn. A subagent is left out, since the client could not approve its calls. */
const SERVED_TOOLS = new Set([
  'Bash',
  'Edit',
  'Glob',
  'Grep',
  'NotebookEdit',
  'Read',
  'TaskOutput',
  'TaskStop',
  'WebFetch',
  'WebSearch',
  'Write',
])

/**
 * The client asks its user before it sends a call, so the call is approved. A request that the client did not see, such
 * as a sandboxed command's access to a host, is denied.
 */
const CLIENT_HOST: Host = {
  isProgram: true,
  approve: async ({ tool }) => ({ kind: SERVED_TOOLS.has(tool) ? 'allow' : 'deny' }),
}

/** Serves the built-in tools on stdio, to a client of any revision, until it disconnects or `shutdownSignal` aborts. */
export async function serveTools(ctx: Context, options: LaunchOptions, shutdownSignal: AbortSignal): Promise<void> {
  // The user's servers are not started, and one of them may be this command.
  const project = new Project({ ...options, strictMcpConfig: true, mcpConfig: [] })
  const conversation = await ctx.conversations.open({ project, host: CLIENT_HOST, ephemeral: true })
  try {
    for (const diagnostic of project.diagnostics)
      if (diagnostic.kind === 'broken' || diagnostic.kind === 'held') printWarning(formatDiagnostic(diagnostic))
    conversation.tools.restrict((name) => SERVED_TOOLS.has(name))
    // A background command or a hook can start a turn, which must make no model request.
    ctx.on('reins/step', (stepping) => stepping.stop({ kind: 'stopped', reason: 'The MCP server runs no turns.' }))
    const disconnected = Promise.withResolvers<void>()
    process.stdin.once('end', disconnected.resolve).once('close', disconnected.resolve)
    const handle = serveStdio(() => createServer(conversation))
    await awaitUnlessAborted(disconnected.promise, shutdownSignal)
    await handle.close()
  } finally {
    await conversation.close()
  }
}

function createServer(conversation: Conversation): Server {
  const { tools } = conversation
  const server = new Server({ name: 'reins', version: VERSION }, { capabilities: { tools: {} } })
  server.setRequestHandler('tools/list', () => ({
    tools: tools.list().map((tool) => ({
      name: tool.name,
      description: tools.getDescription(tool),
      inputSchema: { ...tool.parameters, type: 'object' as const },
    })),
  }))
  server.setRequestHandler('tools/call', async ({ params: { name, arguments: input = {} } }, { mcpReq }) => {
    if (!SERVED_TOOLS.has(name)) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool "${name}".`)
    return toCallResult(conversation, await tools.call(name, input, mcpReq.signal))
  })
  return server
}

async function toCallResult(conversation: Conversation, { content, isError }: ToolResult): Promise<CallToolResult> {
  const blocks: CallToolResult['content'] = []
  for (const block of typeof content === 'string' ? [{ type: 'text' as const, text: content }] : content) {
    if (block.type === 'text') blocks.push({ type: 'text', text: block.text })
    else if (block.type === 'image') {
      const data = await readImageAsBase64(conversation, block.attachment)
      blocks.push({ type: 'image', mimeType: block.attachment.mediaType, data })
    }
  }
  return { content: blocks, isError }
}
