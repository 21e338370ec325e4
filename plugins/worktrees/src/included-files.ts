import { cpSync, lstatSync, mkdirSync, readlinkSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { resolveRealPath, splitNulDelimited, statIfPresent } from '@reins/base'
import type { Conversation, Project } from '@reins/core'
import { addGitExclude, createGit } from './git.ts'

const INCLUDE_FILE = '.worktreeinclude'

/**
 * Adds what git does not check out: symlinks to the shared directories, and the ignored files listed in
 * `.worktreeinclude`.
 */
export async function copyIncludedFiles(conversation: Conversation, worktree: string): Promise<void> {
  const { project } = conversation
  const { root, settings } = project
  const addEntry = (name: string, createEntry: (source: string, target: string) => void): void => {
    const target = join(worktree, name)
    // The checkout may contain a symlink that points outside it.
    if (resolveRealPath(target) !== target || statIfPresent(target)) return
    mkdirSync(dirname(target), { recursive: true })
    createEntry(join(root, name), target)
  }
  for (const name of settings.get('worktree.symlinkDirectories').map(trimSlashes)) {
    if (!statIfPresent(join(root, name))) continue
    addEntry(name, symlinkSync)
    // A pattern such as `node_modules/` does not match a symlink, so `git add .` would commit it.
    if (await isIgnored(conversation, name)) addGitExclude(project, name)
  }
  for (const name of await listIncludedFiles(conversation)) {
    addEntry(name, (source, target) => cpSync(source, target, { verbatimSymlinks: true }))
  }
}

/** Lists the symlinks that `copyIncludedFiles` created, relative to the worktree. */
export function listSharedSymlinks({ root, settings }: Project, worktree: string): string[] {
  return settings
    .get('worktree.symlinkDirectories')
    .map(trimSlashes)
    .filter((name) => {
      const link = join(worktree, name)
      return lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() && readlinkSync(link) === join(root, name)
    })
}

const trimSlashes = (name: string): string => name.replace(/^\.\/|\/+$/g, '')

async function isIgnored(conversation: Conversation, name: string): Promise<boolean> {
  const git = await createGit(conversation, conversation.project.root)
  // `git check-ignore` exits with 1 for a path that is not ignored.
  return git('check-ignore', '--', name).then(Boolean, () => false)
}

async function listIncludedFiles(conversation: Conversation): Promise<string[]> {
  const { root } = conversation.project
  if (!statIfPresent(join(root, INCLUDE_FILE))) return []
  const git = await createGit(conversation, root)
  const listUntracked = async (...options: string[]): Promise<string[]> =>
    splitNulDelimited(await git('ls-files', '-z', '--others', '--ignored', ...options))
  const [listed, ignored] = await Promise.all([
    listUntracked(`--exclude-from=${INCLUDE_FILE}`),
    listUntracked('--exclude-standard'),
  ])
  // A name that ends in a slash is another repository or worktree.
  return [...new Set(listed).intersection(new Set(ignored))].filter((name) => !name.endsWith('/'))
}
