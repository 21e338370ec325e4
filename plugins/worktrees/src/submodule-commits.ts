import { dirname, join, relative, resolve } from 'node:path'
import { createReadOnlyGit, findRepository, listDirectory, readText, statIfPresent } from '@reins/base'
import type { Conversation, Project } from '@reins/core'
import { assertGitSafe, listCommits, requireRepository } from './git.ts'

/** Returns the directory in which git registers the worktree at `path`, which itself may be missing. */
function findWorktreeGitDirectory(project: Project, path: string): string | undefined {
  const registry = join(requireRepository(project).commonDir, 'worktrees')
  return listDirectory(registry)
    .map((name) => join(registry, name))
    .find((gitDir) => dirname(resolve(gitDir, readText(join(gitDir, 'gitdir'))?.trim() ?? '')) === path)
}

/** Lists the repositories under `directory`, and their own submodules. A submodule's name may contain slashes. */
function listModuleDirectories(directory: string): string[] {
  if (!statIfPresent(directory)?.isDirectory()) return []
  if (statIfPresent(join(directory, 'HEAD'))?.isFile())
    return [directory, ...listModuleDirectories(join(directory, 'modules'))]
  return listDirectory(directory).flatMap((name) => listModuleDirectories(join(directory, name)))
}

/** Whether git keeps a submodule's repository for the worktree at `path`, and deletes it with the worktree. */
export function hasModuleDirectory(project: Project, path: string): boolean {
  const gitDir = findWorktreeGitDirectory(project, path)
  return gitDir !== undefined && statIfPresent(join(gitDir, 'modules')) !== undefined
}

/**
 * Lists the commits that exist only in the submodules of the worktree at `path`, deinitialized ones included.
 * `checkouts` are the paths of those that are checked out, relative to the worktree.
 */
export async function listSubmoduleCommits(
  conversation: Conversation,
  path: string,
  checkouts: string[] = [],
): Promise<string[]> {
  const { repository, root } = conversation.project
  const gitDir = repository && findWorktreeGitDirectory(conversation.project, path)
  /** For each submodule's git directory, its name and the git directories of its other copies. */
  const modules = new Map<string, { name: string; copies: string[] }>()
  for (const directory of gitDir ? listModuleDirectories(join(gitDir, 'modules')) : []) {
    const name = relative(join(gitDir ?? '', 'modules'), directory)
    const parents = new Set(repository ? [repository.gitDir, repository.commonDir] : [])
    modules.set(directory, { name: directory, copies: [...parents].map((parent) => join(parent, 'modules', name)) })
  }
  for (const name of checkouts) {
    const [own, copy] = [path, root].map((checkout) => findRepository(join(checkout, name))?.gitDir)
    if (own) modules.set(own, { name, copies: [...(modules.get(own)?.copies ?? []), ...(copy ? [copy] : [])] })
  }

  if (modules.size > 0) await assertGitSafe(conversation, root)
  const git = createReadOnlyGit(conversation.project, root)
  const commits: string[] = []
  for (const [directory, { name, copies }] of modules) {
    // The directory that `core.worktree` names may be missing.
    const runIn = (other: string, ...args: string[]): Promise<string> =>
      git(`--git-dir=${other}`, `--work-tree=${other}`, ...args)
    const otherCopies = new Set(copies.filter((copy) => copy !== directory && statIfPresent(join(copy, 'HEAD'))))
    const tips = await Promise.all(
      [...otherCopies].map((copy) => runIn(copy, 'rev-list', '--no-walk', '--all', '--reflog')),
    )
    const saved = new Set(tips.join('\n').split('\n').filter(Boolean))
    // A commit of the worktree's branch may refer to a submodule commit that is now only in the reflog.
    const revisions = ['--all', '--reflog', '--not', '--remotes', ...saved]
    const lines = await listCommits((...args) => runIn(directory, ...args), ...revisions)
    commits.push(...lines.map((line) => `${line} (in the submodule ${name})`))
  }
  return commits
}
