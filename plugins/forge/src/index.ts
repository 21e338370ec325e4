import type { Context } from '@deepseek-ai/cordis'
import { getErrorMessage } from '@reins/base'
import { registerExtensions, registerTools, type ToolCall } from '@reins/core'
import { parseRequest } from './evals/request.ts'
import { createEvalTool, evalCommand } from './evals/tool.ts'
import { listForgedCapabilities } from './forging/listing.ts'
import { getPluginHost } from './forging/plugin-host.ts'
import { incrementCounter } from './forging/store.ts'
import { createForgedCommand, createForgeTool } from './commands/tool.ts'
import { createOptTool, optCommand } from './opt/tool.ts'

export const name = 'reins-forge'
export const inject = ['tools', 'slashCommands']

/** The parser, the evals and the bandit load on first use. */
export function apply(ctx: Context): void {
  registerTools(ctx, createForgeTool(ctx), createEvalTool(), createOptTool())
  ctx.slashCommands.register(createForgedCommand(ctx), evalCommand, optCommand)
  ctx.on('reins/tool-starting', countCall)
  ctx.on(
    'reins/capabilities',
    (conversation, capabilities) => void capabilities.push(...listForgedCapabilities(conversation)),
  )
  ctx.on('reins/close', async (conversation) => {
    if (!conversation.parent) await getPluginHost(conversation).unloadAll(conversation)
  })
  ctx.on('reins/skill-change', async (conversation, skill) =>
    (await import('./promotion/evidence.ts')).getSkillChangeDenial(conversation, skill),
  )
  registerExtensions(ctx, {
    runEval: async (project, call) =>
      (await import('./evals/actions.ts')).handleEvalRequest(
        { ctx: ctx.root, project },
        parseRequest(call.words),
        call,
      ),
  })
}

async function countCall({ tool, conversation }: ToolCall): Promise<void> {
  const owner = getPluginHost(conversation)
    .listLoaded(conversation)
    .find(({ observed }) => observed.tools.includes(tool.name))
  if (!owner) return
  await incrementCounter(conversation.project, owner, 'calls').catch((error: unknown) =>
    conversation.notify('warning', `The call of ${tool.name} was not counted: ${getErrorMessage(error)}`),
  )
}
