import { readlinkSync, realpathSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path'
import { hasCode, isNotFoundError, UserError } from './errors.ts'

/** Whether `path` is `directory` or is under it. Both must be absolute and normalised; symlinks are not followed. */
export function isInside(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory.endsWith(sep) ? directory : directory + sep)
}

/** Lists `directory` and its ancestors, innermost first. */
export function listAncestorDirectories(directory: string): string[] {
  const parent = dirname(directory)
  return parent === directory ? [directory] : [directory, ...listAncestorDirectories(parent)]
}

/** Expands a leading `~` to `home`, and resolves `path` against `from`. */
export function resolvePath(path: string, from: string, home: string): string {
  return path === '~' || path.startsWith('~/') ? join(home, path.slice(1)) : resolve(from, path)
}

/**
 * Returns the real path that a read or write of `path` would access, even if the file or a symlink's target does not
 * exist.
 */
export function resolveRealPath(path: string): string {
  try {
    return realpathSync.native(path)
  } catch (error) {
    if (!isNotFoundError(error)) throw error
  }
  const directory = resolveRealPath(dirname(path))
  const entry = join(directory, basename(path))
  try {
    const target = readlinkSync(entry)
    // Avoid `join`, which would collapse `..` before the preceding symlinks are resolved.
    return resolveRealPath(isAbsolute(target) ? target : directory + sep + target)
  } catch (error) {
    if (isNotFoundError(error) || hasCode(error, 'EINVAL')) return entry
    throw error
  }
}

/** Throws a `UserError` if the absolute `path` is a symlink or is under one. */
export function assertNoSymlinks(path: string): void {
  if (resolveRealPath(path) !== path)
    throw new UserError('linked', `${path} is reached through a symlink. Remove the symlink.`)
}
