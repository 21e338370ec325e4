import { chmodSync, rmdirSync, unlinkSync } from 'node:fs'
import { dirname } from 'node:path'
import { getErrorMessage, hasCode, UserError } from '../util/errors.ts'
import { statIfPresent } from '../util/files.ts'
import { listAncestorDirectories, resolveRealPath } from '../util/paths.ts'
import { loadFile } from './disk.ts'
import { acquireWriteLock, getLockKey } from './lock.ts'
import { compareAndSave } from './update.ts'

export interface FileUpdate {
  path: string
  /** Undefined deletes the file. */
  bytes: Buffer | undefined
  /** The mode of the file, if it is created. */
  mode?: number | undefined
}

/**
 * Like `updateFile`, for `paths` that change together or not at all. `plan` reads them with `readFile`, under their
 * locks. The writes are synchronous, so `signal` cannot abort between two, and a failure reverts the earlier ones.
 */
export async function updateFiles<Update extends FileUpdate>(
  paths: string[],
  plan: (readFile: (path: string) => Buffer | undefined) => Promise<Update[]>,
  signal: AbortSignal,
): Promise<Update[]> {
  const releases: (() => void)[] = []
  try {
    // A fixed order prevents a deadlock with another process.
    for (const [, aliases] of [...Map.groupBy(paths, getLockKey)].toSorted(([a], [b]) => (a < b ? -1 : 1))) {
      if (aliases.length > 1) throw new UserError('same-file', `${aliases.join(' and ')} are the same file.`)
      releases.push(await acquireWriteLock(aliases[0] ?? '', signal))
    }
    const originals = new Map<string, Buffer | undefined>()
    const readFile = (path: string): Buffer | undefined => originals.getOrInsertComputed(path, loadFile)
    const updates = await plan(readFile)
    signal.throwIfAborted()
    commitUpdates(updates, readFile)
    return updates
  } finally {
    for (const release of releases) release()
  }
}

function commitUpdates(updates: FileUpdate[], readOriginal: (path: string) => Buffer | undefined): void {
  const reverts: { path: string; revert: () => void }[] = []
  try {
    // Deletions are last, so that a crash during a move leaves both files instead of neither.
    for (const { path, bytes, mode } of updates.toSorted((a, b) => Number(!a.bytes) - Number(!b.bytes))) {
      const original = readOriginal(path)
      const originalMode = statIfPresent(path)?.mode
      const realPath = resolveRealPath(path)
      const newDirectories = listAncestorDirectories(dirname(realPath)).filter((parent) => !statIfPresent(parent))
      for (const directory of newDirectories.toReversed()) {
        reverts.push({ path: directory, revert: () => removeEmptyDirectory(directory) })
      }
      replaceVersion(realPath, original, bytes, mode)
      reverts.push({ path, revert: () => replaceVersion(realPath, bytes, original, originalMode) })
    }
  } catch (error) {
    const failures: string[] = []
    for (const { path, revert } of reverts.toReversed()) {
      try {
        revert()
      } catch (revertError) {
        failures.push(`${path} (${getErrorMessage(revertError)})`)
      }
    }
    if (failures.length === 0) throw error
    const message = `${getErrorMessage(error)} These files were already changed, and could not be restored: ${failures.join(', ')}`
    throw new UserError('not-restored', message, { cause: error })
  }
}

/** Replaces `expected` with `bytes`. Undefined represents a missing file. */
function replaceVersion(path: string, expected: Buffer | undefined, bytes: Buffer | undefined, mode?: number): void {
  if (bytes) {
    compareAndSave(path, expected, bytes, mode)
    // The umask masked the mode of the new file.
    if (!expected && mode !== undefined && statIfPresent(path)?.mode !== mode) chmodSync(path, mode)
  } else if (expected && loadFile(path)?.equals(expected)) unlinkSync(path)
  else throw new UserError('concurrent-write', `${path} was not deleted: another program has changed it.`)
}

function removeEmptyDirectory(directory: string): void {
  try {
    rmdirSync(directory)
  } catch (error) {
    if (!hasCode(error, 'ENOENT', 'ENOTDIR', 'ENOTEMPTY', 'EEXIST')) throw error
  }
}
