import { resolveRealPath } from '@reins/base'
import { type Conversation, defineTool, needingPerson, type Tool, type ToolCall } from '@reins/core'
import { getWorktreeSession, toWorktree } from './state.ts'

const isEnabled = (conversation: Conversation): boolean =>
  !conversation.parent &&
  // Entering or leaving a worktree changes the working directory, and so would move the limit.
  !conversation.ctx.permissions.isLimitedToWorkingDirectories(conversation.project, 'write') &&
  (conversation.project.repository !== undefined || conversation.hooks.has('WorktreeCreate'))

/** Creating or removing a worktree needs no approval, except in plan mode. */
const getAccess = (_input: unknown, { mode }: Conversation): { kind: 'other' | 'none' } => ({
  kind: mode === 'plan' ? 'other' : 'none',
})

const SAFE_CHECK = { standing: 'free', reason: 'Reins manages this worktree.' } as const

const resolveTarget = (path: string, conversation: Conversation): string =>
  resolveRealPath(conversation.resolvePath(path))

export const createEnterTool = (): Tool =>
  needingPerson(
    defineTool({
      name: 'EnterWorktree',
      description:
        'Moves this conversation to a git worktree, only when the user asks for one. name makes or reopens one; path enters one that exists.',
      deferred: true,
      parameters: { name: { type: 'string' }, path: { type: 'string' } },
      isEnabled,
      access: getAccess,
      summary: ({ name, path }) => name ?? path ?? '',
      async run({ input: { name, path }, conversation, signal }) {
        const { runEnterWorktree } = await import('./session.ts')
        return runEnterWorktree(conversation, { name, path: path && resolveTarget(path, conversation) }, signal)
      },
    }),
    {
      concern({ input: { path }, conversation }: ToolCall) {
        const target = typeof path === 'string' && path ? resolveTarget(path, conversation) : undefined
        if (target === undefined || toWorktree(conversation.project, target).maker === 'git') return SAFE_CHECK
        return { standing: 'guarded', reason: `${target} would become the working directory.` }
      },
    },
  )

export const createExitTool = (): Tool =>
  needingPerson(
    defineTool({
      name: 'ExitWorktree',
      description: 'Leaves the worktree for the original directory. remove also deletes it and its branch.',
      deferred: true,
      parameters: {
        action: { type: 'string', enum: ['keep', 'remove'], required: true },
        discard_changes: { type: 'boolean', description: 'Remove it even with work in it. The user is asked.' },
      },
      isEnabled,
      access: getAccess,
      summary: ({ action }, conversation) => `${action} ${getWorktreeSession(conversation)?.worktree.path ?? ''}`,
      async preview({ conversation }) {
        const { previewLoss } = await import('./session.ts')
        return { kind: 'markdown', text: await previewLoss(conversation) }
      },
      async run({ input: { action, discard_changes = false }, conversation }) {
        const { runExitWorktree } = await import('./session.ts')
        return runExitWorktree(conversation, action === 'remove', discard_changes)
      },
    }),
    {
      concern: ({ input }) =>
        input['action'] === 'remove' && input['discard_changes'] === true
          ? { standing: 'asked', reason: 'The work in the worktree would be permanently deleted.' }
          : SAFE_CHECK,
    },
  )
