import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import {
  findRepository,
  formatCount,
  type GitRunner,
  readCurrentBranch,
  type Repository,
  splitNulDelimited,
  statIfPresent,
} from '@reins/base'
import type { Conversation } from '@reins/core'
import { listSharedSymlinks } from './included-files.ts'
import { createGit, listCommits, resolveCommit } from './git.ts'
import { getBranchName } from './names.ts'
import type { Worktree } from './state.ts'
import { listSubmoduleCommits } from './submodule-commits.ts'
import { isCheckout, listGitlinks } from './submodules.ts'

/** Paths that tools regenerate, so they do not count as work. */
const CACHE_PATH =
  /(?:^|\/)(?:node_modules|__pycache__|\.(?:venv|tox|gradle|turbo|next|cache|\w+_cache)|\.DS_Store)(?:\/|$)/

/** The work that exists only in a worktree. */
export interface UnsavedWork {
  branch: string | undefined
  /** The files that removing it would lose: changed, untracked, and ignored ones too. */
  files: string[]
  /** The commits that no other branch, tag or remote has. */
  commits: string[]
  /** The worktree has not changed since it was created. */
  isUntouched: boolean
}

export const hasUnsavedWork = ({ files, commits }: UnsavedWork): boolean => files.length + commits.length > 0

export function describeWork({ files, commits }: UnsavedWork): string {
  const parts = [
    commits.length > 0 && formatCount(commits.length, 'unmerged commit'),
    files.length > 0 && formatCount(files.length, 'uncommitted file'),
  ]
  return parts.filter(Boolean).join(' and ') || 'nothing unmerged'
}

/** Describes a kept worktree, with its path and branch, so that the user can return to it. */
export function describeKeptWorktree({ path }: Worktree, unsavedWork: UnsavedWork): string {
  return `The worktree ${path} is kept${unsavedWork.branch ? `, on the branch ${unsavedWork.branch}` : ''}. It contains ${describeWork(unsavedWork)}.`
}

/** Formats the files and commits as Markdown, for a user who is asked to discard them. */
export function formatWork(unsavedWork: UnsavedWork): string {
  const lines = [...unsavedWork.commits, ...unsavedWork.files].map((line) => `    ${line.replaceAll('\n', ' ')}`)
  return `It contains ${describeWork(unsavedWork)}.\n\n${lines.slice(0, 30).join('\n')}${lines.length > 30 ? '\n    …' : ''}`
}

export async function findUnsavedWork(conversation: Conversation, worktree: Worktree): Promise<UnsavedWork> {
  const { path, maker, base } = worktree
  const repository = findRepository(path)
  if (repository?.root !== path) return findWorkWithoutGit(worktree)
  const git = await createGit(conversation, path)
  const branch = readCurrentBranch(repository)
  const { files, submodules } = await scanCheckout(conversation, path, '')
  const commits = [
    ...(await listUnmergedCommits(git, worktree, repository)),
    ...(await listSubmoduleCommits(conversation, path, submodules)),
  ]
  const isAtBase = maker === 'hook' ? base !== undefined : (await resolveCommit(git, 'HEAD')) === base
  return { branch, files, commits, isUntouched: isAtBase && files.length + commits.length === 0 }
}

/**
 * Lists the unsaved files and the submodule checkouts under `prefix`, a checkout in the worktree `root`. All paths are
 * relative to `root`.
 */
async function scanCheckout(
  conversation: Conversation,
  root: string,
  prefix: string,
): Promise<{ files: string[]; submodules: string[] }> {
  const path = join(root, prefix)
  const git = await createGit(conversation, path)
  const names = [
    ...(await listUncommittedFiles(conversation, git, root, prefix)),
    ...(await listHiddenChanges(git, path)),
  ]
  const files = [...new Set(names)].map((name) => join(prefix, name))
  const submodules: string[] = []
  for (const gitlink of await listGitlinks(git)) {
    const name = join(prefix, gitlink.path)
    if (!lstatSync(join(root, name), { throwIfNoEntry: false })?.isDirectory()) continue
    // Git ignores the files in the directory of a submodule that is not checked out.
    const inner = isCheckout(join(root, name)) ? await scanCheckout(conversation, root, name) : undefined
    files.push(...(inner?.files ?? walkFiles(root, name)))
    if (inner) submodules.push(name, ...inner.submodules)
  }
  return { files, submodules }
}

