import { raceWithAbort, UserError } from '@reins/base'
import { readEnv } from '@reins/config'
import {
  type CloseReason,
  type Command,
  type Conversation,
  type Inventory,
  type ServerListing,
  TOOL_SEARCH,
} from '@reins/runtime'
import { createPromptCommands } from './prompt-commands.ts'
import { createAdmissionCheck } from '../config/admission.ts'
import { listAgentServerDefinitions } from '../config/agents.ts'
import { type ServerDefinition, toServerListing } from '../config/definitions.ts'
import { listInertEntries, type ServerEntry } from '../config/discovery.ts'
import type { McpServer } from '../connection/server.ts'
import { attachMentions } from '../tools/mentions.ts'
import { McpToolRegistry } from '../tools/registry.ts'
import { ServerInstructionsNotifier } from './instructions-notifier.ts'
import { ServerWarningNotifier } from './notices.ts'
import { isInSession, type PoolMember, ServerPool } from './pool.ts'
import { ProjectServers } from './project-servers.ts'
import { serversByConversation } from './registry.ts'

const LIST_REFRESH_TIMEOUT_MS = 2000

export function getSessionServers(conversation: Conversation): SessionServers {
  return serversByConversation.get(conversation) ?? new SessionServers(conversation)
}

/** Like `getSessionServers`, but loads the definitions on first use. */
export async function loadSessionServers(conversation: Conversation): Promise<SessionServers> {
  if (!serversByConversation.has(conversation)) await getSessionServers(conversation).refresh()
  return getSessionServers(conversation)
}

/** One conversation's view of its servers: its own, its parents' and the project's. */
export class SessionServers {
  readonly conversation: Conversation
  readonly shared: ProjectServers
  readonly toolRegistry: McpToolRegistry
  readonly instructionsNotifier: ServerInstructionsNotifier
  /** The inert servers that were started for this conversation, by name. */
  readonly started = new Map<string, ServerDefinition>()
  commands: Command[] = []

  readonly #pools: ServerPool[]
  readonly #ownPool: ServerPool
  readonly #notices: ServerWarningNotifier
  #hasWaited = false

