import { EventEmitter } from 'node:events'
import type { Context } from '@deepseek-ai/cordis'
import { getErrorMessage, resolveRealPath } from '@reins/base'
import type { LaunchOptions, PermissionMode } from '@reins/config'
import { type Conversation, type OpenOptions, updateClosedImport } from '@reins/runtime'
import { createProject } from './projects.ts'
import { type SwitchRequest, WebSession, type WebSessionOwner } from './session.ts'
import { SavedSessionIndex } from './saved-sessions.ts'
import { askForTrust } from './trust.ts'
import type { ServerEvent } from './wire.ts'

/** A new project is created if `project` is unset. */
type SessionOpenOptions = Partial<Omit<OpenOptions, 'host'>>

/** Manages the conversations that are open in the browser, across all projects. */
export class WebSessionManager
  extends EventEmitter<{ changed: [WebSession]; event: [ServerEvent] }>
  implements WebSessionOwner
{
  readonly launchDirectory: string
  readonly savedSessions: SavedSessionIndex
  /** The error from the last attempt to open a conversation, if it failed. */
  openError: string | undefined

  readonly #ctx: Context
  readonly #launch: LaunchOptions
  readonly #sessions = new Map<string, WebSession>()
  /**
   * Pending opens and closes, by requested ID. A second request must wait, or it would find the session locked and
   * fork.
   */
  readonly #pendingTransitions = new Map<string, Promise<WebSession | undefined>>()
  readonly #openPromises = new WeakMap<WebSession, Promise<WebSession>>()
  /** The permission modes of released conversations. Closing a tab must not take one out of plan mode. */
  readonly #modes = new Map<string, PermissionMode>()
  #initialization: Promise<void> | undefined

  constructor(ctx: Context, launch: LaunchOptions) {
    super()
    this.#ctx = ctx
    this.#launch = launch
    this.launchDirectory = resolveRealPath(launch.cwd)
    this.savedSessions = new SavedSessionIndex(ctx, launch)
    ctx.on('reins/event', (source, event) => this.findSession(source.main.id)?.onEvent(source, event))
    ctx.on('reins/close', ({ id }) => {
      this.findSession(id)?.close()
      if (this.#sessions.delete(id)) this.emit('event', { type: 'closed', id })
    })
    ctx.effect(() => () => Promise.all(this.sessions.map((session) => session.conversation.close())).then(() => {}))
  }

  get sessions(): WebSession[] {
    return [...this.#sessions.values()]
  }

  findSession(id: string): WebSession | undefined {
    return this.#sessions.get(id)
  }

  /** Moves the launch directory to the top of the workspace list and starts a conversation there. Runs once. */
  initialize(): Promise<void> {
    return (this.#initialization ??= this.#openLaunchSession())
  }

  /**
   * Returns a conversation's session, ready for a prompt. It is resumed if necessary, or forked if a terminal has it
   * locked.
   */
  async getSession(id: string): Promise<WebSession> {
    let session: WebSession | undefined
    while (!session && this.#pendingTransitions.has(id)) session = await this.#pendingTransitions.get(id)
    session ??= this.findSession(id) ?? (await this.#trackTransition(id, this.#resumeSession(id)))
    await this.#openPromises.get(session)
    return session
  }

  /** Updates a closed conversation from the transcript that it was imported from, so that a page shows all of it. */
  async updateImport(id: string, directory: string): Promise<void> {
    if (this.findSession(id) || this.#pendingTransitions.has(id)) return
    const update = async (): Promise<undefined> => {
      // The saved history is shown anyway. The next prompt resumes the conversation, and reports the failure.
      await Promise.try(() => updateClosedImport(this.#ctx.root, createProject(directory, this.#launch), id)).catch(
        () => {},
      )
    }
    await this.#trackTransition(id, update())
  }

  /** Resolves once the conversation is open, or as soon as it asks a question, which only a page can answer. */
  openSession(directory: string, options: SessionOpenOptions = {}): Promise<WebSession> {
    const firstQuestion = Promise.withResolvers<WebSession>()
    const opened = this.#createSession(directory, options, (session) => {
      this.#openPromises.set(session, opened)
      void session.firstQuestion.then(() => firstQuestion.resolve(session))
    })
    opened.then(
      () => (this.openError = undefined),
      (error: unknown) => this.emit('event', { type: 'problem', text: (this.openError = getErrorMessage(error)) }),
    )
    return Promise.race([opened, firstQuestion.promise])
  }

  /** Closes idle conversations, so that a terminal can resume them. */
  async releaseIdle(): Promise<void> {
    const release = ({ conversation }: WebSession): Promise<undefined> => {
      this.#modes.set(conversation.id, conversation.mode)
      return this.#trackTransition(
        conversation.id,
        conversation.close().then(() => undefined),
      )
    }
    await Promise.all(this.sessions.filter(({ isIdle, isBlank }) => isIdle && !isBlank).map(release))
  }

  notifyChanged(session: WebSession): void {
    this.emit('changed', session)
  }

  async switchConversation({ conversation }: WebSession, { to, draft }: SwitchRequest): Promise<void> {
    const { id: from } = conversation
    const isPlainResume = to.resume !== from && !to.fork && to.forkAt === undefined
    const alreadyOpen = isPlainResume && typeof to.resume === 'string' ? this.findSession(to.resume) : undefined
    const next = alreadyOpen ?? (await this.#trackTransition(from, this.#replaceConversation(conversation, to)))
    this.emit('event', { type: 'moved', from, to: next.conversation.id, draft })
  }

  async #openLaunchSession(): Promise<void> {
    await this.savedSessions.moveWorkspaceToTop(this.launchDirectory)
    // The page shows `openError`.
    await this.openSession(this.launchDirectory).catch(() => {})
  }

  async #createSession(
    directory: string,
    options: SessionOpenOptions,
    onCreated: (session: WebSession) => void,
  ): Promise<WebSession> {
    const project = options.project ?? createProject(directory, this.#launch)
    const created = Promise.withResolvers<WebSession>()
    const conversation = await this.#ctx.conversations.open({
      ...options,
      project,
      prepare: async (newConversation) => {
        const session = new WebSession(newConversation, this)
        this.#sessions.set(newConversation.id, session)
        created.resolve(session)
        onCreated(session)
        await options.prepare?.(newConversation)
        await this.savedSessions.addToWorkspace(newConversation)
      },
    })
    const session = await created.promise
    if (!project.trusted) await askForTrust(session)
    else if (this.#ctx.models.setupProblem(conversation)) session.openMenu('onboard')
    this.notifyChanged(session)
    return session
  }

  async #resumeSession(id: string): Promise<WebSession> {
    const prepare = (newConversation: Conversation): void =>
      void (newConversation.mode = this.#modes.get(id) ?? newConversation.mode)
    const session = await this.openSession(await this.savedSessions.getDirectory(id), { resume: id, prepare })
    if (session.conversation.id !== id) this.emit('event', { type: 'moved', from: id, to: session.conversation.id })
    return session
  }

  async #replaceConversation(previous: Conversation, to: SwitchRequest['to']): Promise<WebSession> {
    const { directory, trusted } = previous.project
    const cleared = to.resume === undefined
    // The next conversation reuses the project and its MCP servers, unless the project's trust has changed.
    const project = createProject(directory, this.#launch).trusted === trusted ? previous.project : undefined
    await previous.close(project ? (cleared ? 'clear' : 'resume') : 'other')
    const prepare = (newConversation: Conversation): void => {
      // A change of trust also changes which mode the project may set.
      if (project) newConversation.mode = previous.mode
    }
    const resume = previous.listPrompts().length > 0 ? previous.id : undefined
    const next = await this.openSession(directory, { ...to, project, cleared, prepare }).catch(() =>
      // The error was already sent to the page. Reopen the previous conversation, so that the page has one.
      this.openSession(directory, { resume, project, prepare }),
    )
    next.conversation.model ??= previous.model
    return next
  }

  #trackTransition<Result extends WebSession | undefined>(id: string, work: Promise<Result>): Promise<Result> {
    const tracked = work.finally(() => this.#pendingTransitions.delete(id))
    this.#pendingTransitions.set(id, tracked)
    return tracked
  }
}