function listUnmergedCommits(git: GitRunner, worktree: Worktree, repository: Repository): Promise<string[]> {
  const isClone = repository.gitDir === repository.commonDir
  // Removing a clone also removes its branches and its stash.
  if (isClone) return listCommits(git, 'HEAD', '--branches', 'refs/stash', '--not', '--remotes')
  return listExclusiveCommits(git, worktree, readCurrentBranch(repository) ?? 'HEAD')
}

/** Lists the commits reachable only from the worktree's own branch or from `checkedOut`. */
export function listExclusiveCommits(
  git: GitRunner,
  { path, base, isFetched }: Worktree,
  checkedOut?: string,
): Promise<string[]> {
  const ownBranches = checkedOut ? [getBranchName(path), checkedOut] : [getBranchName(path)]
  const tips = ownBranches.map((name) => (name === 'HEAD' ? name : `refs/heads/${name}`))
  const others = [
    ...ownBranches.map((name) => `--exclude=${name}`),
    '--branches',
    '--tags',
    '--remotes',
    'main-worktree/HEAD',
  ]
  return listCommits(git, ...tips, '--not', ...others, ...(isFetched && typeof base === 'string' ? [base] : []))
}

/** Lists the changed files among those marked `assume-unchanged` or `skip-worktree`, which `git status` skips. */
async function listHiddenChanges(git: GitRunner, path: string): Promise<string[]> {
  const changed: string[] = []
  for (const entry of splitNulDelimited(await git('ls-files', '-z', '-v', '--stage'))) {
    const [, hash, name] = /^[a-zS] \d+ (\w+) \d\t(.*)$/s.exec(entry) ?? []
    // A sparse checkout also marks the files that it omits.
    if (name === undefined || !statIfPresent(join(path, name))?.isFile()) continue
    if ((await git('hash-object', '--', name)).trim() !== hash) changed.push(name)
  }
  return changed
}

async function listUncommittedFiles(
  { project }: Conversation,
  git: GitRunner,
  root: string,
  prefix: string,
): Promise<string[]> {
  const path = join(root, prefix)
  const flags = ['--no-renames', '--untracked-files=all', '--ignored=matching', '--ignore-submodules=none']
  const entries = splitNulDelimited(await git('status', '--porcelain', '-z', ...flags))
  const symlinks = listSharedSymlinks(project, root)
  const isUnique = (name: string): boolean => !isCopy(join(path, name), join(project.root, prefix, name))
  const isWork = (entry: string): boolean => {
    const name = entry.slice(3)
    if (symlinks.includes(join(prefix, name))) return false
    if (!entry.startsWith('!!')) return true
    return !CACHE_PATH.test(name) && (name.endsWith('/') ? walkFiles(path, name).some(isUnique) : isUnique(name))
  }
  return entries.filter(isWork).map((entry) => entry.slice(3))
}

function findWorkWithoutGit({ path, base }: Worktree): UnsavedWork {
  const isNewer = (name: string): boolean => typeof base !== 'number' || lstatSync(join(path, name)).ctimeMs > base + 1
  const files = walkFiles(path).filter(isNewer).toArray()
  return { branch: undefined, files, commits: [], isUntouched: base !== undefined && files.length === 0 }
}

/** Yields files lazily, since the first file of a large build directory usually decides the result. */
function* walkFiles(root: string, directory = ''): Generator<string> {
  for (const entry of readdirSync(join(root, directory), { withFileTypes: true })) {
    const name = join(directory, entry.name)
    if (CACHE_PATH.test(name)) continue
    yield* entry.isDirectory() ? walkFiles(root, name) : [name]
  }
}

/** Whether the main checkout has the same file, as after `.worktreeinclude`. */
function isCopy(file: string, original: string): boolean {
  const [ours, theirs] = [file, original].map((path) => lstatSync(path, { throwIfNoEntry: false }))
  if (!ours || ours.size !== theirs?.size) return false
  if (ours.isSymbolicLink() && theirs.isSymbolicLink()) return readlinkSync(file) === readlinkSync(original)
  return ours.isFile() && theirs.isFile() && readFileSync(file).equals(readFileSync(original))
}
