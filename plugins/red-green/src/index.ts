import type { Context } from '@deepseek-ai/cordis'
import { registerTools } from '@reins/core'
import { onPrompt, onStopping, sendFixReminder } from './lifecycle.ts'
import { getTurnState } from './fix.ts'
import { resetFragileWarnings, warnAboutFragileFiles } from './fragile.ts'
import { detectUntrackedEdits, getEditDenialReason } from './edit-guard.ts'
import { createRunTestTool } from './run-test.ts'
import { createWaiveTool, redGreenCommand } from './waivers.ts'

export const name = 'reins-red-green'
export const inject = ['tools', 'slashCommands']

export function apply(ctx: Context): void {
  registerTools(ctx, createRunTestTool(), createWaiveTool())
  ctx.slashCommands.register(redGreenCommand)
  ctx.on('reins/prompt', onPrompt)
  ctx.on('reins/veto', getEditDenialReason)
  ctx.on('reins/tool-starting', warnAboutFragileFiles)
  ctx.on('reins/tool-result', detectUntrackedEdits)
  ctx.on('reins/stopping', onStopping)
  ctx.on('reins/compacted', (conversation) => {
    resetFragileWarnings(conversation)
    sendFixReminder(conversation)
  })
  ctx.on('reins/event', (conversation, { type }) => {
    if (type === 'turn-end') Object.assign(getTurnState(conversation), { hasWorked: false, continuationCount: 0 })
  })
}
