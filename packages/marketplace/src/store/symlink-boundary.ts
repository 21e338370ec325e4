import { findRepository, isInside, resolveRealPath } from '@reins/base'
import type { Project } from '@reins/config'

/**
 * Returns the directory that the symlinks of a local plugin or marketplace at `directory` may not leave: its
 * repository, or else itself. A repository that contains the home directory, as one of dotfiles does, is not used.
 */
export function findSymlinkBoundary({ paths }: Project, directory: string): string {
  const realDirectory = resolveRealPath(directory)
  const root = findRepository(realDirectory)?.root
  return root === undefined || isInside(root, resolveRealPath(paths.home)) ? realDirectory : root
}

/** Whether `realPath` is under `boundary` and outside its git directories, which can contain credentials. */
export function isWithinBoundary(boundary: string, realPath: string): boolean {
  const realBoundary = resolveRealPath(boundary)
  return isInside(realBoundary, realPath) && !/\/\.git(\/|$)/i.test(realPath.slice(realBoundary.length))
}
