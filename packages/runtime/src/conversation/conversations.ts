import { dirname } from 'node:path'
import { type Context, Service } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import {
  getErrorMessage,
  hasCode,
  preallocateDiskSpace,
  resolveRealPath,
  retryOnDiskFull,
  UserError,
} from '@reins/base'
import type { Project } from '@reins/config'
import { startAgent } from '../harness/agents.ts'
import { hasUnusedLog } from '../harness/saved-logs.ts'
import { announceLostJobs } from '../jobs/jobs.ts'
import { cleanUpOrphanedTempFiles, removeTempFileManifest, trackTempFileDirectories } from '../storage/temp-files.ts'
import { recordImport, updateImport } from './import-update.ts'
import { findLatestImportable, findResumable, type ImportableConversation } from '../storage/importable.ts'
import { chooseStartingPoint, type StartingPoint } from '../storage/starting-point.ts'
import { Conversation } from './conversation.ts'
import {
  announceEnvironmentChanges,
  describeEnvironment,
  reportMissingDirectory,
  resendEnvironment,
} from './environment.ts'
import type { Host } from './host.ts'
import type { CloseReason } from './lifecycle.ts'
import { announceDiagnostics } from './notices.ts'
import type { ConversationRecord } from '../storage/record.ts'
import { TypedPrompts } from '../storage/typed-prompts.ts'

const CORRUPT_RECORD_WARNING =
  "This conversation's record is damaged. Its history is intact, but its name, tasks and choices were lost."

export interface OpenOptions {
  project: Project
  host?: Host | undefined
  /** The id or title of a saved conversation, or `true` for the project's latest. */
  resume?: string | true | undefined
  /**
   * Resumes Claude Code's latest conversation in the project.
   * @internal
   */
  fromClaude?: boolean | undefined
  /** Continues under a new ID, and leaves the resumed conversation unchanged. */
  fork?: boolean | undefined
  /** Forks from before the turn of the prompt with this `seq`. */
  forkAt?: number | undefined
  id?: string | undefined
  title?: string | undefined
  /** Disables persistence. */
  ephemeral?: boolean | undefined
  /** A script drives the conversation, as in print mode. */
  isScripted?: boolean
  /** The conversation was opened by `/clear`. */
  cleared?: boolean
  /** Opens the conversation as a subagent of `parent`. */
  parent?: Conversation
  /** Seeds the history from this conversation, which may be open or closed. */
  historySource?: Conversation | undefined
  /** Runs before features attach, to set the model, directory, tools or prompt. */
  prepare?(conversation: Conversation): Promise<void> | void
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    conversations: ConversationManager
  }
}

/** Opens and lists the conversations of this process: `ctx.conversations`. */
export class ConversationManager extends Service {
  /** @internal */
  static inject = ['agents', 'sessions', 'sessionPersistence', 'systemPrompt']

  private readonly live = new Map<string, Conversation>()
  private readonly ephemeral = new WeakSet<Conversation>()

  constructor(ctx: Context) {
    super(ctx, 'conversations')
    ctx.on('session/event', (session, entry) => this.live.get(session.id)?.turn.handleLogEntry(entry))
    ctx.on('agent/turn-stopping', ({ agent, signal }) => this.findByAgent(agent)?.turn.beforeStop(signal))
    ctx.on('agent/pre-step', async ({ agent, signal }, next) => {
      const decision = await next()
      const turn = this.findByAgent(agent)?.turn
      return turn && decision.kind === 'enter' ? turn.beforeStep(decision.messages, signal) : decision
    })
    ctx.on('reins/step', (conversation, step) => {
      if (step > 1) return
      announceEnvironmentChanges(conversation)
      announceLostJobs(conversation)
    })
    ctx.on('reins/step', reportMissingDirectory)
    ctx.on('reins/step', async (conversation) => {
      await saveRecord(conversation)
      if (this.isSaved(conversation)) preallocateDiskSpace(conversation.project.paths.reinsHome)
    })
    ctx.on('reins/prepare', cleanUpOrphanedTempFiles)
    ctx.on('reins/file-changing', (conversation, path) =>
      trackTempFileDirectories(conversation, [dirname(resolveRealPath(path))]),
    )
    ctx.on('reins/close', removeTempFileManifest)
    ctx.on('reins/compacted', resendEnvironment)
    // Sections are templates but variable values are not, so `${{ x }}` in a user's prompt stays literal.
    ctx.systemPrompt.variable('reins', ({ agent }) => {
      const conversation = this.findByAgent(agent)
      return conversation?.ctx.models.mask(conversation.project, conversation.systemPrompt.text) ?? ''
    })
    ctx.systemPrompt.section({ name: 'reins', order: 0, text: '{{reins}}' })
  }

  /** Returns the open conversation `id`. */
  get(id: string | undefined): Conversation | undefined {
    return id === undefined ? undefined : this.live.get(id)
  }

  /** @internal */
  findByAgent(agent: Agent | undefined): Conversation | undefined {
    return this.get(agent?.id)
  }

  /** Whether the log of `conversation` is persisted, so that it can be resumed. */
  isSaved(conversation: Conversation): boolean {
    return !this.ephemeral.has(conversation)
  }

  /** Lists the open conversations, including subagents. */
  list(): Conversation[] {
    return [...this.live.values()]
  }

