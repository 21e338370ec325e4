import { randomUUID } from 'node:crypto'
import { dirname } from 'node:path'
import {
  awaitUnlessAborted,
  getErrorMessage,
  listAncestorDirectories,
  resolveRealPath,
  stateFor,
  UserError,
} from '@reins/base'
import type { Conversation, ToolCall } from '@reins/runtime'
import { ChangeRecorder } from './change-recorder.ts'
import type { CommandAnalysis } from './command-analysis.ts'
import { CommandTracker } from './command-tracker.ts'
import type { Change } from './entries.ts'
import {
  computeDigest,
  type FileState,
  isFileOrSymlink,
  isHardLinked,
  statEntry,
  streamFileState,
  takeSnapshot,
  toSnapshot,
} from './file-state.ts'
import { Journal } from './journal.ts'
import { listTornEdits } from './plan.ts'
import { MAX_INSTANT_MS, type RunningCommand } from './running-command.ts'
import { findScanRoot } from './scan/project-tree.ts'

const MAX_INLINE_HASH_BYTES = 1024 * 1024
const INTERRUPTED_REWIND_WARNING =
  'Reins was terminated during a rewind, so only some files may have been restored. Rewind again to finish it, or use /rewind undo.'

interface PendingEdit {
  change: Change
  /** What the tool writes. */
  bytes: Buffer
  startedAt: number
}

/** Returns the index of the last entry of the conversation's log. */
export const getCurrentSeq = ({ log }: Conversation): number => log.length - 1

/** Writes the journal of a conversation and its subagents, as their tools run. */
export class ChangeTracker {
  readonly journal: Journal
  readonly recorder: ChangeRecorder

  readonly #main: Conversation
  readonly #commands: CommandTracker
  readonly #calls = new WeakMap<ToolCall, { starting: Promise<RunningCommand | undefined>; startedAt: number }>()
  readonly #edits = stateFor((_: Conversation): PendingEdit[] => [])
  readonly #warnings = new Set<string>()
  #queue: Promise<unknown> = Promise.resolve()

