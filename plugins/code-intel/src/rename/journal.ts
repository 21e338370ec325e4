import { randomUUID } from 'node:crypto'
import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import {
  getErrorMessage,
  loadFile,
  replaceEntry,
  tryAcquireLock,
  updateFile,
  UserError,
  writeFilePreservingMetadata,
} from '@reins/base'

export const JOURNAL_VERSION = 1

/** `before` and `after` are the file's bytes in base64. */
export interface Rewrite {
  path: string
  before: string
  after: string
}

export const hasContent = (path: string, bytes: string): boolean => loadFile(path)?.toString('base64') === bytes

/**
 * Locks the journal and returns the release function. Returns undefined while the process that wrote the journal is
 * running.
 */
export const lockJournal = (directory: string, id: string): (() => void) | undefined =>
  tryAcquireLock(join(directory, 'locks'), id)

const createStaleError = (path: string): UserError =>
  new UserError('stale', `${path} has changed since the rename was planned.`)

/** Writes all the files or none. */
export async function rewriteFiles(directory: string, files: Rewrite[]): Promise<void> {
  const stale = files.find(({ path, before }) => !hasContent(path, before))
  if (stale) throw createStaleError(stale.path)
  const id = randomUUID()
  const journal = join(directory, `${id}.json`)
  mkdirSync(directory, { recursive: true, mode: 0o700 })
  const release = lockJournal(directory, id)
  try {
    replaceEntry(journal, { bytes: JSON.stringify({ version: JOURNAL_VERSION, files }), mode: 0o600, flush: true })
    await writeOrRestore(journal, files)
  } finally {
    release?.()
  }
}

async function writeOrRestore(journal: string, files: Rewrite[]): Promise<void> {
  const touched: Rewrite[] = []
  try {
    for (const file of files) {
      await updateFile(file.path, (current) => {
        if (current?.toString('base64') !== file.before) throw createStaleError(file.path)
        touched.push(file)
        return { bytes: Buffer.from(file.after, 'base64') }
      })
    }
  } catch (cause) {
    const unrestoredPaths = restoreFiles([...new Set(touched)])
    if (unrestoredPaths.length === 0) rmSync(journal)
    const outcome =
      unrestoredPaths.length === 0
        ? 'All files were restored.'
        : `The next start tries to restore ${unrestoredPaths.join(', ')}.`
    throw new UserError('rename-failed', `${getErrorMessage(cause).replace(/\.$/, '')}. ${outcome}`, { cause })
  }
  rmSync(journal)
}

/** Restores the original bytes without overwriting later changes. Returns the paths that could not be restored. */
export function restoreFiles(files: Rewrite[]): string[] {
  return files.filter((file) => !tryRestoreFile(file)).map(({ path }) => path)
}

function tryRestoreFile({ path, before, after }: Rewrite): boolean {
  try {
    if (hasContent(path, after)) writeFilePreservingMetadata(path, Buffer.from(before, 'base64'))
    return hasContent(path, before)
  } catch {
    // One unwritable file must not prevent the others from being restored.
    return false
  }
}
