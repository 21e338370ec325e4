import { existsSync } from 'node:fs'
import { delimiter, isAbsolute, join } from 'node:path'
import type { Environment } from '../util/environment.ts'
import { hasCode } from '../util/errors.ts'
import { statIfPresent } from '../util/files.ts'
import { isInside, resolveRealPath } from '../util/paths.ts'

/** The fields of a project that determine which executables Reins may run for it. */
export interface Workspace {
  env: Environment
  root: string
  repository: { mainRoot: string } | undefined
  options: { addDirs?: string[] }
}

/**
 * Lists the executables named `name` in PATH order. Skips relative PATH entries, which could point into the project.
 */
export function findExecutables(name: string, env: Environment): string[] {
  const directories = (env['PATH'] ?? '').split(delimiter).filter((directory) => isAbsolute(directory))
  const files = isAbsolute(name) ? [name] : directories.map((directory) => join(directory, name))
  return files.filter((file) => {
    // PATH may include a directory that this user cannot access.
    const stats = existsSync(file) ? statIfPresent(file) : undefined
    return stats !== undefined && stats.isFile() && (stats.mode & 0o111) !== 0
  })
}

/** Returns PATH without the directories in which the agent could write an executable, such as an active `.venv/bin`. */
export function buildSafePath({ env }: Workspace, writable: string[]): string {
  const isWritable = (directory: string): boolean => {
    try {
      const realDirectory = resolveRealPath(directory)
      return writable.some((root) => isInside(root, directory) || isInside(root, realDirectory))
    } catch (error) {
      // An inaccessible directory cannot supply an executable either.
      if (hasCode(error, 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG')) return true
      throw error
    }
  }
  const directories = (env['PATH'] ?? '')
    .split(delimiter)
    .filter((directory) => isAbsolute(directory) && !isWritable(directory))
  // An empty PATH would mean the current directory.
  return directories.join(delimiter) || '/usr/bin:/bin'
}

/** Returns the environment for commands that Reins runs itself without approval or a sandbox, such as git. */
export function createInternalEnvironment(project: Workspace, env: Environment = project.env): Environment {
  const { root, repository, options } = project
  return { ...env, PATH: buildSafePath(project, [root, repository?.mainRoot ?? root, ...(options.addDirs ?? [])]) }
}
