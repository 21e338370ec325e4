import type { Context } from '@deepseek-ai/cordis'
import { registerTools } from '@reins/core'
import { getTierMode } from './choices.ts'
import { COMMANDS } from './commands.ts'
import { getTurnState, reviewTurn } from './consult.ts'
import { countFailures, countRequest, escalateIfStuck } from './escalation.ts'
import { clearReplyTier, getDenialReason, recordReplyTier } from './guard.ts'
import { createImageTool } from './image-tool.ts'
import { getModelChoice, mayEscalate } from './tier-selection.ts'
import { createAdvisorTool, createEscalateTool, createReviewTool, createWorkerTool } from './tools.ts'

export const name = 'reins-tiers'
export const inject = ['tools', 'slashCommands']

export function apply(ctx: Context): void {
  registerTools(
    ctx,
    createAdvisorTool(),
    createReviewTool(),
    createWorkerTool(),
    createEscalateTool(),
    createImageTool(),
  )
  ctx.slashCommands.register(...COMMANDS)
  ctx.on('reins/route', getModelChoice)
  ctx.on('reins/veto', getDenialReason)
  ctx.on('reins/step', (conversation) => {
    if (mayEscalate(conversation)) escalateIfStuck(conversation)
    countRequest(conversation)
  })
  ctx.on('reins/event', (conversation, event) => {
    countFailures(conversation, event)
    if (event.type === 'reply') recordReplyTier(conversation)
    if (event.type !== 'turn-end') return
    clearReplyTier(conversation)
    getTurnState(conversation).wasReviewed = false
  })
  ctx.on('reins/stopping', async (conversation, _answer, signal) => {
    const isAdvisorEnabled = conversation.project.settings.get('tiers.advisor') && getTierMode(conversation) !== 'off'
    if (isAdvisorEnabled && !conversation.parent) await reviewTurn(conversation, signal)
  })
}
