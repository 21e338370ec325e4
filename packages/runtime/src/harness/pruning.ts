// dsh can replace a tool result in the model's context, but not a tool call. A replaced result therefore also carries
// its shortened call, as a content block, and `applyPruning` moves that block into the reply before each request.
import type {} from '@deepseek-ai/dsh-compaction/types'
import { type ContentBlock, freezeMessage, type Message, type ToolCallBlock } from '@deepseek-ai/dsh-llm'
import type { Session } from '@deepseek-ai/dsh-session'
import { stateFor } from '@reins/base'

/** A change to one tool call in the model's context. An omitted field is unchanged. */
export interface CallReplacement {
  /** The `seq` of the call's result. */
  resultSeq: number
  /** The text that replaces the result. */
  resultText?: string | undefined
  /** The call with shortened arguments. */
  call?: ToolCallBlock | undefined
  savedTokens: number
}

const isCall = (block: ContentBlock): block is ToolCallBlock => block.type === 'tool-call'

/** The results that `applyPruning` has returned in place of replaced ones. */
const prunedResults = new WeakSet<Message>()

/** Returns whether `message` is a tool result that was pruned, or whose call was. */
export const isPrunedResult = (message: Message): boolean => prunedResults.has(message)

/** dsh allows this only during a turn. */
export function replaceCalls(session: Session, replacements: readonly CallReplacement[]): void {
  const { events } = session
  for (const { resultSeq: seq, resultText, call, savedTokens } of replacements) {
    const entry = events[seq]
    if (entry?.type !== 'tool/result') throw new Error(`Entry ${seq} of the log is not a tool result.`)
    const original = entry.data.message
    const [result] = original.content
    const content: ContentBlock[] = [
      ...(resultText === undefined
        ? result.content.filter((block) => !isCall(block))
        : [{ type: 'text' as const, text: resultText }]),
      ...(call ? [call] : result.content.filter(isCall)),
    ]
    const message = freezeMessage<typeof original>({ ...original, content: [{ ...result, content }] })
    const range = { start: seq, end: seq }
    session.append('compaction/prune', { shadowedRange: range, shadowedSeqs: [seq], shadowedTokenCount: savedTokens })
    session.append(
      'tool/result',
      { ...entry.data, message },
      { surfaceOp: { op: 'replace', ...range }, sourceEventSeqs: [seq] },
    )
  }
}

const getSubstitutes = stateFor((_: Session) => ({ generation: 0, byMessage: new Map<Message, Message>() }))

/** Returns a function that maps a message of `session`'s history to what the model receives. */
export function applyPruning(session: Session): (message: Message) => Message {
  const state = getSubstitutes(session)
  if (state.generation !== session.surface.replaceGeneration) {
    state.generation = session.surface.replaceGeneration
    state.byMessage = collectSubstitutes(session)
  }
  const { byMessage } = state
  return (message) => byMessage.get(message) ?? message
}

function collectSubstitutes({ events, surface }: Session): Map<Message, Message> {
  const substitutes = new Map<Message, Message>()
  let reply: Message | undefined
  for (const entry of surface.nodes.map((seq) => events[seq])) {
    if (entry?.type === 'assistant/message') reply = entry.data.message
    if (!reply || entry?.type !== 'tool/result' || entry.surfaceOp === 'append') continue
    const { message } = entry.data
    const [result] = message.content
    const pruned = { ...message, content: [{ ...result, content: result.content.filter((block) => !isCall(block)) }] }
    substitutes.set(message, pruned)
    prunedResults.add(pruned)
    const call = result.content.find(isCall)
    if (!call) continue
    const { content } = substitutes.get(reply) ?? reply
    substitutes.set(reply, {
      ...reply,
      content: content.map((block) => (isCall(block) && block.id === call.id ? call : block)),
    })
  }
  return substitutes
}
