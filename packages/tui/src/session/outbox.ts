import { setImmediate as nextTick } from 'node:timers/promises'
import { getErrorMessage } from '@reins/base'
import {
  type ContentBlock,
  type Conversation,
  parseCommandLine,
  type QueuedPrompt,
  type SubmitResult,
} from '@reins/runtime'
import type { Message } from '../editor/placeholders.ts'
import type { RenderContext } from '../screen/render-context.ts'
import { fitToWidth, MARGIN } from '../text/layout.ts'
import { escapeToSingleLine } from '../text/escape.ts'
import { drawEntry } from '../transcript/entry.ts'
import { drawImage } from '../transcript/image.ts'
import type { Transcript } from '../transcript/transcript.ts'
import type { Ui } from './ui.ts'

const MAX_LISTED = 4

interface OutgoingMessage {
  message: Message
  attachments: ContentBlock[]
  imageRows: string[]
  stage: 'preparing' | 'submitted' | 'steering'
  /** When the key that submitted it was pressed, if any. */
  keyAt?: number | undefined
}

type OnResult = (input: string, result: Extract<SubmitResult, { kind: 'command' }>['result'], keyAt?: number) => void

/**
 * Tracks the user's messages from Enter until they appear in the transcript. A message that fails is restored to the
 * editor.
 */
export class Outbox {
  readonly #conversation: Conversation
  readonly #ui: Ui
  readonly #transcript: Transcript
  readonly #onResult: OnResult
  readonly #messages = new Set<OutgoingMessage>()
  /**
   * Serializes submissions, so that a message overtakes neither an image being stored nor a command such as `/clear`.
   */
  #submitQueue: Promise<unknown> = Promise.resolve()

  constructor(conversation: Conversation, ui: Ui, transcript: Transcript, onResult: OnResult) {
    this.#conversation = conversation
    this.#ui = ui
    this.#transcript = transcript
    this.#onResult = onResult
  }

  send(message: Message, keyAt?: number): void {
    const outgoing: OutgoingMessage = { message, attachments: [], imageRows: [], stage: 'preparing', keyAt }
    this.#messages.add(outgoing)
    const onError = (error: unknown): void => this.#restoreAfterError(outgoing, error)
    this.#submitQueue = this.#submitQueue
      .then(() => this.#attachImages(outgoing))
      .then(() => Promise.race([this.#submit(outgoing).catch(onError), nextTick()]), onError)
  }

  /** Called when a user message has been added to the history. */
  markDelivered(text: string): void {
    const { ctx, project } = this.#conversation
    const outgoing = [...this.#messages].find(
      (other) =>
        ctx.models.mask(project, other.message.text) === text &&
        other.stage !== 'preparing' &&
        !this.#findQueued(other),
    )
    if (!outgoing) return
    this.#messages.delete(outgoing)
    this.#transcript.printPartial(outgoing.imageRows)
  }

  /** Removes and returns all pending messages. */
  withdrawPending(): Message[] {
    const pending = [...this.#messages].filter((outgoing) => outgoing.stage === 'preparing' || this.#dequeue(outgoing))
    for (const outgoing of pending) this.#messages.delete(outgoing)
    return pending.map(({ message }) => message)
  }

  /** Sends the queued messages to the running turn. Returns whether there were any. */
  steerWithQueue(): boolean {
    const prompts = [...this.#messages].filter(
      (outgoing) => !parseCommandLine(outgoing.message.text) && this.#dequeue(outgoing),
    )
    for (const outgoing of prompts) this.#steer(outgoing)
    return prompts.length > 0
  }

  steerWith(text: string): void {
    this.#steer({ message: { draft: text, text, images: [] }, attachments: [], imageRows: [], stage: 'steering' })
  }

  /** After the turn ends, restores unread steering messages to the editor. */
  restoreUnread(): void {
    const unread = [...this.#messages].filter(({ stage }) => stage === 'steering')
    if (unread.length === 0 || this.#conversation.isRunning) return
    this.#conversation.discardUnreadPrompts()
    for (const outgoing of unread) this.#messages.delete(outgoing)
    this.#ui.composer.restoreDrafts(unread.map(({ message }) => message.draft))
  }

  /** Draws the in-flight messages as they will appear in the transcript. */
  drawInFlight(renderContext: RenderContext): string[] {
    return [...this.#messages]
      .filter((outgoing) => outgoing.stage !== 'steering' && !this.#findQueued(outgoing))
      .flatMap(({ message }) => ['', ...drawEntry({ kind: 'prompt', text: message.draft }, renderContext)])
  }

  drawQueued({ width, style }: RenderContext): string[] {
    const pending = [...this.#messages].filter(
      (outgoing) => outgoing.stage === 'steering' || this.#findQueued(outgoing),
    )
    const lines = pending.slice(-MAX_LISTED).map(({ message, stage }) => {
      const text = escapeToSingleLine(message.draft.slice(0, width))
      return fitToWidth(`${MARGIN}${style('dim', stage === 'steering' ? 'Steering:' : 'Queued:')} ${text}`, width)
    })
    const earlier = pending.length - lines.length
    return [...(earlier > 0 ? [style('dim', `${MARGIN}${earlier} more queued`)] : []), ...lines]
  }

  #findQueued({ attachments }: OutgoingMessage): QueuedPrompt | undefined {
    return this.#conversation.queue.pending.find((queued) => queued.attachments === attachments)
  }

  #dequeue(outgoing: OutgoingMessage): boolean {
    const queued = this.#findQueued(outgoing)
    if (queued) this.#conversation.queue.cancel(queued)
    return queued !== undefined
  }

  #steer(outgoing: OutgoingMessage): void {
    outgoing.stage = 'steering'
    this.#messages.add(outgoing)
    this.#conversation.steer(outgoing.message.text, outgoing.attachments)
  }

  async #attachImages({ message, attachments, imageRows }: OutgoingMessage): Promise<void> {
    const conversation = this.#conversation
    for (const { bytes, name } of message.images) {
      attachments.push(await conversation.ctx.serial('reins/attach-image', conversation, bytes, name))
      imageRows.push(...(await drawImage(bytes, this.#ui.screen.renderContext.width)))
    }
  }

  async #submit(outgoing: OutgoingMessage): Promise<void> {
    if (!this.#messages.has(outgoing)) return
    outgoing.stage = 'submitted'
    const { text, draft } = outgoing.message
    const submitted = await this.#conversation.submit(text, outgoing.attachments)
    if (submitted.kind === 'taken-back') return
    const isUnseen = this.#messages.delete(outgoing)
    if (submitted.kind === 'command') this.#onResult(draft, submitted.result, outgoing.keyAt)
    else if (isUnseen) this.#ui.composer.restoreDrafts([draft])
    this.#ui.screen.redraw()
  }

  #restoreAfterError(outgoing: OutgoingMessage, error: unknown): void {
    this.#conversation.notify('error', getErrorMessage(error))
    if (this.#messages.delete(outgoing)) this.#ui.composer.restoreDrafts([outgoing.message.draft])
  }
}
