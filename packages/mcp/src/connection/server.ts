import { setTimeout as sleep } from 'node:timers/promises'
import { raceWithAbort, stripControlCharacters, truncateToLine, UserError } from '@reins/base'
import { isRemote, type ServerConfig } from '@reins/compat/mcp'
import { type Project, readEnv } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import { expandDefinition, type ServerDefinition } from '../config/definitions.ts'
import { openSession } from './connect.ts'
import { Deadline } from '../protocol/deadline.ts'
import {
  getRootCauseMessage,
  HttpStatusError,
  isTransient,
  needsNewSession,
  needsSignIn,
  TokenRefreshError,
} from '../protocol/failures.ts'
import { RateLimiter } from './rate-limiter.ts'
import { createRedactor, type Redactor } from './redaction.ts'
import type { PromptInfo, ToolInfo } from '../protocol/schemas.ts'
import type { McpSession, SessionListener } from './session.ts'

/** The callbacks through which a server reaches the conversations that use it. */
export interface ServerEventHandlers extends Pick<SessionListener, 'listRoots' | 'elicit'> {
  getMainConversation(): Conversation | undefined
  /** Called when the server's state, tools or prompts change. */
  onChange(): void
}

const STARTUP_TIMEOUT_MS = 30_000
/** The delays between connection attempts. They are short at startup, since print mode waits for the connection. */
const INITIAL_RETRY_DELAYS_MS = [200, 400, 800]
const RECONNECT_DELAYS_MS = [1000, 2000, 4000, 8000, 16_000]
const MAX_PROBLEM_LENGTH = 500

/** Resolves to false if `signal` aborts before `ms` have passed. */
const sleepUnlessAborted = (ms: number, signal: AbortSignal): Promise<boolean> =>
  sleep(ms, true, { signal }).catch(() => false)

/** One server's lifecycle, across any number of sessions. */
export class McpServer {
  readonly name: string
  readonly definition: ServerDefinition
  readonly project: Project
  /** Expanded, so it may contain secrets and is never displayed. */
  readonly config: ServerConfig
  readonly missingVariables: string[]

  state: 'pending' | 'connected' | 'needs-auth' | 'failed' = 'pending'
  problem: string | undefined
  /**
   * The last listed tools. They are kept after a session is lost, so the model's tools and the prompt cache stay valid.
   */
  tools: ToolInfo[] = []
  prompts: PromptInfo[] = []
  hasResources = false
  instructions: string | undefined
  session: McpSession | undefined
  /** Resolves once it is connected or has failed. */
  settled: Promise<void> = Promise.resolve()

  readonly #handlers: ServerEventHandlers
  readonly #redact: Redactor
  readonly #listLimiter = new RateLimiter(5)
  readonly #reconnectLimiter = new RateLimiter(1)
  #attempt = new AbortController()
  #listing: Promise<void> = Promise.resolve()
  #isStale = false
  #isStopped = false

  constructor(definition: ServerDefinition, project: Project, handlers: ServerEventHandlers) {
    const { config, missing, values } = expandDefinition(definition, project)
    this.name = definition.name
    this.definition = definition
    this.project = project
    this.config = config
    this.missingVariables = missing
    this.#handlers = handlers
    this.#redact = createRedactor(config, values)
  }

