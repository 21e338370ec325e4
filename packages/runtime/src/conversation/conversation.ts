import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import { resolvePath } from '@reins/base'
import type { PermissionMode, Project } from '@reins/config'
import { ConversationLog } from '../harness/conversation-log.ts'
import { iterateEventsInReverse, toConversationEvents } from '../harness/log-events.ts'
import { createReminderMessage, extractReminders } from '../harness/messages.ts'
import { getResidentEvents } from '../harness/paged-event-log.ts'
import { ConversationHooks } from '../hooks/fire.ts'
import { ConversationJobs } from '../jobs/jobs.ts'
import type { Route } from '../models/index.ts'
import type { Sandbox } from '../programs/sandbox.ts'
import type { ConversationRecord } from '../storage/record.ts'
import { ConversationTools } from '../tools/conversation-tools.ts'
import type { Client } from './client.ts'
import type { ConversationEvent, ConversationEvents, TurnStop } from './events.ts'
import type { Host } from './host.ts'
import type { CloseReason } from './lifecycle.ts'
import { PromptQueue, type SubmitResult } from './prompt-queue.ts'
import { incrementRepairCount } from './repair-counts.ts'
import { SystemPrompt } from './system-prompt.ts'
import { Turn } from './turn.ts'

export interface ConversationInit {
  ctx: Context
  agent: Agent
  project: Project
  record: ConversationRecord
  origin: 'startup' | 'resume' | 'fork' | 'clear'
  host: Host | undefined
  parent: Conversation | undefined
  dispose(reason: CloseReason): Promise<void>
}

/** An agent session in one project. Front ends drive it, and features attach to it. */
export class Conversation {
  /** The session ID, which `--resume` accepts. */
  readonly id: string
  /** The root context, with access to every service. Register on `agent.ctx` to dispose with this conversation. */
  readonly ctx: Context
  /** dsh's agent. Register on `agent.ctx` to limit a listener or tool to this conversation's lifetime. */
  readonly agent: Agent
  /** @internal */
  readonly log: ConversationLog
  /** The project that the conversation runs in. */
  readonly project: Project
  /** The persistent key-value store of this conversation. */
  readonly record: ConversationRecord
  /** How the conversation was opened. */
  readonly origin: ConversationInit['origin']
  /** The conversation that started this subagent, or undefined for a main conversation. */
  readonly parent: Conversation | undefined
  /** The system prompt. Change it only in `reins/prepare` or `reins/open`. */
  readonly systemPrompt = new SystemPrompt()
  /** @internal */
  readonly queue: PromptQueue = new PromptQueue(this)
  /** @internal */
  readonly turn: Turn = new Turn(this)
  /** Finds, lists, restricts and calls this conversation's tools. */
  readonly tools: ConversationTools = new ConversationTools(this)
  /** Starts and lists background jobs. */
  readonly jobs: ConversationJobs = new ConversationJobs(this)
  /** Runs the user's hooks. */
  readonly hooks: ConversationHooks = new ConversationHooks(this)

  /** Prompts the user. Undefined in plain print mode, where nobody can answer. */
  host: Host | undefined
  /** The client that drives the conversation through the control protocol, such as the Agent SDK, if any. */
  client: Client | undefined
  /**
   * For a subagent, the id of the tool call that started it.
   * @internal
   */
  parentCallId: string | undefined
  /** The name of the agent definition that this conversation runs as. */
  agentType: string | undefined
  /** The working directory: the project directory, or a worktree. */
  directory: string
  /** The maximum number of model requests per turn. */
  maxSteps: number | undefined
  /**
   * Whether CLAUDE.md and other instruction files are sent. A lookup-only subagent does not need them.
   * @internal
   */
  includesInstructions = true
  /**
   * The prompt cache TTL that a subagent's definition requests.
   * @internal
   */
  cacheTtl: '5m' | '1h' | undefined

  #cwd: string
  #mode: PermissionMode
  #model: string | undefined
  #closing: Promise<void> | undefined
  readonly #dispose: ConversationInit['dispose']
  readonly #listeners = new Set<(event: ConversationEvent) => void>()
  readonly #background = new Set<Promise<unknown>>()
  /** Notices emitted before the first listener was added, such as startup warnings. */
  readonly #bufferedNotices: ConversationEvent[] = []

