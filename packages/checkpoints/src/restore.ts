import { randomUUID } from 'node:crypto'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { getErrorMessage, hasCode, replaceEntry, UserError, writeFilePreservingMetadata } from '@reins/base'
import { type Conversation, trackTempFileDirectories } from '@reins/runtime'
import type { Change, Rewind } from './entries.ts'
import {
  ABSENT,
  type FileState,
  isDirectory,
  isHardLinked,
  isSameState,
  isSymlink,
  type Snapshot,
  statEntry,
  takeSnapshot,
  truncateInode,
} from './file-state.ts'
import type { Journal } from './journal.ts'
import { isRedirected, type Restoration, SKIP_REASONS } from './plan.ts'
import { getTracker } from './tracker.ts'

/** Each flush takes milliseconds on a slow disk. */
const MAX_FLUSHED_BACKUPS = 500

export interface Failure {
  path: string
  reason: string
}

/** Returns a new name in the backups directory. The names sort chronologically. */
export const createBackupName = (): string =>
  `${new Date().toISOString().slice(0, 19).replaceAll(':', '')}-${randomUUID().slice(0, 8)}`

/** A path behind a symlink is not the one that was recorded. */
const readCurrent = (path: string): Snapshot => (isRedirected(path) ? ABSENT : takeSnapshot(path))

/**
 * Restores the paths of `plan`, unless one has changed since it was planned. All are backed up before any is modified,
 * so the rewind can be undone even if it is interrupted. Returns the paths that could not be written.
 */
export function restorePlan(
  conversation: Conversation,
  journal: Journal,
  plan: Restoration[],
  rewind: Pick<Rewind, 'seq' | 'left' | 'isUnfinished'>,
): Failure[] {
  // This rewind continues an interrupted one, so an undo reverts both.
  const interruptedChangeIds = journal.unfinishedRewind?.changes ?? []
  const backupName = createBackupName()
  const changes = plan.map(({ path, directory, current, target }): Change => {
    const { state, bytes } = readCurrent(path)
    if (!isSameState(state, current))
      throw new UserError('stale', `${path} has changed since the preview. Nothing was restored.`)
    const backup = bytes && join(backupName, path)
    if (backup) journal.saveBackup(backup, bytes, plan.length <= MAX_FLUSHED_BACKUPS || isHardLinked(statEntry(path)))
    const change = { id: randomUUID(), seq: rewind.seq, path, folder: directory, before: state, after: target, backup }
    return { type: 'change', by: 'rewind', ...change }
  })
  trackTempFileDirectories(
    conversation,
    plan.flatMap(({ path, target }) => (target && !isDirectory(target) ? dirname(path) : [])),
  )
  const ids = [...interruptedChangeIds, ...changes.map(({ id }) => id)]
  const entry: Rewind = { type: 'rewind', id: randomUUID(), changes: ids, ...rewind }
  // A change with an `inode` counts as in progress.
  const pendingChanges = changes.map((change) => ({ ...change, inode: statEntry(change.path)?.ino }))
  journal.append([...pendingChanges, { ...entry, isUnfinished: true }], true)

  // Removals come first, innermost first, since a file may occupy the path of a directory to restore, or the reverse.
  const ordered = [...changes.filter(({ after }) => !after).toReversed(), ...changes.filter(({ after }) => after)]
  const { recorder } = getTracker(conversation.main)
  const failures: Failure[] = []
  const finished: Change[] = []
  const writtenInodes = new Set<number | undefined>()
  // A command may have made a directory read-only. Its final mode is set last, for the same reason.
  for (const { path, before } of changes) if (before && isDirectory(before)) setDirectoryMode(path, before.mode | 0o700)
  const missingParents = listMissingParents(changes)
  for (const change of ordered) {
    const { path } = change
    let after = change.after
    try {
      restoreChange(journal, change, writtenInodes)
    } catch (error) {
      after = takeSnapshot(path).state
      // The entries that remain in a directory are reported individually.
      if (change.after || !hasCode(error, 'ENOTEMPTY', 'EEXIST'))
        failures.push({ path, reason: getErrorMessage(error) })
    }
    finished.push({ ...change, after })
    recorder.recordOwnWrite(path, after)
  }
  for (const { path, before, after } of changes.toReversed()) {
    const state = [after, before].find(isDirectory)
    if (state && !setDirectoryMode(path, state.mode) && state === after)
      failures.push({ path, reason: 'its mode could not be set' })
  }
  const parents = missingParents.map((change) => ({ ...change, after: readCurrent(change.path).state }))
  journal.append([...finished, ...parents, { ...entry, changes: [...ids, ...parents.map(({ id }) => id)] }])
  return failures
}

