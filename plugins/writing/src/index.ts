import type { Context } from '@deepseek-ai/cordis'
import { resolveRealPath } from '@reins/base'
import { type Command, registerTools, type ToolCall } from '@reins/core'
import { resolveArticle } from './files.ts'
import { PROTECTED_FILE } from './names.ts'
import { createCheckTool, createRunTool, getActiveArticles } from './tools.ts'

export const name = 'reins-writing'
export const inject = ['tools', 'slashCommands']

const writingCommand: Command = {
  name: 'writing',
  description: "Show an article's run, and what an edit changed or lost",
  hint: '[BEFORE] ARTICLE',
  run: async (args, conversation) => (await import('./actions.ts')).runWriting(args, conversation),
}

/** An edit could be hidden by making the same one in the original. */
async function guardOriginals(call: ToolCall): Promise<string | undefined> {
  if (call.tool.name === 'writing_run') return undefined
  const protectedPath = (await call.conversation.ctx.permissions.listWrittenFiles(call)).find((path) =>
    PROTECTED_FILE.test(resolveRealPath(path)),
  )
  return protectedPath && `Only writing_run writes ${protectedPath}.`
}

export function apply(ctx: Context): void {
  registerTools(ctx, createRunTool(), createCheckTool())
  ctx.slashCommands.register(writingCommand)
  ctx.on('reins/veto', guardOriginals)
  ctx.on('reins/stopping', async (conversation) => {
    const paths = getActiveArticles(conversation)
    for (const path of paths) (await import('./actions.ts')).notifyOpenPass(resolveArticle(conversation, path))
    paths.clear()
  })
}
