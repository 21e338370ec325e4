import { addAbortListener } from 'node:events'
import { isDeepStrictEqual } from 'node:util'
import * as acp from '@agentclientprotocol/sdk'
import type { Context } from '@deepseek-ai/cordis'
import { UserError } from '@reins/base'
import type { Project } from '@reins/config'
import {
  type Conversation,
  type ConversationEvent,
  createMessageDisplay,
  extractText,
  formatCommandResult,
  type OpenOptions,
  parseCommandLine,
  type SubmitResult,
  type TurnOutcome,
} from '@reins/runtime'
import type { Authenticator } from './auth.ts'
import { listConfigOptions, setConfigOption } from './config-options.ts'
import { createEditorHost, type Editor } from './host.ts'
import { getModeState } from './modes.ts'
import { parseAcpPrompt } from './prompt.ts'
import { createAgentMessage, createUsageUpdate, toSessionUpdates } from './updates.ts'

/** One thread in the editor. Its ID is stable when a command such as `/clear` switches it to another conversation. */
export class EditorSession {
  readonly id: string
  conversation: Conversation

  readonly #editor: Editor
  /** Serializes updates, so they are sent in order even when a hook delays one. */
  #sendQueue: Promise<void> = Promise.resolve()
  #cancelController = new AbortController()
  /** The last update of each kind that replaces the editor's state. */
  readonly #sentStates = new Map<string, acp.SessionUpdate>()

  private constructor(editor: Editor, conversation: Conversation) {
    this.id = conversation.id
    this.#editor = editor
    this.conversation = conversation
    this.#installHost()
  }

  static async open(ctx: Context, editor: Editor, project: Project, resume?: string): Promise<EditorSession> {
    const conversation = await ctx.conversations.open({ project, resume })
    if (resume === undefined || conversation.id === resume) return new EditorSession(editor, conversation)
    // The editor would keep using the old ID and lose track of the fork.
    await conversation.close()
    throw new UserError(
      'in-use',
      `Conversation ${resume} is open elsewhere. Close it there, or load its fork ${conversation.id}.`,
    )
  }

  /** Starts sending updates, which must follow the response that contains the session ID. Returns the initial state. */
  async startUpdates(): Promise<acp.LoadSessionResponse> {
    const configOptions = await listConfigOptions(this.conversation)
    this.#sentStates.set('config_option_update', { sessionUpdate: 'config_option_update', configOptions })
    this.#sendQueue = this.#sendQueue.then(() => new Promise((resolve) => setImmediate(resolve)))
    this.#subscribeToEvents()
    return { modes: getModeState(this.conversation), configOptions }
  }

  async setConfigOption(
    request: acp.SetSessionConfigOptionRequest,
    signal: AbortSignal,
  ): Promise<acp.SetSessionConfigOptionResponse> {
    await setConfigOption(this.conversation, request, signal)
    return { configOptions: await listConfigOptions(this.conversation) }
  }

