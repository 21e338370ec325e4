import { createHash, hash } from 'node:crypto'
import * as fs from 'node:fs'
import { hasCode, isNotFoundError, MAX_IN_MEMORY_BYTES, readFileHead } from '@reins/base'
import * as z from 'zod/mini'

/** What a path contained, or null if it did not exist. `mode` distinguishes a file, a symlink and a directory. */
export const FileState = z.nullable(
  z.object({
    digest: z.string().check(z.regex(/^[\w.-]+$/)),
    mode: z.number(),
    /** Unset if `mode` came from git's index, which stores only the executable bit. */
    isModeExact: z.optional(z.boolean()),
    /** The low 32 bits, as git's index stores them. */
    inode: z.optional(z.number()),
  }),
)
export type FileState = z.infer<typeof FileState>

export interface Snapshot {
  state: FileState
  /** The content, or a symlink's target. Undefined if it was too large or unreadable. */
  bytes?: Buffer | undefined
}

/** A snapshot that has not been hashed. */
export interface FileCopy {
  stats: fs.Stats
  bytes?: Buffer | undefined
}

export const ABSENT: Snapshot = { state: null }

/** A directory whose entries were not recorded. */
export const UNSCANNED: Snapshot = { state: { digest: 'unscanned', mode: fs.constants.S_IFDIR } }

const hasType = (state: FileState | undefined, type: number): boolean =>
  ((state?.mode ?? 0) & fs.constants.S_IFMT) === type

export const isSymlink = (state: FileState): boolean => hasType(state, fs.constants.S_IFLNK)
export const isDirectory = (state: FileState | undefined): boolean => hasType(state, fs.constants.S_IFDIR)
export const isUnscanned = (state: FileState | undefined): boolean => state?.digest === 'unscanned'
export const isFileOrSymlink = (state: FileState | undefined): boolean => Boolean(state) && !isDirectory(state)
export const truncateInode = ({ ino }: fs.Stats): number => ino % 2 ** 32

export function isSameState(a: FileState | undefined, b: FileState | undefined): boolean {
  if (!a || !b) return a === null && b === null
  const permissionMask = isSymlink(a) ? 0 : a.isModeExact && b.isModeExact ? 0o7777 : 0o100
  return a.digest === b.digest && ((a.mode ^ b.mode) & (fs.constants.S_IFMT | permissionMask)) === 0
}

export const computeDigest = (bytes: Buffer): string => hash('sha256', bytes)

/** Whether `error` indicates that a path is missing or inaccessible. */
export const isUnreachable = (error: unknown): boolean =>
  isNotFoundError(error) || hasCode(error, 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG')

/** Does not follow a symlink. Returns undefined for a device, a socket, a named pipe and an inaccessible path. */
export function statEntry(path: string): fs.Stats | undefined {
  try {
    const stats = fs.lstatSync(path, { throwIfNoEntry: false })
    return stats?.isFile() || stats?.isDirectory() || stats?.isSymbolicLink() ? stats : undefined
  } catch (error) {
    if (isUnreachable(error)) return undefined
    throw error
  }
}

/** A directory's link count includes its subdirectories, and says nothing about hard links. */
export const isHardLinked = (stats: fs.Stats | undefined): boolean =>
  stats !== undefined && !stats.isDirectory() && stats.nlink > 1

/** Returns a file's content or a symlink's target. Undefined if it is larger than `maxBytes`, or unreadable. */
export function readEntry(path: string, stats: fs.Stats, maxBytes: number = MAX_IN_MEMORY_BYTES): Buffer | undefined {
  if (stats.isDirectory() || stats.size > maxBytes) return undefined
  try {
    return stats.isFile() ? readFileHead(path, stats.size) : fs.readlinkSync(path, 'buffer')
  } catch (error) {
    if (isUnreachable(error) || hasCode(error, 'EISDIR', 'EINVAL')) return undefined
    throw error
  }
}

export function toSnapshot({ stats, bytes }: FileCopy, contentDigest = bytes && computeDigest(bytes)): Snapshot {
  const { size, mtimeMs, mode } = stats
  const digest = contentDigest ?? (stats.isDirectory() ? 'directory' : `unread-${size}-${mtimeMs}`)
  return { state: { digest, mode, isModeExact: true, inode: truncateInode(stats) }, bytes }
}

export function takeSnapshot(path: string, maxBytes?: number): Snapshot {
  const stats = statEntry(path)
  return stats ? toSnapshot({ stats, bytes: readEntry(path, stats, maxBytes) }) : ABSENT
}

/** Hashes a large file without loading it. Returns undefined if it is no longer the file that `stats` describes. */
export async function streamFileState(path: string, stats: fs.Stats): Promise<FileState | undefined> {
  const hasher = createHash('sha256')
  for await (const chunk of fs.createReadStream(path, { highWaterMark: 256 * 1024 })) hasher.update(chunk)
  return hasSameStamp(stats, statEntry(path)) ? toSnapshot({ stats }, hasher.digest('hex')).state : undefined
}

export const hasSameStamp = (a: fs.Stats, b: fs.Stats | undefined): boolean =>
  a.ino === b?.ino && a.size === b.size && a.ctimeMs === b.ctimeMs && a.mtimeMs === b.mtimeMs
