import { randomBytes } from 'node:crypto'
import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { listDirectory } from '@reins/base'
import type { AppPaths } from '@reins/config'
import { getStorePath, type Lock, withLock } from './lock.ts'

const HOUR_MS = 3_600_000

/**
 * How long a copy is kept after its lock entry is removed. A running process may still have hooks in a plugin's copy.
 */
const GRACE_MS = { cache: 14 * 24 * HOUR_MS, marketplaces: HOUR_MS }

/** Copies a directory into the store under a new name. It is unused until the lock file references it. */
export function copyToStore(paths: AppPaths, section: keyof typeof GRACE_MS, name: string, from: string): string {
  const directory = join(section, `${name}-${randomBytes(4).toString('hex')}`)
  cpSync(from, getStorePath(paths, directory), { recursive: true, verbatimSymlinks: true })
  return directory
}

/** Updates the lock file atomically, and deletes the unreferenced copies whose grace period has expired. */
export function updateLock(paths: AppPaths, change: (lock: Lock) => void): Promise<void> {
  return withLock(paths, (lock, save) => {
    change(lock)
    const expired = retireUnusedCopies(paths, lock)
    save()
    for (const directory of expired) rmSync(getStorePath(paths, directory), { recursive: true, force: true })
  })
}

/**
 * Records unreferenced copies as retired, including those left by a killed install, and returns the expired ones. A
 * copy that a concurrent install is about to reference only starts its grace period.
 */
function retireUnusedCopies(paths: AppPaths, lock: Lock): string[] {
  const referenced = new Set(
    [...Object.values(lock.plugins), ...Object.values(lock.marketplaces)].map(({ folder: directory }) => directory),
  )
  const unused = Object.entries(GRACE_MS).flatMap(([section, grace]) =>
    listDirectory(getStorePath(paths, section))
      .map((name) => join(section, name))
      .filter((directory) => !referenced.has(directory))
      .map((directory) => ({ directory, grace, since: lock.retired[directory] ?? new Date().toISOString() })),
  )
  lock.retired = Object.fromEntries(unused.map(({ directory, since }) => [directory, since]))
  return unused.flatMap(({ directory, grace, since }) => (Date.now() - Date.parse(since) > grace ? directory : []))
}
