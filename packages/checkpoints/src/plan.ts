import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { hasCode, isInside, listAncestorDirectories, resolveRealPath } from '@reins/base'
import { type Change, wasInterrupted } from './entries.ts'
import {
  ABSENT,
  type FileState,
  isDirectory,
  isFileOrSymlink,
  isSameState,
  isUnscanned,
  statEntry,
  takeSnapshot,
} from './file-state.ts'
import type { Journal } from './journal.ts'

/** Why restoring a file could discard someone else's work, so that the user has to decide. */
export const RISKS = {
  external: 'also changed outside this conversation',
  concurrent: 'changed while a command ran',
  ignored: 'ignored by git, and changed while a command ran',
} as const

/** Why a file cannot be restored. */
export const SKIP_REASONS = {
  noSnapshot: 'no snapshot of it was kept',
  redirected: 'a parent directory is now a symlink',
  tooLarge: 'it is too large to keep a copy of',
  unscanned: 'its contents are not recorded',
  onlyCopy: 'it was moved here, and may be the only copy',
  external: "changed, but not by the agent's edits or commands",
  concurrent: RISKS.concurrent,
  gone: 'it no longer exists',
} as const

/** The planned restoration of one path. It is plain data, so that the previewed plan is exactly what is applied. */
export interface Restoration {
  path: string
  directory: string
  current: FileState
  target: FileState
  risk?: keyof typeof RISKS | undefined
  skipReason?: keyof typeof SKIP_REASONS | undefined
  /** The paths that commands moved the content from. Null represents an origin that was not recorded. */
  origins: (string | null)[]
}

/** A plain directory is created or removed without confirmation or a report. */
export const isReportable = ({ current, target, skipReason }: Restoration): boolean =>
  isFileOrSymlink(current) || isFileOrSymlink(target) || skipReason === 'unscanned' || skipReason === 'gone'

export const listChangesSince = (journal: Journal, seq: number): Change[] =>
  journal.changes.filter((change) => change.seq >= seq)

/** Plans the reversal of `changes`, which are in chronological order. */
export function planReversal(journal: Journal, changes: Change[]): Restoration[] {
  // The files of a removed worktree are not restored.
  const missing = [...new Set(changes.map(({ folder: directory }) => directory))].filter(
    (directory) => !existsSync(directory) && !changes.some((change) => isRecordedRemoval(change, directory)),
  )
  const effectiveChanges = changes.filter(
    ({ before, after, path, folder: directory }) =>
      !isSameState(before, after) && !(missing.includes(directory) && isInside(directory, path)),
  )
  const byPath = Map.groupBy(effectiveChanges, ({ path }) => path)
  const plan = [...byPath.values()].flatMap((pathChanges) => planRestoration(journal, pathChanges, byPath) ?? [])
  for (const path of missing.filter((directory) => byPath.get(directory)?.[0]?.before !== null))
    plan.push({ path, directory: '', current: null, target: null, skipReason: 'gone', origins: [] })
  return protectOnlyCopies(plan.toSorted((a, b) => (a.path < b.path ? -1 : 1)))
}

const isRecordedRemoval = ({ path, folder: workingDirectory, before, by }: Change, directory: string): boolean =>
  path === directory && workingDirectory !== directory && by !== 'other' && isDirectory(before) && !isUnscanned(before)

/**
 * As callers of Claude Code's SDK expect, a file that only changed while a command ran is skipped, and does not block
 * the rewind.
 */
export function planSdkReversal(journal: Journal, changes: Change[]): Restoration[] {
  const certain = new Set(
    changes.filter(({ by }) => by !== 'command-or-user' && by !== 'other').map(({ path }) => path),
  )
  return protectOnlyCopies(
    planReversal(journal, changes).map((restoration) =>
      restoration.skipReason || certain.has(restoration.path)
        ? restoration
        : { ...restoration, skipReason: 'concurrent' },
    ),
  )
}

