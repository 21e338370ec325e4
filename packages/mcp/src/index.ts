import type { Context } from '@deepseek-ai/cordis'
import { stateFor } from '@reins/base'
import { type Conversation, getAgentServers, type HookRunner, type McpService } from '@reins/runtime'
import { loadSources } from './config/sources.ts'
import { serversByConversation, serversByProject } from './conversation/registry.ts'

export const name = 'reins-mcp'
export const inject = ['slashCommands', 'tools']

const loadClient = (): Promise<typeof import('./client.ts')> => import('./client.ts')

const getLoadState = stateFor((_: Conversation): { settings?: object } => ({}))

/** Without a server, this reads a few files and loads nothing more. */
export function apply(ctx: Context): void {
  ctx.on('reins/open', async (conversation) => {
    await syncDefinitions(conversation)
    await serversByConversation.get(conversation)?.waitForStartup()
  })
  // Prepended, so that the listener that announces deferred tools sees the new ones.
  ctx.on('reins/step', beforeStep, { prepend: true })
  ctx.on('reins/compacted', (conversation) => serversByConversation.get(conversation)?.instructionsNotifier.restate())
  ctx.on('reins/prompt', (conversation, { text, isVerbatim }, signal) =>
    isVerbatim ? undefined : serversByConversation.get(conversation)?.attachMentions(text, signal),
  )
  ctx.on('reins/mentions', async (conversation, text, signal) =>
    serversByConversation.get(conversation)?.attachMentions(text, signal),
  )
  ctx.on('reins/inventory', (conversation, inventory) =>
    serversByConversation.get(conversation)?.addToInventory(inventory),
  )
  ctx.on('reins/control', async (conversation, request) =>
    request.subtype.startsWith('mcp_') ? (await loadClient()).handleControlRequest(conversation, request) : undefined,
  )
  ctx.on('reins/hook-runner', (type) => (type === 'mcp_tool' ? runHook : undefined))
  ctx.provide('mcpService', {
    getControl: async () => (await loadClient()).createServersService(ctx),
  } satisfies McpService)
  ctx.on('reins/doctor', async (checkup) => (await loadClient()).diagnoseServers(ctx, checkup))

  ctx.slashCommands.provide((conversation) => serversByConversation.get(conversation)?.commands ?? [])
  ctx.slashCommands.register({
    name: 'mcp',
    description: 'See, start, approve and sign in to MCP servers',
    hint: '[reconnect|enable|disable|start|stop|login|logout SERVER]',
    run: async (...call) => (await loadClient()).runMcpCommand(...call),
  })
}

const runHook: HookRunner = async (...call) => (await loadClient()).runHook(...call)

async function beforeStep(conversation: Conversation, step: number, signal: AbortSignal): Promise<void> {
  await syncDefinitions(conversation)
  await serversByConversation.get(conversation)?.beforeStep(step, signal)
}

/** Loads the definitions initially and after each settings reload, such as after a plugin install. */
async function syncDefinitions(conversation: Conversation): Promise<void> {
  const { project, parent } = conversation
  const loadState = getLoadState(conversation)
  // A subagent's parent loads the definitions.
  const isCurrent = parent ? serversByConversation.has(conversation) : loadState.settings === project.settings
  loadState.settings = project.settings
  if (!isCurrent && (await hasServers(conversation)))
    await (await loadClient()).getSessionServers(conversation).refresh()
}

async function hasServers(conversation: Conversation): Promise<boolean> {
  const { ctx, project, parent, client: caller } = conversation
  if (serversByConversation.has(parent ?? conversation) || getAgentServers(conversation).length > 0) return true
  if (parent) return false
  const isInUse = serversByProject.has(project) || [caller?.declared['sdkMcpServers'] ?? []].flat().length > 0
  return isInUse || (await loadSources(ctx, project)).length > 0
}
