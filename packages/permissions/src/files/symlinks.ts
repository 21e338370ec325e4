import { type Dirent, lstatSync, readdirSync, type Stats } from 'node:fs'
import { resolve } from 'node:path'
import { hasCode, resolveRealPath } from '@reins/base'
import { MAX_PATH_LENGTH } from '@reins/compat/rules'

const UNRESOLVABLE_PATH_CODES = ['ELOOP', 'EACCES', 'EPERM', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE']

/** Returns the real path, or the absolute path if it cannot be resolved, in which case it cannot be opened either. */
export function tryResolveRealPath(path: string): string {
  if (path.length > MAX_PATH_LENGTH && resolve(path).length > MAX_PATH_LENGTH) return resolve(path)
  try {
    return resolveRealPath(path)
  } catch (error) {
    if (hasCode(error, ...UNRESOLVABLE_PATH_CODES)) return resolve(path)
    throw error
  }
}

/** Returns the absolute path and, if different, the real path. Rules are matched against both. */
export function getPathAliases(path: string): string[] {
  return [...new Set([resolve(path), tryResolveRealPath(path)])]
}

/** Whether a directory entry exists at `path`, including a dangling symlink. `path` may be any string. */
export function hasDirectoryEntry(path: string): boolean {
  return tryLstat(path) !== undefined
}

export function isSymlink(path: string): boolean {
  return tryLstat(path)?.isSymbolicLink() ?? false
}

function tryLstat(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch (error) {
    if (hasCode(error, 'ENOTDIR', ...UNRESOLVABLE_PATH_CODES)) return undefined
    throw error
  }
}

/** Lists `directory`, or returns an empty array if it cannot be opened. */
export function tryReadDirectory(directory: string): Dirent[] {
  try {
    return hasDirectoryEntry(directory) ? readdirSync(directory, { withFileTypes: true }) : []
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EINVAL', ...UNRESOLVABLE_PATH_CODES)) return []
    throw error
  }
}
