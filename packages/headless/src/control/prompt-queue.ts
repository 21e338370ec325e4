import { setImmediate as nextTick } from 'node:timers/promises'
import { getErrorMessage, printJson, printWarning } from '@reins/base'
import { type Flags, readEnv } from '@reins/config'
import { type Conversation, type ConversationEvent, parseCommandLine, runPendingHookTurn } from '@reins/runtime'
import { createMessage } from '../messages/message.ts'
import type { PrintSession } from '../print/session.ts'
import { type ClientPrompt, parseUserMessage } from './user-message.ts'

interface QueuedMessage {
  message: Record<string, unknown>
  isInterrupted: boolean
}

/** Runs a client's messages sequentially, and emits a result for each. */
export class ClientPromptQueue {
  /** Resolves when every message so far has its result. */
  done: Promise<void> = Promise.resolve()

  readonly #session: PrintSession
  readonly #flags: Flags
  /** The first message is the one that is running. */
  readonly #queue: QueuedMessage[] = []
  /** Messages that start no turn. They are sent with the next message that does. */
  readonly #deferredPrompts: ClientPrompt[] = []

  constructor(session: PrintSession, flags: Flags) {
    this.#session = session
    this.#flags = flags
    session.conversation.ctx.on('reins/event', (conversation, event) => this.#onEvent(conversation, event))
    this.#enqueueTask(() => runPendingHookTurn(session.conversation))
  }

  enqueueMessage(message: Record<string, unknown>): void {
    const queued = { message, isInterrupted: false }
    if (this.#flags.replayUserMessages) {
      const echo = createMessage(this.#session.conversation, { parent_tool_use_id: null, ...message, isReplay: true })
      queued.message = { ...message, uuid: echo['uuid'] }
      printJson(echo)
    }
    this.#queue.push(queued)
    this.#enqueueTask(() => this.#runMessage(queued).finally(() => this.#queue.shift()))
  }

  /** Delays later messages until a previously requested `change` settles. */
  pauseUntil(change: Promise<unknown>): void {
    this.done = Promise.allSettled([this.done, change]).then(() => {})
  }

  /** Interrupts the running turn. Returns the IDs of the messages queued behind it. */
  interrupt(): unknown[] {
    const [running, ...pending] = this.#queue
    if (running) running.isInterrupted = true
    this.#session.conversation.interrupt()
    return pending.flatMap(({ message }) => message['uuid'] ?? [])
  }

  async #runMessage(queued: QueuedMessage): Promise<void> {
    const session = this.#session
    const prompt = await parseUserMessage(session.conversation, queued.message)
    if (queued.message['shouldQuery'] === false) return void this.#deferredPrompts.push(prompt)
    if (queued.isInterrupted) return session.accumulator.setOutcome({ kind: 'interrupted', text: '', steps: 0 })
    // Text in front of a slash command would make it a prompt.
    const parts = [
      ...(!prompt.isVerbatim && parseCommandLine(prompt.text) ? [] : this.#deferredPrompts.splice(0)),
      prompt,
    ]
    const { uuid } = queued.message
    if (typeof uuid === 'string')
      session.conversation.ctx.get('checkpointService')?.recordMessageId(session.conversation, uuid)
    await session.submit(
      parts.map(({ text }) => text).join('\n\n'),
      parts.flatMap(({ attachments }) => attachments),
      parts.some(({ isVerbatim }) => isVerbatim),
    )
  }

  /** Queues `task`, then emits a result if a turn has ended. */
  #enqueueTask(task?: () => Promise<unknown>): void {
    const session = this.#session
    this.done = this.done.then(async () => {
      await task?.().catch((error: unknown) => {
        session.accumulator.setOutcome({
          kind: 'unusable',
          text: `The message was not sent: ${getErrorMessage(error)}`,
        })
      })
      if (!session.accumulator.hasEnded) return
      await this.#keepClientListening()
      await session.reportResult().catch((error: unknown) => printWarning(getErrorMessage(error)))
    })
  }

  /**
   * The SDK closes its input at the first result, unless it is notified that background work, which may need approvals,
   * is still running.
   */
  async #keepClientListening(): Promise<void> {
    const { conversation } = this.#session
    if (!readEnv(conversation.project.env, 'CLAUDE_CODE_SDK_READS_SESSION_STATE')) return
    const settled = conversation.waitUntilSettled().then(() => true)
    if (await Promise.race([settled, nextTick(false)])) return
    const emitState = (state: string): void =>
      conversation.emit({ type: 'report', subtype: 'session_state_changed', fields: { state } })
    emitState('running')
    void settled.then(() => this.done).then(() => emitState('idle'))
  }

  #onEvent(conversation: Conversation, event: ConversationEvent): void {
    if (conversation.parent) return
    // An interrupt may arrive between dequeuing a message and the start of its turn.
    if (event.type === 'turn-start' && this.#queue[0]?.isInterrupted) queueMicrotask(() => conversation.interrupt())
    // Background work can start an unrequested turn, which also has a result.
    if (event.type === 'turn-end') this.#enqueueTask()
  }
}
