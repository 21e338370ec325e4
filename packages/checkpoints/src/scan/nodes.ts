import type { Stats } from 'node:fs'
import { type FileCopy, type FileState, hasSameStamp, type Snapshot } from '../file-state.ts'

/** Timestamps are coarse, so those of an entry that changed this recently may not show a second change. */
const TIMESTAMP_GRANULARITY_MS = 2000

interface Scanned {
  stats: Stats
  scannedAt: number
}

export class DirectoryNode implements Scanned {
  readonly kind = 'directory'
  stats: Stats
  scannedAt: number
  /** All children, except perhaps the indexed files. Most directories never change, and never need those by name. */
  readonly loadedChildren = new Map<string, TreeNode>()

  #listIndexedNames: (() => Iterable<string>) | undefined

  constructor({ stats, scannedAt }: Scanned, listIndexedNames?: () => Iterable<string>) {
    this.stats = stats
    this.scannedAt = scannedAt
    this.#listIndexedNames = listIndexedNames
  }

  get children(): Map<string, TreeNode> {
    for (const name of this.#listIndexedNames?.() ?? []) this.loadedChildren.getOrInsert(name, INDEXED)
    this.#listIndexedNames = undefined
    return this.loadedChildren
  }
}

export interface FileNode extends FileCopy, Scanned {
  kind: 'file'
  isTracked: boolean
}

/** A tracked file that matches git's index, which has its content. */
export const INDEXED = { kind: 'indexed' } as const

/** A directory whose entries are not recorded. */
export const EXCLUDED = { kind: 'excluded' } as const

export type TreeNode = DirectoryNode | FileNode | typeof INDEXED | typeof EXCLUDED

export interface Difference {
  path: string
  before: Snapshot
  after: FileState
  /** The entry's current stats. */
  stats: Stats | undefined
  isIgnored: boolean
}

/** Where the file system records no birth time, a reused inode number would look like the same directory. */
export const isSameDirectory = (a: Stats, b: Stats): boolean =>
  a.ino === b.ino && a.birthtimeMs === b.birthtimeMs && (a.birthtimeMs > 0 || a.ctimeMs === b.ctimeMs)

/** Whether `current` alone proves that the entry is as `node` recorded it. */
export const isProvablyUnchanged = (node: Scanned, current: Stats | undefined): boolean =>
  hasSameStamp(node.stats, current) && node.stats.ctimeMs < node.scannedAt - TIMESTAMP_GRANULARITY_MS

/** Yields `node` and everything under it, each with its path. */
export function* walkNodes(path: string, node: TreeNode): Generator<[string, TreeNode]> {
  yield [path, node]
  if (node.kind !== 'directory') return
  for (const [name, child] of node.children) yield* walkNodes(`${path}/${name}`, child)
}
