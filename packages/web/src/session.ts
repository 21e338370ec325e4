import { createUserMessage } from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-user-questions'
import { getErrorMessage, UserError } from '@reins/base'
import { PERMISSION_MODES } from '@reins/config'
import { getModeRestriction } from '@reins/permissions'
import {
  type CommandResult,
  type ContentBlock,
  type Conversation,
  type ConversationEvent,
  maskPrompt,
  MODE_NAMES,
  parseCommandLine,
} from '@reins/runtime'
import { ToolActivityTracker } from './activity.ts'
import { CardStore } from './cards.ts'
import { createFormCard, createPageHost } from './questions.ts'
import type { Answer, CardArea, CardContent, View } from './wire.ts'

export type SwitchRequest = Extract<CommandResult, { kind: 'switch' }>

export interface WebSessionOwner {
  notifyChanged(session: WebSession): void
  switchConversation(session: WebSession, request: SwitchRequest): Promise<void>
}

const MAX_NOTICES = 20

/** The server-side state of one conversation that is open in the browser. */
export class WebSession {
  readonly conversation: Conversation
  readonly cards: CardStore
  readonly #owner: WebSessionOwner
  readonly #activity = new ToolActivityTracker()
  readonly #closeController = new AbortController()
  readonly #firstQuestion = Promise.withResolvers<void>()
  #hasSent = false

