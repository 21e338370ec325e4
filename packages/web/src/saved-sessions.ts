import type { Context } from '@deepseek-ai/cordis'
import { SessionId } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-session-persistence'
import type { Workspace } from '@deepseek-ai/dsh-workspace'
import { statIfPresent, UserError } from '@reins/base'
import type { LaunchOptions } from '@reins/config'
import { type Conversation, iterateSavedConversations } from '@reins/runtime'
import { createProject } from './projects.ts'

/** The saved conversations, and the workspaces under which the sidebar lists them. */
export class SavedSessionIndex {
  readonly #ctx: Context
  readonly #launch: LaunchOptions

  constructor(ctx: Context, launch: LaunchOptions) {
    this.#ctx = ctx
    this.#launch = launch
  }

  async getDirectory(id: string): Promise<string> {
    const header = this.#ctx.sessions.get(SessionId(id))?.header
    const { cwd } = header ?? (await this.#ctx.sessionPersistence.list()).find((saved) => saved.id === id) ?? {}
    if (cwd !== undefined) return cwd
    throw new UserError('no-conversation', `Conversation not found: ${id}`)
  }

  /**
   * Returns the titles of the saved conversations in `directories`, by ID. dsh's logs also include subagents, which are
   * omitted.
   */
  getTitles(directories: string[]): Map<string, string> {
    // Settings are irrelevant here, and a flag that names a missing file must not empty the list.
    const withoutSettings = { cwd: this.#launch.cwd, env: this.#launch.env, settingSources: [] }
    const saved = [...new Set(directories)]
      .filter((directory) => statIfPresent(directory)?.isDirectory())
      .flatMap((directory) => [...iterateSavedConversations(createProject(directory, withoutSettings))])
    return new Map(saved.map(({ id, title, firstPrompt }) => [id, title ?? firstPrompt ?? id]))
  }

  async moveWorkspaceToTop(directory: string): Promise<void> {
    const { workspaceRegistry } = this.#ctx
    const { id } = await this.#getOrCreateWorkspace(directory)
    const [first] = workspaceRegistry.list()
    if (first && first.id !== id) await workspaceRegistry.insertBefore(id, first.id)
  }

  async addToWorkspace({ project, agent }: Conversation): Promise<void> {
    // A conversation that started in another directory and was resumed here stays in its original workspace.
    const workspace = await this.#getOrCreateWorkspace(agent.session.header.cwd ?? project.directory)
    await workspace.attachSession(agent.id)
  }

  /** Adds to each workspace the conversations that a terminal saved in its directory. */
  async indexSavedSessions(): Promise<void> {
    for (const workspace of this.#ctx.workspaceRegistry.list()) {
      const indexedIds = new Set<string>(workspace.sessionIds)
      const newIds = [...this.getTitles([workspace.path]).keys()].filter((id) => !indexedIds.has(id))
      // A record whose log was deleted is skipped.
      for (const id of newIds.toReversed()) await workspace.attachSession(SessionId(id)).catch(() => {})
    }
  }

  async #getOrCreateWorkspace(directory: string): Promise<Workspace> {
    const { workspaceRegistry } = this.#ctx
    return (await workspaceRegistry.resolveByPath(directory)) ?? workspaceRegistry.create(directory)
  }
}
