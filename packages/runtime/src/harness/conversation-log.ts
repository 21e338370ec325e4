import type { ContentBlock, Message, TokenUsage, ToolSchema } from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent } from '@deepseek-ai/dsh-session'
import type { TypedPrompts } from '../storage/typed-prompts.ts'
import { toConversationEvent } from './log-events.ts'
import { applyPruning } from './pruning.ts'

/** A message as it was logged. `seq` is the index of its entry in the log, and `time` is in epoch milliseconds. */
export type LoggedMessage = { seq: number; time: number; content: ContentBlock[] } & (
  | { kind: 'prompt' | 'context' | 'summary' | 'tool-result' }
  | { kind: 'reply'; id: string; model: string; usage: TokenUsage | undefined }
)

/** Read-only queries on a conversation's log, so that no other package depends on dsh's entry format. */
export class ConversationLog {
  readonly #session: Session
  readonly #typedPrompts: TypedPrompts

  constructor(session: Session, typedPrompts: TypedPrompts) {
    this.#session = session
    this.#typedPrompts = typedPrompts
  }

  /** The number of entries, which is also the `seq` of the next one. */
  get length(): number {
    return this.#session.events.length
  }

  /** The number of entries that a fork or an import started with. */
  get seedLength(): number {
    return this.#session.header.seedLength ?? 0
  }

  get hasMessages(): boolean {
    return this.#session.surface.nodes.length > 0
  }

  /** Changes whenever compaction or pruning replaces messages. Until then, `listModelMessages` only grows. */
  get generation(): number {
    return this.#session.surface.replaceGeneration
  }

  /** Returns the history that the model currently receives. */
  listModelMessages(): Message[] {
    return this.#session.deriveMessages().map(applyPruning(this.#session))
  }

  /**
   * Returns the message of entry `seq` as it was logged, even if it was pruned or compacted since.
   * @internal
   */
  findMessage(seq: number): Message | undefined {
    const entry = this.#session.events[seq]
    return (entry && this.#session.deriveEventMessage(entry)) ?? undefined
  }

  /** Returns every message logged from entry `startSeq` on, including those that were later compacted or pruned. */
  listLoggedMessages(startSeq: number): LoggedMessage[] {
    return this.#session.events.slice(startSeq).flatMap((entry) => toLoggedMessage(entry) ?? [])
  }

  /** Returns the typed text of the first prompt of each turn, with the `seq` at which that turn starts. */
  listTurnPrompts(): { seq: number; text: string }[] {
    const prompts: { seq: number; text: string }[] = []
    let turnSeq = 0
    for (const entry of this.#session.events) {
      if (entry.type === 'turn/start') turnSeq = entry.seq
      if (entry.type !== 'user/message' || prompts.at(-1)?.seq === turnSeq) continue
      const event = toConversationEvent(entry, this.#typedPrompts)
      if (event?.type === 'prompt') prompts.push({ seq: turnSeq, text: event.text })
    }
    return prompts
  }

  /** Returns the system prompt and the tools of the latest request. */
  getRequestPrefix(): { system?: string; tools?: ToolSchema[] } | undefined {
    return this.#session.requestHeader()
  }

  /** Returns the token usage of the latest reply, or undefined if the history was compacted or pruned since. */
  getLatestUsage(): TokenUsage | undefined {
    const entry = this.#session.events.findLast(
      ({ type }) => type === 'assistant/message' || type.startsWith('compaction/'),
    )
    return entry?.type === 'assistant/message' ? entry.data.usage : undefined
  }
}

function toLoggedMessage(entry: SessionEvent): LoggedMessage | undefined {
  const { seq, time } = entry
  const isReplacement = 'surfaceOp' in entry && typeof entry.surfaceOp === 'object'
  if (entry.type === 'user/message') {
    const { source, content } = entry.data
    return { kind: isReplacement ? 'summary' : source.kind === 'user' ? 'prompt' : 'context', seq, time, content }
  }
  if (isReplacement) return undefined
  if (entry.type === 'tool/result') return { kind: 'tool-result', seq, time, content: entry.data.message.content }
  if (entry.type !== 'assistant/message') return undefined
  const { message, usage } = entry.data
  return { kind: 'reply', seq, time, content: message.content, id: message.id, model: message.source.model, usage }
}
