import { escapeReminderTags, getErrorMessage, UserError } from '@reins/base'
import {
  announceToolChanges,
  type Conversation,
  extractText,
  type HistoryEntry,
  listHistoryEntries,
  logReminders,
  replaceWithSummary,
} from '@reins/runtime'
import { saveOutput } from '../outputs/store.ts'
import { canRetrieveOutputs } from '../outputs/tool.ts'
import { restoreFiles } from './working-files.ts'
import { getContextSizeTracker } from './context-size.ts'
import { estimateEntryTokens, findTailStart, formatTranscript, isReminder } from '../history/entries.ts'
import { getCompactionLimits, restoreAutoWindow } from './limits.ts'
import { summarizeHistory } from './summary.ts'
import { formatTokens } from '../history/tokens.ts'

/**
 * The budget for each of the retained tail, the restored files and the quoted user prompt: this fraction of the
 * threshold, up to `MAX_RETAINED_TOKENS`.
 */
const RETAINED_FRACTION = 0.08
const MAX_RETAINED_TOKENS = 15_000
/** The summary request is appended to the history only if this fraction of the context window is still free. */
const SUMMARY_RESERVE_FRACTION = 0.04
/** If the history is a smaller fraction of the request than this, compaction would not help. */
const MIN_HISTORY_FRACTION = 0.05

export const getRetainedTokenBudget = (threshold: number): number =>
  Math.min(MAX_RETAINED_TOKENS, threshold * RETAINED_FRACTION)

export interface CompactionOptions {
  trigger: 'manual' | 'auto'
  focus?: string
  /** How many consecutive requests the provider has rejected as too long. From the second, less history is retained. */
  overflowCount?: number
  /** Whether the model is still working on the user's latest message. */
  isMidTurn?: boolean
  signal: AbortSignal
}

/**
 * Replaces the history with a summary, and returns a message with the token counts. If it throws, the history is
 * unchanged.
 */
export async function compactConversation(conversation: Conversation, options: CompactionOptions): Promise<string> {
  const { trigger, focus = '', overflowCount = 0, signal } = options
  const tracker = getContextSizeTracker(conversation)
  const tokensBefore = tracker.countedTokens ?? tracker.estimatedTokens
  const baseBudget = getRetainedTokenBudget(getCompactionLimits(conversation).threshold)
  const tokenBudget = overflowCount > 1 ? 0 : baseBudget
  const entries = selectEntriesToSummarize(conversation, options, tokenBudget)
  const last = entries.at(-1)
  if (!last) throw new UserError('nothing-to-compact', 'There are not enough messages to compact.')

  const { blocked } = await conversation.hooks.fire({
    name: 'PreCompact',
    input: { trigger, custom_instructions: focus },
    signal,
  })
  if (blocked !== undefined) throw new UserError('blocked', `A PreCompact hook blocked it: ${blocked}`)

  const fitsWindow =
    overflowCount === 0 && tokensBefore < conversation.route.contextWindow * (1 - SUMMARY_RESERVE_FRACTION)
  const text = await withCompactingStatus(conversation, () =>
    summarizeHistory({ conversation, entries, focus, fitsWindow, signal }),
  )
  const sections = [
    `The earlier conversation was replaced by this summary of it.${await saveTranscriptReference(conversation, entries)}`,
    text,
    options.isMidTurn && quoteCurrentPrompt(conversation, last.seq, baseBudget),
  ]
  signal.throwIfAborted()
  replaceWithSummary(conversation, last.seq, {
    text,
    replacementText: escapeReminderTags(sections.filter(Boolean).join('\n\n')),
    replacedTokens: estimateEntryTokens(entries),
  })
  restoreAutoWindow(conversation)
  conversation.emit({
    type: 'report',
    subtype: 'compact_boundary',
    fields: { compact_metadata: { trigger, pre_tokens: tokensBefore } },
  })

  // The summary is already in place, so each of these steps must run even if another fails.
  const warn = (error: unknown): void => {
    if (!signal.aborted) conversation.notify('warning', `After compaction: ${getErrorMessage(error)}`)
  }
  await conversation.ctx.serial('reins/compacted', conversation).catch(warn)
  await restoreFiles(conversation, entries, tokenBudget, signal).catch(warn)
  announceToolChanges(conversation)
  logReminders(conversation)
  await conversation.hooks.fire({ name: 'PostCompact', input: { trigger, compact_summary: text }, signal }).catch(warn)
  return `Compacted the conversation from ${formatTokens(tokensBefore)} tokens to about ${formatTokens(tracker.estimatedTokens)}.`
}

/** Returns all entries except a tail that fits in `tokenBudget`, or none if a summary would not help. */
function selectEntriesToSummarize(
  conversation: Conversation,
  { trigger, overflowCount }: CompactionOptions,
  tokenBudget: number,
): HistoryEntry[] {
  const all = listHistoryEntries(conversation)
  const start = findTailStart(all, trigger === 'auto' ? tokenBudget : 0)
  const messageIndexes = all.flatMap(({ message }, index) => (isReminder(message) ? [] : index))
  // If the first message alone is too long, the user must shorten it.
  if (messageIndexes.length < (trigger === 'auto' ? 2 : 1)) return []
  const older = messageIndexes.some((index) => index < start) ? all.slice(0, start) : all
  const isNegligible =
    estimateEntryTokens(older) < getContextSizeTracker(conversation).estimatedTokens * MIN_HISTORY_FRACTION
  return trigger === 'auto' && !overflowCount && isNegligible ? [] : older
}

async function withCompactingStatus(conversation: Conversation, action: () => Promise<string>): Promise<string> {
  conversation.emit({ type: 'report', subtype: 'status', fields: { status: 'compacting' } })
  try {
    return await action()
  } finally {
    conversation.emit({ type: 'report', subtype: 'status', fields: { status: null } })
  }
}

/**
 * Saves the transcript and returns a sentence that refers to it. If the disk is full, compaction continues without it.
 */
async function saveTranscriptReference(conversation: Conversation, entries: HistoryEntry[]): Promise<string> {
  if (!canRetrieveOutputs(conversation)) return ''
  try {
    return ` For a detail, search its full text with context_retrieve id ${await saveOutput(conversation, formatTranscript(entries))}.`
  } catch (error) {
    conversation.notify(
      'warning',
      `The text of the compacted conversation could not be stored: ${getErrorMessage(error)}`,
    )
    return ''
  }
}

/** Quotes the user's latest message verbatim, since repeated summaries drift. */
function quoteCurrentPrompt(
  conversation: Conversation,
  lastSummarizedSeq: number,
  tokenBudget: number,
): string | undefined {
  const prompt = conversation.listPrompts().at(-1)
  const seqs = listHistoryEntries(conversation).map(({ seq }) => seq)
  if (!prompt || seqs.indexOf(prompt.seq) > seqs.indexOf(lastSummarizedSeq)) return undefined
  const text = extractText(prompt.content)
  const half = Math.floor(tokenBudget * 1.5)
  const quoted = text.length > 2 * half ? `${text.slice(0, half)}\n[…]\n${text.slice(-half)}`.toWellFormed() : text
  return `You were in the middle of the work on this message from the user. Continue it, without a recap:\n${quoted}`
}
