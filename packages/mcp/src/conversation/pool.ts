import { isDeepStrictEqual } from 'node:util'
import type { Project } from '@reins/config'
import { getWorkingDirectories } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'
import { expandDefinition } from '../config/definitions.ts'
import type { ServerEntry } from '../config/discovery.ts'
import { McpServer } from '../connection/server.ts'
import { handleElicitation } from '../tools/elicitation.ts'

/** `server` is set if there is no `blocker`. */
export interface PoolMember extends ServerEntry {
  server: McpServer | undefined
}

/** Whether the server is reported to a script. */
export const isInSession = ({ blocker }: PoolMember): boolean => !blocker || blocker.state === 'disabled'

/** Servers with a shared lifetime: a project's, or one conversation's own. */
export class ServerPool {
  members: PoolMember[] = []

  readonly #project: Project
  readonly #users = new Map<Conversation, () => void>()
  readonly #stopping = new Set<Promise<void>>()
  #announcedRoots: string[] | undefined

  constructor(project: Project) {
    this.#project = project
  }

  get servers(): McpServer[] {
    return this.members.flatMap(({ server }) => server ?? [])
  }

  get users(): Conversation[] {
    return [...this.#users.keys()]
  }

  /** Calls `onChange` for each change to a member, until the returned function is called. */
  subscribe(conversation: Conversation, onChange: () => void): () => void {
    this.#users.set(conversation, onChange)
    return () => void this.#users.delete(conversation)
  }

  /** Starts new servers and stops removed ones. A server whose definition and variables are unchanged keeps running. */
  async update(entries: ServerEntry[]): Promise<void> {
    const before = this.servers
    const newServers: McpServer[] = []
    this.members = entries.map((entry) => {
      if (entry.blocker) return { ...entry, server: undefined }
      const { name, digest } = entry.definition
      const { config } = expandDefinition(entry.definition, this.#project)
      const kept = before.find(
        (old) => old.name === name && old.definition.digest === digest && isDeepStrictEqual(old.config, config),
      )
      const server = kept ?? this.#createServer(entry)
      if (!kept) newServers.push(server)
      return { ...entry, server }
    })
    for (const server of new Set(before).difference(new Set(this.servers))) {
      const stopped = server.stop().finally(() => this.#stopping.delete(stopped))
      this.#stopping.add(stopped)
    }
    for (const server of newServers) void server.connect()
    this.#notifyChange()
    await Promise.all(this.#stopping)
  }

  /** Notifies the servers if the working directories differ from the last announced roots. */
  async announceRoots(): Promise<void> {
    if (!this.#announcedRoots || isDeepStrictEqual(this.#announcedRoots, this.#listRoots())) return
    this.#announcedRoots = this.#listRoots()
    await Promise.allSettled(this.servers.map(async ({ session }) => session?.client.sendRootsListChanged()))
  }

  #createServer({ definition }: ServerEntry): McpServer {
    const server: McpServer = new McpServer(definition, this.#project, {
      getMainConversation: () => this.users[0]?.main,
      listRoots: () => (this.#announcedRoots = this.#listRoots()),
      elicit: (params, signal) => handleElicitation(server, this.users[0], params, signal),
      onChange: () => this.#notifyChange(),
    })
    return server
  }

  #listRoots(): string[] {
    const { users } = this
    return [
      ...new Set(
        users.length > 0 ? users.flatMap((user) => getWorkingDirectories(user)) : getWorkingDirectories(this.#project),
      ),
    ]
  }

  #notifyChange(): void {
    for (const onChange of this.#users.values()) onChange()
  }
}
