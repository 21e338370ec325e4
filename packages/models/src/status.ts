import { type Conversation, countPromptTokens, type ModelStatus } from '@reins/runtime'
import { getStepTracker } from './requests/step-tracker.ts'
import { getRoute } from './routing/selection.ts'
import { getLedger } from './cost/ledger.ts'

export function getStatus(conversation: Conversation): ModelStatus {
  const { costUsd, cacheHitRate } = getLedger(conversation).breakdown.all
  const contextTokens = (getStepTracker(conversation).contextTokens ??= getLoggedContextTokens(conversation))
  return {
    route: getRoute(conversation),
    contextTokens,
    get estimatedTokens() {
      if (contextTokens > 0 || !conversation.log.hasMessages) return contextTokens
      return conversation.ctx.get('contextService')?.estimateTokens(conversation) ?? 0
    },
    isCounted: getStepTracker(conversation).isCounted,
    costUsd,
    cacheHitRate,
  }
}

function getLoggedContextTokens({ log }: Conversation): number {
  const usage = log.getLatestUsage()
  return usage ? countPromptTokens(usage) + usage.outputTokens : 0
}
