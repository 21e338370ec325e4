import type { Conversation } from '@reins/core'
import { createGit, requireRepository } from './git.ts'
import { toWorktree, type Worktree } from './state.ts'

/** Lists the worktrees registered with git, except the main checkout. A worktree's directory may be missing. */
export async function listRegisteredWorktrees(conversation: Conversation): Promise<Worktree[]> {
  const { project } = conversation
  const git = await createGit(conversation, requireRepository(project).root)
  const paths = (await git('worktree', 'list', '--porcelain')).match(/(?<=^worktree ).+/gm) ?? []
  return paths.slice(1).map((path) => toWorktree(project, path))
}

export async function isRegistered(conversation: Conversation, path: string): Promise<boolean> {
  return (await listRegisteredWorktrees(conversation)).some((worktree) => worktree.path === path)
}
