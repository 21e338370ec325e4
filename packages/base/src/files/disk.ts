import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { isProcessAlive } from '../process/identity.ts'
import { hasCode, isDiskFull, UserError } from '../util/errors.ts'
import { listDirectory, statIfPresent } from '../util/files.ts'
import { listAncestorDirectories, resolveRealPath } from '../util/paths.ts'
import { replaceEntry, TEMP_FILE_PATTERN, writeViaTempFile } from './atomic-write.ts'
import { copyAttributes } from './attributes.ts'

const MEGABYTE = 1024 * 1024

/** The largest file that is loaded into memory. A larger file can be read as text, but not edited. */
export const MAX_IN_MEMORY_BYTES: number = 50 * MEGABYTE

/**
 * Returns undefined if `path` does not exist. Throws for a non-regular file, because reading a FIFO or device can
 * block.
 */
export function statFile(path: string): fs.Stats | undefined {
  const stats = statIfPresent(path)
  if (!stats || stats.isFile()) return stats
  if (stats.isDirectory()) throw new UserError('not-a-file', `${path} is a directory. Use Glob to list its files.`)
  const kind = stats.isFIFO() ? 'named pipe' : stats.isSocket() ? 'socket' : 'device'
  throw new UserError('not-a-file', `${path} is a ${kind}, not a regular file.`)
}

/** Returns the content of `path`, or undefined if it does not exist. */
export function loadFile(path: string): Buffer | undefined {
  const stats = statFile(path)
  if (!stats) return undefined
  if (stats.size > MAX_IN_MEMORY_BYTES) {
    const [size, limit] = [stats.size, MAX_IN_MEMORY_BYTES].map((bytes) => Math.ceil(bytes / MEGABYTE))
    throw new UserError('too-large', `${path} is ${size} MB, and the limit is ${limit} MB. Use a shell command.`)
  }
  // Files in /proc report size 0, and some never reach EOF.
  return readFileHead(path, stats.size || MEGABYTE)
}

export function readFileHead(path: string, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length)
  return withFileDescriptor(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK, (file) => {
    let filled = 0
    for (let count = 1; count > 0 && filled < length; filled += count) {
      count = fs.readSync(file, bytes, filled, length - filled, null)
    }
    return bytes.subarray(0, filled)
  })
}

/**
 * Throws if `path` is read-only. Checked explicitly, because a rename replaces a read-only file and root can write to
 * any.
 */
export function assertNotReadOnly(path: string): void {
  const stats = statIfPresent(path)
  if (!stats || (stats.mode & 0o222 && isWritable(path))) return
  throw new UserError('read-only', `${path} is read-only. It may be generated, or need checking out (p4 edit).`)
}

/**
 * Writes a file, and preserves its owner, its attributes, its symlinks and hard links and, unless `mode` is given, its
 * mode. `beforeCommit` runs immediately before the content is replaced, and cancels the write by throwing.
 */
export function writeFilePreservingMetadata(
  path: string,
  bytes: Buffer,
  mode?: number,
  beforeCommit?: () => void,
): void {
  try {
    writeRealPath(resolveRealPath(path), bytes, mode, beforeCommit)
  } catch (error) {
    if (!isDiskFull(error)) throw error
    throw new UserError('disk-full', `${path} was not changed: the disk is full.`, { cause: error })
  }
}

function writeRealPath(target: string, bytes: Buffer, mode: number | undefined, beforeCommit?: () => void): void {
  const stats = statIfPresent(target)
  if (!stats) {
    const parent = listAncestorDirectories(target).find((path) => statIfPresent(path)) ?? '/'
    if (!fs.statSync(parent).isDirectory())
      throw new UserError('not-a-folder', `Cannot write ${target}: ${parent} is not a directory.`)
    fs.mkdirSync(dirname(target), { recursive: true })
    return replaceEntry(target, { bytes, mode: mode ?? 0o666 }, beforeCommit)
  }
  if (stats.nlink > 1) return overwriteInPlace(target, bytes, mode, beforeCommit)
  try {
    replaceWithMetadata(target, bytes, stats, mode ?? stats.mode, beforeCommit)
  } catch (error) {
    // The directory is not writable, the file's owner or attributes cannot be copied, or the file is a mount point.
    if (!hasCode(error, 'EACCES', 'EPERM', 'EROFS', 'EBUSY', 'EINVAL', 'ENOTSUP', 'attributes')) throw error
    overwriteInPlace(target, bytes, mode, beforeCommit)
  }
}

/** Removes the temp files in `directory` whose writing process has exited. */
export function removeStaleTempFiles(directory: string): void {
  for (const name of listDirectory(directory)) {
    const writer = TEMP_FILE_PATTERN.exec(name)?.[1]
    if (writer && !isProcessAlive(writer)) fs.rmSync(join(directory, name), { force: true })
  }
}

function replaceWithMetadata(
  target: string,
  bytes: Buffer,
  original: fs.Stats,
  mode: number,
  beforeCommit?: () => void,
): void {
  writeViaTempFile(target, (tempFile) => {
    const file = fs.openSync(tempFile, 'wx', 0o600)
    try {
      fs.fchownSync(file, original.uid, original.gid)
      copyAttributes(target, tempFile)
      fs.writeFileSync(file, bytes)
      // Last, because a write or a change of owner clears the set-user-ID bit.
      fs.fchmodSync(file, mode)
    } finally {
      fs.closeSync(file)
    }
    beforeCommit?.()
  })
}

/** Extends the file before overwriting existing bytes, so a full disk leaves it unchanged. */
function overwriteInPlace(target: string, bytes: Buffer, mode: number | undefined, beforeCommit?: () => void): void {
  beforeCommit?.()
  const { size, mode: previousMode } = fs.statSync(target)
  try {
    fs.appendFileSync(target, bytes.subarray(size))
  } catch (error) {
    fs.truncateSync(target, size)
    throw error
  }
  fs.writeFileSync(target, bytes.subarray(0, size), { flag: 'r+' })
  fs.truncateSync(target, bytes.length)
  if (mode !== undefined && mode !== (previousMode & 0o7777)) fs.chmodSync(target, mode)
}

function isWritable(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.W_OK)
    return true
  } catch (error) {
    if (hasCode(error, 'EACCES', 'EPERM', 'EROFS')) return false
    throw error
  }
}

function withFileDescriptor<Result>(path: string, flags: number, work: (file: number) => Result): Result {
  const file = fs.openSync(path, flags)
  try {
    return work(file)
  } finally {
    fs.closeSync(file)
  }
}
