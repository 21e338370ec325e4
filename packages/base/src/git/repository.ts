import { basename, dirname, join, resolve } from 'node:path'
import { readText, statIfPresent } from '../util/files.ts'
import { listAncestorDirectories, resolveRealPath } from '../util/paths.ts'

export interface Repository {
  /** The root of this checkout. */
  root: string
  /**
   * The root of the main checkout, which differs from `root` in a linked worktree. For a worktree of a bare repository
   * or of a submodule, it is `commonDir`.
   */
  mainRoot: string
  /**
   * For a worktree of a bare repository or of a submodule, the directory whose `.git` file names `commonDir`, if any:
   * the parent of `.bare`, or the submodule's checkout.
   */
  ownerRoot?: string | undefined
  gitDir: string
  /** The git directory that all worktrees share. */
  commonDir: string
}

/** Reads git's files instead of running git, which is slower and can run executables that the repository configures. */
export function findRepository(directory: string): Repository | undefined {
  for (const root of listAncestorDirectories(directory)) {
    const dotGit = join(root, '.git')
    const stats = statIfPresent(dotGit)
    if (stats?.isDirectory()) return { root, mainRoot: root, gitDir: dotGit, commonDir: dotGit }
    if (stats?.isFile()) return readLinkedRepository(root, dotGit)
  }
  return undefined
}

/** The checked-out branch, or undefined on a detached head. */
export function readCurrentBranch({ gitDir }: Repository): string | undefined {
  return readText(join(gitDir, 'HEAD'))?.match(/^ref: refs\/heads\/(.+)/)?.[1]
}

function readLinkedRepository(root: string, dotGit: string): Repository {
  const gitDir = readGitPathFile(dotGit) ?? dotGit
  const commonDir = readGitPathFile(join(gitDir, 'commondir'))
  // Any directory can claim to be a worktree of a trusted repository. A real one is registered there, with a backlink.
  const registered = commonDir && dirname(gitDir) === join(commonDir, 'worktrees')
  if (!registered || readGitPathFile(join(gitDir, 'gitdir')) !== dotGit)
    return { root, mainRoot: root, gitDir, commonDir: gitDir }
  if (basename(commonDir) === '.git') return { root, mainRoot: dirname(commonDir), gitDir, commonDir }
  return { root, mainRoot: commonDir, ownerRoot: findOwnerRoot(commonDir), gitDir, commonDir }
}

function findOwnerRoot(commonDir: string): string | undefined {
  const [, checkout = '..'] = /^\s*worktree = "?(.+?)"?$/m.exec(readText(join(commonDir, 'config')) ?? '') ?? []
  const directory = resolveRealPath(resolve(commonDir, checkout))
  const dotGit = join(directory, '.git')
  // Any repository can name a trusted checkout, so the checkout must name the repository too.
  return statIfPresent(dotGit)?.isFile() && readGitPathFile(dotGit) === commonDir ? directory : undefined
}

function readGitPathFile(file: string): string | undefined {
  const path = readText(file)
    ?.replace(/^gitdir:/, '')
    .trim()
  return path ? resolveRealPath(resolve(dirname(file), path)) : undefined
}
