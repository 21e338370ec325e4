import { randomUUID } from 'node:crypto'
import {
  type BigIntStats,
  closeSync,
  constants,
  fstatSync,
  openSync,
  readFileSync,
  readSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { hasCode, UserError } from '../util/errors.ts'
import { statIfPresent } from '../util/files.ts'
import { loadFile, writeFilePreservingMetadata } from './disk.ts'
import { acquireWriteLock } from './lock.ts'

const MAX_ATTEMPTS = 5
const COMPARISON_CHUNK_BYTES = 256 * 1024

/**
 * Reads, modifies and writes a file without losing a concurrent change. `update` receives the current content, or
 * undefined for a missing file, and returns the new `bytes`, or undefined `bytes` to write nothing.
 *
 * Reins processes and agents are serialized by a lock. Other programs do not take it, so the file is compared once
 * more immediately before it is replaced, and `update` is called again if it has changed.
 */
export async function updateFile<Change extends { bytes: Buffer | undefined }>(
  path: string,
  update: (current: Buffer | undefined) => Change | Promise<Change>,
  { signal, newFileMode }: { signal?: AbortSignal; newFileMode?: number } = {},
): Promise<Change> {
  const release = await acquireWriteLock(path, signal)
  try {
    for (let attempt = 1; ; attempt++) {
      const current = loadFile(path)
      const change = await update(current)
      signal?.throwIfAborted()
      if (!change.bytes) return change
      try {
        compareAndSave(path, current, change.bytes, newFileMode)
        return change
      } catch (error) {
        // An editor may delete the file and create it again when it saves.
        if (attempt === MAX_ATTEMPTS || !hasCode(error, 'concurrent-write', 'ENOENT')) throw error
      }
    }
  } finally {
    release()
  }
}

/** Writes `bytes` if the file still has the `expected` content, or is still missing. */
export function compareAndSave(path: string, expected: Buffer | undefined, bytes: Buffer, newFileMode?: number): void {
  const assertUnchanged = (isUnchanged: boolean): void => {
    if (isUnchanged) return
    throw new UserError('concurrent-write', `${path} was not changed: another program keeps writing to it. Try again.`)
  }
  if (!expected)
    return writeFilePreservingMetadata(path, bytes, newFileMode, () => assertUnchanged(!statIfPresent(path)))
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
  try {
    const original = fstatSync(descriptor, { bigint: true })
    const isOriginal = ({ ino, size, mtimeNs }: BigIntStats): boolean =>
      ino === original.ino && size === original.size && mtimeNs === original.mtimeNs
    // Timestamps miss a write within one clock tick, so they only cover the time that the comparison takes.
    writeFilePreservingMetadata(path, bytes, undefined, () =>
      assertUnchanged(hasContent(descriptor, expected) && isOriginal(statSync(path, { bigint: true }))),
    )
    const replaced = fstatSync(descriptor, { bigint: true })
    if (replaced.nlink === 0n && !isOriginal(replaced)) throw saveConflictingVersion(path, descriptor)
  } finally {
    closeSync(descriptor)
  }
}

function hasContent(descriptor: number, expected: Buffer): boolean {
  const chunk = Buffer.allocUnsafe(Math.min(expected.length + 1, COMPARISON_CHUNK_BYTES))
  let offset = 0
  for (let count; (count = readSync(descriptor, chunk, 0, chunk.length, offset)) > 0; offset += count) {
    if (!chunk.subarray(0, count).equals(expected.subarray(offset, offset + count))) return false
  }
  return offset === expected.length
}

/**
 * A write during the rename itself goes to the replaced inode, which is only reachable through `descriptor`. That
 * version may be incomplete, so it is kept beside the file instead of being restored.
 */
function saveConflictingVersion(path: string, descriptor: number): UserError {
  const copy = `${path}.conflict-${randomUUID().slice(0, 8)}`
  writeFileSync(copy, readFileSync(descriptor), { flag: 'wx', mode: 0o600 })
  return new UserError(
    'write-conflict',
    `${path} was changed as requested, but another program wrote to it at the same instant. That version is in ${copy}. Merge its change into ${path}, and delete the copy.`,
  )
}