/** Marks each moved file whose origin will not be restored, because it has a `skipReason` or is one of `kept`. */
export function protectOnlyCopies(plan: Restoration[], kept: Restoration[] = []): Restoration[] {
  const unrestoredPaths = new Set([...plan.filter(({ skipReason }) => skipReason), ...kept].map(({ path }) => path))
  const isOnlyCopy = ({ path, current, origins }: Restoration): boolean =>
    isFileOrSymlink(current) &&
    !unrestoredPaths.has(path) &&
    origins.some((origin) => origin === null || unrestoredPaths.has(origin))
  if (!plan.some(isOnlyCopy)) return plan
  const marked = plan.map((each): Restoration => (isOnlyCopy(each) ? { ...each, skipReason: 'onlyCopy' } : each))
  return protectOnlyCopies(marked, kept)
}

function planRestoration(
  journal: Journal,
  allChanges: Change[],
  byPath: Map<string, Change[]>,
): Restoration | undefined {
  // What the user changed before the agent did is part of the state to return to.
  const changes = allChanges.filter(({ by }) => by !== 'other')
  const first = changes[0] ?? allChanges[0]
  if (!first) return undefined
  const { path, folder: directory, before: target } = first
  const isPathRedirected = isRedirected(path)
  // Removing a symlink in this rewind does not affect the paths behind it.
  const isBehindNewSymlink =
    isPathRedirected &&
    listAncestorDirectories(dirname(path)).some((parent) => byPath.get(parent)?.some(({ by }) => by !== 'other'))
  const { state: current, bytes } = isBehindNewSymlink ? ABSENT : takeSnapshot(path)
  const restoration: Restoration = { path, directory, current, target, origins: listOrigins(path, byPath) }
  if (isUnscanned(target) || (isUnscanned(allChanges.at(-1)?.after) && !isFileOrSymlink(current)))
    return changes.length > 0 || !current ? { ...restoration, skipReason: 'unscanned' } : undefined
  if (isSameState(current, target)) return undefined
  if (changes.length === 0) return { ...restoration, skipReason: 'external' }
  if (isPathRedirected && !isBehindNewSymlink) return { ...restoration, skipReason: 'redirected' }
  if (target && !isDirectory(target) && !journal.readContent(target))
    return { ...restoration, skipReason: 'noSnapshot' }
  if (isFileOrSymlink(current) && !bytes) return { ...restoration, skipReason: 'tooLarge' }
  return { ...restoration, risk: findRisk(changes, current) }
}

function findRisk(changes: Change[], current: FileState): Restoration['risk'] {
  // Logs and build outputs, which tests and servers rewrite constantly.
  if (current && changes.every(({ by, isIgnored }) => isIgnored && by === 'command-or-user')) return 'ignored'
  if (changes.some((change, index) => !isContinuous(change, changes[index + 1], current))) return 'external'
  return changes.some(({ by, isUncertain }) => by === 'command-or-user' || isUncertain) ? 'concurrent' : undefined
}

/** Whether the result of `change` matches the state that `next` found, or else the file's current state. */
function isContinuous(change: Change, next: Change | undefined, current: FileState): boolean {
  const found = next ? next.before : current
  if (isSameState(change.after, found)) return true
  // A rewind that was killed may not have reached the file, or may have left a torn write that another rewind repaired.
  return (
    change.by === 'rewind' && (isSameState(change.before, found) || (wasInterrupted(change) && next?.by === 'rewind'))
  )
}

/** Follows a chain of moves back from `path`. */
function listOrigins(path: string, byPath: Map<string, Change[]>): (string | null)[] {
  const chain = new Set<string | null>([path])
  for (const origin of chain) {
    for (const { movedFrom } of byPath.get(origin ?? '') ?? []) if (movedFrom !== undefined) chain.add(movedFrom)
  }
  return [...chain].slice(1)
}

export function isRedirected(path: string): boolean {
  try {
    return resolveRealPath(dirname(path)) !== dirname(path)
  } catch (error) {
    if (hasCode(error, 'ELOOP', 'EACCES')) return hasCode(error, 'ELOOP')
    throw error
  }
}

/** Lists the in-place writes that started and never finished, on files with no later journal entry. */
export function listTornEdits({ changes }: Journal): Change[] {
  const latest = new Map(changes.map((change) => [change.path, change]))
  return [...latest.values()].filter(wasInterrupted).filter(({ path, before, after, inode }) => {
    const stats = statEntry(path)
    if (!stats?.isFile() || (stats.nlink === 1 && stats.ino !== inode)) return false
    const { state } = takeSnapshot(path)
    return ![before, after].some((other) => other?.digest === state?.digest)
  })
}
