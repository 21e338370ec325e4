import type { Stats } from 'node:fs'
import { basename, dirname } from 'node:path'
import { detachFromPool, MAX_IN_MEMORY_BYTES } from '@reins/base'
import {
  ABSENT,
  type FileState,
  hasSameStamp,
  isDirectory,
  isHardLinked,
  isSameState,
  readEntry,
  type Snapshot,
  statEntry,
  toSnapshot,
  UNSCANNED,
} from '../file-state.ts'
import { isUndecodable, listEntries, type PriorScanState, scanDirectories, type ScanOptions } from './directory-scan.ts'
import type { GitIndex } from './git-index.ts'
import { NodeTable } from './node-table.ts'
import { type Difference, DirectoryNode, isProvablyUnchanged, isSameDirectory, type TreeNode } from './nodes.ts'
import { forEachInSlices } from './time-slice.ts'
import type { TrackedFiles } from './tracked-files.ts'

const MEGABYTE = 1024 * 1024
const MAX_SMALL_FILE_BYTES = MEGABYTE
/**
 * A file is copied only while the tree's total stays below the limit for its class, so capacity always remains for
 * source files.
 */
const MAX_COPIED_BYTES = { large: 64 * MEGABYTE, small: 96 * MEGABYTE, tracked: 128 * MEGABYTE }
/** After this many files have left the index's state, as in a branch switch, a newer index saves memory. */
const MAX_DIVERGED_FILES = 2000

export interface TreeOptions extends ScanOptions {
  index?: GitIndex | undefined
}

/** What one refresh has replaced, and what it has found. */
interface Batch {
  startedAt: number
  before: Map<string, TreeNode>
  after: Map<string, { state: FileState; stats?: Stats | undefined }>
}

/**
 * What a file or a directory tree contained at the last refresh. The files that git's index does not describe are
 * copied into memory, so nothing is written to the disk unless one of them changes.
 */
export class FileTree {
  /** The directories that have been excluded since the caller last emptied this array. */
  readonly excluded: string[] = []

  readonly #table: NodeTable
  readonly #options: TreeOptions
  #divergedCount = 0

  constructor(root: string, options: TreeOptions) {
    this.#table = new NodeTable(root, options.watcher)
    this.#options = options
  }

