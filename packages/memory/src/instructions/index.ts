import type { Context } from '@deepseek-ai/cordis'
import type { DoctorContext } from '@reins/runtime'
import { findInjector } from './injector.ts'
import { initCommand, instructionsCommand } from './commands.ts'
import { formatConventions } from './conventions.ts'
import { listInstructionFiles } from './inventory.ts'
import { addStylesToInventory, applyStyle, outputStyleCommand, reinjectStyle, resolveActiveStyle } from './styles.ts'
import { InstructionScanner } from './scanner.ts'

export const name = 'reins-instructions'
export const inject = ['slashCommands']

export function apply(ctx: Context): void {
  ctx.on('reins/open', (conversation) => {
    conversation.systemPrompt.set('conventions', formatConventions(conversation.project))
    return applyStyle(conversation)
  })
  ctx.on('reins/step', (conversation, step, signal) =>
    step === 1 ? findInjector(conversation)?.refreshInstructions('session_start', signal) : undefined,
  )
  ctx.on('reins/compacted', (conversation) => findInjector(conversation)?.refreshInstructions('compact'))
  ctx.on('reins/compacted', reinjectStyle)
  ctx.on('reins/file-read', (conversation, path) => findInjector(conversation)?.injectForFile(path))
  ctx.on('reins/file-changing', (conversation, path) => findInjector(conversation)?.injectForFile(path))
  ctx.on('reins/inventory', addStylesToInventory)
  ctx.on('reins/doctor', (checkup) => diagnoseInstructions(ctx, checkup))
  ctx.slashCommands.register(initCommand, instructionsCommand, outputStyleCommand)
}

async function diagnoseInstructions(ctx: Context, checkup: DoctorContext): Promise<void> {
  const { project } = checkup
  for (const item of await listInstructionFiles(new InstructionScanner(project)))
    checkup.addFinding({ topic: 'Instructions', ...item })
  const { name: style, text, file } = await resolveActiveStyle({ ctx, project })
  if (text) checkup.addFinding({ topic: 'Output style', name: style, file })
}
