import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { replaceEntry } from '@reins/base/atomic-write'

/** An empty entry with this mtime is a placeholder, whichever process created it. */
const PLACEHOLDER_MTIME = new Date('1999-09-09T09:09:09Z')
const DIRECTORY_NAME =
  /^(\.(claude|reins|codex|cursor|agents|vscode|idea|husky|cargo|devcontainer|yarn|mvn)|git|hooks)$/

/**
 * Bubblewrap can protect only existing paths, so an empty file or directory is created for each missing path while a
 * command runs. Removing one lifts the protection in every sandbox, so each process lists those that it needs in
 * `claimsDirectory`.
 */
export class PlaceholderManager {
  readonly #claimsDirectory: string
  readonly #pathsByCommand = new Map<string, string[]>()

  constructor(claimsDirectory: string) {
    this.#claimsDirectory = claimsDirectory
  }

  /** Creates and returns the placeholders for `paths` or their missing ancestors. */
  acquire(id: string, paths: string[]): string[] {
    const missingPaths = new Map<string, boolean>()
    for (const path of paths) {
      const missingPath = findMissingAncestor(path)
      if (missingPath)
        missingPaths.set(
          missingPath,
          missingPaths.get(missingPath) || missingPath !== path || DIRECTORY_NAME.test(basename(missingPath)),
        )
    }
    this.#pathsByCommand.set(id, [...missingPaths.keys()])
    this.#writeClaims()
    return [...missingPaths]
      .filter(([missingPath, isDirectory]) => isPlaceholder(missingPath) || createPlaceholder(missingPath, isDirectory))
      .map(([missingPath]) => missingPath)
  }

  release(id: string): void {
    const paths = this.#pathsByCommand.get(id) ?? []
    this.#pathsByCommand.delete(id)
    this.#writeClaims()
    const claimed = this.#readClaimedPaths()
    for (const path of paths.filter((other) => !claimed.has(other) && isPlaceholder(other))) {
      tryOperation(() => (lstatSync(path).isDirectory() ? rmdirSync(path) : rmSync(path)))
    }
  }

  #writeClaims(): void {
    const file = join(this.#claimsDirectory, String(process.pid))
    mkdirSync(this.#claimsDirectory, { recursive: true, mode: 0o700 })
    if (this.#pathsByCommand.size === 0) return rmSync(file, { force: true })
    replaceEntry(file, { bytes: [...this.#pathsByCommand.values()].flat().join('\0'), mode: 0o600 })
  }

  #readClaimedPaths(): Set<string> {
    const claimed: string[] = []
    for (const pid of readdirSync(this.#claimsDirectory).filter((name) => /^\d+$/.test(name))) {
      const file = join(this.#claimsDirectory, pid)
      if (!existsSync(`/proc/${pid}`)) rmSync(file, { force: true })
      else tryOperation(() => claimed.push(...readFileSync(file, 'utf8').split('\0')))
    }
    return new Set(claimed)
  }
}

/** Returns the outermost ancestor of `path`, or `path` itself, that is missing or a placeholder. */
function findMissingAncestor(path: string): string | undefined {
  return existsSync(path) && !isPlaceholder(path) ? undefined : (findMissingAncestor(dirname(path)) ?? path)
}

function isPlaceholder(path: string): boolean {
  const stats = existsSync(path) ? lstatSync(path) : undefined
  if (stats?.mtimeMs !== PLACEHOLDER_MTIME.getTime()) return false
  return stats.isDirectory() ? readdirSync(path).length === 0 : stats.isFile() && stats.size === 0
}

/** If this fails, as at a dangling symlink, the runtime protects the path itself. */
function createPlaceholder(path: string, isDirectory: boolean): boolean {
  return tryOperation(() => {
    if (isDirectory) mkdirSync(path)
    else writeFileSync(path, '', { flag: 'wx' })
    utimesSync(path, PLACEHOLDER_MTIME, PLACEHOLDER_MTIME)
  })
}

/** Returns false on any error, since other processes modify these files concurrently. */
function tryOperation(operation: () => void): boolean {
  try {
    operation()
    return true
  } catch {
    return false
  }
}
