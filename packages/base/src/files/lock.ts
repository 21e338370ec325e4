import { hash } from 'node:crypto'
import { lstatSync, mkdirSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { tryAcquireLock } from '../process/lock.ts'
import { hasCode, UserError } from '../util/errors.ts'
import { statIfPresent } from '../util/files.ts'
import { resolveRealPath } from '../util/paths.ts'

const LOCK_TIMEOUT_MS = 30_000
const MAX_RETRY_DELAY_MS = 20

/** Outside the project, and independent of `REINS_HOME` and `TMPDIR`, so that all processes of a user agree on it. */
const LOCK_DIRECTORY = `/tmp/reins-locks-${process.getuid?.()}`

/**
 * Waits until no other Reins process or agent holds the lock for `path`, and returns the function that releases it.
 * The lock of a process that has exited is ignored at once.
 */
export async function acquireWriteLock(path: string, signal?: AbortSignal): Promise<() => void> {
  const id = hash('sha256', getLockKey(path))
  const deadline = performance.now() + LOCK_TIMEOUT_MS
  for (let attempt = 1; performance.now() < deadline; attempt++) {
    const release = tryLock(id)
    if (release) return release
    // Two simultaneous claims both fail, so the delay is random.
    await sleep(Math.random() * Math.min(2 * attempt, MAX_RETRY_DELAY_MS), undefined, { signal })
  }
  throw new UserError(
    'locked',
    `${path} was not changed: another Reins process or agent has locked it for ${LOCK_TIMEOUT_MS / 1000} seconds. Try again, or resume that process if it is suspended.`,
  )
}

/** Returns the same key for every path of one file. */
export function getLockKey(path: string): string {
  const stats = statIfPresent(path)
  // A file with hard links is written in place, so its inode is stable, and identifies it under all of its paths.
  return stats && stats.nlink > 1 ? `${stats.dev}:${stats.ino}` : resolveRealPath(path)
}

/** An unusable lock directory must not block every edit. `updateFile` still compares the file before it replaces it. */
function tryLock(id: string): (() => void) | undefined {
  try {
    mkdirSync(LOCK_DIRECTORY, { recursive: true, mode: 0o700 })
    const stats = lstatSync(LOCK_DIRECTORY)
    if (stats.isDirectory() && stats.uid === process.getuid?.()) return tryAcquireLock(LOCK_DIRECTORY, id)
  } catch (error) {
    if (!hasCode(error, 'EACCES', 'EPERM', 'EROFS', 'ENOSPC', 'EDQUOT', 'EEXIST', 'ENOENT')) throw error
  }
  return () => {}
}
