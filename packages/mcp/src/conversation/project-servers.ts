import type { Context } from '@deepseek-ai/cordis'
import { getValueAtPath } from '@reins/compat/json'
import type { Project } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import type { ParsedDefinitions } from '../config/definitions.ts'
import type { ServerSource } from '../config/sources.ts'
import { discoverServers } from '../config/discovery.ts'
import { serversByProject } from './registry.ts'
import { ServerPool } from './pool.ts'

/** The servers that all of a project's conversations share. */
export class ProjectServers {
  readonly pool: ServerPool
  /** Resolves once the definitions that are being loaded are in the pool. */
  pendingRefresh: Promise<unknown> = Promise.resolve()
  issues: ParsedDefinitions['issues'] = []
  /** The servers that an SDK client has configured, by name. */
  fromClient: Record<string, unknown>
  /** Stops the servers and releases the project, which a process that serves many projects would otherwise retain. */
  readonly close: () => Promise<void>

  readonly #ctx: Context
  readonly #project: Project

  private constructor({ ctx, project, client }: Conversation) {
    this.pool = new ServerPool(project)
    this.#ctx = ctx
    this.#project = project
    const names = [client?.declared['sdkMcpServers'] ?? []].flat().map(String)
    const buildConfig = (name: string): object =>
      Object.assign({}, getValueAtPath(client?.declared, ['sdkMcpServerConfigs', name]), { type: 'sdk' })
    this.fromClient = Object.fromEntries(names.map((name) => [name, buildConfig(name)]))
    this.close = ctx.effect(() => () => {
      serversByProject.delete(project)
      return this.pool.update([])
    })
  }

  static getOrCreate(conversation: Conversation): ProjectServers {
    return serversByProject.getOrInsertComputed(conversation.project, () => new ProjectServers(conversation))
  }

  /** Reloads the definitions. Does not wait for new servers to connect. */
  refresh(): Promise<void> {
    const done = this.pendingRefresh.then(async () => {
      const sdkSource: ServerSource = { scope: 'sdk', file: 'Agent SDK', path: [], servers: this.fromClient }
      const { entries, issues } = await discoverServers(this.#ctx, this.#project, [sdkSource])
      this.issues = issues
      // The last conversation may have closed meanwhile.
      if (this.pool.users.length > 0) await this.pool.update(entries)
    })
    this.pendingRefresh = Promise.allSettled([done])
    return done
  }
}
