import { join, resolve } from 'node:path'
import {
  findRepository,
  type GitRunner,
  isInside,
  resolveRealPath,
  statIfPresent,
  stripControlCharacters,
  UserError,
} from '@reins/base'
import type { Conversation, Project } from '@reins/core'
import { copyIncludedFiles } from './included-files.ts'
import { addGitExclude, createGit, requireRepository, resolveCommit, withWorktreeLock } from './git.ts'
import { isRegistered } from './list.ts'
import { getBranchName, parsePullRequestNumber, toDirectoryName } from './names.ts'
import { unregisterWorktree } from './remove.ts'
import { getWorktreesDirectory, type Worktree } from './state.ts'
import { cloneSubmodules } from './submodules.ts'

const FETCH_TIMEOUT_MS = 120_000

/** Creates the worktree `name`, or reopens it if it exists. `occupant` is told about submodules that stay empty. */
export async function openWorktree(
  conversation: Conversation,
  name: string,
  signal?: AbortSignal,
  occupant: Conversation = conversation,
): Promise<Worktree> {
  const { project } = conversation
  const directoryName = toDirectoryName(name)
  if (conversation.hooks.has('WorktreeCreate')) return createWithHook(conversation, directoryName, signal)
  const path = join(getWorktreesDirectory(project), directoryName)
  requireRepository(project)
  if (resolveRealPath(path) !== path) {
    throw new UserError(
      'linked',
      `${path} resolves through a symlink to ${resolveRealPath(path)}. Remove the symlink first.`,
    )
  }
  return withWorktreeLock(project, async () => {
    signal?.throwIfAborted()
    if (!statIfPresent(path)) return createWorktree(conversation, occupant, path, parsePullRequestNumber(name), signal)
    const worktree: Worktree = { path, maker: 'git' }
    verifyWorktree(project, worktree)
    return worktree
  })
}

/**
 * Throws unless `path` is a checkout separate from the project's, so that `git reset --hard` there cannot affect the
 * main checkout.
 */
export function verifyWorktree(project: Project, { path, maker }: Worktree): void {
  const rejectPath = (reason: string): never => {
    throw new UserError('not-a-worktree', `Refusing to use ${path} as a worktree: ${reason}.`)
  }
  if (!statIfPresent(path)?.isDirectory()) rejectPath('there is no such directory')
  if (resolveRealPath(path) !== path) rejectPath('it resolves through a symlink')
  const { repository, root } = project
  const mainRoot = repository?.mainRoot ?? root
  if (isInside(path, mainRoot)) rejectPath('it contains the main checkout')
  const found = findRepository(path)
  if (repository && found?.gitDir === repository.commonDir) rejectPath('git would act on the main checkout from there')
  if (maker !== 'hook' && (found?.root !== path || found.commonDir !== repository?.commonDir)) {
    rejectPath('it is not a worktree of this repository')
  }
}

async function createWorktree(
  conversation: Conversation,
  occupant: Conversation,
  path: string,
  pullRequest: string | undefined,
  signal: AbortSignal | undefined,
): Promise<Worktree> {
  const { project, directory } = conversation
  const git = await createGit(conversation, directory)
  const branch = getBranchName(path)
  const sparse = project.settings.get('worktree.sparsePaths')
  // A branch that outlived its directory may contain work, so it is reused unchanged.
  const isNew = (await resolveCommit(git, `refs/heads/${branch}`)) === undefined
  const base = isNew ? await resolveBaseCommit(conversation, git, pullRequest, signal) : undefined
  if (await isRegistered(conversation, path)) await unregisterWorktree(conversation, { path, maker: 'git' }, false)

  // Otherwise `git add .` in the main checkout would commit each worktree as a submodule.
  addGitExclude(project, '.claude/worktrees/')
  const targetArgs = base === undefined ? [path, branch] : ['--no-track', '-b', branch, path, base]
  await git('worktree', 'add', '--quiet', ...(sparse.length > 0 ? ['--no-checkout'] : []), ...targetArgs)
  try {
    if (sparse.length > 0) {
      const worktreeGit = await createGit(conversation, path)
      await worktreeGit('sparse-checkout', 'set', '--cone', ...sparse)
      await worktreeGit('checkout', '--quiet', branch)
    }
    const sources = [findRepository(directory)?.root, project.root, project.repository?.mainRoot]
    for (const warning of await cloneSubmodules(
      conversation,
      path,
      sources.flatMap((source) => source ?? []),
    )) {
      conversation.notify('warning', warning)
      occupant.remind(warning)
    }
    await copyIncludedFiles(conversation, path)
  } catch (error) {
    // Otherwise the next attempt would reopen an incomplete worktree, where a commit could delete every file.
    await git('worktree', 'remove', '--force', path)
    if (isNew) await git('branch', '-D', branch)
    throw error
  }
  return { path, maker: 'git', base, isFetched: pullRequest !== undefined }
}

async function resolveBaseCommit(
  conversation: Conversation,
  git: GitRunner,
  pullRequest: string | undefined,
  signal: AbortSignal | undefined,
): Promise<string> {
  if (pullRequest) await fetchPullRequest(conversation, pullRequest, signal)
  const isFresh = conversation.project.settings.get('worktree.baseRef') !== 'head'
  for (const name of pullRequest ? ['FETCH_HEAD'] : [...(isFresh ? ['refs/remotes/origin/HEAD'] : []), 'HEAD']) {
    const commit = await resolveCommit(git, name)
    if (commit) return commit
  }
  throw new UserError('no-commit', 'A worktree starts from a commit, and this repository has none yet.')
}

async function fetchPullRequest(conversation: Conversation, number: string, signal?: AbortSignal): Promise<void> {
  const fetchSignal = AbortSignal.any([AbortSignal.timeout(FETCH_TIMEOUT_MS), ...(signal ? [signal] : [])])
  const git = await createGit(conversation, conversation.directory, fetchSignal)
  // GitHub's ref format, then GitLab's.
  await git('fetch', '--quiet', 'origin', `refs/pull/${number}/head`).catch(() =>
    git('fetch', '--quiet', 'origin', `refs/merge-requests/${number}/head`),
  )
}

async function createWithHook(conversation: Conversation, name: string, signal?: AbortSignal): Promise<Worktree> {
  const { project } = conversation
  const startedAt = Date.now()
  const { blocked, printed, specific } = await conversation.hooks.fire({
    name: 'WorktreeCreate',
    input: { name },
    signal,
  })
  if (blocked !== undefined) throw new UserError('hook-failed', `The WorktreeCreate hook failed. ${blocked}`.trim())
  const lines = printed.flatMap((text) => stripControlCharacters(text).split('\n')).map((line) => line.trim())
  const hookPath = specific.map((output) => output['worktreePath']).find(Boolean) ?? lines.findLast(Boolean)
  if (typeof hookPath !== 'string') throw new UserError('hook-failed', 'The WorktreeCreate hook printed no path.')
  const resolvedPath = resolve(project.directory, hookPath)
  // Anyone may have committed a symlink inside the repository, so it is left unresolved for `verifyWorktree` to reject.
  const worktree: Worktree = {
    path: isInside(project.root, resolvedPath) ? resolvedPath : resolveRealPath(resolvedPath),
    maker: 'hook',
  }
  verifyWorktree(project, worktree)
  // A hook may return an existing directory that contains work. The 20 ms margin allows for coarse file timestamps.
  const isNew = (statIfPresent(worktree.path)?.birthtimeMs ?? 0) > startedAt - 20
  return isNew ? { ...worktree, base: Date.now() } : worktree
}
