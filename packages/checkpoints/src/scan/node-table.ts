import { basename, dirname } from 'node:path'
import type { DirectoryWatcher } from '@reins/base'
import { type DirectoryNode, type TreeNode, walkNodes } from './nodes.ts'

/** The nodes of a tree by absolute path, and how much memory they take. */
export class NodeTable {
  readonly root: string
  readonly directories = new Map<string, DirectoryNode>()
  /** Indexed files use almost no memory, and are not counted. */
  nodeCount = 0
  copiedBytes = 0

  readonly #watcher: DirectoryWatcher | undefined
  /** Contains only the root, which may be a file or missing. */
  readonly #top = new Map<string, TreeNode>()

  constructor(root: string, watcher: DirectoryWatcher | undefined) {
    this.root = root
    this.#watcher = watcher
  }

  /** Whether `path` is the root, or a direct child of a scanned directory. */
  covers(path: string): boolean {
    return path === this.root || this.directories.has(dirname(path))
  }

  get(path: string): TreeNode | undefined {
    return this.#getSiblings(path)?.get(basename(path))
  }

  /**
   * Like `get`, but may return undefined for an indexed file, and so need not list the indexed files of its directory.
   */
  getLoaded(path: string): TreeNode | undefined {
    return this.directories.get(dirname(path))?.loadedChildren.get(basename(path))
  }

  /** `path` must be covered, and have no node other than an indexed file. */
  add(path: string, node: TreeNode): void {
    const nameIndex = path.lastIndexOf('/')
    const siblings = path === this.root ? this.#top : this.directories.get(path.slice(0, nameIndex))?.loadedChildren
    siblings?.set(path.slice(nameIndex + 1), node)
    if (node.kind === 'directory') this.directories.set(path, node)
    this.#updateCounts(node, 1)
  }

  /** Removes the node at `path` and those under it, and returns them. */
  remove(path: string): [string, TreeNode][] {
    const top = this.get(path)
    const removed = top ? [...walkNodes(path, top)] : []
    this.#getSiblings(path)?.delete(basename(path))
    for (const [nodePath, node] of removed) {
      this.#updateCounts(node, -1)
      if (this.directories.delete(nodePath)) this.#watcher?.remove(nodePath)
    }
    return removed
  }

  #updateCounts(node: TreeNode, sign: number): void {
    if (node.kind !== 'indexed') this.nodeCount += sign
    if (node.kind === 'file') this.copiedBytes += sign * (node.bytes?.length ?? 0)
  }

  #getSiblings(path: string): Map<string, TreeNode> | undefined {
    return path === this.root ? this.#top : this.directories.get(dirname(path))?.children
  }
}
