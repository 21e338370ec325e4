import type { Context } from '@deepseek-ai/cordis'
import { awaitUnlessAborted, MAX_TIMER_MS, printWarning } from '@reins/base'
import { type Flags, type Project, readEnv } from '@reins/config'
import {
  type CommandResult,
  type ContentBlock,
  type Conversation,
  type ConversationEvent,
  formatCommandResult,
  type Host,
  type OpenOptions,
  toOpenOptions,
} from '@reins/runtime'
import { PromptResultAccumulator } from '../messages/result-accumulator.ts'
import { checkToolNames, createPrintSessionOptions } from './session-options.ts'
import { createOutput, type Output } from './output.ts'

export interface PrintSessionConfig {
  ctx: Context
  project: Project
  flags: Flags
  shutdownSignal: AbortSignal
  host?: Host | undefined
  prepare?: OpenOptions['prepare']
}

/** Owns print mode's current conversation, which a command such as `/clear` replaces. */
export class PrintSession {
  accumulator: PromptResultAccumulator = new PromptResultAccumulator()

  readonly #config: PrintSessionConfig
  readonly #output: Output
  /** The options shared by every conversation that this session opens. */
  #sharedOptions!: OpenOptions
  #conversation: Conversation | undefined
  #hasFailed = false

  private constructor(config: PrintSessionConfig, output: Output) {
    this.#config = config
    this.#output = output
  }

  /** Opens the conversation that the flags select, and closes it when `work` finishes or `shutdownSignal` aborts. */
  static async run(config: PrintSessionConfig, work: (session: PrintSession) => Promise<void>): Promise<void> {
    const { ctx, flags, project, shutdownSignal } = config
    const session = new PrintSession(config, await createOutput(ctx, project, flags))
    try {
      await awaitUnlessAborted(session.#openConversation(), shutdownSignal)
      if (!shutdownSignal.aborted) await awaitUnlessAborted(work(session), shutdownSignal)
      if (shutdownSignal.reason === 'SIGINT') await session.#interruptAndReport()
      if (session.#hasFailed) process.exitCode ??= 1
    } finally {
      await session.#conversation?.close()
      await session.#output.flush?.()
    }
  }

  get conversation(): Conversation {
    if (!this.#conversation) throw new Error('The conversation has not been opened.')
    return this.#conversation
  }

  async submit(text: string, attachments: ContentBlock[] = [], isVerbatim = false): Promise<void> {
    if (this.#config.shutdownSignal.aborted) return
    this.accumulator.startedAt ??= performance.now()
    this.#output.onPromptStart?.(this.conversation)
    const submitted = await this.conversation.submit(text, attachments, { isVerbatim })
    if (submitted.kind !== 'command') return
    const { result } = submitted
    if (result.kind === 'switch') await this.#switchConversation(result.to)
    this.accumulator.setOutcome({ kind: 'command', ...formatCommandResult(result) })
  }

  /** Waits for background work, such as a subagent, whose report belongs in the result. */
  async waitForBackgroundWork(): Promise<void> {
    const { conversation } = this
    const variable = 'CLAUDE_CODE_PRINT_BG_WAIT_CEILING_MS'
    const timeoutMs = readEnv(conversation.project.env, variable)
    const timeout = AbortSignal.timeout(Math.min(timeoutMs || Infinity, MAX_TIMER_MS))
    await awaitUnlessAborted(conversation.waitUntilSettled(), timeout)
    if (!timeout.aborted) return
    conversation.notify(
      'warning',
      `Background work timed out after ${timeoutMs} ms. Set ${variable} to change the timeout.`,
    )
    await conversation.waitUntilIdle()
  }

  /** Writes the result accumulated since the previous one. */
  async reportResult(): Promise<void> {
    if (!this.#config.shutdownSignal.aborted) await this.#writeResult()
  }

  async #writeResult(): Promise<void> {
    const { accumulator } = this
    this.accumulator = new PromptResultAccumulator()
    this.#hasFailed = accumulator.error !== undefined
    await this.#output.writeResult(this.conversation, accumulator)
  }

  async #interruptAndReport(): Promise<void> {
    if (!this.#conversation?.busy) return
    this.conversation.interrupt()
    await this.conversation.waitUntilIdle()
    await this.#writeResult()
  }

  async #openConversation(): Promise<void> {
    const { ctx, project, flags, host, prepare } = this.#config
    const options = toOpenOptions(project, flags)
    const sessionOptions = await createPrintSessionOptions(flags, () => this.accumulator)
    if (flags.debug || flags.debugFile || readEnv(project.options.env, 'DEBUG')) {
      const { startDebugLog } = await import('@reins/runtime/debug-log')
      startDebugLog(ctx, project, flags)
    }
    this.#sharedOptions = {
      project,
      host: flags.permissionPrompts === 'none' ? undefined : (sessionOptions.host ?? host),
      ephemeral: options.ephemeral,
      isScripted: true,
      prepare: async (conversation) => {
        this.#conversation = conversation
        await sessionOptions.prepare?.(conversation)
        await prepare?.(conversation)
      },
    }
    ctx.on('reins/event', (conversation, event) => this.#onEvent(conversation, event))
    const forkAt = flags.resumeSessionAt
      ? await (await import('../messages/resume-point.ts')).findForkPoint(ctx, options, flags.resumeSessionAt)
      : undefined
    const conversation = await ctx.conversations.open({ ...options, ...this.#sharedOptions, forkAt })
    if (forkAt !== undefined && !options.fork) {
      conversation.notify('info', `Later turns remain in ${options.resume}; continuing as ${conversation.id}.`)
    }
    checkToolNames(conversation, flags)
  }

  async #switchConversation(target: Extract<CommandResult, { kind: 'switch' }>['to']): Promise<void> {
    const previous = this.conversation
    const cleared = target.resume === undefined
    await previous.close(cleared ? 'clear' : 'resume')
    const next = await this.#config.ctx.conversations.open({ ...this.#sharedOptions, cleared, ...target })
    next.mode = previous.mode
    next.model ??= previous.model
    this.#output.onSwitch?.(previous, next)
  }

  #onEvent(conversation: Conversation, event: ConversationEvent): void {
    this.accumulator.recordEvent(conversation, event)
    this.#output.onEvent?.(conversation, event)
    if (event.type === 'notice') printWarning(event.text.trim().replace(/\s*\n\s*/g, ' '))
  }
}
