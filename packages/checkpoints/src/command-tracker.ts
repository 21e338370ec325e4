import { randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { createGitEnvironment, findRepository, getErrorMessage, isInside, resolveRealPath } from '@reins/base'
import { type Conversation, getSnapshotsDirectory } from '@reins/runtime'
import { mergeDifferences } from './attribution.ts'
import { type ChangeRecorder, createScanTime, type ScanTime } from './change-recorder.ts'
import type { CommandAnalysis } from './command-analysis.ts'
import type { Command } from './entries.ts'
import { statEntry } from './file-state.ts'
import type { Journal } from './journal.ts'
import { RunningCommand } from './running-command.ts'
import type { FileTree } from './scan/file-tree.ts'
import { describeHead } from './scan/git.ts'
import { findScanRoot, loadProjectTree } from './scan/project-tree.ts'

interface RunningState {
  /** One for each root that the command runs in. The first is its conversation's. */
  entries: Command[]
  /** The roots in which all of the command's changes have been recorded so far. */
  coveredRoots: Set<string>
}

/** Records what commands change, by scanning the trees that they run in. Calls must not overlap. */
export class CommandTracker {
  readonly #main: Conversation
  readonly #journal: Journal
  readonly #recorder: ChangeRecorder
  readonly #warn: (text: string) => void
  readonly #trees = new Map<string, Promise<FileTree>>()
  /** Keyed by root, including a root that is too large for a tree, such as the home directory. */
  readonly #lastScans = new Map<string, ScanTime>()
  readonly #running = new Map<RunningCommand, RunningState>()
  readonly #recordedExclusions = new Set<string>()
  /** The roots whose HEAD has been recorded since the last prompt. */
  readonly #recordedHeads = new Set<string>()
  readonly #disposal = new AbortController()
  #hasRunCommand = false

  constructor(main: Conversation, journal: Journal, recorder: ChangeRecorder, warn: (text: string) => void) {
    this.#main = main
    this.#journal = journal
    this.#recorder = recorder
    this.#warn = warn
  }

  get #gitDirectory(): string {
    return join(getSnapshotsDirectory(this.#main.record.directory), 'git')
  }

  /** Starts the first scan of `root` without waiting for it. */
  loadTree(root: string, seq: number): Promise<FileTree> {
    return this.#trees.getOrInsertComputed(root, () => {
      this.#lastScans.set(root, createScanTime(seq))
      const loading = loadProjectTree(root, this.#main.project, this.#gitDirectory, this.#disposal.signal)
      // `#useTree` reports the failure.
      loading.catch(() => {})
      return loading
    })
  }

  async beginCommand(conversation: Conversation, analysis: CommandAnalysis, seq: number): Promise<RunningCommand> {
    this.#hasRunCommand = true
    try {
      return await this.#startTracking(conversation, analysis, seq)
    } catch (error) {
      // The command still runs, so a rewind has to search for what it changed.
      const root = conversation.directory
      const entry = { id: randomUUID(), seq, startedAt: Date.now(), root, isOpaque: true, unscanned: [root] }
      this.#journal.append([{ type: 'command', ...entry }])
      throw error
    }
  }

  async #startTracking(
    { directory: workingDirectory, project }: Conversation,
    analysis: CommandAnalysis,
    seq: number,
  ): Promise<RunningCommand> {
    const ownRoot = findScanRoot(workingDirectory, project)
    const { otherRoots, unscanned } = await this.#classifyDirectories(analysis.directories, ownRoot, seq)
    const isOpaque = !analysis.isTransparent
    const coveredRoots = new Set<string>()
    const entries: Command[] = []
    for (const root of new Set([ownRoot ?? workingDirectory, ...otherRoots])) {
      const isScannable = root !== workingDirectory || ownRoot !== undefined
      const [head, isCovered] = await Promise.all([
        isOpaque ? this.#describeNewHead(root) : undefined,
        this.#prepareTree(root, seq, isScannable),
      ])
      if (isCovered || (!isScannable && !isOpaque)) coveredRoots.add(root)
      const others = isOpaque && entries.length === 0 ? [...unscanned] : []
      entries.push({
        type: 'command',
        id: randomUUID(),
        seq,
        startedAt: Date.now(),
        root,
        head,
        isOpaque,
        unscanned: others,
      })
    }
    const command = new RunningCommand(analysis)
    await command.copyTargets([resolveRealPath(project.paths.reinsHome)])
    this.#journal.append(entries.map((entry) => ({ ...entry, unscanned: [entry.root, ...entry.unscanned] })))
    this.#running.set(command, { entries, coveredRoots })
    return command
  }

  /** Records what `command` has changed. With `isStillRunning`, later changes may be attributed to it too. */
  async finishCommand(command: RunningCommand, seq: number, isStillRunning = false): Promise<void> {
    const state = this.#running.get(command)
    if (!state) return
    try {
      const entries: Command[] = []
      for (const [index, entry] of state.entries.entries()) {
        const tree = await this.#scanRoot(entry.root, seq)
        const targets = index === 0 ? command.listUnscannedTargets().filter((path) => !tree?.isScanned(path)) : []
        const uncoveredRoots = state.coveredRoots.has(entry.root) ? [] : [entry.root]
        entries.push({ ...entry, unscanned: [...new Set([...uncoveredRoots, ...entry.unscanned, ...targets])] })
      }
      this.#journal.append(entries)
      state.entries = entries
    } finally {
      if (!isStillRunning) this.#running.delete(command)
    }
  }

  /** Records what running commands have changed so far, so that it precedes an edit or a rewind in the journal. */
  async scanRunning(seq: number): Promise<void> {
    const roots = this.#running.values().flatMap(({ entries }) => entries.map(({ root }) => root))
    for (const root of new Set(roots)) await this.#scanRoot(root, seq)
  }

  /** Compares every file, because inotify does not report a write through `mmap` or through an outside hard link. */
  async scanFully(seq: number): Promise<void> {
    this.#recordedHeads.clear()
    if (!this.#hasRunCommand) return
    for (const root of this.#lastScans.keys()) await this.#scanRoot(root, seq, true)
  }

  async dispose(): Promise<void> {
    this.#disposal.abort()
    await Promise.all([...this.#trees.keys()].map((root) => this.#dropTree(root)))
    rmSync(this.#gitDirectory, { recursive: true, force: true })
  }

  /** Returns the other checkouts that `directories` are in, and the `directories` that are outside any root. */
  async #classifyDirectories(
    directories: string[],
    ownRoot: string | undefined,
    seq: number,
  ): Promise<{ otherRoots: Set<string>; unscanned: Set<string> }> {
    const [otherRoots, unscanned] = [new Set<string>(), new Set<string>()]
    const isInOwnTree = async (path: string): Promise<boolean> =>
      ownRoot !== undefined && isInside(ownRoot, path) && this.#isScanned(ownRoot, path, seq)
    for (const directory of directories.map(resolveRealPath)) {
      if (await isInOwnTree(directory)) continue
      const root = findRepository(directory) && findScanRoot(directory, this.#main.project)
      if (root && (await isInOwnTree(root))) continue
      if (root) otherRoots.add(root)
      else if (!ownRoot || !isInside(ownRoot, directory)) unscanned.add(directory)
    }
    return { otherRoots, unscanned }
  }

  async #isScanned(root: string, directory: string, seq: number): Promise<boolean> {
    return directory === root || ((await this.loadTree(root, seq).catch(() => {}))?.isScanned(directory) ?? false)
  }

  /** Returns whether `root` has a tree that is up to date. */
  async #prepareTree(root: string, seq: number, isScannable: boolean): Promise<boolean> {
    const tree = await this.#scanRoot(root, seq)
    if (tree && (!tree.isOutdated || this.#listRunning(root).length > 0)) return true
    if (!isScannable) return false
    await this.#dropTree(root)
    void this.loadTree(root, seq)
    return (await this.#scanRoot(root, seq)) !== undefined
  }

  /** Returns undefined if `root` has no tree, or has lost it. The next command then loads a new one. */
  async #scanRoot(root: string, seq: number, isFullScan = false): Promise<FileTree | undefined> {
    const running = this.#listRunning(root)
    const tree = await this.#useTree(root, (loaded) => loaded)
    const since = this.#lastScans.get(root) ?? createScanTime(seq)
    this.#lastScans.set(root, createScanTime(seq))
    const inTree = await this.#useTree(root, (loaded) => loaded.refresh(isFullScan))
    const ownCommands = running.filter((command) => this.#running.get(command)?.entries[0]?.root === root)
    const inTargets = await Array.fromAsync(ownCommands, (command) => command.refreshTargets())
    await this.#recorder.recordDifferences(mergeDifferences(inTree ?? [], inTargets.flat()), root, running, since)
    this.#recordExclusions(tree?.excluded.splice(0) ?? [], seq)
    return inTree && tree
  }

  async #useTree<Result>(root: string, use: (tree: FileTree) => Result): Promise<Awaited<Result> | undefined> {
    try {
      const tree = await this.#trees.get(root)
      // A command may remove its own worktree.
      return tree && (await (statEntry(root) ? use(tree) : this.#dropTree(root)))
    } catch (error) {
      if (!this.#disposal.signal.aborted)
        this.#warn(`/rewind may not cover what a command changed in ${root}: ${getErrorMessage(error).trim()}`)
      return this.#dropTree(root)
    }
  }

  #recordExclusions(directories: string[], seq: number): void {
    const newExclusions = directories.filter((path) => basename(path) !== '.git' && !this.#recordedExclusions.has(path))
    this.#journal.append(newExclusions.map((id) => ({ type: 'excluded', id, seq })))
    for (const path of newExclusions) this.#recordedExclusions.add(path)
  }

  async #dropTree(root: string): Promise<undefined> {
    const loading = this.#trees.get(root)
    this.#trees.delete(root)
    for (const { coveredRoots } of this.#running.values()) coveredRoots.delete(root)
    ;(await loading?.catch(() => {}))?.dispose()
  }

  #listRunning(root: string): RunningCommand[] {
    return [...this.#running].flatMap(([command, { entries }]) =>
      entries.some((entry) => entry.root === root) ? command : [],
    )
  }

  async #describeNewHead(root: string): Promise<string | undefined> {
    if (this.#recordedHeads.has(root) || !findRepository(root)) return undefined
    this.#recordedHeads.add(root)
    return describeHead(root, createGitEnvironment(this.#main.project, this.#main.project.options.env))
  }
}
