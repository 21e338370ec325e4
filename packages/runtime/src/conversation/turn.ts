import type { PreStepDecision } from '@deepseek-ai/dsh-agent'
import type { ContentBlock, UserMessage } from '@deepseek-ai/dsh-llm'
import type { SessionEvent, TurnEndReason } from '@deepseek-ai/dsh-session'
import { toConversationEvent } from '../harness/log-events.ts'
import { createPromptMessage, createReminderMessage, extractReminders, extractText } from '../harness/messages.ts'
import { maskPrompt } from '../secrets/mask.ts'
import { announceToolChanges } from '../tools/declarations.ts'
import type { Conversation } from './conversation.ts'
import type { TurnEndState, TurnOutcome, TurnStop } from './events.ts'
import type { Prompt } from './lifecycle.ts'

const MAX_CONTINUATIONS = 4
const CONTINUATION_PROMPT =
  'Your reply hit the output limit. Continue from exactly where it stopped, with no preamble. ' +
  'Any tool call in it was dropped: make it again, in smaller pieces if it was large.'

/** Tracks the agent from a prompt to its answer, and emits the lifecycle events in between. */
export class Turn {
  /** The outcome of the last finished turn. */
  outcome: TurnOutcome = { kind: 'completed', text: '', steps: 0 }
  stop: TurnStop | undefined

  readonly #conversation: Conversation
  readonly #reminders: string[] = []
  /** Images, keyed by the reminder that they follow. */
  readonly #images = new Map<string, ContentBlock[]>()
  /** The fields of a prompt that its message lacks, by message ID, until the message is logged or blocked. */
  readonly #pendingPrompts = new Map<string, Partial<Omit<Prompt, 'text'>>>()
  #steps = 0
  #answer = ''
  #hitOutputLimit = false
  #calledTools = false
  /** The number of consecutive replies that hit the output limit. */
  #truncatedReplyCount = 0
  /** dsh ends its turn at the output limit, so one Reins turn can span several dsh turns. */
  #continuation: UserMessage | undefined

  constructor(conversation: Conversation) {
    this.#conversation = conversation
  }

  /** The reminders pending for the next request. */
  get reminders(): readonly string[] {
    return this.#reminders
  }

  remind(text: string, images?: ContentBlock[]): void {
    if (images) this.#images.set(text, images)
    this.#reminders.push(text)
  }

  takeReminders(): string[] {
    return this.#reminders.splice(0)
  }

