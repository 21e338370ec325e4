import type { Change } from './entries.ts'
import { isFileOrSymlink, isUnscanned, type Snapshot } from './file-state.ts'
import type { RunningCommand } from './running-command.ts'
import type { Difference } from './scan/nodes.ts'

/** The kernel's file timestamps lag behind `Date.now()` by up to one tick. */
export const CLOCK_SKEW_MS = 20

type Attribution = Pick<Change, 'by' | 'movedFrom'>

const isRestorable = ({ state, bytes }: Snapshot): boolean =>
  isFileOrSymlink(state) ? bytes !== undefined : !isUnscanned(state)

/** If both lists have a path, the copy of a command's target takes precedence, because it has the exact mode. */
export function mergeDifferences(inTree: Difference[], inTargets: Difference[]): Difference[] {
  const merged = new Map(inTree.map((difference) => [difference.path, difference]))
  for (const difference of inTargets) {
    const isComplete = isRestorable(difference.before) && !isUnscanned(difference.after)
    if (isComplete || !merged.has(difference.path)) merged.set(difference.path, difference)
  }
  return [...merged.values()]
}

/** Returns a function that determines who made one of `differences`, which arose after the time `since`. */
export function createAttributor(
  differences: Difference[],
  running: RunningCommand[],
  since: number,
): (difference: Difference) => Attribution {
  const sources = differences.filter(({ before }) => isFileOrSymlink(before.state))
  const byInode = Map.groupBy(sources, ({ before }) => before.state?.inode)
  const byDigest = Map.groupBy(sources, ({ before }) => before.state?.digest)
  const isOld = (time: number): boolean => time < since - CLOCK_SKEW_MS

  function findOrigin({ path, before, after, stats }: Difference): string | null | undefined {
    if (!stats || !after || stats.nlink > 1 || !isOld(stats.birthtimeMs || stats.mtimeMs)) return undefined
    const findOther = (candidates?: Difference[]): string | undefined =>
      candidates?.find((source) => source.path !== path)?.path
    const origin = findOther(byInode.get(after.inode))
    if (origin !== undefined) return origin
    // The inode in git's index can be out of date, so a new mtime counts as a write in place too.
    const { state } = before
    const isSameFile = state && (state.inode === after.inode || state.digest === after.digest || !isOld(stats.mtimeMs))
    return isSameFile ? undefined : (findOther(byDigest.get(after.digest)) ?? null)
  }

  return (difference) => {
    if (running.length === 0) return { by: 'other' }
    const by = running.some((command) => command.isDefiniteAuthor(difference)) ? 'command' : 'command-or-user'
    return { by, movedFrom: findOrigin(difference) }
  }
}
