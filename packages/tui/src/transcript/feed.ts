import {
  type ContentBlock,
  type Conversation,
  type ConversationEvent,
  extractText,
  type TurnOutcome,
} from '@reins/runtime'
import type { RenderContext } from '../screen/render-context.ts'
import type { Screen } from '../screen/screen.ts'
import { type Call, describeCall, drawRunningCall, type FinishedCall, type RunningCall } from './card.ts'
import { Checklist } from './checklist.ts'
import { StreamingReply } from './reply.ts'
import { SubagentProgress } from './subagents.ts'
import { Transcript } from './transcript.ts'

const LIVE_OUTPUT_CHARACTERS = 4000

/** Reduces a conversation's events to transcript entries, and tracks the unfinished reply and tool calls. */
export class Feed {
  readonly transcript: Transcript
  readonly checklist = new Checklist()
  readonly subagents = new SubagentProgress()

  readonly #screen: Screen
  readonly #conversation: Conversation
  readonly #calls = new Map<string, RunningCall>()
  #reply: StreamingReply | undefined

  constructor(screen: Screen, conversation: Conversation) {
    this.#screen = screen
    this.#conversation = conversation
    const isSaved = conversation.ctx.conversations.isSaved(conversation)
    this.transcript = new Transcript(screen, isSaved ? conversation.project.paths.reinsHome : undefined)
  }

  replayHistory(count: number): void {
    this.transcript.replay(count, () => {
      for (const event of this.#conversation.getHistory()) this.onEvent(event)
      for (const callId of this.#calls.keys())
        this.endCall(callId, { isError: true, output: 'The tool call did not finish.' })
    })
  }

  onEvent(event: ConversationEvent): void {
    switch (event.type) {
      case 'prompt':
        return this.transcript.add({ kind: 'prompt', text: event.text })
      case 'chunk':
        if (event.chunk.type !== 'text-delta' && event.chunk.type !== 'reasoning-delta') return
        return (this.#reply ??= new StreamingReply(this.#screen, this.transcript)).appendChunk(event.chunk)
      case 'reply':
        return this.#reply ? this.#endReply() : this.#addCompleteReply(event.content)
      case 'retry':
        if (!this.#reply) return
        this.#endReply()
        return this.transcript.add({
          kind: 'notice',
          level: 'warning',
          text: 'The response was cut off and has been discarded.',
        })
      case 'tool-start':
        return this.startCall(event.callId, describeCall(this.#conversation, event))
      case 'tool-output': {
        const call = this.#calls.get(event.callId)
        if (call) call.output = (call.output + event.text).slice(-LIVE_OUTPUT_CHARACTERS)
        return
      }
      case 'tool-end':
        return this.endCall(event.callId, { ...event, output: extractText(event.content) })
      case 'imported-tasks':
        return void (this.checklist.tasks = event.tasks)
      case 'notice':
        return this.transcript.add({ kind: 'notice', level: event.level, text: event.text })
      case 'job':
        if (event.running) return
        return this.transcript.add({
          kind: 'notice',
          level: 'info',
          text: `Background task ${event.state}: ${event.title}`,
        })
      case 'turn-end':
        return this.#endTurn(event.outcome)
      default:
        return
    }
  }

  startCall(callId: string, call: Call): void {
    this.#calls.set(callId, { ...call, startedAt: performance.now(), output: '' })
  }

  endCall(callId: string, { output, isError, display }: Omit<FinishedCall, keyof Call>): void {
    const call = this.#calls.get(callId)
    if (!call) return
    this.#calls.delete(callId)
    const text = isError ? output.replace(/^Error: /, '').replaceAll(`${this.#conversation.directory}/`, '') : output
    const entry = { ...call, kind: 'call' as const, output: text, isError, display }
    if (display?.kind !== 'tasks' || isError) return this.transcript.add(entry)
    // The checklist is visible while it changes, so only its final state needs a card.
    const wasDone = this.checklist.isDone
    this.checklist.tasks = display.tasks
    if (this.checklist.isDone && !wasDone) this.transcript.add({ ...entry, tool: 'Tasks', summary: '' })
    else this.transcript.storeEntry(entry)
  }

  draw(renderContext: RenderContext): string[] {
    const cards = [
      ...[...this.#calls].flatMap(([id, call]) => [
        ...drawRunningCall(call, renderContext),
        ...this.subagents.draw(renderContext, (callId) => callId === id),
      ]),
      ...this.subagents.draw(renderContext, (callId) => callId === undefined || !this.#calls.has(callId)),
    ]
    return [
      ...(this.#reply?.draw(renderContext) ?? []),
      ...(cards.length > 0 ? this.transcript.getGapBefore('call') : []),
      ...cards,
    ]
  }

  #addCompleteReply(content: ContentBlock[]): void {
    for (const block of content) {
      if ((block.type !== 'text' && block.type !== 'reasoning') || !block.text.trim()) continue
      this.transcript.add({ kind: block.type === 'text' ? 'answer' : 'thinking', text: block.text })
    }
  }

  #endReply(): void {
    this.#reply?.end()
    this.#reply = undefined
  }

  #endTurn(outcome: TurnOutcome): void {
    this.#endReply()
    if (outcome.kind === 'interrupted') this.transcript.add({ kind: 'notice', level: 'info', text: 'Interrupted.' })
    if (outcome.kind === 'failed')
      this.transcript.add({ kind: 'notice', level: 'error', text: outcome.failure.message })
    if ('reason' in outcome) this.transcript.add({ kind: 'notice', level: 'warning', text: outcome.reason })
  }
}
