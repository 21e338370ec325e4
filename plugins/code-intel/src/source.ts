import { lstatSync } from 'node:fs'
import { decodeText, isBinary, loadFile, statFile, UserError } from '@reins/base'

const MAX_SOURCE_BYTES = 2 * 1024 * 1024

/**
 * A file's size, mtime and ctime. They are numbers because formatting a string for every file would slow each search.
 */
export type FileStamp = number[]

/** Returns an empty stamp for anything but a regular file, so a symlink is never followed. */
export function readStamp(path: string): FileStamp {
  try {
    const stats = lstatSync(path)
    return stats.isFile() ? [stats.size, stats.mtimeMs, stats.ctimeMs] : []
  } catch {
    return []
  }
}

export const isSameStamp = (left: FileStamp | undefined, right: FileStamp | undefined): boolean =>
  left?.length === right?.length && left !== undefined && left.every((value, index) => value === right?.[index])

/** Returns a file's text, with its original line endings and no byte order mark. */
export function requireSource(path: string): string {
  if ((statFile(path)?.size ?? 0) > MAX_SOURCE_BYTES) {
    throw new UserError('too-large', `${path} is larger than 2 MB. Use Grep, Read and Edit.`)
  }
  const bytes = loadFile(path)
  if (!bytes) throw new UserError('missing', `${path} does not exist.`)
  if (isBinary(bytes)) throw new UserError('binary', `${path} is a binary file.`)
  return decodeText(bytes)
}

/** Returns undefined for a file that is missing, unreadable, binary, or larger than `MAX_SOURCE_BYTES`. */
export function tryReadSource(path: string): string | undefined {
  try {
    return requireSource(path)
  } catch {
    return undefined
  }
}
