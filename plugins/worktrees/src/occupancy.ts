import { randomUUID } from 'node:crypto'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import {
  findRepository,
  getProcessIdentity,
  hasCode,
  isInside,
  isProcessAlive,
  listDirectory,
  statIfPresent,
} from '@reins/base'
import { type Conversation, markFolder } from '@reins/core'
import { getProjectState, getWorktreeSession, RECORD_KEY, type Worktree, worktreeSessions } from './state.ts'

/** Moves a conversation into a worktree, and blocks its writes to the checkouts that it came from. */
export function enterWorktree(conversation: Conversation, worktree: Worktree): void {
  const { project, record, parent } = conversation
  const { path } = worktree
  getWorktreeSession(conversation)?.end()
  const checkouts = [project.root, project.repository?.mainRoot, project.repository?.ownerRoot].flatMap(
    (root) => root ?? [],
  )
  const disposers = [...checkouts.map((checkout) => markFolder(conversation, checkout, 'fenced')), markInUse(path)]
  const end = (): void => {
    worktreeSessions.delete(conversation)
    for (const dispose of disposers) dispose()
  }
  worktreeSessions.set(conversation, { worktree, startedAt: new Date(), end })
  record.set(RECORD_KEY, worktree)
  if (!parent) getProjectState(project).worktree = worktree
  const counterpart = join(path, relative(project.root, project.directory))
  conversation.cwd = conversation.directory = statIfPresent(counterpart)?.isDirectory() ? counterpart : path
}

/** Returns a main conversation to the launch directory. */
export function leaveWorktree(conversation: Conversation): void {
  const { project, record } = conversation
  getWorktreeSession(conversation)?.end()
  record.set(RECORD_KEY, undefined)
  getProjectState(project).worktree = undefined
  conversation.cwd = conversation.directory = project.directory
}

/** Describes another conversation or process that uses the worktree, if any. */
export function findOtherUser(conversation: Conversation, { path }: Worktree): string | undefined {
  const others = conversation.ctx.conversations.list().filter((other) => other !== conversation)
  const user = others.find(({ directory }) => isInside(path, directory))
  if (user) return user.parent ? 'a subagent' : 'another conversation'
  const markerDirectory = getMarkerDirectory(path)
  const marker = (markerDirectory ? listDirectory(markerDirectory) : []).find(
    (name) => Number.parseInt(name) !== process.pid && isProcessAlive(name),
  )
  return marker && `another Reins (process ${Number.parseInt(marker)})`
}

/**
 * Returns the directory of per-process marker files. It is in the worktree's git directory, so it is removed with the
 * worktree.
 */
function getMarkerDirectory(path: string): string | undefined {
  const repository = findRepository(path)
  return repository?.root === path ? join(repository.gitDir, 'reins-users') : undefined
}

/**
 * Marks the worktree as used by this process, and returns the function that unmarks it. `git worktree lock` supports
 * only one user, and outlives a crash.
 */
export function markInUse(path: string): () => void {
  const markerDirectory = getMarkerDirectory(path)
  if (markerDirectory === undefined) return () => {}
  const file = join(markerDirectory, `${getProcessIdentity()}.${randomUUID()}`)
  try {
    mkdirSync(markerDirectory, { recursive: true })
    writeFileSync(file, '')
  } catch (error) {
    // A read-only repository is still usable.
    if (hasCode(error, 'EACCES', 'EPERM', 'EROFS')) return () => {}
    throw error
  }
  return () => rmSync(file, { force: true })
}