  constructor(conversation: Conversation) {
    const { project, parent, agent } = conversation
    this.conversation = conversation
    this.shared = ProjectServers.getOrCreate(conversation)
    this.toolRegistry = new McpToolRegistry(conversation, () => this.servers)
    this.instructionsNotifier = new ServerInstructionsNotifier(conversation, this.toolRegistry, () => this.servers)
    this.#notices = new ServerWarningNotifier(conversation)
    this.#ownPool = new ServerPool(project)
    this.#pools = [this.#ownPool, ...(parent ? getSessionServers(parent).#pools : [this.shared.pool])]

    let reason: CloseReason | undefined
    agent.ctx.on('reins/close', (closing, closeReason) => void (closing === conversation && (reason = closeReason)))
    // An effect is disposed after the SessionEnd hooks, which may still call a tool.
    agent.ctx.effect(() => {
      const unsubscribers = this.#pools.map((pool) =>
        pool.subscribe(conversation, () => reason === undefined && this.#sync()),
      )
      return async () => {
        for (const unsubscribe of unsubscribers) unsubscribe()
        const isLast = this.shared.pool.users.length === 0 && reason !== 'clear' && reason !== 'resume'
        await Promise.all([this.#ownPool.update([]), isLast && this.shared.close()])
      }
    })
    agent.ctx.on('reins/tool-requested', async (caller, { toolName: name, signal }) => {
      const mayNeedMore = name === TOOL_SEARCH || (name.startsWith('mcp__') && !this.toolRegistry.has(name))
      if (caller === conversation && mayNeedMore) await raceWithAbort(this.waitUntilSettled(), signal)
    })
    agent.ctx.on('reins/tool-missing', async (caller, name, signal) => {
      if (caller === conversation && name.includes('mcp__')) await raceWithAbort(this.waitUntilSettled(), signal)
    })
    serversByConversation.set(conversation, this)
  }

  /** Of two running servers with the same name, only the one in the nearest pool is included. */
  get members(): PoolMember[] {
    const all = this.#pools.flatMap(({ members }) => members)
    const findRunning = (name: string): PoolMember | undefined => all.find(({ server }) => server?.name === name)
    return all.filter((member) => !member.server || findRunning(member.server.name) === member)
  }

  get servers(): McpServer[] {
    return this.members.flatMap(({ server }) => server ?? [])
  }

  /** Returns the members, followed by the inert servers. */
  listAllMembers(): PoolMember[] {
    const { members } = this
    const inert = listInertEntries(
      this.conversation.project,
      members.map(({ definition }) => definition.name),
    )
    return [...members, ...inert.map((entry) => ({ ...entry, server: undefined }))]
  }

  getMember(name: string): PoolMember {
    const all = this.listAllMembers()
    const sameName = all.filter(({ definition }) => definition.name === name)
    const member = sameName.find(({ server }) => server) ?? sameName[0]
    if (member) return member
    const names = all.map(({ definition }) => definition.name).join(', ')
    throw new UserError('unknown-server', `Unknown MCP server "${name}". Known servers: ${names || 'none'}.`)
  }

  getListing({ definition, blocker, server }: PoolMember): ServerListing {
    const listing = toServerListing(definition, server?.state ?? blocker?.state ?? 'pending')
    return {
      ...listing,
      problem: (server ?? blocker)?.problem,
      tools: server ? this.toolRegistry.listToolNames(server) : [],
    }
  }

  async refresh(): Promise<void> {
    if (!this.conversation.parent) await this.shared.refresh()
    await this.#ownPool.update(this.#listOwnEntries())
  }

  async waitUntilSettled(servers = this.servers): Promise<void> {
    await Promise.all(servers.map((server) => server.settled))
  }

  /**
   * An interactive session does not wait. A script needs all its tools from the start, and a subagent those of its own
   * servers.
   */
  async waitForStartup(): Promise<void> {
    const { host, parent } = this.conversation
    if (parent) await this.waitUntilSettled(this.#ownPool.servers)
    else if (!host?.ask) await this.waitUntilSettled()
  }

  async beforeStep(step: number, signal: AbortSignal): Promise<void> {
    const { project, host } = this.conversation
    const waitAtMost = (ms: number, work: Promise<unknown>): Promise<unknown> =>
      raceWithAbort(work, AbortSignal.any([signal, AbortSignal.timeout(ms)])).catch(() => signal.throwIfAborted())
    if (!this.#hasWaited) {
      this.#hasWaited = true
      const waitsForAll = !readEnv(project.env, 'MCP_CONNECTION_NONBLOCKING') || !this.toolRegistry.canSearch
      const needed = this.servers.filter(({ config }) => waitsForAll || config.alwaysLoad)
      await waitAtMost(readEnv(project.env, 'MCP_CONNECT_TIMEOUT_MS'), this.waitUntilSettled(needed))
    }
    if (step === 1 && !host?.ask) await raceWithAbort(this.waitUntilSettled(), signal)
    await waitAtMost(
      LIST_REFRESH_TIMEOUT_MS,
      Promise.all([
        ...this.servers.map(({ pendingListRefresh }) => pendingListRefresh),
        ...this.#pools.map((pool) => pool.announceRoots()),
      ]),
    )
    this.instructionsNotifier.update()
  }

  attachMentions(text: string, signal: AbortSignal): Promise<void> {
    return attachMentions(this.conversation, this.servers, text, signal)
  }

  addToInventory(inventory: Inventory): void {
    const shown = this.members.filter(isInSession)
    inventory.mcp_servers = shown.map(({ definition, server }) => ({
      name: definition.name,
      status: server?.state ?? 'disabled',
    }))
    if (this.shared.issues.length > 0) inventory['mcp_server_errors'] = this.shared.issues
  }

  #listOwnEntries(): ServerEntry[] {
    const checkAdmission = createAdmissionCheck(this.conversation.project)
    const inherited = this.#pools.slice(1).flatMap(({ servers }) => servers.map(({ name }) => name))
    return [
      ...listAgentServerDefinitions(this.conversation, inherited).map((definition) => ({
        definition,
        blocker: checkAdmission(definition),
      })),
      // Starting a server overrides the other client's `disabled` flag, but not a policy.
      ...[...this.started.values()].map((definition) => ({
        definition,
        blocker: [checkAdmission(definition)].find((blocker) => blocker?.state === 'blocked'),
      })),
    ]
  }

  #sync(): void {
    this.toolRegistry.sync()
    if (this.conversation.parent) return this.#notices.update(this.#ownPool.members)
    this.commands = createPromptCommands(this.servers)
    this.#notices.update(this.members)
  }
}