  replayHistory(): Promise<void> {
    const { conversation } = this
    this.#sendUpdates(() =>
      conversation.getHistory().flatMap((event) => toSessionUpdates(conversation, event, 'saved')),
    )
    return this.#sendQueue
  }

  /** Runs a prompt. After a cancellation the protocol requires the `cancelled` stop reason, whatever the outcome. */
  async runPrompt(
    blocks: acp.ContentBlock[],
    authenticator: Authenticator,
    requestSignal: AbortSignal,
  ): Promise<acp.PromptResponse> {
    const { signal: cancelSignal } = this.#cancelController
    using _ = addAbortListener(requestSignal, () => this.cancel())
    try {
      const { text, attachments } = await parseAcpPrompt(this.conversation, blocks)
      cancelSignal.throwIfAborted()
      // Before the prompt enters the history, since the editor sends it again after the sign-in.
      if (!parseCommandLine(text)) await authenticator.requireApiKey(this.conversation, cancelSignal)
      const stopReason = await this.#handleSubmitResult(await this.conversation.submit(text, attachments))
      return { stopReason: cancelSignal.aborted ? 'cancelled' : stopReason }
    } catch (error) {
      if (!cancelSignal.aborted) throw error
      return { stopReason: 'cancelled' }
    } finally {
      this.#sendAvailableCommands()
      this.#sendConfigOptions()
      this.#sendUsage()
      await this.#sendQueue
    }
  }

  cancel(): void {
    const { queue } = this.conversation
    this.#cancelController.abort()
    this.#cancelController = new AbortController()
    for (const queued of queue.pending) queue.cancel(queued)
    this.conversation.interrupt()
  }

  close(): Promise<void> {
    this.cancel()
    return this.conversation.close()
  }

  #installHost(): void {
    const host = createEditorHost(this.#editor, this.id, () => this.#sendQueue)
    this.conversation.host = host
    if (!host.ask) this.conversation.tools.restrict((name) => name !== 'AskUserQuestion')
  }

  /**
   * Sends the command list if it changed, which happens when a plugin is installed, a skill is written or an MCP server
   * adds prompts.
   */
  #sendAvailableCommands(): void {
    const { conversation } = this
    const availableCommands = conversation.ctx.slashCommands
      .list(conversation)
      .map(({ name, description, hint }) => ({ name, description, input: hint ? { hint } : undefined }))
    this.#sendStateIfChanged(() => ({ sessionUpdate: 'available_commands_update', availableCommands }))
  }

  #sendConfigOptions(): void {
    this.#sendStateIfChanged(async () => ({
      sessionUpdate: 'config_option_update',
      configOptions: await listConfigOptions(this.conversation),
    }))
  }

  #sendUsage(): void {
    this.#sendStateIfChanged(() => createUsageUpdate(this.conversation))
  }

  #sendStateIfChanged(createUpdate: () => acp.SessionUpdate | Promise<acp.SessionUpdate>): void {
    this.#sendUpdates(async () => {
      const update = await createUpdate()
      if (isDeepStrictEqual(update, this.#sentStates.get(update.sessionUpdate))) return []
      this.#sentStates.set(update.sessionUpdate, update)
      return [update]
    })
  }

  #subscribeToEvents(): void {
    const { conversation } = this
    this.#sendAvailableCommands()
    this.#sendConfigOptions()
    this.#sendUsage()
    conversation.on((event) => {
      this.#forwardEvent(conversation, event)
      const isChange = event.type === 'changed' && ['mode', 'model', 'settings'].includes(event.what)
      if (isChange) this.#sendConfigOptions()
      if (isChange || event.type === 'reply') this.#sendUsage()
    })
    // A subagent's calls are shown too, since the editor may be asked to approve them.
    conversation.agent.ctx.on('reins/event', (source, event) => {
      const isCall = event.type === 'tool-start' || event.type === 'tool-end'
      if (isCall && source.parent && source.main === conversation) this.#forwardEvent(source, event)
    })
  }

  #forwardEvent(conversation: Conversation, event: ConversationEvent): void {
    if (event.type === 'notice') return this.#sendNotice(event.level, event.text)
    if (event.type === 'retry') return this.#sendNotice('warning', `${event.failure.message} Retrying.`)
    // Text that a MessageDisplay hook may rewrite cannot be streamed.
    const isBuffered = (event.type === 'chunk' || event.type === 'reply') && conversation.hooks.has('MessageDisplay')
    if (isBuffered && event.type === 'chunk' && event.chunk.type === 'text-delta') return
    const text = isBuffered && event.type === 'reply' ? extractText(event.content) : ''
    if (text) this.#sendUpdates(async () => [createAgentMessage(await createMessageDisplay(conversation)(text, true))])
    const updates = toSessionUpdates(conversation, event, 'live')
    if (updates.length > 0) this.#sendUpdates(() => updates)
  }

  #sendNotice(severity: string, title: string): void {
    const hasNotices = this.#editor.capabilities.session?.notices
    this.#sendUpdates(() => [
      hasNotices ? { sessionUpdate: 'notice', severity, title } : createAgentMessage(`\n\n${title}\n\n`),
    ])
  }

  #sendUpdates(updates: () => acp.SessionUpdate[] | Promise<acp.SessionUpdate[]>): void {
    const deliverUpdates = async (): Promise<void> => {
      for (const update of await updates()) {
        await this.#editor.client.notify(acp.methods.client.session.update, { sessionId: this.id, update })
      }
    }
    // Sending fails after the editor disconnects; the server shuts down on the disconnect itself.
    this.#sendQueue = this.#sendQueue.then(deliverUpdates).catch(() => {})
  }

  async #handleSubmitResult(submitted: SubmitResult): Promise<acp.StopReason> {
    if (submitted.kind === 'taken-back') return 'cancelled'
    if (submitted.kind === 'turn') return this.#toStopReason(submitted.outcome)
    const { result } = submitted
    if (result.kind === 'switch') await this.#switchConversation(result.to)
    const { text } = formatCommandResult(result)
    const isProse = result.kind === 'text' && (result.format === 'markdown' || !text.includes('\n'))
    if (text) this.#sendUpdates(() => [createAgentMessage(isProse ? text : text.replace(/^/gm, '    '))])
    return 'end_turn'
  }

  #toStopReason(outcome: TurnOutcome): acp.StopReason {
    if (outcome.kind === 'failed' && outcome.failure.code === 'MAX_TOKENS') return 'max_tokens'
    if (outcome.kind === 'failed') throw new UserError('turn-failed', outcome.failure.message)
    if ('reason' in outcome) this.#sendNotice('warning', outcome.reason)
    if (outcome.kind === 'interrupted') return 'cancelled'
    if (outcome.kind === 'blocked') return 'refusal'
    return outcome.kind === 'max-turns' ? 'max_turn_requests' : 'end_turn'
  }

  async #switchConversation(target: Pick<OpenOptions, 'resume' | 'fork' | 'forkAt'>): Promise<void> {
    const { ctx, project } = this.conversation
    const cleared = target.resume === undefined
    const next = await ctx.conversations.open({ ...target, project, cleared })
    await this.conversation.close(cleared ? 'clear' : 'resume')
    this.conversation = next
    this.#installHost()
    this.#subscribeToEvents()
    this.#sendUpdates(() => [{ sessionUpdate: 'current_mode_update', currentModeId: next.mode }])
    this.#sendNotice('info', `This thread continues as conversation ${next.id}.`)
  }
}
