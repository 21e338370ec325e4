import { formatCount } from '@reins/base'
import { type Conversation, listHistoryEntries, pruneCalls } from '@reins/runtime'
import { formatTokens } from '../history/tokens.ts'
import { canRetrieveOutputs } from '../outputs/tool.ts'
import { planPruning, sumSavedTokens } from './plan.ts'

/** Prunes old tool calls if that pays, or if it keeps the request of `tokens` below `threshold`. Returns whether it did. */
export function pruneHistory(conversation: Conversation, tokens: number, threshold: number): boolean {
  const { ctx, route } = conversation
  const entries = listHistoryEntries(conversation)
  const policy = ctx.models.getCachePolicy(conversation, tokens)
  const lastReply = entries.findLast(({ message }) => message.role === 'assistant')
  const source = lastReply?.message.source
  const isCacheEmpty =
    (source?.kind === 'model' && source.model !== route.model) ||
    Date.now() - (lastReply?.time ?? 0) > policy.lifetimeMs
  const replacements = planPruning(entries, { policy, isCacheEmpty, tokens, threshold })
  if (replacements.length === 0 || !canRetrieveOutputs(conversation)) return false

  pruneCalls(conversation, replacements)
  const calls = formatCount(replacements.length, 'old tool call')
  const saved = formatTokens(sumSavedTokens(replacements))
  if (!conversation.parent)
    conversation.notify('info', `Pruned ${calls} (${saved} tokens). The model can retrieve them.`)
  return true
}
