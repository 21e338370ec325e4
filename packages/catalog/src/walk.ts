import { existsSync, readdirSync, realpathSync } from 'node:fs'
import { sep } from 'node:path'
import { getErrorMessage, hasCode, reportCaseVariants, statIfPresent } from '@reins/base'
import { LIMITS, type Report } from '@reins/compat/diagnostics'

/** A file or directory, with the path used to reach it and its real path. */
export interface WalkEntry {
  name: string
  path: string
  realPath: string
  isDirectory: boolean
}

export interface WalkOptions {
  report: Report
  /** Called for the start path and for each symlink target. */
  mayFollow?(entry: WalkEntry): boolean
}

/** Returns undefined if `path` is missing, inaccessible or rejected by `walk.mayFollow`. */
export function statWalkEntry(path: string, walk: WalkOptions): WalkEntry | undefined {
  const found = tryOrReport(path, walk.report, () => {
    const stats = statIfPresent(path)
    const name = path.slice(path.lastIndexOf(sep) + 1)
    return stats && { name, path, realPath: realpathSync.native(path), isDirectory: stats.isDirectory() }
  })
  return found && (walk.mayFollow?.(found) ?? true) ? found : undefined
}

/** Lists `directory` in sorted order, without hidden entries. Only symlinks need an extra `stat`. */
export function listWalkEntries(directory: WalkEntry, walk: WalkOptions): WalkEntry[] {
  if (!directory.isDirectory) return []
  const entries =
    tryOrReport(directory.path, walk.report, () => readdirSync(directory.path, { withFileTypes: true })) ?? []
  return entries
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const { name } = entry
      const path = directory.path + sep + name
      if (!entry.isSymbolicLink())
        return { name, path, realPath: directory.realPath + sep + name, isDirectory: entry.isDirectory() }
      if (!existsSync(path))
        walk.report({ kind: 'ignored', file: path, message: 'The target of this symlink does not exist.' })
      return statWalkEntry(path, walk) ?? []
    })
}

/** Lists files ending in `suffix` (case-insensitive) breadth-first. A symlink cycle is traversed once. */
export function findFilesRecursively(path: string, suffix: string, walk: WalkOptions): WalkEntry[] {
  const start = statWalkEntry(path, walk)
  if (!start) reportCaseVariants(path, walk.report)
  const found = new Map(start ? [[start.realPath, start]] : [])
  for (const directory of found.values()) {
    if (found.size > LIMITS.filesInSkill) {
      const message = `Only the first ${LIMITS.filesInSkill} entries of this directory were searched.`
      walk.report({ kind: 'broken', file: path, message })
      break
    }
    for (const entry of listWalkEntries(directory, walk)) found.getOrInsert(entry.realPath, entry)
  }
  return [...found.values()].filter(({ name, isDirectory }) => !isDirectory && name.toLowerCase().endsWith(suffix))
}

function tryOrReport<Value>(file: string, report: Report, operation: () => Value): Value | undefined {
  try {
    return operation()
  } catch (error) {
    // A word from prose can exceed the file name limit, and an ancestor of the project can be unreadable.
    const kind = hasCode(error, 'EACCES') ? 'ignored' : 'broken'
    if (!hasCode(error, 'ENAMETOOLONG')) report({ kind, file, message: `Skipped: ${getErrorMessage(error)}` })
    return undefined
  }
}