  constructor(init: ConversationInit) {
    const { agent, project, parent } = init
    this.id = agent.id
    this.ctx = init.ctx
    this.agent = agent
    this.log = new ConversationLog(agent.session, init.record.typedPrompts)
    this.project = project
    this.record = init.record
    this.origin = init.origin
    this.parent = parent
    this.host = init.host ?? parent?.host
    this.client = parent?.client
    this.directory = this.#cwd = parent?.directory ?? project.directory
    this.maxSteps = parent ? undefined : project.options.maxTurns
    this.#mode = parent?.mode ?? this.ctx.permissions.getInitialMode(project)
    this.#dispose = (reason) => init.dispose(reason)
  }

  /** The top-level conversation. */
  get main(): Conversation {
    return this.parent?.main ?? this
  }

  /** Whether a turn or a slash command is in progress. */
  get busy(): boolean {
    return this.isRunning || this.queue.running
  }

  /** Whether a turn is in progress. Unlike `busy`, this is false while a slash command runs. */
  get isRunning(): boolean {
    return this.agent.status === 'running'
  }

  /**
   * Whether `steer` or `wake` has queued a message that the model has not received yet.
   * @internal
   */
  get hasUnreadMessages(): boolean {
    return this.agent.inbox.nextStep.length > 0
  }

  /** Whether `close` has been called. */
  get isClosing(): boolean {
    return this.#closing !== undefined
  }

  /** The directory in which the next command starts and relative paths resolve. `cd` changes it. */
  get cwd(): string {
    return this.#cwd
  }

