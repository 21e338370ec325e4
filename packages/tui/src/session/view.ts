import { basename } from 'node:path'
import type { CloseReason, CommandResult, Conversation, ConversationEvent } from '@reins/runtime'
import type { Message } from '../editor/placeholders.ts'
import type { RenderContext } from '../screen/render-context.ts'
import { ActivityIndicator } from '../status/activity.ts'
import { StatusBar } from '../status/bar.ts'
import { StatusLine } from '../status/status-line.ts'
import { withDisplayHooks } from '../transcript/display-hooks.ts'
import { Feed } from '../transcript/feed.ts'
import { Outbox } from './outbox.ts'
import { resolveCommandResult } from './results.ts'
import { ShellCommandQueue } from './shell-command-queue.ts'
import type { Ui } from './ui.ts'

export type SwitchRequest = Extract<CommandResult, { kind: 'switch' }>

/** A command's panel that opens within this time, with no key in between, is solicited and accepts keys immediately. */
const PROMPT_RESULT_MS = 500

/** One conversation on the screen. */
export class View {
  readonly conversation: Conversation
  readonly feed: Feed
  readonly outbox: Outbox
  /** False while plugins are still initializing, which includes the SessionStart hooks. */
  isOpen = false

  readonly #ui: Ui
  readonly #onSwitch: (request: SwitchRequest) => void
  readonly #shell: ShellCommandQueue
  readonly #activity: ActivityIndicator
  readonly #bar: StatusBar
  readonly #statusLine: StatusLine
  readonly #listeners: (() => unknown)[]
  #runningCommandCount = 0
  #onboarding: AbortController | undefined

  constructor(conversation: Conversation, ui: Ui, onSwitch: (request: SwitchRequest) => void) {
    const { screen } = ui
    this.conversation = conversation
    this.#ui = ui
    this.#onSwitch = onSwitch
    this.feed = new Feed(screen, conversation)
    this.outbox = new Outbox(conversation, ui, this.feed.transcript, (...args) => void this.#showCommandResult(...args))
    this.#shell = new ShellCommandQueue(conversation, this.feed, screen.redraw)
    this.#activity = new ActivityIndicator(conversation, screen.redraw)
    this.#bar = new StatusBar(conversation)
    this.#statusLine = new StatusLine(conversation, screen)
    this.#listeners = [
      conversation.on(withDisplayHooks(conversation, (event) => this.#onEvent(event))),
      conversation.ctx.on('reins/event', (source, event) => this.#onAnyConversationEvent(source, event)),
    ]
  }

  get isBusy(): boolean {
    return this.conversation.busy || this.#shell.isRunning || this.#runningCommandCount > 0
  }

  markOpened(): void {
    this.isOpen = true
    this.#ui.composer.attachConversation(this.conversation)
    this.#statusLine.start()
    this.#setTitle()
    this.#ui.screen.redraw()
  }

  /** Keeps listening while the conversation closes, because a SessionEnd hook may produce output. */
  async close(reason: CloseReason): Promise<void> {
    this.isOpen = false
    this.#shell.withdrawPending()
    this.#shell.interrupt()
    this.#statusLine.stop()
    await this.conversation.close(reason).finally(() => {
      this.#ui.alerts.stop()
      for (const stop of this.#listeners) stop()
    })
  }

  send(message: Message): void {
    const command = /^!([^]*)/.exec(message.text)?.[1]?.trim()
    if (command === undefined) this.outbox.send(message, this.#ui.screen.lastKeyAt)
    else if (command) this.#shell.enqueue(command)
  }

  /**
   * Prompts for a provider and its API key. Uses the built-in command, even if the project defines its own `/onboard`.
   */
  async startOnboarding(): Promise<void> {
    const { conversation } = this
    const { signal } = (this.#onboarding = new AbortController())
    const result = await conversation.ctx.slashCommands
      .findRegistered(conversation, 'onboard')
      ?.run('', conversation, signal)
    if (result) await this.#showCommandResult('/login', result)
  }

  /**
   * Withdraws the pending messages and returns their drafts. Shell commands are withdrawn only if there are no prompts,
   * because the two cannot share the editor.
   */
  withdrawPending(): string[] {
    const drafts = this.outbox.withdrawPending().map(({ draft }) => draft)
    return drafts.length > 0 || this.#ui.composer.draft ? drafts : this.#shell.withdrawPending()
  }

  interrupt(): void {
    this.#onboarding?.abort()
    this.#shell.interrupt()
    this.conversation.interrupt()
    void this.conversation.waitUntilIdle().then(() => this.outbox.restoreUnread())
  }

  /** Draws everything between the scrollback and the editor. */
  drawProgress(renderContext: RenderContext): string[] {
    return [
      ...this.feed.draw(renderContext),
      ...this.outbox.drawInFlight(renderContext),
      ...this.feed.checklist.draw(renderContext),
      ...this.#activity.draw(renderContext, this),
      ...this.outbox.drawQueued(renderContext),
      ...this.#shell.drawQueued(renderContext),
    ]
  }

  drawStatus(renderContext: RenderContext): string[] {
    if (!this.isOpen) return ['']
    return [
      ...this.#statusLine.draw(renderContext),
      this.#bar.draw(renderContext, { isBrief: this.#statusLine.isShown }),
    ]
  }

  #onEvent(event: ConversationEvent): void {
    this.feed.onEvent(event)
    this.#activity.onEvent(event)
    this.#ui.alerts.onEvent(this.conversation, event)
    if (event.type === 'prompt') this.outbox.markDelivered(event.text)
    if (event.type === 'changed' && event.what === 'title') this.#setTitle()
    this.#ui.screen.redraw()
  }

  #onAnyConversationEvent(source: Conversation, event: ConversationEvent): void {
    if (source.main !== this.conversation) return
    this.#statusLine.onEvent(source, event)
    if (!source.parent || event.type === 'chunk') return
    if (event.type === 'notice') this.feed.onEvent(event)
    this.feed.subagents.onEvent(source, event)
    this.#ui.screen.redraw()
  }

  async #showCommandResult(commandLine: string, first: CommandResult, keyAt = -Infinity): Promise<void> {
    // Switch synchronously, because the queue is about to start the next prompt, which belongs in the next
    // conversation.
    if (first.kind === 'switch') return this.#onSwitch(first)
    const isUnsolicited = this.#ui.screen.lastKeyAt !== keyAt || performance.now() - keyAt > PROMPT_RESULT_MS
    const result = await resolveCommandResult(first, this.#ui, {
      isUnsolicited,
      trackBusy: (work) => this.#trackRunningCommand(work),
    })
    if (result.kind === 'switch') this.#onSwitch(result)
    if (result.kind === 'prompt') this.outbox.send({ draft: result.text, text: result.text, images: [] })
    if (result.kind !== 'text' && result.kind !== 'table') return
    this.feed.transcript.add({ kind: 'prompt', text: commandLine })
    this.feed.transcript.add(result)
  }

  async #trackRunningCommand<Value>(work: Promise<Value>): Promise<Value> {
    this.#runningCommandCount++
    return work.finally(() => this.#runningCommandCount--)
  }

  #setTitle(): void {
    const { record, project } = this.conversation
    this.#ui.alerts.setTitle(`${record.title ?? basename(project.directory)} · Reins`)
  }
}
