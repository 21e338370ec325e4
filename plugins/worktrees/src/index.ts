import type { Context } from '@deepseek-ai/cordis'
import { type Command, registerExtensions, registerTools } from '@reins/core'
import { getInitialWorktree, getWorktreeSession, toWorktree } from './state.ts'
import { createEnterTool, createExitTool } from './tools.ts'

export const name = 'reins-worktrees'
export const inject = ['tools', 'slashCommands']

const branchCommand: Command = {
  name: 'branch',
  description: 'List, switch, merge and clean up worktrees',
  hint: '[switch NAME | exit | merge NAME | remove NAME | clean]',
  run: async (args, conversation) => (await import('./command.ts')).runBranch(args, conversation),
}

/** The git code loads only when a worktree is requested. */
export function apply(ctx: Context): void {
  registerTools(ctx, createEnterTool(), createExitTool())
  ctx.slashCommands.register(branchCommand)
  ctx.on('reins/prepare', async (conversation) => {
    const { parent, project, agent } = conversation
    // Reins was launched inside a Reins-created worktree, which another Reins process must not clean up.
    if (!parent && toWorktree(project, project.root).maker === 'git') {
      const { markInUse } = await import('./occupancy.ts')
      agent.ctx.effect(() => markInUse(project.root))
    }
    const requested = getInitialWorktree(conversation)
    if (requested) await (await import('./session.ts')).enterInitialWorktree(conversation, requested)
  })
  ctx.on('reins/close', async (conversation, reason) => {
    if (!conversation.parent && getWorktreeSession(conversation))
      await (await import('./session.ts')).closeWorktreeSession(conversation, reason)
  })
  registerExtensions(ctx, {
    isolateSubagent: async (subagent, signal) => (await import('./isolation.ts')).isolateSubagent(subagent, signal),
  })
}
