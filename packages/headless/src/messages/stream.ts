import type { Context } from '@deepseek-ai/cordis'
import { getErrorMessage, printJson, printWarning } from '@reins/base'
import { type Flags, type Project, readEnv } from '@reins/config'
import {
  type Conversation,
  type ConversationEvent,
  type ConversationEvents,
  createMessageDisplay,
  extractText,
} from '@reins/runtime'
import type { Output } from '../print/output.ts'
import { createInitMessage } from './init.ts'
import {
  createAssistantMessage,
  createMessage,
  getParentToolUseId,
  type Message,
  type Messages,
  toApiBlock,
} from './message.ts'
import { PartialReply } from './partial.ts'
import type { PromptResultAccumulator } from './result-accumulator.ts'
import { createResultMessage } from './result.ts'
import { computeBlockUuid } from './resume-point.ts'
import { toSystemFields } from './system.ts'
import { ToolResultConverter } from './tool-results.ts'

const ALWAYS_SHOWN_HOOKS = new Set(['Setup', 'SessionStart'])

/** `--output-format stream-json`: writes one message per line, in event order. */
export class MessageStream implements Output {
  readonly #flags: Flags
  readonly #toolResults: ToolResultConverter
  readonly #forwardsText: boolean
  #partial: PartialReply | undefined
  /** Whether the `init` message was sent for the current prompt. */
  #hasSentInit = false
  /** Start-up messages, buffered because scripts expect the first line to be `init`. */
  #startupMessages: Message[] | undefined = []
  /** Caches the output of MessageDisplay hooks by reply text, so that they do not run again for the result. */
  readonly #displayTexts = new Map<string, string>()
  #backlog: Promise<void> | undefined

  constructor(ctx: Context, { env }: Project, flags: Flags) {
    this.#toolResults = new ToolResultConverter(ctx)
    this.#flags = flags
    this.#forwardsText = flags.forwardSubagentText ?? readEnv(env, 'CLAUDE_CODE_FORWARD_SUBAGENT_TEXT')
  }

  onPromptStart(conversation: Conversation): void {
    if (this.#hasSentInit) return
    this.#hasSentInit = true
    this.#writeMessages(
      conversation,
      createInitMessage(conversation).then((message) => [message]),
    )
    this.#writeMessages(conversation, this.#startupMessages ?? [])
    this.#startupMessages = undefined
  }

  onEvent(conversation: Conversation, event: ConversationEvent): void {
    if (event.type === 'turn-start' && !conversation.parent) this.onPromptStart(conversation)
    if (event.type === 'retry' && !conversation.parent) this.#partial = undefined
    this.#writeMessages(conversation, this.#toMessages(conversation, event))
  }

  onSwitch(from: Conversation, to: Conversation): void {
    this.#writeMessages(from, [{ type: 'conversation_reset', new_conversation_id: to.id }])
  }

  async writeResult(conversation: Conversation, accumulator: PromptResultAccumulator): Promise<void> {
    this.onPromptStart(conversation)
    this.#hasSentInit = false
    await this.flush()
    const { outcome } = accumulator
    if (outcome.kind === 'command' && outcome.text) {
      this.#writeMessages(conversation, [{ type: 'system', subtype: 'local_command_output', content: outcome.text }])
    }
    await accumulator.transformAnswer(
      async (text) => this.#displayTexts.get(text) ?? createMessageDisplay(conversation)(text, true),
    )
    this.#displayTexts.clear()
    this.#writeMessages(conversation, [await createResultMessage(conversation, accumulator)])
    await this.flush()
  }

  async flush(): Promise<void> {
    while (this.#backlog) await this.#backlog
  }

  /** Writes synchronously, unless `messages` or earlier messages are still pending. */
  #writeMessages(conversation: Conversation, messages: Messages): void {
    const write = (ready: Message[]): void => ready.forEach((fields) => printJson(createMessage(conversation, fields)))
    if (Array.isArray(messages) && !this.#backlog) return write(messages)
    const pendingMessages = Promise.resolve(messages).catch(
      (error: unknown) => (printWarning(getErrorMessage(error)), []),
    )
    const backlog = Promise.all([pendingMessages, this.#backlog]).then(([ready]) => {
      write(ready)
      if (this.#backlog === backlog) this.#backlog = undefined
    })
    this.#backlog = backlog
  }

  #toMessages(conversation: Conversation, event: ConversationEvent): Messages {
    if (event.type === 'chunk') return this.#toStreamEvents(conversation, event)
    if (event.type === 'reply') return this.#toAssistantMessages(conversation, event)
    if (event.type === 'tool-end') return this.#toolResults.createMessages(conversation, event)
    const isHookEvent = event.type === 'hook-start' || event.type === 'hook-end'
    if (isHookEvent && !this.#flags.includeHookEvents && !ALWAYS_SHOWN_HOOKS.has(event.event)) return []
    const fields = toSystemFields(conversation, event)
    if (!fields) return []
    const message = { type: 'system', ...fields }
    if (isHookEvent || !this.#startupMessages) return [message]
    this.#startupMessages.push(message)
    return []
  }

  #toStreamEvents(conversation: Conversation, { chunk }: ConversationEvents['chunk']): Message[] {
    if (!this.#flags.includePartialMessages || conversation.parent) return []
    this.#partial ??= new PartialReply(conversation.route.model)
    return this.#partial.toEvents(chunk).map((event) => ({ type: 'stream_event', event, parent_tool_use_id: null }))
  }

  /** As in Claude Code, each block is a separate message, and the messages of one reply share its ID. */
  #toAssistantMessages(conversation: Conversation, reply: ConversationEvents['reply']): Messages {
    const isMain = !conversation.parent
    const id = (isMain && this.#partial?.id) || reply.id
    const toMessages = (blocks: typeof reply.content): Message[] =>
      blocks.map((block, index) => ({
        type: 'assistant',
        uuid: computeBlockUuid(reply.id, index),
        message: createAssistantMessage(id, reply.model, [toApiBlock(block)], reply.usage),
        parent_tool_use_id: getParentToolUseId(conversation),
        ...(reply.interrupted && { aborted: true }),
      }))
    if (!isMain) return toMessages(reply.content.filter(({ type }) => this.#forwardsText || type === 'tool-call'))
    this.#partial = undefined
    const text = extractText(reply.content, '')
    if (!text || !conversation.hooks.has('MessageDisplay')) return toMessages(reply.content)
    return createMessageDisplay(conversation)(text, true).then((displayText) => {
      this.#displayTexts.set(text, displayText)
      const others = reply.content.filter(({ type }) => type !== 'text')
      const textIndex = reply.content.findIndex(({ type }) => type === 'text')
      return toMessages(others.toSpliced(textIndex, 0, { type: 'text', text: displayText }))
    })
  }
}