  constructor(main: Conversation) {
    this.#main = main
    this.journal = new Journal(main.record.directory, main.project.paths.reinsHome)
    this.recorder = new ChangeRecorder(this.journal)
    this.#commands = new CommandTracker(main, this.journal, this.recorder, (text) => this.#warn(text))
    main.agent.ctx.effect(() => () => this.#commands.dispose())
  }

  /** Continues the journal of the conversation that was resumed or forked. */
  resumeJournal(): void {
    const { record, log, project } = this.#main
    try {
      if (record.forkedFrom)
        this.journal.inheritFrom(new Journal(record.forkedFrom, project.paths.reinsHome), log.seedLength)
      const warnings = listTornEdits(this.journal).map(
        ({ path }) =>
          `Reins was terminated while writing ${path}, which may be half written. /rewind recover restores it.`,
      )
      if (this.journal.unfinishedRewind) warnings.push(INTERRUPTED_REWIND_WARNING)
      for (const warning of warnings) {
        this.#warn(warning)
        this.#main.remind(warning)
      }
    } catch (error) {
      this.#warn(`Earlier changes cannot be rewound: ${getErrorMessage(error)}`)
    }
  }

  /** Starts the first scan of the project, so that the first command need not wait for it. */
  preload(): void {
    const root = findScanRoot(this.#main.directory, this.#main.project)
    if (root) void this.#commands.loadTree(root, getCurrentSeq(this.#main))
  }

  /** Resolves once every change so far is in the journal. */
  async synchronize(): Promise<void> {
    await this.#enqueue((seq) => this.#commands.scanFully(seq))
  }

  async beforeEdit(conversation: Conversation, requestedPath: string, bytes: Buffer, current?: Buffer): Promise<void> {
    await this.#enqueue((seq) => this.#commands.scanRunning(seq))
    const path = resolveRealPath(requestedPath)
    const stats = statEntry(path)
    // Only the snapshot can repair an interrupted write in place.
    const isWrittenInPlace = isHardLinked(stats)
    try {
      const snapshot = stats && current ? toSnapshot({ stats, bytes: current }) : takeSnapshot(path)
      const common = {
        type: 'change',
        seq: getCurrentSeq(this.#main),
        by: 'edit',
        folder: conversation.directory,
      } as const
      const newDirectories = stats
        ? []
        : listAncestorDirectories(dirname(path)).filter((directory) => !statEntry(directory))
      const changes: Change[] = [
        ...newDirectories.map((directory) => ({ ...common, id: randomUUID(), path: directory, before: null })),
        { ...common, id: randomUUID(), path, before: snapshot.state, inode: stats?.ino },
      ]
      this.journal.saveContent(snapshot, isWrittenInPlace)
      this.journal.append(changes, isWrittenInPlace)
      for (const change of changes) this.recorder.recordOwnWrite(change.path, undefined)
      this.#edits(conversation).push(...changes.map((change) => ({ change, bytes, startedAt: performance.now() })))
    } catch (error) {
      const message = `No snapshot of ${path} could be saved: ${getErrorMessage(error)}`
      if (isWrittenInPlace) throw new UserError('no-snapshot', `${message}. It was not changed.`, { cause: error })
      this.#warn(message)
    }
  }

  async beforeCommand(call: ToolCall, analysis: CommandAnalysis): Promise<void> {
    const starting = this.#enqueue((seq) => this.#commands.beginCommand(call.conversation, analysis, seq))
    this.#calls.set(call, { starting, startedAt: Date.now() })
    await awaitUnlessAborted(starting, call.signal)
  }

  /** A call's hooks have run by now, so what a formatter did counts as part of the edit. */
  afterCall(call: ToolCall): void {
    for (const edit of this.#edits(call.conversation).splice(0)) this.#finishEdit(edit)
    const { starting, startedAt = 0 } = this.#calls.get(call) ?? {}
    if (!starting) return
    const jobs = call.conversation.jobs
      .listRunning()
      .filter((job) => job.work.kind !== 'agent' && job.startedAt.getTime() >= startedAt)
    const finish = (isStillRunning: boolean): Promise<unknown> =>
      this.#enqueue(async (seq) => {
        const command = await starting
        if (!isStillRunning) command?.markEnded()
        if (command) await this.#commands.finishCommand(command, seq, isStillRunning)
      })
    // The next request need not wait for this.
    void finish(jobs.length > 0)
    if (jobs.length > 0) void Promise.all(jobs.map(({ done }) => done)).then(() => finish(false))
  }

  #finishEdit({ change, bytes, startedAt }: PendingEdit): void {
    const isSlow = performance.now() - startedAt > MAX_INSTANT_MS
    const record = (after: FileState): void => {
      // A slow hook leaves the user time to save the file.
      const isUncertain = isSlow && isFileOrSymlink(after) && after?.digest !== computeDigest(bytes)
      this.recorder.recordOwnWrite(change.path, after)
      this.journal.append([{ ...change, after, isUncertain: isUncertain || undefined }])
    }
    try {
      const stats = statEntry(change.path)
      if (!stats?.isFile() || stats.size <= MAX_INLINE_HASH_BYTES) return record(takeSnapshot(change.path).state)
      // The next request need not wait for this. A file that changes meanwhile is recorded as unread, so a rewind asks
      // for confirmation.
      void this.#enqueue(async () => {
        const state = await streamFileState(change.path, stats).catch(() => undefined)
        record(state ?? toSnapshot({ stats }).state)
      })
    } catch (error) {
      this.recorder.recordOwnWrite(change.path, null)
      this.#warn(`The change to ${change.path} could not be recorded: ${getErrorMessage(error)}`)
    }
  }

  /**
   * Runs `task` after all earlier tasks, with the current `seq`. A failure is a warning, and does not stop any tool.
   */
  #enqueue<Result>(task: (seq: number) => Promise<Result>): Promise<Result | undefined> {
    const seq = getCurrentSeq(this.#main)
    const result = this.#queue
      .then(() => task(seq))
      .catch((error: unknown) => void this.#warn(`/rewind may not cover a change: ${getErrorMessage(error)}`))
    this.#queue = result.then(() => {})
    return result
  }

  #warn(text: string): void {
    if (!this.#warnings.has(text)) this.#main.notify('warning', text)
    this.#warnings.add(text)
  }
}

export const getTracker = stateFor((main: Conversation) => new ChangeTracker(main))