  constructor(conversation: Conversation, owner: WebSessionOwner) {
    this.conversation = conversation
    this.#owner = owner
    this.cards = new CardStore(() => owner.notifyChanged(this))
    conversation.host = createPageHost((question, signal) => this.#askQuestion(question, signal))
  }

  /** Aborts when the conversation closes. */
  get signal(): AbortSignal {
    return this.#closeController.signal
  }

  /** Whether it has received no prompt, and is therefore not saved. */
  get isBlank(): boolean {
    return !this.conversation.agent.session.events.some(({ type }) => type === 'user/message')
  }

  get firstQuestion(): Promise<void> {
    return this.#firstQuestion.promise
  }

  /** Whether nothing is running, queued or awaiting an answer in it or its subagents. */
  get isIdle(): boolean {
    const { conversation } = this
    return (
      !conversation.ctx.conversations.list().some(({ main, busy }) => main === conversation && busy) &&
      !conversation.agent.inbox.hasPending &&
      conversation.jobs.listRunning().length === 0 &&
      !this.cards.all.some(({ area }) => area === 'question')
    )
  }

  get view(): View {
    const { conversation } = this
    const { id, mode, project, ctx } = conversation
    const modes = PERMISSION_MODES.filter((other) => other === mode || !getModeRestriction(project, other))
    const { route, estimatedTokens, costUsd } = ctx.models.status(conversation)
    return {
      id,
      mode,
      modes: modes.map((other) => ({ mode: other, name: MODE_NAMES[other] })),
      model: route.model,
      contextUsageRatio: estimatedTokens / route.contextWindow,
      costUsd,
      jobs: conversation.jobs.listRunning().map(({ work }) => work.title),
      isCommandRunning: conversation.queue.running && conversation.agent.status !== 'running',
      cards: this.cards.all,
      activity: this.#activity.byCall,
    }
  }

  /** Submits the user's input. Throws only if the input was not accepted, in which case the page keeps the draft. */
  send(text: string, attachments: ContentBlock[] = [], mode: 'queue' | 'steer' = 'queue'): void {
    const { conversation } = this
    const isPrompt = !parseCommandLine(text)
    const problem = isPrompt && conversation.ctx.models.setupProblem(conversation)
    if (problem) {
      this.openMenu('onboard')
      throw new UserError('no-model', problem)
    }
    // A saved conversation opens on its first prompt, so the user has not yet read the notices from opening it.
    const keptKinds = this.#hasSent ? ['trust'] : ['trust', 'notice']
    this.cards.dismiss(({ area, kind }) => area === 'chat' && !keptKinds.includes(kind))
    this.#hasSent = true
    if (!isPrompt || !conversation.busy) {
      return this.showCommandResult('chat', async () => {
        const submitted = await conversation.submit(text, attachments)
        return submitted.kind === 'command' ? submitted.result : { kind: 'none' }
      })
    }
    if (mode === 'steer') return conversation.steer(text, attachments)
    // dsh's page lists and edits the messages in dsh's inbox, and cannot see our queue.
    const content = [...attachments, ...(text ? [{ type: 'text' as const, text }] : [])]
    conversation.agent.followup(
      createUserMessage({ source: { kind: 'user' }, content: maskPrompt(conversation, content) }),
    )
  }

  /** Runs a built-in command for a page control, bypassing the queue and any project command with the same name. */
  async runBuiltInCommand(name: string, args = ''): Promise<CommandResult> {
    const { conversation } = this
    const command = conversation.ctx.slashCommands.findRegistered(conversation, name)
    if (command) return command.run(args, conversation, this.signal)
    throw new UserError('no-command', `This requires /${name}, which is disabled.`)
  }

  openMenu(name: string): void {
    this.cards.dismiss(({ area, kind }) => area === 'chat' && kind !== 'trust' && kind !== 'notice')
    this.showCommandResult('chat', () => this.runBuiltInCommand(name))
  }

  /** Shows a command's result, and follows its pickers and forms as the user answers them. */
  showCommandResult(area: CardArea, command: () => CommandResult | Promise<CommandResult>): void {
    Promise.try(command)
      .then((result) => this.#presentResult(area, result))
      .catch((error: unknown) => this.cards.add(area, { kind: 'text', isError: true, text: getErrorMessage(error) }))
      .finally(() => this.#owner.notifyChanged(this))
    this.#owner.notifyChanged(this)
  }

  /** Receives the events of the conversation and of its subagents. */
  onEvent(source: Conversation, event: ConversationEvent): void {
    if (event.type === 'chunk') return
    this.#activity.onEvent(source, event)
    if (event.type === 'notice') this.#addNotice(event.level, event.text)
    // dsh's page shows failures, but not the reason for a turn that Reins stopped.
    if (event.type === 'turn-end' && !source.parent && 'reason' in event.outcome) {
      this.#addNotice('warning', event.outcome.reason)
    }
    this.#owner.notifyChanged(this)
  }

  close(): void {
    this.#closeController.abort()
    this.cards.dismiss(() => true)
  }

  #addNotice(level: 'info' | 'warning' | 'error', text: string): void {
    const notices = this.cards.all.filter((card) => card.kind === 'notice')
    const stale = notices.filter((card, index) => card.text === text || index <= notices.length - MAX_NOTICES)
    this.cards.dismiss((card) => card.kind === 'notice' && stale.includes(card))
    this.cards.add('chat', { kind: 'notice', level, text })
  }

  async #askQuestion(question: CardContent, signal: AbortSignal): Promise<Answer> {
    const { ctx, agent } = this.conversation
    this.#firstQuestion.resolve()
    const answered = new AbortController()
    // A pending dsh question marks the conversation as waiting in the sidebar. It is never rendered or answered.
    const marker = { agent, questions: [{ id: 'reins', question: 'Reins is waiting.' }], signal: answered.signal }
    ctx.userQuestions.ask(marker).catch(() => {})
    return this.cards.ask(question, AbortSignal.any([signal, this.signal])).finally(() => answered.abort())
  }

  async #presentResult(area: CardArea, result: CommandResult): Promise<void> {
    switch (result.kind) {
      case 'none':
        return
      case 'prompt':
        return this.send(result.text)
      case 'switch':
        return this.#owner.switchConversation(this, result)
      case 'form':
        return void this.cards.add(area, createFormCard(result.form), {
          onAnswer: (answer) =>
            answer.kind === 'submit' && this.showCommandResult(area, () => result.submit(answer.answers)),
        })
      case 'picker': {
        const { title, items, empty } = result
        const choices = items.map((item) => {
          const { label, detail, current } = item
          return { label, detail, current, hasPreview: 'preview' in item }
        })
        const choose = (index: number): void => this.showCommandResult(area, () => items[index]?.choose() ?? result)
        return void this.cards.add(
          area,
          { kind: 'picker', title, choices, empty },
          {
            onAnswer: (answer) => answer.kind === 'choose' && choose(answer.index),
            preview: (index) => items[index]?.preview?.(),
          },
        )
      }
      default:
        return void this.cards.add(area, result)
    }
  }
}
