import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { getProcessIdentity } from '../process/identity.ts'

/** Matches the name of a temp file, and captures the identity of the process that wrote it. */
export const TEMP_FILE_PATTERN: RegExp = /^\.reins-(\d+\.\d*)\.[\da-f-]{36}\.tmp$/

/**
 * Calls `write` to create a temp file, and renames that to `target`, so a reader or a crash sees either the old or the
 * new file. The temp file is removed on failure.
 */
export function writeViaTempFile(target: string, write: (tempFile: string) => void): void {
  // Not a static import: the launcher's entry includes this module, and `--version` must not wait for `node:crypto`.
  const id = process.getBuiltinModule('node:crypto').randomUUID()
  const tempFile = join(dirname(target), `.reins-${getProcessIdentity()}.${id}.tmp`)
  try {
    write(tempFile)
    fs.renameSync(tempFile, target)
  } catch (error) {
    if (fs.lstatSync(tempFile, { throwIfNoEntry: false })) fs.unlinkSync(tempFile)
    throw error
  }
}

/**
 * Atomically replaces the directory entry at `path`, even a symlink, with a new file or symlink. With `flush`, the
 * content reaches the disk before the rename. `beforeCommit` cancels the write by throwing.
 */
export function replaceEntry(
  path: string,
  entry: { link: string | Buffer } | { bytes: string | Uint8Array; mode: number; flush?: boolean },
  beforeCommit?: () => void,
): void {
  writeViaTempFile(path, (tempFile) => {
    if ('link' in entry) fs.symlinkSync(entry.link, tempFile)
    else fs.writeFileSync(tempFile, entry.bytes, { flag: 'wx', mode: entry.mode, flush: entry.flush })
    beforeCommit?.()
  })
}
