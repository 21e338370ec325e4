import { hash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs'
import { join } from 'node:path'

/** Files that git, Python and the macOS Finder create automatically. */
export const IGNORED_NAMES: ReadonlySet<string> = new Set(['.git', '__pycache__', '.DS_Store'])

/** Whether an npm lock file determines its `node_modules`. */
export const hasNpmLockFile = (root: string): boolean =>
  ['package-lock.json', 'npm-shrinkwrap.json'].some((name) => existsSync(join(root, name)))

/**
 * Maps each path to a fingerprint: the content hash and executable bit of a file, or the target of a symlink. The
 * strings are part of the stored digest, so they must not change.
 */
export function computeFingerprints(root: string): Map<string, string> {
  const skipsPackages = hasNpmLockFile(root)
  const fingerprints = new Map<string, string>()
  const visitDirectory = (directory: string): void => {
    const entries = readdirSync(join(root, directory), { withFileTypes: true })
    for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      const name = join(directory, entry.name)
      const path = join(root, name)
      if (IGNORED_NAMES.has(entry.name) || (skipsPackages && name === 'node_modules')) continue
      if (entry.isDirectory()) visitDirectory(name)
      else if (entry.isSymbolicLink()) fingerprints.set(name, `link ${readlinkSync(path)}`)
      else if (entry.isFile()) {
        fingerprints.set(
          name,
          `${statSync(path).mode & 0o100 ? 'program' : 'file'} ${hash('sha256', readFileSync(path))}`,
        )
      }
    }
  }
  visitDirectory('')
  return fingerprints
}

export const computeDigest = (root: string): string =>
  `sha256:${hash('sha256', JSON.stringify([...computeFingerprints(root)]))}`
