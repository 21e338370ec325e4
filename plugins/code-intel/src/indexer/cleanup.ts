import { existsSync, mkdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { listDirectory, readText, replaceFile } from '@reins/base'
import { deleteDatabase } from './database.ts'

const OWNER_FILE_SUFFIX = '.folder'

/**
 * Records that the index `file` belongs to `directory`, and deletes indexes whose directories no longer exist.
 * Otherwise each removed worktree would leave one behind.
 */
export function registerIndex(file: string, directory: string): void {
  const indexDirectory = dirname(file)
  mkdirSync(indexDirectory, { recursive: true, mode: 0o700 })
  replaceFile(file + OWNER_FILE_SUFFIX, directory)
  for (const name of listDirectory(indexDirectory).filter((item) => item.endsWith(OWNER_FILE_SUFFIX))) {
    const ownerFile = join(indexDirectory, name)
    if (existsSync(readText(ownerFile) ?? '')) continue
    deleteDatabase(ownerFile.slice(0, -OWNER_FILE_SUFFIX.length))
    rmSync(ownerFile, { force: true })
  }
}
