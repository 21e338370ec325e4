import type { Context } from '@deepseek-ai/cordis'
import { getErrorMessage } from '@reins/base'
import { type Conversation, type OpenOptions, parseCommandLine } from '@reins/runtime'
import type { Message } from '../editor/placeholders.ts'
import { abbreviatePath } from '../text/layout.ts'
import { drawEntry, type Entry } from '../transcript/entry.ts'
import { createTerminalHost } from './host.ts'
import type { Ui } from './ui.ts'
import { type SwitchRequest, View } from './view.ts'

const OPEN_NOTICES: Record<Conversation['origin'] | 'rewind', string | undefined> = {
  startup: undefined,
  clear: 'Started a new conversation. Use /resume to return to the previous one.',
  resume: 'Resumed.',
  rewind: 'Rewound. The original conversation is still available in /resume.',
  fork: 'Forked the conversation. The original is unchanged.',
}

/** Returns how many history entries to print. A fork's history is already in the scrollback. */
function getReplayCount({ resume, forkAt }: OpenOptions, previous: Conversation | undefined): number {
  if (!previous || resume !== previous.id) return 100
  return forkAt === undefined ? 0 : 4
}

export const createTextMessage = (text: string): Message => ({ draft: text, text, images: [] })

/** Owns the terminal's current conversation, which a command such as `/clear` replaces. */
export class Session {
  view: View | undefined
  /** Messages submitted while no conversation was open. */
  readonly unsent: Message[] = []

  readonly #ui: Ui
  #pendingSwitch: Promise<void> = Promise.resolve()
  #isEphemeral = false

  constructor(ui: Ui) {
    this.#ui = ui
  }

  /** The ID to resume the conversation with, if any of it was saved. */
  get savedId(): string | undefined {
    const conversation = this.view?.conversation
    return !this.#isEphemeral && conversation?.listPrompts().length ? conversation.id : undefined
  }

  async open(ctx: Context, options: OpenOptions): Promise<void> {
    this.#isEphemeral = options.ephemeral ?? false
    const conversation = await this.#openConversation(ctx, options)
    const { directory, project } = conversation
    // The banner is drawn before the conversation opens, so it does not show a worktree.
    if (directory !== project.directory)
      conversation.notify('info', `Working in ${abbreviatePath(directory, project.paths.home)}.`)
    const { initialPrompt } = conversation.queue
    if (initialPrompt !== undefined) {
      // An agent's `initialPrompt` goes first, followed by the command-line prompt.
      conversation.queue.initialPrompt = undefined
      const [first] = this.unsent.splice(0, 1)
      this.unsent.unshift({
        ...createTextMessage(`${initialPrompt}\n\n${first?.text ?? ''}`.trim()),
        images: first?.images ?? [],
      })
    }
    // If no model is configured, the first prompt is restored to the editor.
    const needsSetup = ctx.models.setupProblem(conversation) !== undefined
    if (!needsSetup) return this.#flush()
    this.#ui.composer.restoreDrafts(this.unsent.splice(0).map(({ draft }) => draft))
    void this.view?.startOnboarding()
  }

  send(message: Message): void {
    const { view } = this
    if (!view?.isOpen) return void this.unsent.push(message)
    const isForModel = !message.text.startsWith('!') && !parseCommandLine(message.text)
    const problem = isForModel && view.conversation.ctx.models.setupProblem(view.conversation)
    if (!problem) return view.send(message)
    view.conversation.notify('error', problem)
    this.#ui.composer.restoreDrafts([message.draft])
  }

  /** Waits for any pending switch, so that no conversation is left open. */
  async close(): Promise<void> {
    await this.#pendingSwitch
    await this.view?.close('prompt_input_exit')
  }

  async #openConversation(ctx: Context, options: OpenOptions, previous?: Conversation): Promise<Conversation> {
    const conversation = await ctx.conversations.open({
      ...options,
      host: createTerminalHost(this.#ui),
      prepare: (newConversation) => {
        if (previous) newConversation.mode = previous.mode
        const view = (this.view = this.#createView(newConversation, options))
        view.feed.replayHistory(getReplayCount(options, previous))
        const text = OPEN_NOTICES[options.forkAt === undefined ? newConversation.origin : 'rewind']
        if (text) view.feed.transcript.add({ kind: 'notice', level: 'info', text })
      },
    })
    if (previous) conversation.model ??= previous.model
    this.view?.markOpened()
    return conversation
  }

  /**
   * Separate from `#openConversation`, where the closure would retain the previous conversation, and through it all
   * earlier ones.
   */
  #createView(conversation: Conversation, options: OpenOptions): View {
    const view = new View(conversation, this.#ui, (request) => {
      this.#pendingSwitch = this.#switchConversation(view, options, request)
    })
    return view
  }

  async #switchConversation(
    view: View,
    { project, ephemeral }: OpenOptions,
    { to, draft }: SwitchRequest,
  ): Promise<void> {
    const previous = view.conversation
    const cleared = to.resume === undefined
    this.unsent.push(...view.outbox.withdrawPending())
    const resume = this.savedId
    try {
      await view.close(cleared ? 'clear' : 'resume')
      if (cleared) this.#ui.screen.clear()
      await this.#openConversation(previous.ctx, { project, ephemeral, cleared, ...to }, previous)
      if (draft) this.#ui.composer.restoreDrafts([draft])
    } catch (error) {
      // Reopen the previous conversation, so that the user is not left without one.
      await this.#openConversation(previous.ctx, { project, ephemeral, resume }, previous).catch(() => this.#ui.quit())
      const notice: Entry = { kind: 'notice', level: 'error', text: getErrorMessage(error) }
      this.#ui.screen.print(drawEntry(notice, this.#ui.screen.renderContext))
    }
    this.#flush()
  }

  #flush(): void {
    for (const message of this.unsent.splice(0)) this.send(message)
  }
}
