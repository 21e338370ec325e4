import type { Context } from '@deepseek-ai/cordis'
import { type Conversation, registerTools } from '@reins/runtime'
import { COMMANDS } from './commands/index.ts'
import { checkBudget, requirePrice } from './cost/budget.ts'
import { computeSpending } from './cost/ledger.ts'
import { getCacheTracker } from './cost/cache-tracker.ts'
import { getStatus } from './status.ts'
import { attachMasking, createMasker, maskApiKeys } from './keys/masking.ts'
import { attachAdapter } from './requests/adapter.ts'
import { getCompatibility } from './requests/create-job.ts'
import { resolveEndpoint } from './requests/endpoint.ts'
import { attachRetries } from './requests/retries.ts'
import { detectServerForStep } from './requests/server-detection.ts'
import { completeSideCall } from './requests/side-calls.ts'
import { getStepTracker } from './requests/step-tracker.ts'
import { getRouter } from './routing/router.ts'
import { getRoute, overrideForTurn, resetSelection, setEffort } from './routing/selection.ts'
import { findSetupProblem } from './routing/setup.ts'
import { restoreModelChoice, switchModel } from './routing/switching.ts'
import { askImageTool } from './vision/images.ts'

export const name = 'reins-models'
export const inject = ['llm', 'conversations', 'tools', 'slashCommands']

export function apply(ctx: Context): void {
  ctx.provide('models', {
    resolve: (project, model, parent) => getRouter(project).resolve(model, parent),
    routeOf: getRoute,
    setupProblem: (conversation) => findSetupProblem(conversation.project, getRoute(conversation)),
    findSetupProblem,
    listChoices: async (conversation) => (await import('./commands/model.ts')).listChoices(conversation),
    switchModel,
    setEffort,
    borrow: overrideForTurn,
    complete: completeSideCall,
    spending: (conversation) => Promise.resolve(computeSpending(conversation)),
    getCachePolicy(conversation, tokens) {
      const route = getRoute(conversation)
      const isTtlRejected = getCompatibility(conversation, route).rejectedFields.has('ttl')
      return getCacheTracker(conversation).getPolicy(route, tokens, isTtlRejected)
    },
    loadTotalCostUsd: async (conversation) => (await import('./cost/total-cost.ts')).computeTotalCostUsd(conversation),
    status: getStatus,
    endpoint: resolveEndpoint,
    apiOf: (project, route) => getRouter(project).providers.get(route.provider)?.api,
    post: async (...args) => (await import('./requests/post.ts')).postJson(...args),
    mask: maskApiKeys,
    masker: createMasker,
  })
  attachAdapter(ctx)
  attachRetries(ctx)
  attachMasking(ctx)
  registerTools(ctx, askImageTool)
  ctx.slashCommands.register(...COMMANDS)
  ctx.on('reins/doctor', async (checkup) => (await import('./commands/doctor.ts')).diagnoseModels(checkup))

  ctx.on('reins/open', (conversation) => {
    if (conversation.parent) return
    restoreModelChoice(conversation)
    reportBrokenRoutes(conversation)
    requirePrice(conversation.project, getRoute(conversation))
  })
  ctx.on('reins/prompt', (conversation, { text }) => {
    if (/\bultrathink\b/i.test(text))
      conversation.remind('The user requests deep reasoning on this task before you act.')
  })
  ctx.on('reins/step', detectServerForStep)
  ctx.on('reins/step', (conversation) => {
    const reason = checkBudget(conversation.project)
    if (reason) conversation.stop({ kind: 'max-budget', reason })
  })
  const resetContextTokens = (conversation: Conversation): void => void (getStepTracker(conversation).contextTokens = 0)
  ctx.on('reins/compacted', resetContextTokens)
  ctx.on('reins/compacted', (conversation) => getCacheTracker(conversation).recordCompaction())
  ctx.on('reins/pruned', resetContextTokens)
  ctx.on('reins/event', (conversation, { type }) => {
    if (type !== 'turn-end') return
    resetSelection(conversation)
    getStepTracker(conversation).corrections.count = 0
  })
}

/** The conversation's current route is skipped: its first request reports the problem, so the user sees it once. */
function reportBrokenRoutes(conversation: Conversation): void {
  const { project } = conversation
  const router = getRouter(project)
  const currentRoute = getRoute(conversation)
  for (const alias of router.entries.keys()) {
    const { problem } = router.resolve(alias, currentRoute)
    if (problem && problem !== currentRoute.problem) project.report({ kind: 'broken', message: problem })
  }
}
