import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import { getErrorMessage } from '@reins/base'
import { parseCommandLine } from '../commands/command-registry.ts'
import type { CommandResult } from '../commands/command.ts'
import type { Conversation } from './conversation.ts'
import type { TurnOutcome } from './events.ts'

export interface QueuedPrompt {
  text: string
  attachments: ContentBlock[]
  isVerbatim?: boolean
  /** @internal See `Prompt.instructions`. */
  instructions?: string | undefined
}

export type SubmitResult =
  | { kind: 'turn'; outcome: TurnOutcome }
  | { kind: 'command'; result: Exclude<CommandResult, { kind: 'prompt' }> }
  | { kind: 'taken-back' }

const parseQueuedCommand = ({ text, isVerbatim }: QueuedPrompt): ReturnType<typeof parseCommandLine> =>
  isVerbatim ? undefined : parseCommandLine(text)

/** Processes user input in order. dsh's inbox accepts only messages, and slash commands must also be queued. */
export class PromptQueue {
  running = false
  /** Resolves when no prompt is running or pending. */
  drained: Promise<void> = Promise.resolve()
  /** An agent's `initialPrompt`, prepended to the first prompt. A front end without a prompt submits an empty one. */
  initialPrompt: string | undefined

  readonly #conversation: Conversation
  readonly #pending = new Map<QueuedPrompt, PromiseWithResolvers<SubmitResult>>()
  #abort = new AbortController()

  constructor(conversation: Conversation) {
    this.#conversation = conversation
  }

  get pending(): QueuedPrompt[] {
    return [...this.#pending.keys()]
  }

  add(input: QueuedPrompt): Promise<SubmitResult> {
    const conversation = this.#conversation
    const prompt = { ...input, text: this.#prependInitialPrompt(input) }
    const line = parseQueuedCommand(prompt)
    if (line && conversation.busy && conversation.ctx.slashCommands.find(conversation, line.name)?.immediate) {
      return this.#run(prompt)
    }
    const result = Promise.withResolvers<SubmitResult>()
    this.#pending.set(prompt, result)
    if (conversation.busy) conversation.emit({ type: 'changed', what: 'queue' })
    if (!this.running) this.drained = this.#drain()
    return result.promise
  }

  cancel(prompt: QueuedPrompt): void {
    this.#remove(prompt)?.resolve({ kind: 'taken-back' })
  }

  abortCommand(): void {
    this.#abort.abort()
    this.#abort = new AbortController()
  }

  #prependInitialPrompt(prompt: QueuedPrompt): string {
    const { initialPrompt } = this
    if (initialPrompt === undefined || parseQueuedCommand(prompt)) return prompt.text
    this.initialPrompt = undefined
    return `${initialPrompt}\n\n${prompt.text}`.trim()
  }

  #remove(prompt: QueuedPrompt): PromiseWithResolvers<SubmitResult> | undefined {
    const result = this.#pending.get(prompt)
    if (this.#pending.delete(prompt)) this.#conversation.emit({ type: 'changed', what: 'queue' })
    return result
  }

  async #drain(): Promise<void> {
    const { agent } = this.#conversation
    this.running = true
    // A Map iterator also visits entries that are added during iteration.
    for (const prompt of this.#pending.keys()) {
      if (agent.status === 'running') await agent.whenIdle()
      const result = this.#remove(prompt)
      if (result) await this.#run(prompt).then(result.resolve, result.reject)
    }
    this.running = false
  }

  async #run(prompt: QueuedPrompt): Promise<SubmitResult> {
    const { text: typed, attachments, isVerbatim } = prompt
    const conversation = this.#conversation
    const result = await this.#expand(prompt)
    if (result.kind !== 'prompt') return { kind: 'command', result }
    const { text, instructions = prompt.instructions } = result
    conversation.agent.followup(
      conversation.turn.registerPrompt({ text, typed, isVerbatim, instructions }, attachments),
    )
    await conversation.agent.whenIdle()
    return { kind: 'turn', outcome: conversation.turn.outcome }
  }

  async #expand(prompt: QueuedPrompt): Promise<CommandResult> {
    const conversation = this.#conversation
    const line = conversation.parent ? undefined : parseQueuedCommand(prompt)
    if (!line) return { kind: 'prompt', text: prompt.text }
    const command = conversation.ctx.slashCommands.find(conversation, line.name)
    if (!command) return { kind: 'text', isError: true, text: `There is no command /${line.name}.` }
    const { signal } = this.#abort
    try {
      const result = await command.run(line.args, conversation, signal)
      return signal.aborted && result.kind === 'prompt' ? { kind: 'none' } : result
    } catch (error) {
      return signal.aborted ? { kind: 'none' } : { kind: 'text', isError: true, text: getErrorMessage(error) }
    }
  }
}