  /** Whether a new tree would cover more, or take much less memory. */
  get isOutdated(): boolean {
    const { index } = this.#options
    return index !== undefined && (index.isOrphaned || (this.#divergedCount > MAX_DIVERGED_FILES && index.isOutdated))
  }

  isScanned(directory: string): boolean {
    return this.#table.directories.has(directory)
  }

  /** The first scan. */
  async load(): Promise<void> {
    const { index, ignoreRules } = this.#options
    const table = this.#table
    const startedAt = Date.now()
    if (!statEntry(table.root)?.isDirectory()) return void this.#loadFile(table.root, false, startedAt)
    const watching = this.#watchTrackedDirectories()
    const [modified = []] = await Promise.all([
      // Git compares the files only once their directories are watched, and does so while the others are read.
      watching.then(() => index?.listModifiedFiles()),
      Promise.all([watching, index?.listMixedDirectories(), ignoreRules?.ready]).then(([tracked, directories]) =>
        this.#loadDirectory(
          table.root,
          { tracked, mixed: directories && { directories, scannedAt: startedAt } },
          startedAt,
        ),
      ),
    ])
    const replaced: string[] = []
    await forEachInSlices(modified, (path) => {
      if (!table.covers(path) || (table.getLoaded(path)?.kind ?? 'indexed') !== 'indexed') return
      if (this.#loadFile(path, true, startedAt)) return
      table.remove(path)
      replaced.push(path)
    })
    for (const path of replaced) await this.#loadDirectory(path, {}, startedAt)
  }

  /**
   * Returns what has changed since the last refresh. Reads only the paths that the watcher reports, if its report is
   * complete.
   */
  async refresh(isFullScan = false): Promise<Difference[]> {
    const { watcher, ignoreRules, hiddenPaths } = this.#options
    const table = this.#table
    const batch: Batch = { startedAt: Date.now(), before: new Map(), after: new Map() }
    const { paths, isComplete } = (await watcher?.takeChanges()) ?? { paths: new Set<string>(), isComplete: false }
    // An event names only the hard link that was written to.
    if (isFullScan || !isComplete || paths.values().map(statEntry).some(isHardLinked))
      await this.#addChangedPaths(paths)
    paths.add(table.root)
    for (const path of paths) if (basename(path) === '.gitignore') ignoreRules?.load(dirname(path))
    const newDirectories: string[] = []
    // In sorted order, a directory comes before its entries.
    await forEachInSlices([...paths].toSorted(), (path) => {
      if (table.covers(path) && !hiddenPaths.includes(path) && this.#updateNode(path, batch)) newDirectories.push(path)
    })
    for (const directory of newDirectories) await this.#addDirectory(directory, batch)
    return this.#computeDifferences(batch)
  }

  dispose(): void {
    this.#options.watcher?.close()
    this.#options.index?.dispose()
  }

  async #watchTrackedDirectories(): Promise<TrackedFiles | undefined> {
    const { index, watcher, signal } = this.#options
    const tracked = await index?.listTrackedFiles()
    await forEachInSlices(tracked?.directories ?? [], (directory) => watcher?.add(directory), signal)
    return tracked
  }

  async #loadDirectory(directory: string, priorState: PriorScanState, startedAt: number): Promise<void> {
    const { watcher, signal } = this.#options
    const { files, excluded } = await scanDirectories(this.#table, directory, this.#options, priorState)
    this.excluded.push(...excluded)
    // A symlink may have replaced a directory that is in the index.
    for (const path of priorState.tracked?.directories ?? []) if (!this.isScanned(path)) watcher?.remove(path)
    await forEachInSlices(files, ({ path, isTracked }) => this.#loadFile(path, isTracked, startedAt), signal)
  }

  /** Performs the full scan: adds every path that may have changed to `paths`. */
  async #addChangedPaths(paths: Set<string>): Promise<void> {
    const table = this.#table
    const [modified = []] = await Promise.all([
      statEntry(table.root) && this.#options.index?.listModifiedFiles(),
      forEachInSlices(table.directories, ([path, directory]) => {
        if (!isProvablyUnchanged(directory, statEntry(path))) {
          const { children } = directory
          paths.add(path)
          const names = new Set(listEntries(path).map(({ name }) => name))
          for (const name of names.symmetricDifference(children)) paths.add(`${path}/${name}`)
          for (const [name, { kind }] of children) {
            if (kind === 'excluded' && !isUndecodable(`${path}/${name}`)) paths.add(`${path}/${name}`)
          }
        }
        for (const [name, child] of directory.loadedChildren) {
          if (child.kind === 'file' && !isProvablyUnchanged(child, statEntry(`${path}/${name}`)))
            paths.add(`${path}/${name}`)
        }
      }),
    ])
    for (const path of modified) {
      if (table.getLoaded(path)?.kind !== 'file' && table.get(path)?.kind === 'indexed') paths.add(path)
    }
  }

  /** Updates the node at `path`. Returns true if it is a directory that has not been scanned yet. */
  #updateNode(path: string, batch: Batch): boolean {
    const [node, stats] = [this.#table.get(path), statEntry(path)]
    if (stats?.isDirectory() && node?.kind === 'excluded') return false
    if (stats?.isDirectory() && node?.kind === 'directory' && isSameDirectory(node.stats, stats)) {
      batch.before.set(path, new DirectoryNode(node))
      batch.after.set(path, { state: toSnapshot({ stats }).state })
      Object.assign(node, { stats, scannedAt: batch.startedAt })
      return false
    }
    if (node?.kind === 'file' && !node.bytes && hasSameStamp(node.stats, stats)) return false
    for (const [removedPath, removed] of this.#table.remove(path)) batch.before.set(removedPath, removed)
    if (stats?.isDirectory()) return true
    if (stats) this.#addFile(path, batch)
    else if (!node && isUndecodable(path)) batch.after.set(path, UNSCANNED)
    return false
  }

  async #addDirectory(directory: string, batch: Batch): Promise<void> {
    const found = await scanDirectories(this.#table, directory, this.#options, { replaced: batch.before })
    for (const path of found.excluded) {
      batch.after.set(path, UNSCANNED)
      this.excluded.push(path)
    }
    for (const path of found.directories) {
      const stats = this.#table.directories.get(path)?.stats
      batch.after.set(path, { state: stats ? toSnapshot({ stats }).state : null })
    }
    await forEachInSlices(found.files, ({ path }) => this.#addFile(path, batch))
  }

  /** Returns false if no file is at `path`. */
  #loadFile(path: string, isTracked: boolean, scannedAt: number): boolean {
    const stats = statEntry(path)
    if (!stats || stats.isDirectory()) return false
    const maxBytes = Math.min(this.#getMaxFileBytes(path, stats, isTracked), this.#getRemainingBytes(stats, isTracked))
    this.#table.add(path, { kind: 'file', stats, bytes: readEntry(path, stats, maxBytes), isTracked, scannedAt })
    return true
  }

  /** Like `#loadFile`, but also hashes a file that exceeds the memory limit, since the journal needs its digest. */
  #addFile(path: string, { before, after, startedAt }: Batch): void {
    const stats = statEntry(path)
    if (!stats || stats.isDirectory()) return
    const previous = before.get(path)
    const isTracked = isTrackedFile(previous)
    const copy = { stats, bytes: readEntry(path, stats, this.#getMaxFileBytes(path, stats, isTracked)) }
    // Unlike the buffers of the first scan, this one would share Node's buffer pool with short-lived data.
    const bytes =
      copy.bytes && stats.size <= this.#getRemainingBytes(stats, isTracked) ? detachFromPool(copy.bytes) : undefined
    this.#table.add(path, { kind: 'file', stats, bytes, isTracked, scannedAt: startedAt })
    const isUnchanged =
      previous?.kind === 'file' &&
      previous.stats.mode === stats.mode &&
      (previous.bytes ? copy.bytes?.equals(previous.bytes) : hasSameStamp(previous.stats, stats))
    if (isUnchanged) before.delete(path)
    else after.set(path, { state: toSnapshot(copy).state, stats })
  }

  /** A large ignored file is a log, a database or a build product, which would be saved again after every command. */
  #getMaxFileBytes(path: string, { size }: Stats, isTracked: boolean): number {
    const isSkipped = size > MAX_SMALL_FILE_BYTES && !isTracked && this.#options.ignoreRules?.isIgnored(path, false)
    return isSkipped ? 0 : MAX_IN_MEMORY_BYTES
  }

  #getRemainingBytes({ size }: Stats, isTracked: boolean): number {
    const fileClass = isTracked ? 'tracked' : size > MAX_SMALL_FILE_BYTES ? 'large' : 'small'
    return MAX_COPIED_BYTES[fileClass] - this.#table.copiedBytes
  }

  async #computeDifferences({ before, after }: Batch): Promise<Difference[]> {
    const { index, ignoreRules } = this.#options
    const indexedPaths = [...before.keys()].filter((path) => before.get(path)?.kind === 'indexed')
    this.#divergedCount += indexedPaths.length
    const indexed = await index?.readSnapshots(indexedPaths)
    const differences: Difference[] = []
    await forEachInSlices(new Set([...before.keys(), ...after.keys()]), (path) => {
      const node = before.get(path)
      const { state, stats } = after.get(path) ?? { state: null }
      const snapshot = node?.kind === 'indexed' ? (indexed?.get(path) ?? UNSCANNED) : snapshotNode(node)
      if (node?.kind === 'indexed' && !index?.hasReliableModes && snapshot.state && stats)
        snapshot.state.mode = stats.mode
      if (isSameState(snapshot.state, state)) return
      const isIgnored = !isTrackedFile(node) && (ignoreRules?.isIgnored(path, isDirectory(state)) ?? false)
      differences.push({ path, before: snapshot, after: state, stats, isIgnored })
    })
    return differences
  }
}

function snapshotNode(node: Exclude<TreeNode, { kind: 'indexed' }> | undefined): Snapshot {
  if (!node) return ABSENT
  return node.kind === 'excluded' ? UNSCANNED : toSnapshot(node)
}

const isTrackedFile = (node: TreeNode | undefined): boolean =>
  node?.kind === 'indexed' || (node?.kind === 'file' && node.isTracked)
