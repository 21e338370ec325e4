import type { Context } from '@deepseek-ai/cordis'
import { attachBuiltinCommands } from './builtin-commands/index.ts'
import { CommandRegistry } from './commands/command-registry.ts'
import { ConversationManager } from './conversation/conversations.ts'
import { DOCTOR_COMMAND } from './doctor/command.ts'
import { attachLogPaging } from './harness/paged-event-log.ts'
import { attachToolPipeline } from './tools/dsh-adapter.ts'

export const name = 'reins-core'

export async function apply(ctx: Context): Promise<void> {
  attachLogPaging(ctx)
  await Promise.all([
    ctx.plugin(CommandRegistry),
    ctx.plugin(ConversationManager),
    ctx.inject(['conversations', 'tools'], attachToolPipeline),
    ctx.inject(['slashCommands'], ({ slashCommands }) => slashCommands.register(DOCTOR_COMMAND)),
    ctx.inject(['slashCommands'], attachBuiltinCommands),
  ])
}
