import type { Stats } from 'node:fs'
import { dirname } from 'node:path'
import { createGitEnvironment, isInside, listAncestorDirectories } from '@reins/base'
import type { Project } from '@reins/config'
import { CLOCK_SKEW_MS } from './attribution.ts'
import type { Command } from './entries.ts'
import { isDirectory, statEntry } from './file-state.ts'
import type { Journal } from './journal.ts'
import { listChangesSince } from './plan.ts'
import { listEntries } from './scan/directory-scan.ts'
import { describeHead } from './scan/git.ts'
import { listAgentHomes } from './scan/project-tree.ts'
import { forEachInSlices } from './scan/time-slice.ts'

const MAX_SEARCH_MS = 3000
const MAX_EXAMPLE_COUNT = 5

/** A directory whose contents were not recorded, and which may have changed. */
export interface UnrecordedDirectory {
  path: string
  /** Files in it that have changed, or directories in it from which something was removed. */
  examples: string[]
  /** False if there may be more than `examples`. */
  isComplete: boolean
  /** Files in it were copied only after a script had run, so what is restored may include that script's changes. */
  hasLateCopies?: boolean
}

/** What commands did that a rewind does not reverse, and that no change in the journal shows. */
export interface Unrecorded {
  directories: UnrecordedDirectory[]
  warnings: string[]
}

export const NOTHING_UNRECORDED: Unrecorded = { directories: [], warnings: [] }

export async function findUnrecorded(journal: Journal, seq: number, project: Project): Promise<Unrecorded> {
  const { entries } = journal
  const commands = entries.filter((entry) => entry.type === 'command').filter((command) => command.seq >= seq)
  const opaqueRoots = [...new Set(commands.filter(({ isOpaque }) => isOpaque).map(({ root }) => root))]
  const excluded = entries.filter(
    ({ type, id }) => type === 'excluded' && opaqueRoots.some((root) => isInside(root, id)),
  )
  const directories = new Set([...commands.flatMap(({ unscanned }) => unscanned), ...excluded.map(({ id }) => id)])
  const recorded = listChangesSince(journal, seq).map(({ path }) => path)
  const since = (commands[0]?.startedAt ?? 0) - CLOCK_SKEW_MS
  const [changed, warnings] = await Promise.all([
    findChangedDirectories([...directories], since, new Set(recorded), listAgentHomes(project)),
    describeMovedHeads(commands, project),
  ])
  const firstOpaque = commands.find(({ isOpaque }) => isOpaque)
  const lateDirectories = (firstOpaque ? entries.slice(entries.indexOf(firstOpaque)) : []).flatMap((entry) => {
    if (entry.type !== 'change' || !entry.before || entry.by === 'other' || entry.by === 'rewind') return []
    // A removed directory that a script had emptied has no change for any entry.
    return isDirectory(entry.before) && !isDirectory(entry.after) ? entry.path : dirname(entry.path)
  })
  const lateAncestors = new Set([...new Set(lateDirectories)].flatMap(listAncestorDirectories))
  const changedPaths = new Set(changed.map(({ path }) => path))
  const late = [...directories.intersection(lateAncestors).difference(changedPaths)]
  return {
    directories: [...changed, ...late.map((path) => ({ path, examples: [], isComplete: true, hasLateCopies: true }))],
    warnings,
  }
}

/**
 * Searches all of `roots` together, breadth first, so that a huge one cannot consume the time limit of the small ones.
 */
async function findChangedDirectories(
  roots: string[],
  since: number,
  recordedPaths: Set<string>,
  hiddenPaths: string[],
): Promise<UnrecordedDirectory[]> {
  const deadline = Date.now() + MAX_SEARCH_MS
  const results = roots.map((path): UnrecordedDirectory => ({ path, examples: [], isComplete: true }))
  const queue = results.map((result) => ({ result, path: result.path }))
  // Linking to a file changes its ctime, as a package manager's store does for every project.
  const isChanged = (stats: Stats): boolean =>
    stats.ctimeMs >= since && (stats.mtimeMs >= since || stats.nlink === 1 || !stats.isFile())

  await forEachInSlices(queue, ({ result, path }) => {
    if (result.examples.length >= MAX_EXAMPLE_COUNT || Date.now() > deadline) return void (result.isComplete = false)
    const stats = statEntry(path)
    if (!stats?.isDirectory()) return
    const count = result.examples.length
    for (const entry of listEntries(path)) {
      const child = `${path}/${entry.name}`
      if (entry.name === '.git' || hiddenPaths.includes(child)) continue
      if (entry.isDirectory()) queue.push({ result, path: child })
      else if (!recordedPaths.has(child) && isChanged(statEntry(child) ?? stats)) result.examples.push(child)
    }
    if (result.examples.length === count && isChanged(stats)) result.examples.push(`${path}/`)
  })
  for (const result of results) if (result.examples.splice(MAX_EXAMPLE_COUNT).length > 0) result.isComplete = false
  return results.filter(({ examples, isComplete }) => examples.length > 0 || !isComplete)
}

async function describeMovedHeads(commands: Command[], project: Project): Promise<string[]> {
  const warnings: string[] = []
  for (const [root, inRoot] of Map.groupBy(commands, (command) => command.root)) {
    const before = inRoot.find(({ head }) => head)?.head
    if (before === undefined || !statEntry(root)) continue
    const current = await describeHead(root, createGitEnvironment(project, project.options.env))
    if (current === before) continue
    const location = root === project.repository?.root ? '' : ` in ${root}`
    warnings.push(
      `Git's HEAD${location} has moved from ${before} to ${current}. A rewind does not move it back, so git shows ` +
        'restored files as uncommitted changes.',
    )
  }
  return warnings
}
