import { stateFor } from '@reins/base'
import { type Conversation, type ConversationEvent, extractText, type ToolCall } from '@reins/runtime'

/** The result of a Read, before any hook. */
export interface ReadCopy {
  /** The digest of the file. */
  digest: string
  /** Undefined unless the result is text that a diff can refer to. */
  text: string | undefined
}

interface StoredCopy extends ReadCopy {
  /** The file's digest and the conversation's `actionCount` when the latest diff against this copy was sent. */
  lastDiff?: { digest: string; actionCount: number }
}

/** How a Read relates to the earlier Read of the same range that is in the model's context. */
type EarlierRead = { kind: 'none' | 'unchanged' } | { kind: 'changed'; text: string }

/**
 * The Read results that are still in the model's context, which also bounds their size. A call that a feature makes
 * never enters the history.
 */
const getReadResults = stateFor((_: Conversation) => ({
  /** By path and range. */
  inContext: new Map<string, StoredCopy>(),
  /** The model's own calls that are in progress, each with the copy to record if it succeeds. */
  running: new Map<string, { key: string; copy: ReadCopy } | undefined>(),
  /** The number of turns, and of calls to other tools, so far. */
  actionCount: 0,
}))

/** Compares the file's `digest` with that of the copy in context. `key` identifies the path and range. */
export function findEarlierRead({ conversation, id }: ToolCall<unknown>, key: string, digest: string): EarlierRead {
  const { inContext, running, actionCount } = getReadResults(conversation)
  const copy = running.has(id) ? inContext.get(key) : undefined
  if (!copy) return { kind: 'none' }
  const { text, lastDiff } = copy
  // After a diff, the model's latest view is no longer the copy.
  if (copy.digest === digest) return { kind: lastDiff ? 'none' : 'unchanged' }
  // Repeating a Read requests the full text, even of a file that keeps changing.
  const isRepeated = lastDiff?.digest === digest || lastDiff?.actionCount === actionCount
  return text === undefined || isRepeated ? { kind: 'none' } : { kind: 'changed', text }
}

/** Records `copy` once `call` succeeds. */
export function recordFullRead({ conversation, id }: ToolCall<unknown>, key: string, copy: ReadCopy): void {
  const { running } = getReadResults(conversation)
  if (running.has(id)) running.set(id, { key, copy })
}

/** The copy stays the base of later diffs, so that none depends on another. */
export function recordDiffRead({ conversation }: ToolCall<unknown>, key: string, digest: string): void {
  const { inContext, actionCount } = getReadResults(conversation)
  const copy = inContext.get(key)
  if (copy) copy.lastDiff = { digest, actionCount }
}

export function trackReadEvents(conversation: Conversation, event: ConversationEvent): void {
  if (event.type !== 'turn-start' && event.type !== 'tool-start' && event.type !== 'tool-end') return
  const state = getReadResults(conversation)
  if (event.type === 'tool-end') {
    const { key, copy } = state.running.get(event.callId) ?? {}
    state.running.delete(event.callId)
    if (key === undefined || !copy || event.isError) return
    // A hook, a plugin or key masking may have changed the result.
    const isAsShown = copy.text !== undefined && extractText(event.content).startsWith(copy.text)
    state.inContext.set(key, isAsShown ? copy : { ...copy, text: undefined })
  } else if (event.type === 'tool-start' && event.tool === 'Read') state.running.set(event.callId, undefined)
  else state.actionCount++
}

export function clearReadResults(conversation: Conversation): void {
  getReadResults(conversation).inContext.clear()
}
