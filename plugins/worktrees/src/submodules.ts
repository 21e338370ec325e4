import { rmSync } from 'node:fs'
import { join } from 'node:path'
import {
  findRepository,
  getErrorMessage,
  type GitRunner,
  listDirectory,
  resolveRealPath,
  splitNulDelimited,
  statIfPresent,
} from '@reins/base'
import type { Conversation } from '@reins/core'
import { createGit, resolveCommit } from './git.ts'

/** A submodule's entry in the index. */
export interface Gitlink {
  path: string
  commit: string
}

export async function listGitlinks(git: GitRunner): Promise<Gitlink[]> {
  return splitNulDelimited(await git('ls-files', '-z', '--stage')).flatMap((entry) => {
    const [, commit, path] = /^160000 (\w+) \d\t(.*)$/s.exec(entry) ?? []
    return commit && path ? { path, commit } : []
  })
}

export const isCheckout = (directory: string): boolean =>
  statIfPresent(directory)?.isDirectory() === true && findRepository(directory)?.root === directory

/**
 * Clones each submodule of the new checkout `target`, and their submodules, from its copy in one of `sources`. Returns a
 * sentence for each one that is left empty. `git submodule update` would use the network and the `update` commands.
 */
export async function cloneSubmodules(
  conversation: Conversation,
  target: string,
  sources: string[],
): Promise<string[]> {
  if (!statIfPresent(join(target, '.gitmodules'))) return []
  const git = await createLocalGit(conversation, target)
  const warnings: string[] = []
  for (const gitlink of await listGitlinks(git)) {
    const directory = join(target, gitlink.path)
    // A sparse checkout omits it.
    if (!statIfPresent(directory)?.isDirectory() || resolveRealPath(directory) !== directory) continue
    const copies = sources.map((source) => join(source, gitlink.path)).filter(isCheckout)
    try {
      if (!copies[0]) throw new Error(`It is not checked out in ${sources[0]}.`)
      await cloneSubmodule(conversation, git, gitlink, copies[0], directory)
    } catch (error) {
      for (const name of listDirectory(directory)) rmSync(join(directory, name), { recursive: true, force: true })
      const remedy = 'To fetch it, run `git submodule update --init --recursive` in the worktree.'
      warnings.push(`The submodule ${directory} is empty. ${getErrorMessage(error)} ${remedy}`)
      continue
    }
    warnings.push(...(await cloneSubmodules(conversation, directory, copies)))
  }
  return warnings
}

/**
 * Fetches the commits that the checkout `source` records for its submodules, and for theirs, into the submodules of
 * `target`. A ref keeps each one from being pruned.
 */
export async function copySubmoduleCommits(conversation: Conversation, source: string, target: string): Promise<void> {
  if (!statIfPresent(join(source, '.gitmodules'))) return
  for (const { path, commit } of await listGitlinks(await createLocalGit(conversation, source))) {
    const [from, to] = [join(source, path), join(target, path)]
    if (!isCheckout(from) || !isCheckout(to)) continue
    const git = await createLocalGit(conversation, to)
    if (!(await resolveCommit(git, commit))) {
      await git('fetch', '--quiet', '--no-tags', '--no-recurse-submodules', from, `${commit}:refs/reins/${commit}`)
    }
    await copySubmoduleCommits(conversation, from, to)
  }
}

/** Returns a git runner that runs no hook and reaches only local repositories. */
function createLocalGit(conversation: Conversation, directory: string, ...config: string[]): Promise<GitRunner> {
  const restrictions = ['core.hooksPath=/dev/null', 'protocol.allow=never', 'protocol.file.allow=always']
  return createGit(conversation, directory, undefined, [...restrictions, 'submodule.recurse=false', ...config])
}

async function cloneSubmodule(
  conversation: Conversation,
  parentGit: GitRunner,
  { path, commit }: Gitlink,
  source: string,
  directory: string,
): Promise<void> {
  const sourceGit = await createLocalGit(conversation, source)
  await sourceGit('cat-file', '-e', commit).catch((cause: unknown) => {
    throw new Error(`Its commit ${commit.slice(0, 12)} is not in ${source}.`, { cause })
  })
  const url = (await sourceGit('config', '--default', '', 'remote.origin.url')).trim()
  await parentGit('submodule', '--quiet', 'init', '--', `:(literal)${path}`)
  await parentGit('clone', '--quiet', '--no-checkout', '--origin', 'origin', '--', source, directory)
  // Otherwise Git LFS would download from the URL in the submodule's `.lfsconfig`.
  const git = await createLocalGit(conversation, directory, `lfs.url=file://${source}`)
  await git('checkout', '--quiet', '--detach', commit)
  if (url) {
    // The clone took the source's local branches for those of origin, which would make them look pushed.
    await git('remote', 'set-head', 'origin', '--delete')
    await git('fetch', '--quiet', '--prune', source, '+refs/remotes/origin/*:refs/remotes/origin/*')
    await git('remote', 'set-url', 'origin', '--', url)
  }
  await parentGit('submodule', '--quiet', 'absorbgitdirs', '--', `:(literal)${path}`)
}