/** Returns a change for each directory that restoring `changes` creates implicitly, so that an undo removes it. */
function listMissingParents(changes: Change[]): Change[] {
  const seen = new Set(changes.map(({ path }) => path))
  const parents: Change[] = []
  for (const { path: start, after, seq, folder: directory } of changes) {
    for (let path = dirname(start); after && !seen.has(path) && !statEntry(path); path = dirname(path)) {
      seen.add(path)
      parents.push({ type: 'change', id: randomUUID(), seq, by: 'rewind', path, folder: directory, before: null })
    }
  }
  return parents
}

/** Returns false if `path` is a directory whose mode we are not permitted to change. */
function setDirectoryMode(path: string, mode: number): boolean {
  const stats = statEntry(path)
  try {
    if (stats?.isDirectory() && stats.mode !== mode && !isRedirected(path)) fs.chmodSync(path, mode & 0o7777)
    return true
  } catch (error) {
    if (hasCode(error, 'EPERM', 'EROFS')) return false
    throw error
  }
}

function restoreChange(
  journal: Journal,
  { path, before, after }: Change,
  writtenInodes: Set<number | undefined>,
): void {
  if (isRedirected(path)) throw new UserError('redirected', SKIP_REASONS.redirected)
  const { state } = takeSnapshot(path)
  // Restoring one hard link restores the others.
  if (isSameState(state, after)) return
  const isOwnChange = isDirectory(state) ? isDirectory(before) : state && writtenInodes.has(state.inode)
  if (!isOwnChange && !isSameState(state, before)) throw new UserError('stale', 'it changed during the rewind')
  if (!after) return isDirectory(state) ? fs.rmdirSync(path) : fs.unlinkSync(path)
  if (isDirectory(after)) {
    if (state && !isDirectory(state)) fs.unlinkSync(path)
    return void fs.mkdirSync(path, { recursive: true, mode: after.mode | 0o700 })
  }
  const bytes = journal.readContent(after)
  if (!bytes) throw new UserError('no-snapshot', SKIP_REASONS.noSnapshot)
  if (isDirectory(state)) fs.rmdirSync(path)
  if (state && isHardLinked(statEntry(path))) writtenInodes.add(state.inode)
  writeState(path, after, bytes)
}

/** A file that still exists keeps its owner and attributes, and its other hard links if it had them at the time. */
function writeState(path: string, state: NonNullable<FileState>, bytes: Buffer): void {
  const { mode, isModeExact, inode } = state
  const stats = statEntry(path)
  const isSameFile = stats?.isFile() && (stats.nlink === 1 || inode === undefined || inode === truncateInode(stats))
  if (stats && isSameFile && !isSymlink(state)) {
    const executableBits = mode & 0o100 ? (stats.mode & 0o444) >> 2 : 0
    return writeFilePreservingMetadata(
      path,
      bytes,
      isModeExact ? mode & 0o7777 : (stats.mode & 0o7666) | executableBits,
    )
  }
  fs.mkdirSync(dirname(path), { recursive: true })
  if (isSymlink(state)) return replaceEntry(path, { link: bytes })
  replaceEntry(path, { bytes, mode: mode & 0o777 })
  if (isModeExact) fs.chmodSync(path, mode & 0o7777)
}
