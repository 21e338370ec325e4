// The archive build also loads this file, so it must not import other Reins modules.
import { createHash } from 'node:crypto'
import { lstatSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

export const MANIFEST_FILE = 'manifest.json'
export const MANIFEST_VERSION = 1
/** In an installed version, a symlink to the version that it replaced. */
export const PREVIOUS_LINK = 'previous'

const EXCLUDED_PATHS = [MANIFEST_FILE, PREVIOUS_LINK, 'packages/launcher/dist/cache']

/** Lists the files of a version, relative to `root`. Symlinks are listed, not followed. */
export function listReleaseFiles(root: string, directory = ''): string[] {
  return readdirSync(join(root, directory), { withFileTypes: true })
    .flatMap((entry) => {
      const path = join(directory, entry.name)
      if (EXCLUDED_PATHS.includes(path) || entry.name === '.DS_Store') return []
      return entry.isDirectory() ? listReleaseFiles(root, path) : [path]
    })
    .toSorted()
}

/** Returns the file's SHA-256, followed by `*` if it is executable. */
export function computeFingerprint(file: string): string {
  const stats = lstatSync(file)
  if (!stats.isFile()) return 'not a file'
  return createHash('sha256').update(readFileSync(file)).digest('hex') + (stats.mode & 0o100 ? '*' : '')
}