  /** Returns the message for `prompt`, with API keys masked, for the caller to put in the agent's inbox. */
  registerPrompt(prompt: Prompt, attachments: ContentBlock[]): UserMessage {
    const [{ text, typed, isVerbatim = false }, blocks] = maskPrompt(this.#conversation, [prompt, attachments] as const)
    const message = createPromptMessage(text, blocks)
    // The web page can edit a queued message under the same ID, so a copy of `text` would become stale.
    this.#pendingPrompts.set(message.id, {
      isVerbatim,
      instructions: prompt.instructions,
      ...(typed !== extractText(message.content) && { typed }),
    })
    return message
  }

  async beforeStep(claimed: UserMessage[], signal: AbortSignal): Promise<PreStepDecision> {
    try {
      return await this.#decideStep(claimed, signal)
    } catch (error) {
      // dsh discards the messages that the step claimed. A front end restores a prompt, but a subagent's report would
      // be lost.
      this.#reminders.push(...claimed.flatMap(extractReminders))
      throw error
    }
  }

  async #decideStep(claimed: UserMessage[], signal: AbortSignal): Promise<PreStepDecision> {
    const conversation = this.#conversation
    const { maxSteps, ctx } = conversation
    if (maxSteps !== undefined && this.#steps >= maxSteps) {
      conversation.stop({ kind: 'max-turns', reason: `Reached the limit of ${maxSteps} turns.` })
    }
    const messages = this.stop ? claimed : await this.#filterBlockedPrompts(claimed, signal)
    if (!this.stop) await ctx.serial('reins/step', conversation, this.#steps + 1, signal)
    if (this.stop) {
      // dsh discards the messages that a rejected step claimed, including the user's steering messages.
      for (const message of messages) conversation.agent.inbox.append('next-step', message)
      return { kind: 'reject' }
    }
    signal.throwIfAborted()
    this.#steps++
    announceToolChanges(conversation)
    const context = this.#reminders.length > 0 ? [createReminderMessage(this.takeReminders(), this.#images)] : []
    this.#images.clear()
    return { kind: 'enter', messages: [...context, ...messages] }
  }

  async beforeStop(signal: AbortSignal): Promise<void> {
    const conversation = this.#conversation
    if (this.stop || this.#truncatedReplyCount > MAX_CONTINUATIONS) return
    // After hitting the output limit, a dsh turn also stops after tool calls without sending their results.
    if (this.#truncatedReplyCount > 0 || this.#calledTools) {
      this.#continuation = createReminderMessage([this.#truncatedReplyCount > 0 ? CONTINUATION_PROMPT : 'Continue.'])
      conversation.agent.inbox.prepend('next-turn', this.#continuation)
    } else await conversation.ctx.serial('reins/stopping', conversation, this.#answer, signal)
  }

  /** Handles each session log entry as it is appended. */
  handleLogEntry(entry: SessionEvent): void {
    if (entry.type === 'turn/start') return this.#start()
    if (entry.type === 'turn/end') return this.#end(entry.data.reason)
    if (entry.type === 'user/message') this.#pendingPrompts.delete(entry.data.id)
    const event = toConversationEvent(entry, this.#conversation.record.typedPrompts)
    if (!event) return
    if (event.type === 'chunk' && event.chunk.type === 'finish')
      this.#hitOutputLimit = event.chunk.reason.kind === 'max-tokens'
    if (event.type === 'reply') {
      const text = extractText(event.content, '')
      this.#calledTools = event.content.some((block) => block.type === 'tool-call')
      // A model that has answered may have nothing to add.
      const isSilent = text.trim() === '' && !this.#calledTools && !this.#hitOutputLimit
      this.#answer = (this.#truncatedReplyCount > 0 || isSilent ? this.#answer : '') + text
      this.#truncatedReplyCount = this.#hitOutputLimit ? this.#truncatedReplyCount + 1 : 0
    }
    this.#conversation.emit(event)
  }

  async #filterBlockedPrompts(claimed: UserMessage[], signal: AbortSignal): Promise<UserMessage[]> {
    const conversation = this.#conversation
    const admitted: UserMessage[] = []
    for (const message of claimed) {
      const prompt = this.#getPrompt(message)
      const reminderCount = this.#reminders.length
      const reason = prompt && (await conversation.ctx.serial('reins/prompt', conversation, prompt, signal))
      if (typeof reason === 'string') {
        // Drop the reminders collected for the blocked prompt, such as the files that it mentions.
        this.#reminders.length = reminderCount
        this.#pendingPrompts.delete(message.id)
        if (this.#steps === 0) conversation.stop({ kind: 'blocked', reason })
        else conversation.notify('warning', reason)
      } else {
        if (prompt && prompt.typed !== prompt.text) conversation.record.typedPrompts.set(message.id, prompt.typed)
        if (prompt) conversation.record.recordPrompt(prompt.typed)
        admitted.push(message)
      }
    }
    return admitted
  }

  /** Returns undefined unless the user sent the message. */
  #getPrompt({ id, source, content }: UserMessage): Prompt | undefined {
    if (source.kind !== 'user') return undefined
    const text = extractText(content)
    return { text, typed: text, isVerbatim: false, ...this.#pendingPrompts.get(id) }
  }

  #start(): void {
    if (this.#continuation) return void (this.#continuation = undefined)
    this.#steps = this.#truncatedReplyCount = 0
    this.#answer = ''
    this.#conversation.emit({ type: 'turn-start' })
  }

  #end(reason: TurnEndReason): void {
    const continuation = this.#continuation
    if (continuation && (reason.kind === 'max-tokens' || reason.kind === 'completed')) return
    // A log listener must not append to the log, so defer the removal.
    if (continuation) queueMicrotask(() => this.#conversation.agent.inbox.remove(continuation.id))
    this.outcome = { ...this.#toEndState(reason), text: this.#answer, steps: this.#steps }
    this.stop = this.#continuation = undefined
    this.#conversation.emit({ type: 'turn-end', outcome: this.outcome })
  }

  #toEndState(reason: TurnEndReason): TurnEndState {
    if (reason.kind === 'aborted' || reason.kind === 'interrupted') return { kind: 'interrupted' }
    if (reason.kind === 'error') return { kind: 'failed', failure: reason.error }
    if (this.stop) return this.stop
    if (reason.kind === 'blocked') return { kind: 'blocked', reason: 'A plugin blocked the request.' }
    if (this.#truncatedReplyCount === 0) return { kind: 'completed' }
    const message = `The reply hit the output limit ${this.#truncatedReplyCount} times in a row. Raise CLAUDE_CODE_MAX_OUTPUT_TOKENS, or ask for less at once.`
    return { kind: 'failed', failure: { code: 'MAX_TOKENS', message } }
  }
}
