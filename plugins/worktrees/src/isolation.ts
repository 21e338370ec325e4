import { statIfPresent } from '@reins/base'
import type { Conversation, WorktreeLease } from '@reins/core'
import { openWorktree, verifyWorktree } from './create.ts'
import { removeIfUntouched } from './remove.ts'
import { getRecordedWorktree, getWorktreeSession } from './state.ts'
import { enterWorktree } from './occupancy.ts'

/** Implements `isolation: worktree`. A resumed subagent gets its previous worktree. */
export async function isolateSubagent(subagent: Conversation, signal: AbortSignal): Promise<WorktreeLease> {
  const owner = subagent.parent ?? subagent
  const earlier = getRecordedWorktree(subagent)
  const isKept = earlier && statIfPresent(earlier.path)
  if (isKept) verifyWorktree(subagent.project, earlier)
  const worktree = isKept ? earlier : await openWorktree(owner, `agent-${subagent.id.slice(0, 8)}`, signal, subagent)
  enterWorktree(subagent, worktree)
  subagent.remind(`You work in the worktree ${worktree.path}. Paths in the main checkout refer to their copies here.`)
  return {
    release() {
      getWorktreeSession(subagent)?.end()
      return removeIfUntouched(owner, worktree, true)
    },
  }
}