  set cwd(cwd: string) {
    if (cwd === this.#cwd) return
    this.#cwd = cwd
    this.emit({ type: 'changed', what: 'cwd' })
  }

  /** The permission mode. Change it with `setMode`, which applies the restrictions in settings. */
  get mode(): PermissionMode {
    return this.#mode
  }

  set mode(mode: PermissionMode) {
    if (mode === this.#mode) return
    this.#mode = mode
    this.emit({ type: 'changed', what: 'mode' })
  }

  /**
   * The model alias or name selected for this conversation. If undefined, the parent's or the project's model is used.
   */
  get model(): string | undefined {
    return this.#model
  }

  set model(model: string | undefined) {
    this.#model = model
    this.emit({ type: 'changed', what: 'model' })
  }

  /** The provider and model of the next request. */
  get route(): Route {
    return this.ctx.models.routeOf(this)
  }

  /** Resolves a `path` from the model or the user against `cwd`, and expands a leading `~`. */
  resolvePath(path: string): string {
    return resolvePath(path, this.cwd, this.project.paths.home)
  }

  /** Returns the Bash tool's sandbox, or undefined in a profile that has no shell. */
  getSandbox(): Sandbox | undefined {
    return this.ctx.get('shellService')?.getSandbox(this)
  }

  /** Queues user input, a prompt or a slash command, and resolves when it has been processed. */
  submit(text: string, attachments: ContentBlock[] = [], { isVerbatim = false } = {}): Promise<SubmitResult> {
    return this.queue.add({ text, attachments, isVerbatim })
  }

  /** Adds a user message to the running turn at its next step. */
  steer(text: string, attachments: ContentBlock[] = [], { isVerbatim = false } = {}): void {
    this.agent.steer(this.turn.registerPrompt({ text, typed: text, isVerbatim }, attachments))
  }

  /**
   * Removes the messages of `steer` that the model has not received yet.
   * @internal
   */
  discardUnreadPrompts(): void {
    const { inbox } = this.agent
    for (const { id, source } of inbox.nextStep) if (source.kind === 'user') inbox.remove(id)
  }

  /** Adds a system reminder to the next request. It neither starts nor extends a turn. */
  remind(text: string, images?: ContentBlock[]): void {
    this.turn.remind(text, images)
  }

  /**
   * Lists the reminders in the model's context and those pending, oldest first. Scans the full history.
   * @internal
   */
  listReminders(): string[] {
    return [...this.agent.session.deriveMessages().flatMap(extractReminders), ...this.turn.reminders]
  }

  /** Sends `text` to the model now, which starts a turn or extends the running one. */
  wake(text: string): void {
    if (!this.#closing) this.agent.steer(createReminderMessage([this.ctx.models.mask(this.project, text)]))
  }

  /** Ends the turn after the running tool calls finish. Their results are kept. */
  stop(stop: TurnStop): void {
    this.turn.stop ??= stop
  }

  /** Aborts the turn immediately. Queued prompts still run unless they are cancelled first. */
  interrupt(): void {
    this.queue.abortCommand()
    this.agent.cancel({ kind: 'user' }, { keepInbox: true })
  }

  /** Shows `text` to the user. The model does not receive it. */
  notify(level: 'info' | 'warning' | 'error', text: string): void {
    this.emit({ type: 'notice', level, text })
  }

  /**
   * Counts a repaired mistake of the model for `/cost`, and writes `detail` to the debug log. `kind` is a fixed
   * kebab-case label, such as `tool-name`.
   * @internal
   */
  recordRepair(kind: string, detail: string): void {
    const { route } = this
    const model = `${route.provider}/${route.model}`
    incrementRepairCount(this, kind, model)
    this.emit({ type: 'repair', kind, model, detail })
  }

  /** Sends `event` to the conversation's listeners and to `reins/event`. */
  emit(event: ConversationEvent): void {
    if (this.#listeners.size === 0 && event.type === 'notice') this.#bufferedNotices.push(event)
    for (const listener of this.#listeners) listener(event)
    this.ctx.emit('reins/event', this, event)
  }

  /** Calls `listener` for each event until the returned function is called. */
  on(listener: (event: ConversationEvent) => void): () => void {
    this.#listeners.add(listener)
    for (const event of this.#bufferedNotices.splice(0)) listener(event)
    return () => void this.#listeners.delete(listener)
  }

  /** Returns all past events, so a resumed conversation renders like a live one. A long history is read from disk. */
  getHistory(): ConversationEvent[] {
    return toConversationEvents(this.agent.session.events, this.record.typedPrompts)
  }

  /**
   * Iterates over the history, newest first.
   * @internal
   */
  iterateHistoryInReverse(): Generator<ConversationEvent> {
    return iterateEventsInReverse(this.agent.session.events, this.record.typedPrompts)
  }

  /** Lists the user's prompts, oldest first. */
  listPrompts(): ConversationEvents['prompt'][] {
    const messages = getResidentEvents(this.agent.session).filter(({ type }) => type === 'user/message')
    return toConversationEvents(messages, this.record.typedPrompts).filter((event) => event.type === 'prompt')
  }

  /** Resolves when no turn is in progress. Queued prompts and background work may start another one. */
  waitUntilIdle(): Promise<void> {
    return this.agent.whenIdle()
  }

  /**
   * Runs `task` while no turn can start. Throws if one is in progress.
   * @internal
   */
  runExclusively<Result>(task: () => Promise<Result>): Promise<Result> {
    return this.agent.runMaintenance(task)
  }

  /** Makes `waitUntilSettled` wait for `work`, which may still wake the agent. */
  trackBackgroundWork(work: Promise<unknown>): void {
    const untrack = (): void => void this.#background.delete(tracked)
    const tracked = work.then(untrack, untrack)
    this.#background.add(tracked)
  }

  /** Resolves when the agent is idle and no queued prompt or background work remains. */
  async waitUntilSettled(): Promise<void> {
    do await Promise.all([this.agent.whenIdle(), this.queue.drained, ...this.#background])
    while (this.busy || this.#background.size > 0)
  }

  /** Cancels queued prompts, interrupts the turn and disposes the conversation. Later calls return the same promise. */
  close(reason: CloseReason = 'other'): Promise<void> {
    return (this.#closing ??= this.#close(reason))
  }

  async #close(reason: CloseReason): Promise<void> {
    for (const queued of this.queue.pending) this.queue.cancel(queued)
    this.interrupt()
    await this.agent.whenIdle()
    await this.#dispose(reason)
  }
}
