import { UserError } from '@reins/base'
import { type AgentDefinition, getCatalog } from '@reins/catalog'
import {
  type Conversation,
  type ConversationEvent,
  createReportPath,
  type SubagentReport,
  type TokenUsage,
  type TurnOutcome,
  type WorktreeLease,
} from '@reins/runtime'
import { getAgent } from '../agents/choice.ts'
import {
  configureSubagent,
  formatRouteName,
  initializeSubagent,
  isolateSubagent,
  resolveModel,
  resolveStartOptions,
  type StartOptions,
  type SubagentTask,
} from './open.ts'
import { getActiveRuns, getUnsavedSubagents, saveEntry, updateEntry } from './registry.ts'

const STOPPED: TurnOutcome = { kind: 'interrupted', text: '', steps: 0 }

/** No task needs more. The limit only stops a plugin or hook that starts subagents recursively. */
const MAX_RUNNING = 256

/** One execution of a subagent, from task to report. Its conversation is open only for that duration. */
export class SubagentRun {
  readonly id: string
  readonly parent: Conversation
  readonly agent: AgentDefinition
  readonly task: SubagentTask
  /** Where the report is saved, if it is long or the run is in the background. */
  readonly reportFile: string
  readonly startedAt: number = Date.now()
  /** Resolves once the subagent is running, or has finished before that. */
  readonly started: Promise<unknown>
  /** Rejects if the subagent could not start. */
  readonly done: Promise<SubagentReport>

  route = ''
  toolCallCount = 0
  /** The token usage of the latest request. */
  usage: TokenUsage | undefined
  /** A one-line summary of the latest tool call. */
  activity = ''

  readonly #abort = new AbortController()
  readonly #running = Promise.withResolvers<void>()
  /** Set while the subagent can still receive a message. */
  #recipient: Conversation | undefined
  #isolation: WorktreeLease | undefined

