import { type FSWatcher, statfsSync, watch } from 'node:fs'
import { setImmediate as waitForLoopTurn } from 'node:timers/promises'
import { isNotFoundError } from '../util/errors.ts'
import { countWatchEvent, getOverflowCount, readInotifyLimit } from './inotify-queue.ts'

/** By `statfs` type. A network or FUSE file system reports no event for a change made on its other side. */
const LOCAL_FILE_SYSTEMS = new Set(
  Object.values({
    ext4: 0xef53,
    xfs: 0x58465342,
    btrfs: 0x9123683e,
    zfs: 0x2fc12fc1,
    f2fs: 0xf2f52010,
    bcachefs: 0xca451a4e,
    tmpfs: 0x01021994,
    overlay: 0x794c7630,
  }),
)

/** The user's editor and build tools need watches too. */
const MAX_SHARE_OF_WATCHES = 0.25

/**
 * Collects the paths that change directly under a set of directories, and reports when that list is incomplete. It
 * needs inotify: other systems deliver events with a delay, and Node hides it when they drop some.
 */
export class DirectoryWatcher {
  readonly #watchers = new Map<string, FSWatcher>()
  readonly #localDevices = new Set<number>()
  #changedPaths = new Set<string>()
  #overflowCount = 0
  /** Zero once the watcher is closed or unavailable. */
  #maxWatchCount = 0

  constructor() {
    try {
      this.#overflowCount = getOverflowCount()
      this.#maxWatchCount = readInotifyLimit('max_user_watches') * MAX_SHARE_OF_WATCHES
    } catch {
      // The system has no inotify.
    }
  }

  /** Call it before reading `directory`, so that no change falls between the two. */
  add(directory: string): void {
    if (this.#watchers.has(directory)) return
    if (this.#watchers.size >= this.#maxWatchCount) return this.close()
    try {
      const watcher = watch(directory, { persistent: false }, (_type, name) => {
        countWatchEvent()
        this.#changedPaths.add(`${directory}/${name}`)
      })
      this.#watchers.set(
        directory,
        watcher.on('error', () => this.close()),
      )
    } catch (error) {
      // The parent's watcher reports a directory that has just been removed.
      if (!isNotFoundError(error)) this.close()
    }
  }

  /** Stops watching altogether if `directory`, which is on `device`, is on a file system that is not local. */
  checkFileSystem(directory: string, device: number): void {
    if (this.#maxWatchCount === 0 || this.#localDevices.has(device)) return
    if (LOCAL_FILE_SYSTEMS.has(statfsSync(directory).type)) this.#localDevices.add(device)
    else this.close()
  }

  remove(directory: string): void {
    this.#watchers.get(directory)?.close()
    this.#watchers.delete(directory)
  }

  /** Returns the paths that changed since the previous call. Unless `isComplete`, others may have changed too. */
  async takeChanges(): Promise<{ paths: Set<string>; isComplete: boolean }> {
    // The kernel queues an event before the write returns, and a whole poll phase lies between two turns.
    await waitForLoopTurn()
    await waitForLoopTurn()
    const [paths, previousCount] = [this.#changedPaths, this.#overflowCount]
    this.#changedPaths = new Set()
    if (this.#maxWatchCount === 0) return { paths, isComplete: false }
    this.#overflowCount = getOverflowCount()
    return { paths, isComplete: this.#overflowCount === previousCount }
  }

  close(): void {
    this.#maxWatchCount = 0
    for (const directory of this.#watchers.keys()) this.remove(directory)
  }
}
