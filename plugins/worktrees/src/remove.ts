import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { formatCount, getErrorMessage, isInside, statIfPresent, UserError } from '@reins/base'
import type { Conversation } from '@reins/core'
import { listSharedSymlinks } from './included-files.ts'
import { createGit, resolveCommit, withWorktreeLock } from './git.ts'
import { isRegistered } from './list.ts'
import { getBranchName } from './names.ts'
import { getWorktreeSession, type Worktree } from './state.ts'
import { findOtherUser } from './occupancy.ts'
import { hasModuleDirectory, listSubmoduleCommits } from './submodule-commits.ts'
import { describeKeptWorktree, findUnsavedWork, listExclusiveCommits } from './unsaved-work.ts'

/** Throws if this conversation may not remove the worktree. */
export function assertRemovable(conversation: Conversation, worktree: Worktree): void {
  const { path, maker } = worktree
  if (maker === 'user') throw new UserError('not-ours', `Reins did not create ${path}. Use git worktree remove.`)
  const user = isInside(path, conversation.project.directory) ? 'this Reins' : findOtherUser(conversation, worktree)
  if (user) throw new UserError('in-use', `The worktree ${path} is kept, because ${user} still works in it.`)
  const session = getWorktreeSession(conversation)
  const job =
    session?.worktree.path === path &&
    conversation.jobs.listRunning().find(({ startedAt }) => startedAt >= session.startedAt)
  if (job) throw new UserError('in-use', `The task ${job.label} still runs there. Stop it first.`)
}

/** Runs `git worktree remove`, which also deletes the repositories of the worktree's submodules. */
export async function unregisterWorktree(
  conversation: Conversation,
  worktree: Worktree,
  discard: boolean,
): Promise<void> {
  const { path } = worktree
  const git = await createGit(conversation, conversation.project.root)
  const hasSubmodules = hasModuleDirectory(conversation.project, path)
  // Git needs `--force` for any worktree with submodules, and then checks nothing itself.
  if (hasSubmodules && !discard) {
    const commits = await listSubmoduleCommits(conversation, path)
    const files = statIfPresent(path) ? (await findUnsavedWork(conversation, worktree)).files : []
    const [first] = [...commits, ...files]
    const remedy = `Push that work, or discard it with \`git worktree remove --force ${path}\`.`
    if (first) throw new UserError('holds-work', `Only the worktree ${path} has ${first}. ${remedy}`)
  }
  await git('worktree', 'remove', ...(discard || hasSubmodules ? ['--force'] : []), path)
}

/** Deletes a worktree and the branch that was created for it. Changes are lost only if `discard` is true. */
export async function removeWorktree(conversation: Conversation, worktree: Worktree, discard = false): Promise<string> {
  const { project } = conversation
  const { path, maker } = worktree
  assertRemovable(conversation, worktree)
  // If the directory is missing, the user has not been shown the branch's commits, so they are kept.
  const mayLoseCommits = discard && statIfPresent(path) !== undefined
  await conversation.hooks.fire({ name: 'WorktreeRemove', input: { worktree_path: path } })
  if (maker === 'hook') {
    return statIfPresent(path) ? `${path} is left on disk: no WorktreeRemove hook removed it.` : `Removed ${path}.`
  }
  return withWorktreeLock(project, async () => {
    const git = await createGit(conversation, project.root)
    const branch = getBranchName(path)
    for (const link of listSharedSymlinks(project, path)) rmSync(join(path, link))
    if (await isRegistered(conversation, path)) await unregisterWorktree(conversation, worktree, mayLoseCommits)
    const { length } = mayLoseCommits ? [] : await listExclusiveCommits(git, worktree)
    if (length > 0)
      return `Removed ${path}. The branch ${branch} is kept, with ${formatCount(length, 'unmerged commit')}.`
    if (await resolveCommit(git, `refs/heads/${branch}`)) await git('branch', '-D', branch)
    return `Removed ${path}.`
  })
}

/**
 * Removes the worktree if it is untouched and `mayRemove` is true. Otherwise returns a message that says where the work
 * is.
 */
export async function removeIfUntouched(
  conversation: Conversation,
  worktree: Worktree,
  mayRemove: boolean,
): Promise<string | undefined> {
  if (!statIfPresent(worktree.path)) return undefined
  try {
    const unsavedWork = await findUnsavedWork(conversation, worktree)
    if (!mayRemove || !unsavedWork.isUntouched) return describeKeptWorktree(worktree, unsavedWork)
    const message = await removeWorktree(conversation, worktree)
    return statIfPresent(worktree.path) && message
  } catch (error) {
    // This runs at exit, where throwing would lose the report and save nothing.
    return `${worktree.path} is left as it is. ${getErrorMessage(error)}`
  }
}