  constructor(parent: Conversation, task: SubagentTask) {
    const { agent, resumes } = task
    if (getActiveRuns(parent).size >= MAX_RUNNING)
      throw new UserError('too-many', `${MAX_RUNNING} subagents are running.`)
    if (resumes && [...getActiveRuns(parent)].some((run) => run.task.resumes?.id === resumes.id)) {
      throw new UserError('running', 'That subagent was just resumed. Send the message again.')
    }
    this.parent = parent
    this.task = task
    this.agent =
      typeof agent === 'object'
        ? { ...agent, scope: 'bundled', file: 'Reins', variables: {}, isUntrusted: false }
        : getAgent(parent, agent)
    const start = resolveStartOptions(parent, this.agent, task)
    this.id = start.id
    this.reportFile = createReportPath(parent)
    getActiveRuns(parent).add(this)
    const removeCloseListener = parent.agent.ctx.on('reins/close', (closing) =>
      closing === parent ? this.stop() : undefined,
    )
    this.done = this.#runAndReport(start).finally(() => {
      removeCloseListener()
      getActiveRuns(parent).delete(this)
    })
    this.started = Promise.race([this.#running.promise, this.done])
    // The failure is reported through `done`.
    this.started.catch(() => {})
  }

  /** A subagent that a feature defined inline has no definition to resume from. */
  get canResume(): boolean {
    return typeof this.task.agent !== 'object' && !this.task.tools && !this.task.prepare
  }

  /** Returns false if the subagent is finishing and can no longer receive `message`. */
  async sendMessage(message: string, { isFromUser = false } = {}): Promise<boolean> {
    await this.started
    this.#recipient?.steer(message, [], { isVerbatim: !isFromUser })
    return this.#recipient !== undefined
  }

  /** Also stops the subagent's own subagents and commands. */
  async stop(): Promise<void> {
    this.#abort.abort()
    await Promise.allSettled([this.done])
  }

  /** Stops the run when `signal` aborts. Returns a function that removes the listener. */
  stopOnAbort(signal: AbortSignal): () => void {
    const stop = (): void => void this.stop()
    if (signal.aborted) stop()
    signal.addEventListener('abort', stop)
    return () => signal.removeEventListener('abort', stop)
  }

  async #runAndReport(start: StartOptions): Promise<SubagentReport> {
    const outcome = await this.#runConversation(start).catch(async (error: unknown) => {
      if (this.#abort.signal.aborted) return STOPPED
      await this.#isolation?.release()
      throw error
    })
    const leftBehind = await this.#isolation?.release()
    // The report of a stopped subagent may never be read, so the user is notified directly.
    if (leftBehind && this.#abort.signal.aborted) this.parent.main.notify('info', leftBehind)
    return { id: this.id, outcome, leftBehind }
  }

  async #runConversation(start: StartOptions): Promise<TurnOutcome> {
    const { signal } = this.#abort
    const subagent = await this.#openConversation(start)
    try {
      await initializeSubagent(subagent, this.agent, this.task, signal)
      signal.throwIfAborted()
      return await this.#submitTask(subagent)
    } finally {
      this.#recipient = undefined
      await subagent.close()
      if (this.canResume) this.#saveResumeState(subagent)
    }
  }

  #openConversation(start: StartOptions): Promise<Conversation> {
    const { parent, agent, task } = this
    const { signal } = this.#abort
    return parent.ctx.conversations.open({
      ...start,
      project: parent.project,
      parent,
      prepare: async (subagent) => {
        subagent.agentType = agent.name
        subagent.cwd = parent.cwd
        subagent.model = resolveModel(parent, agent, task)
        if (task.isolation ?? agent.isolation) this.#isolation = await isolateSubagent(subagent, signal)
        configureSubagent(subagent, agent, task)
      },
    })
  }

  async #submitTask(subagent: Conversation): Promise<TurnOutcome> {
    const { prompt, isFromUser, instructions } = this.task
    const { signal } = this.#abort
    this.route = formatRouteName(subagent.route)
    if (this.canResume) this.#registerEntry(subagent)

    // If the turn does not complete normally, its background work is not awaited.
    const endedEarly = Promise.withResolvers<unknown>()
    signal.addEventListener('abort', endedEarly.resolve)
    subagent.on((event) => {
      this.#trackEvent(event)
      if (event.type === 'turn-end' && event.outcome.kind !== 'completed') endedEarly.resolve(undefined)
    })
    const submitted = subagent.queue.add({ text: prompt, attachments: [], isVerbatim: !isFromUser, instructions })
    this.#recipient = subagent
    this.#running.resolve()
    await Promise.race([submitted.then(() => subagent.waitUntilSettled()), endedEarly.promise])
    this.#recipient = undefined
    await subagent.close()
    const { outcome } = subagent.turn
    return signal.aborted ? { ...STOPPED, text: outcome.text, steps: outcome.steps } : outcome
  }

  #registerEntry({ model }: Conversation): void {
    const { id, route, agent } = this
    const { name, description, effort, isolation, resumes } = this.task
    const entry = { id, name, agent: agent.name, description, model, route, effort, isolation }
    const formerIds = resumes && [resumes.formerIds ?? [], resumes.id].flat().filter((other) => other !== id)
    saveEntry(this.parent, { ...entry, formerIds, logLength: resumes?.logLength })
  }

  #saveResumeState(subagent: Conversation): void {
    const { id, parent } = this
    if (!parent.ctx.conversations.isSaved(subagent)) getUnsavedSubagents(parent).set(id, subagent)
    updateEntry(parent, id, { logLength: subagent.log.length })
  }

  #trackEvent(event: ConversationEvent): void {
    if (event.type === 'reply') this.usage = event.usage ?? this.usage
    if (event.type !== 'tool-start') return
    this.toolCallCount++
    this.activity = `${event.tool} ${Object.values(event.input).find((value) => typeof value === 'string') ?? ''}`
  }
}

/** Runs a subagent and waits for its report. Stops it if `signal` aborts. */
export async function runToCompletion(
  parent: Conversation,
  task: SubagentTask,
  signal: AbortSignal,
): Promise<SubagentReport> {
  await getCatalog(parent).load()
  const run = new SubagentRun(parent, task)
  return run.done.finally(run.stopOnAbort(signal))
}
