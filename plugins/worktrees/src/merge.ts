import { type GitRunner, listAncestorDirectories, readCurrentBranch, splitNulDelimited, UserError } from '@reins/base'
import type { Conversation } from '@reins/core'
import { createGit, requireRepository, resolveCommit } from './git.ts'
import type { Worktree } from './state.ts'
import { copySubmoduleCommits } from './submodules.ts'
import { findUnsavedWork } from './unsaved-work.ts'

const MAX_LISTED_FILES = 5

const formatFileList = (names: string[]): string =>
  names.slice(0, MAX_LISTED_FILES).join(', ') +
  (names.length > MAX_LISTED_FILES ? ` and ${names.length - MAX_LISTED_FILES} more` : '')

const hasChanges = async (git: GitRunner): Promise<boolean> =>
  (await git('status', '--porcelain', '--untracked-files=no')) !== ''

/**
 * Merges the worktree into the launch checkout. That checkout must be clean, since only then can a failed merge be
 * fully aborted.
 */
export async function mergeWorktree(conversation: Conversation, worktree: Worktree): Promise<string> {
  const { path } = worktree
  const repository = requireRepository(conversation.project)
  const [git, worktreeGit] = await Promise.all([
    createGit(conversation, repository.root),
    createGit(conversation, path),
  ])
  if (await hasChanges(worktreeGit)) throw new UserError('uncommitted', `Commit the changes in ${path} first.`)
  if ((await hasChanges(git)) || (await resolveCommit(git, 'MERGE_HEAD'))) {
    throw new UserError('uncommitted', `Commit or stash the changes in ${repository.root} first.`)
  }
  const { branch, files } = await findUnsavedWork(conversation, worktree)
  const source = branch ?? (await worktreeGit('rev-parse', 'HEAD')).trim()
  const target = readCurrentBranch(repository) ?? 'the detached head'
  const overwrittenFiles = await findOverwrittenIgnoredFiles(git, source)
  if (overwrittenFiles.length > 0) {
    const remedy = 'Move them, or remove them from the branch.'
    throw new UserError(
      'in-the-way',
      `Nothing was merged, as it would replace ignored files: ${formatFileList(overwrittenFiles)}. ${remedy}`,
    )
  }
  // The merged commits may refer to submodule commits that only the worktree has.
  await copySubmoduleCommits(conversation, path, repository.root)
  await git('merge', '--no-edit', source).catch(async (error: unknown) => {
    if (!(await resolveCommit(git, 'MERGE_HEAD'))) throw error
    const conflicts = splitNulDelimited(await git('diff', '-z', '--name-only', '--diff-filter=U'))
    await git('merge', '--abort')
    if (conflicts.length === 0) throw error
    const remedy = `Merge ${target} into the worktree and resolve them there.`
    throw new UserError(
      'conflict',
      `Nothing was merged, because of conflicts in ${formatFileList(conflicts)}. ${remedy}`,
    )
  })
  conversation.remind(`The user merged ${source} into ${target}.`)
  const rest = files.length > 0 ? ` Not in any commit, and so not merged: ${formatFileList(files)}.` : ''
  // Git leaves each submodule at its old commit, which the next `git commit -a` would record again.
  const reminder = (await hasChanges(git)) ? ' Run `git submodule update --recursive` to check out its submodules.' : ''
  return `Merged ${source} into ${target}.${rest}${reminder}`
}

/**
 * Lists the ignored files that merging `source` would overwrite. Git overwrites them silently, and respects
 * `--no-overwrite-ignore` only in a fast-forward.
 */
async function findOverwrittenIgnoredFiles(git: GitRunner, source: string): Promise<string[]> {
  const incoming = new Set(
    splitNulDelimited(
      await git('diff', '-z', '--name-only', '--no-renames', '--diff-filter=d', `HEAD...${source}`, '--'),
    ),
  )
  const needed = new Set([...incoming].flatMap(listAncestorDirectories))
  const ignored = splitNulDelimited(await git('ls-files', '-z', '--others', '--ignored', '--exclude-standard'))
  const replaced = ignored.flatMap((name) =>
    needed.has(name) ? name : listAncestorDirectories(name).filter((ancestor) => incoming.has(ancestor)),
  )
  return [...new Set(replaced)]
}
