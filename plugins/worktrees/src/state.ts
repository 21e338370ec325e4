import { dirname, join } from 'node:path'
import { stateFor, statIfPresent } from '@reins/base'
import type { Conversation, Project } from '@reins/core'
import * as z from 'zod/mini'

export const RECORD_KEY = 'worktree'

const Worktree = z.object({
  path: z.string(),
  /** `git`: under `.claude/worktrees`. `hook`: made by a WorktreeCreate hook. `user`: any other, never removed. */
  maker: z.enum(['git', 'hook', 'user']),
  /**
   * The commit that git created it at, or the time in ms at which a hook created it. Undefined if it already existed.
   */
  base: z.optional(z.union([z.string(), z.number()])),
  /** It was created from a pull request, whose commits are on origin although no local branch has them. */
  isFetched: z.optional(z.boolean()),
  /** Its name was generated, so it is removed at exit if untouched. */
  isNameless: z.optional(z.boolean()),
})

export type Worktree = z.infer<typeof Worktree>

/** The period during which a conversation works in a worktree. */
export interface WorktreeSession {
  worktree: Worktree
  startedAt: Date
  end: () => void
}

export const worktreeSessions = new WeakMap<Conversation, WorktreeSession>()
export const getWorktreeSession = (conversation: Conversation): WorktreeSession | undefined =>
  worktreeSessions.get(conversation)

export const getRecordedWorktree = ({ record }: Conversation): Worktree | undefined => record.get(RECORD_KEY, Worktree)

/** Returns the user's current worktree since launch, so that `/clear` and a rewind continue in it. */
export const getProjectState = stateFor((_: Project): { hasStarted?: boolean; worktree?: Worktree | undefined } => ({}))

/** A worktree goes in the git directory only if no directory owns that, or if one is already there. */
export function getWorktreesDirectory({ repository, root }: Project): string {
  const inMainRoot = join(repository?.mainRoot ?? root, '.claude', 'worktrees')
  if (!repository?.ownerRoot || statIfPresent(inMainRoot)) return inMainRoot
  return join(repository.ownerRoot, '.claude', 'worktrees')
}

/** Describes the existing worktree at `path`. */
export const toWorktree = (project: Project, path: string): Worktree => ({
  path,
  maker: dirname(path) === getWorktreesDirectory(project) ? 'git' : 'user',
})

/** Returns the value of `--worktree`, or the worktree that a main conversation returns to. */
export function getInitialWorktree(conversation: Conversation): Worktree | string | true | undefined {
  const { parent, project, origin } = conversation
  if (parent) return undefined
  const projectState = getProjectState(project)
  const isFirst = !projectState.hasStarted
  const carried = origin === 'clear' ? projectState.worktree : undefined
  Object.assign(projectState, { hasStarted: true, worktree: undefined })
  // `--fork-session` does not inherit the original conversation's worktree.
  if (isFirst && origin === 'fork' && getRecordedWorktree(conversation)) conversation.record.set(RECORD_KEY, undefined)
  const flag = isFirst ? project.options.worktree : undefined
  return typeof flag === 'string' ? flag : (getRecordedWorktree(conversation) ?? flag ?? carried)
}
