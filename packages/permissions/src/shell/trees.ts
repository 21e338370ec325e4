import { join, relative } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { createInternalEnvironment, runProcess } from '@reins/base'
import { matchesWildcard } from '@reins/compat/rules'
import type { TreeFilter } from '@reins/compat/shell'
import type { Project } from '@reins/config'
import { tryReadDirectory, tryResolveRealPath } from '../files/symlinks.ts'
import { concatPath } from './globs.ts'

const MAX_ENTRIES = 200_000
const LISTING_TIMEOUT_MS = 10_000
const DIRECTORIES_PER_YIELD = 100

export interface TreeEntry {
  /** The path relative to the root of the tree. */
  name: string
  /** The real path. For a followed symlink, this is its target. */
  realPath: string
  isSymlink: boolean
}

/** Returns the first defined result of `inspect` over the files under `root`, or `too-large` beyond `MAX_ENTRIES`. */
export async function searchTree<Result>(
  root: string,
  { followsSymlinks, skipsHidden, only, skipsFiles = [], skipsDirectories = [] }: TreeFilter,
  inspect: (entry: TreeEntry) => Result | undefined,
): Promise<Result | 'too-large' | undefined> {
  // `--exclude-dir='[id]'` is a character class, and does not skip the directory of that name.
  const matchesAny = (patterns: string[], name: string): boolean =>
    patterns.some((pattern) => !/[[{\\]/.test(pattern) && matchesWildcard(pattern, name))
  // Map iteration visits entries added during the loop, and the keys deduplicate real paths.
  const directories = new Map([[tryResolveRealPath(root), '']])
  let [entryCount, directoryCount] = [0, 0]
  for (const [directory, prefix] of directories) {
    if (++directoryCount % DIRECTORIES_PER_YIELD === 0) await setImmediate()
    for (const entry of tryReadDirectory(directory)) {
      if (++entryCount > MAX_ENTRIES) return 'too-large'
      const [isSymlink, isDirectory] = [entry.isSymbolicLink(), entry.isDirectory()]
      if (skipsHidden && entry.name.startsWith('.')) continue
      const path = `${directory === '/' ? '' : directory}/${entry.name}`
      const [name, realPath] = [prefix + entry.name, isSymlink && followsSymlinks ? tryResolveRealPath(path) : path]
      const mayHaveChildren = isDirectory || realPath !== path
      if (mayHaveChildren && !matchesAny(skipsDirectories, entry.name) && !directories.has(realPath))
        directories.set(realPath, `${name}/`)
      const isIncluded =
        !isDirectory &&
        (realPath !== path || (!matchesAny(skipsFiles, entry.name) && (!only || matchesAny(only, entry.name))))
      const found = isIncluded ? inspect({ name, realPath, isSymlink }) : undefined
      if (found !== undefined) return found
    }
  }
  return undefined
}

/**
 * Lists the files that the user's ripgrep would search. A plain walk would include secrets that `.gitignore` excludes.
 */
export async function listRipgrepEntries(
  project: Project,
  cwd: string,
  path: string,
  flags: string[],
): Promise<TreeEntry[] | undefined> {
  const env = createInternalEnvironment(project)
  // A ripgrep configuration file can contain any flag.
  if (env['RIPGREP_CONFIG_PATH']) return undefined
  const args = ['--files', '--null', ...flags, '--', path]
  const { exitCode, stdout } = await runProcess('rg', args, { cwd, env, timeoutMs: LISTING_TIMEOUT_MS })
  if (exitCode !== 0 && exitCode !== 1) return undefined
  const root = tryResolveRealPath(concatPath(cwd, path))
  const names = stdout
    .split('\0')
    .slice(0, -1)
    .map((file) => relative(join('/', path), join('/', file)))
  return names.map((name) => ({ name, realPath: join(root, name), isSymlink: false }))
}