  /** Opens a new session. Never rejects: the outcome is in `state`. */
  connect(retryDelays = INITIAL_RETRY_DELAYS_MS, delayMs = 0): Promise<void> {
    if (this.#isStopped) return this.settled
    const ended = this.#closeSession()
    const { signal } = (this.#attempt = new AbortController())
    const ready = Promise.all([ended, delayMs > 0 && sleepUnlessAborted(delayMs, signal)])
    this.#setState('pending')
    return (this.settled = ready.then(() => this.#connectWithRetry(isRemote(this.config) ? retryDelays : [], signal)))
  }

  stop(): Promise<void> {
    this.#isStopped = true
    return (this.settled = this.#closeSession())
  }

  /** Runs `request`. A disconnected server is restarted, and a request that certainly did not run is retried once. */
  async withSession<Result>(signal: AbortSignal, request: (session: McpSession) => Promise<Result>): Promise<Result> {
    if (this.state === 'failed' || this.state === 'needs-auth') void this.connect()
    for (let isRetry = false; ; isRetry = true) {
      const session = await raceWithAbort(this.#waitForSession(), signal)
      try {
        return await request(session)
      } catch (error) {
        signal.throwIfAborted()
        if (needsSignIn(error) && (isRetry || error instanceof TokenRefreshError)) {
          this.#markFailed(error)
          const reason = this.#formatError(error)
          throw new UserError(
            'needs-auth',
            `The MCP server ${this.name} denied the request: ${reason} ${this.#signInHint}`,
          )
        }
        if (isRetry || !needsNewSession(error)) {
          const cause = this.config.type === 'stdio' ? session.connection.explainError(error) : error
          throw new UserError('server-failed', `The MCP server ${this.name} failed: ${this.#formatError(cause)}`, {
            cause,
          })
        }
        if (this.session === session) void this.connect()
      }
    }
  }

  /** Resolves once the list changes that the server has announced are loaded. */
  get pendingListRefresh(): Promise<void> {
    return this.#listing
  }

  async #waitForSession(): Promise<McpSession> {
    while (this.state === 'pending' && !this.#isStopped) await this.settled
    if (this.session) return this.session
    throw new UserError('server-down', `The MCP server ${this.name} is not connected. ${this.problem ?? ''}`.trim())
  }

  async #connectWithRetry(retryDelays: number[], attempt: AbortSignal): Promise<void> {
    const ms = this.config.startupTimeout ?? readEnv(this.project.env, 'MCP_TIMEOUT')
    const totalDelayMs =
      retryDelays === RECONNECT_DELAYS_MS ? retryDelays.reduce((sum, retryDelay) => sum + retryDelay) : 0
    using deadline = new Deadline(ms + totalDelayMs, `It did not start within ${ms} ms. MCP_TIMEOUT sets that limit.`)
    const signal = AbortSignal.any([attempt, deadline.signal])
    for (const retryDelay of [...retryDelays, undefined]) {
      try {
        return await this.#openSession(signal)
      } catch (error) {
        const shouldRetry =
          retryDelay !== undefined && isTransient(error) && (await sleepUnlessAborted(retryDelay, signal))
        if (!shouldRetry) return attempt.aborted ? undefined : this.#markFailed(error)
      }
    }
  }

  async #openSession(signal: AbortSignal): Promise<void> {
    const { definition, project } = this
    const launchContext = { definition, project, main: this.#handlers.getMainConversation(), redact: this.#redact }
    const listener: SessionListener = {
      listRoots: () => this.#handlers.listRoots(),
      elicit: (...request) => this.#handlers.elicit(...request),
      onListChanged: () => this.#onListChanged(),
      onToolSkipped: (tool, reason) =>
        project.report({
          kind: 'broken',
          message: `The tool ${tool} of the MCP server "${this.name}" is skipped: ${reason}.`,
        }),
      onLost: (session, reason) => this.#onSessionLost(session, reason),
    }
    const session = await openSession(launchContext, this.config, listener, signal)
    try {
      await this.#loadLists(session, signal)
      signal.throwIfAborted()
    } catch (error) {
      const cause = signal.aborted ? signal.reason : session.connection.explainError(error)
      await session.connection.close()
      throw cause
    }
    this.session = session
    this.hasResources = session.hasResources
    this.instructions = session.client.getInstructions()
    this.#setState('connected')
    if (this.#isStale) this.#queueListing()
  }

  async #loadLists(session: McpSession, signal: AbortSignal): Promise<void> {
    this.#isStale = false
    const { enabledTools, disabledTools } = this.config
    // A failure to list prompts must not discard the tools.
    const [tools, prompts] = await Promise.all([
      session.listTools(signal),
      session.listPrompts(signal).catch(() => this.prompts),
    ])
    this.tools = tools.filter(({ name }) => (enabledTools?.includes(name) ?? true) && !disabledTools?.includes(name))
    this.prompts = prompts
  }

  #onListChanged(): void {
    if (!this.#isStale && this.session) this.#queueListing()
    this.#isStale = true
  }

  #queueListing(): void {
    const delayMs = this.#listLimiter.acquireDelay()
    // Not part of `pendingListRefresh`, which each step waits for.
    if (delayMs > 0) return void setTimeout(() => this.#queueListing(), delayMs).unref()
    this.#listing = this.#listing.then(async () => {
      const signal = AbortSignal.any([this.#attempt.signal, AbortSignal.timeout(STARTUP_TIMEOUT_MS)])
      // On failure, the previous lists are kept.
      if (this.session) await Promise.allSettled([this.#loadLists(this.session, signal)])
      this.#handlers.onChange()
    })
  }

  #onSessionLost(session: McpSession, reason: unknown): void {
    if (session !== this.session) return
    if (isRemote(this.config)) return void this.connect(RECONNECT_DELAYS_MS, this.#reconnectLimiter.acquireDelay())
    this.settled = this.#closeSession()
    this.#markFailed(reason)
  }

  async #closeSession(): Promise<void> {
    const { session, settled } = this
    this.session = undefined
    this.#attempt.abort()
    await Promise.all([settled, session?.connection.close()])
  }

  #markFailed(error: unknown): void {
    if (needsSignIn(error)) {
      const reason = error instanceof HttpStatusError && error.isTokenRejected ? `${this.#formatError(error)} ` : ''
      return this.#setState('needs-auth', reason + this.#signInHint)
    }
    const unset = this.missingVariables.length > 0 ? ` Not set: ${this.missingVariables.join(', ')}.` : ''
    this.#setState('failed', this.#formatError(error) + unset)
  }

  get #signInHint(): string {
    return `Sign in with /mcp or \`reins mcp login ${this.name}\`.`
  }

  #formatError(error: unknown): string {
    return truncateToLine(stripControlCharacters(this.#redact(getRootCauseMessage(error))), MAX_PROBLEM_LENGTH)
  }

  #setState(state: McpServer['state'], problem?: string): void {
    this.state = state
    this.problem = problem
    this.#handlers.onChange()
  }
}
