import { assignUniqueNames, computeDigest } from '@reins/compat/mcp'
import { readEnv } from '@reins/config'
import { type Conversation, registerTools, type Tool, TOOL_SEARCH } from '@reins/runtime'
import type { ToolInfo } from '../protocol/schemas.ts'
import type { McpServer } from '../connection/server.ts'
import { createResourceTools } from './resources.ts'
import { createMcpTool } from './tool.ts'

interface Registration {
  server: McpServer
  info: ToolInfo
  remove: () => void
}

/** Keeps a conversation's registered tools in sync with those of its servers. */
export class McpToolRegistry {
  readonly #conversation: Conversation
  readonly #servers: () => McpServer[]
  readonly #registered = new Map<string, Registration>()
  #removeResourceTools: (() => void) | undefined

  constructor(conversation: Conversation, servers: () => McpServer[]) {
    this.#conversation = conversation
    this.#servers = servers
  }

  get canSearch(): boolean {
    const conversation = this.#conversation
    return readEnv(conversation.project.env, 'ENABLE_TOOL_SEARCH') && conversation.tools.has(TOOL_SEARCH)
  }

  has(name: string): boolean {
    return this.#registered.has(name)
  }

  listToolNames(server: McpServer): string[] {
    return [...this.#registered].filter(([, registration]) => registration.server === server).map(([name]) => name)
  }

  sync(): void {
    const servers = this.#servers()
    const offers = servers.flatMap((server) => server.tools.map((info) => ({ server, info })))
    const expectedTools = assignUniqueNames(offers, ({ server, info }) => [server.name, info.name])
    for (const [name, { server, info, remove }] of this.#registered) {
      const offer = expectedTools.get(name)
      if (offer?.server === server && (offer.info === info || computeDigest(offer.info) === computeDigest(info)))
        continue
      remove()
      this.#registered.delete(name)
    }
    for (const [name, { server, info }] of expectedTools) {
      if (!this.has(name))
        this.#registered.set(name, { server, info, remove: this.#register(createMcpTool(name, server, info)) })
    }
    if (servers.some(({ hasResources }) => hasResources))
      this.#removeResourceTools ??= this.#register(...createResourceTools(this.#servers))
    else this.#removeResourceTools = void this.#removeResourceTools?.()
  }

  #register(...tools: Tool[]): () => void {
    return registerTools(this.#conversation.agent.ctx, ...tools)
  }
}
