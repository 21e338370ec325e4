import { accessSync, constants, type Dirent, readdirSync, type Stats } from 'node:fs'
import { basename } from 'node:path'
import { type DirectoryWatcher, readTextOrReport } from '@reins/base'
import { isUnreachable, statEntry } from '../file-state.ts'
import type { IgnoreRules } from './ignore-rules.ts'
import type { NodeTable } from './node-table.ts'
import { DirectoryNode, EXCLUDED, INDEXED, isProvablyUnchanged, type TreeNode } from './nodes.ts'
import { forEachInSlices } from './time-slice.ts'
import type { TrackedFiles } from './tracked-files.ts'

/** After this long, the untracked directories that remain are excluded. */
const MAX_SCAN_MS = 10_000
const USER_ID = process.geteuid?.()

export interface ScanOptions {
  /** Paths that are treated as absent, such as Reins's own home. */
  hiddenPaths: string[]
  /** An untracked directory that would take the tree past this count is excluded. */
  maxNodeCount: number
  ignoreRules?: IgnoreRules | undefined
  watcher?: DirectoryWatcher | undefined
  signal?: AbortSignal | undefined
}

export interface PriorScanState {
  tracked?: TrackedFiles | undefined
  /** From `GitIndex.listMixedDirectories`, and when that was called. The other tracked directories need no reading. */
  mixed?: { directories: Set<string>; scannedAt: number } | undefined
  /** The nodes that this scan replaces. A directory stays scanned or excluded, so that the two can be compared. */
  replaced?: Map<string, TreeNode>
}

export interface ScanResult {
  directories: string[]
  excluded: string[]
  /** The files that still need a node. */
  files: { path: string; isTracked: boolean }[]
}

/** Node cannot open a name that is not valid UTF-8 by the string that `readdir` returns for it. */
export const isUndecodable = (path: string): boolean => path.includes('\uFFFD') && !statEntry(path)

/** Adds the directory `start` and those under it to `table`, breadth first, and watches them. */
export async function scanDirectories(
  table: NodeTable,
  start: string,
  { hiddenPaths, maxNodeCount, ignoreRules, watcher, signal }: ScanOptions,
  { tracked, mixed, replaced }: PriorScanState,
): Promise<ScanResult> {
  const result: ScanResult = { directories: [], excluded: [], files: [] }
  const queue = [start]
  const scannedAt = Date.now()

  function exclude(path: string): void {
    watcher?.remove(path)
    table.add(path, EXCLUDED)
    result.excluded.push(path)
  }

  function scanDirectory(path: string): void {
    const stats = statEntry(path)
    if (!stats?.isDirectory()) return
    const previousKind = replaced?.get(path)?.kind
    const isRequired = tracked?.hasDirectory(path) || previousKind === 'directory'
    const shouldExclude = (): boolean =>
      previousKind === 'excluded' ||
      basename(path) === '.git' ||
      Date.now() - scannedAt > MAX_SCAN_MS ||
      (ignoreRules?.isIgnored(path, true) ?? false)
    if ((!isRequired && shouldExclude()) || !isReadable(path, stats)) return exclude(path)
    watcher?.checkFileSystem(path, stats.dev)
    watcher?.add(path)
    const isListed = mixed && !mixed.directories.has(path) && isProvablyUnchanged({ ...mixed, stats }, stats)
    const plain = isListed ? tracked?.getPlainDirectory(path) : undefined
    if (plain) {
      if (plain.hasIgnoreFile) ignoreRules?.load(path)
      const node = new DirectoryNode({ stats, scannedAt }, () => tracked?.getFiles(path)?.keys() ?? [])
      return addDirectory(path, node, plain.subdirectories)
    }
    const entries = listEntries(path)
    const nodeCount = table.nodeCount + result.files.length + entries.length
    if (!isRequired && (nodeCount > maxNodeCount || isLinkedWorktree(path, entries))) return exclude(path)
    addEntries(path, new DirectoryNode({ stats, scannedAt }), entries)
  }

  function addDirectory(path: string, node: DirectoryNode, subdirectories: string[]): void {
    table.add(path, node)
    result.directories.push(path)
    for (const child of subdirectories) if (!hiddenPaths.includes(child)) queue.push(child)
  }

  function addEntries(directory: string, node: DirectoryNode, entries: Dirent[]): void {
    const subdirectories = entries.filter((entry) => entry.isDirectory()).map(({ name }) => `${directory}/${name}`)
    addDirectory(directory, node, subdirectories)
    const trackedFiles = tracked?.getFiles(directory)
    for (const entry of entries) {
      const path = `${directory}/${entry.name}`
      if (entry.name === '.gitignore') ignoreRules?.load(directory)
      if (isUndecodable(path)) exclude(path)
      else if (entry.isDirectory()) continue
      else if (trackedFiles?.get(entry.name)) node.loadedChildren.set(entry.name, INDEXED)
      else result.files.push({ path, isTracked: trackedFiles?.has(entry.name) ?? false })
    }
  }

  await forEachInSlices(queue, scanDirectory, signal)
  return result
}

export function listEntries(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true })
  } catch (error) {
    if (isUnreachable(error)) return []
    throw error
  }
}

function isReadable(directory: string, { uid, mode }: Stats): boolean {
  if (uid === USER_ID && (mode & 0o500) === 0o500) return true
  try {
    accessSync(directory, constants.R_OK | constants.X_OK)
    return true
  } catch (error) {
    if (isUnreachable(error)) return false
    throw error
  }
}

/** A linked worktree gets its own tree when an agent works in it. */
function isLinkedWorktree(directory: string, entries: Dirent[]): boolean {
  if (!entries.some((entry) => entry.name === '.git' && entry.isFile())) return false
  return /\/worktrees\/[^/]+$/.test(readTextOrReport(`${directory}/.git`, () => {}) ?? '')
}
