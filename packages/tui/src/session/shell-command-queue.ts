import { randomUUID } from 'node:crypto'
import { getErrorMessage } from '@reins/base'
import { type Conversation, extractText, runUserCommand } from '@reins/runtime'
import type { RenderContext } from '../screen/render-context.ts'
import { escapeToSingleLine } from '../text/escape.ts'
import { fitToWidth, MARGIN } from '../text/layout.ts'
import type { Feed } from '../transcript/feed.ts'

/** Runs the shell commands that the user types after `!`, sequentially and never during a turn. */
export class ShellCommandQueue {
  readonly #conversation: Conversation
  readonly #feed: Feed
  readonly #redraw: () => void
  readonly #pending: string[] = []
  #running: AbortController | undefined
  #isDraining = false

  constructor(conversation: Conversation, feed: Feed, redraw: () => void) {
    this.#conversation = conversation
    this.#feed = feed
    this.#redraw = redraw
  }

  get isRunning(): boolean {
    return this.#running !== undefined
  }

  enqueue(command: string): void {
    this.#pending.push(command)
    if (!this.#isDraining) void this.#drain()
  }

  withdrawPending(): string[] {
    return this.#pending.splice(0).map((command) => `!${command}`)
  }

  interrupt(): void {
    this.#running?.abort()
  }

  drawQueued({ width, style }: RenderContext): string[] {
    return this.#pending.map((command) =>
      fitToWidth(`${MARGIN}${style('dim', 'Queued:')} !${escapeToSingleLine(command)}`, width),
    )
  }

  async #drain(): Promise<void> {
    const conversation = this.#conversation
    this.#isDraining = true
    while (this.#pending.length > 0) {
      await Promise.all([conversation.queue.drained, conversation.waitUntilIdle()])
      const command = this.#pending.shift()
      if (command !== undefined) await this.#runCommand(command)
    }
    this.#isDraining = false
  }

  async #runCommand(command: string): Promise<void> {
    const conversation = this.#conversation
    const { signal } = (this.#running = new AbortController())
    const callId = `user_${randomUUID()}`
    this.#feed.startCall(callId, { tool: '!', summary: command, isUserCommand: true })
    this.#redraw()
    const { content, isError = false } = await runUserCommand(conversation, { callId, command, signal }).catch(
      (error: unknown) => ({ content: signal.aborted ? 'Interrupted.' : getErrorMessage(error), isError: true }),
    )
    this.#running = undefined
    this.#feed.endCall(callId, { output: extractText(content), isError })
    if (!signal.aborted && conversation.project.settings.get('respondToBashCommands')) {
      conversation.wake('Respond to the output of that command.')
    }
  }
}
