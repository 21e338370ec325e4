import type { Context } from '@deepseek-ai/cordis'
import {
  type Conversation,
  extractText,
  registerTools,
  type ShellService,
  type ToolResult,
  type UserCommand,
} from '@reins/runtime'
import { bashTool } from './bash.ts'
import { stopCommands } from './command.ts'
import { runCommand } from './run.ts'
import { attachSandbox, closeSandbox, createSandbox } from './sandbox/index.ts'
import { taskOutputTool, tasksCommand, taskStopTool, waitForGracePeriod } from './tasks.ts'

export const name = 'reins-shell'
export const inject = ['tools', 'slashCommands']

export function apply(ctx: Context): void {
  registerTools(ctx, bashTool, taskOutputTool, taskStopTool)
  ctx.slashCommands.register(tasksCommand)
  attachSandbox(ctx)
  ctx.on('reins/stopping', waitForGracePeriod)
  ctx.on('reins/close', async (conversation) => {
    await stopCommands(conversation)
    await closeSandbox(conversation)
  })
  ctx.provide('shellService', { runUserCommand, getSandbox: createSandbox } satisfies ShellService)
}

async function runUserCommand(conversation: Conversation, userCommand: UserCommand): Promise<ToolResult> {
  const result = await runCommand({ conversation, ...userCommand })
  const output = extractText(result.content)
  conversation.remind(
    conversation.ctx.models.mask(
      conversation.project,
      `The user ran a command themselves.\n$ ${userCommand.command}\n${output}`,
    ),
  )
  return result
}
