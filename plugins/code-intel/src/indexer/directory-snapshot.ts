import { type Dirent, readdirSync, type Stats, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { FileScan } from '../listing.ts'

/** File system timestamps are coarse: two changes within one tick may have the same ctime. */
const [TICK_MS, COARSE_TICK_MS] = [20, 2000]

/**
 * Checks whether a file listing is still valid, at a fraction of the cost of listing again. It is valid while every
 * directory has the same entries and no ignore file has changed.
 */
export class DirectorySnapshot {
  /** `changedAt` is undefined if the ctime is too recent to rely on, so the directory must be read again. */
  readonly #directories = new Map<string, { changedAt: number | undefined; entries: string }>()
  readonly #ignoreFiles = new Map<string, number | undefined>()
  #isOutdated = false

  constructor(root: string, { ignored, ignoreFiles, startedAt }: FileScan) {
    const recordChangeTime = (path: string): number | undefined => {
      const changedAt = getChangeTime(path)
      this.#isOutdated ||= !isSettled(changedAt, startedAt)
      return changedAt
    }
    for (const file of ignoreFiles.map((path) => resolve(root, path)))
      this.#ignoreFiles.set(file, recordChangeTime(file))
    const skipped = new Set(ignored.map((path) => join(root, path)))
    const queue = [root]
    for (const directory of queue) {
      const entries = readEntries(directory)
      this.#directories.set(directory, { changedAt: recordChangeTime(directory), entries: serializeEntries(entries) })
      const subdirectories = entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(directory, name))
      for (const path of subdirectories) if (!skipped.has(path)) queue.push(path)
    }
  }

  isCurrent(): boolean {
    this.#isOutdated ||=
      this.#ignoreFiles.entries().some(([file, changedAt]) => getChangeTime(file) !== changedAt) ||
      this.#hasChangedEntries()
    return !this.#isOutdated
  }

  /** An atomic write through a temp file changes the directory's ctime but leaves its entries the same. */
  #hasChangedEntries(): boolean {
    const now = Date.now()
    for (const [directory, known] of this.#directories) {
      const changedAt = getChangeTime(directory)
      if (changedAt !== undefined && changedAt === known.changedAt) continue
      if (serializeEntries(readEntries(directory)) !== known.entries) return true
      known.changedAt = isSettled(changedAt, now) ? changedAt : undefined
    }
    return false
  }
}

/** Whether any change at or after `timestamp` must produce a ctime later than `changedAt`. */
const isSettled = (changedAt: number | undefined, timestamp: number): boolean =>
  changedAt === undefined || timestamp - changedAt > (changedAt % 1000 === 0 ? COARSE_TICK_MS : TICK_MS)

const serializeEntries = (entries: Dirent[]): string =>
  entries.map((entry) => `${+entry.isDirectory()}${+entry.isFile()}${entry.name}`).join('/')

const getChangeTime = (path: string): number | undefined => tryRead(() => statSync(path))?.ctimeMs

const readEntries = (directory: string): Dirent[] =>
  tryRead(() => readdirSync(directory, { withFileTypes: true })) ?? []

/** Returns undefined for a missing or unreadable path, which ripgrep also skips. */
function tryRead<Value extends Stats | Dirent[]>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