  /** Starts, resumes or forks a conversation. The caller must close it. */
  async open(requested: OpenOptions): Promise<Conversation> {
    const { parent } = requested
    const options = { ...requested, ephemeral: parent ? this.ephemeral.has(parent) : requested.ephemeral }
    if (!parent) await this.ctx.get('pluginService')?.activate(options.project)
    const { project, resume, fork } = options
    const found = options.fromClaude
      ? await findLatestImportable(this.ctx.root, project, options.isScripted ?? false)
      : typeof resume === 'string' && !parent
        ? await findResumable(this.ctx.root, project, resume)
        : undefined
    const imported = found?.importable
    const start = chooseStartingPoint(
      imported
        ? { ...options, resume: undefined, id: fork ? options.id : imported.id }
        : { ...options, resume: found?.id ?? resume },
    )
    start.record.setScripted(options.isScripted ?? false)
    const conversation = await this.create(options, start, imported).catch((error: unknown) => {
      start.release()
      throw error
    })
    try {
      await this.initialize(conversation, options)
    } catch (error) {
      await conversation.close()
      throw error
    }
    if (found?.notice) conversation.notify('info', found.notice)
    if (start.notice) conversation.notify('warning', start.notice)
    if (start.record.isDamaged) conversation.notify('warning', CORRUPT_RECORD_WARNING)
    return conversation
  }

  private async create(
    options: OpenOptions,
    start: StartingPoint,
    imported?: ImportableConversation,
  ): Promise<Conversation> {
    const { project, parent, host, forkAt, ephemeral, cleared } = options
    const { id, from, record } = start
    // The root context has every service, so features do not depend on which plugin opened the conversation.
    const ctx = this.ctx.root
    const content = await imported?.read()
    const seed = content
      ? await (await import('../harness/import.ts')).convertTranscriptToEvents(ctx, content.thread)
      : options.historySource?.agent.session.events
    // A fork from an earlier point excludes later turns, including those added by another agent CLI.
    const update =
      from && !parent && forkAt === undefined
        ? await updateImport(ctx, { project, id: from, record, isInPlace: from === id })
        : undefined
    const isRetried =
      id === options.id &&
      !from &&
      !seed &&
      !ephemeral &&
      (await hasUnusedLog(ctx, { id, directory: record.directory }, project.directory))
    const handle = await startAgent(ctx, {
      id,
      from: isRetried ? id : from,
      forkAt,
      seed: seed ?? update?.events,
      ephemeral,
      cwd: project.directory,
      parentId: parent?.id,
    })
    inheritTypedPrompts(record, handle.agent, options.historySource?.record)
    const dispose = async (reason: CloseReason): Promise<void> => {
      await ctx.parallel('reins/close', conversation, reason).catch((error: unknown) => {
        conversation.notify('error', getErrorMessage(unwrapAggregateError(error)))
      })
      try {
        await saveRecord(conversation).finally(() => handle.dispose())
      } catch (error) {
        if (!hasCode(error, 'cannot-save')) throw error
        throw new UserError('cannot-save', `The end of conversation ${id} could not be saved.`, { cause: error })
      } finally {
        this.live.delete(id)
        start.release()
      }
    }
    const newOrigin = imported ? 'resume' : cleared ? 'clear' : 'startup'
    const origin = from === undefined ? newOrigin : from === id ? 'resume' : 'fork'
    const conversation = new Conversation({ ctx, agent: handle.agent, project, record, origin, host, parent, dispose })
    this.live.set(id, conversation)
    if (ephemeral) this.ephemeral.add(conversation)
    if (imported && content) {
      await ctx.sessions.flush(handle.agent.session)
      record.title = imported.title
      recordImport(record, { ...imported, ...content })
      record.recordPrompt(imported.firstPrompt ?? id)
    }
    if (update) recordImport(record, update)
    if (update?.notice) conversation.notify('info', update.notice)
    return conversation
  }

  private async initialize(conversation: Conversation, options: OpenOptions): Promise<void> {
    const { systemPrompt, project, parent, record, ctx } = conversation
    const launchOptions = parent ? undefined : project.options
    if (options.title !== undefined) record.title = options.title
    if (conversation.origin === 'fork') record.start()
    if (launchOptions?.systemPrompt !== undefined) systemPrompt.replace(launchOptions.systemPrompt)
    systemPrompt.set('appended', launchOptions?.appendSystemPrompt)
    await options.prepare?.(conversation)
    await ctx.serial('reins/prepare', conversation)
    // Continuing without a worktree would modify the checkout that the user wanted to leave untouched.
    if (launchOptions?.worktree !== undefined && !conversation.tools.find('EnterWorktree')) {
      throw new UserError('no-worktrees', '--worktree needs the plugin worktrees@reins, which is disabled.')
    }
    await Promise.all([
      launchOptions?.systemPrompt === undefined && describeEnvironment(conversation),
      ctx.parallel('reins/open', conversation).catch((error: unknown) => Promise.reject(unwrapAggregateError(error))),
    ])
    if (!parent) conversation.agent.ctx.effect(() => announceDiagnostics(conversation))
  }
}

/** Copies to the `record` of a fork the typed text of each prompt in its seed. */
function inheritTypedPrompts(record: ConversationRecord, agent: Agent, original: ConversationRecord | undefined): void {
  const source = record.forkedFrom === undefined ? original?.typedPrompts : new TypedPrompts(record.forkedFrom)
  if (!source) return
  for (const { type, data } of agent.session.events) {
    if (type !== 'user/message') continue
    const text = source.get(data.id)
    if (text !== undefined) record.typedPrompts.set(data.id, text)
  }
}

const saveRecord = ({ project, record }: Conversation): Promise<void> =>
  retryOnDiskFull(project.paths.reinsHome, () => record.flush())

const unwrapAggregateError = (error: unknown): unknown => (error instanceof AggregateError ? error.errors[0] : error)
