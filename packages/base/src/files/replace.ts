import { chmodSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { statIfPresent } from '../util/files.ts'
import { resolveRealPath } from '../util/paths.ts'
import { writeViaTempFile } from './atomic-write.ts'

/** Writes a file atomically. An existing file keeps its mode; a new one gets `mode`, which is private by default. */
export function replaceFile(file: string, content: string | Uint8Array, mode = 0o600): void {
  const target = resolveRealPath(file)
  mkdirSync(dirname(target), { recursive: true, mode: mode & 0o077 ? 0o777 : 0o700 })
  try {
    const previousMode = statIfPresent(target)?.mode
    writeViaTempFile(target, (tempFile) => {
      writeFileSync(tempFile, content, { flag: 'wx', mode: previousMode ?? mode })
      // The umask masked the temp file's mode; restore the original mode.
      if (previousMode !== undefined) chmodSync(tempFile, previousMode)
    })
  } catch (error) {
    // Node's error names the temp file, or no file at all.
    throw Object.assign(error as Error, { path: file })
  }
}
