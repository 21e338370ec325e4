import { createGitEnvironment, DirectoryWatcher, findRepository, isInside, resolveRealPath } from '@reins/base'
import type { Project } from '@reins/config'
import { FileTree } from './file-tree.ts'
import { GitIndex } from './git-index.ts'
import { IgnoreRules, readRepositoryPatterns } from './ignore-rules.ts'

const MAX_UNTRACKED_ENTRIES = 100_000

/** These directories can be inside a checkout, and change constantly without any command. */
export const listAgentHomes = ({ paths }: Project): string[] => [paths.reinsHome, paths.claudeHome].map(resolveRealPath)

/**
 * Returns the checkout that contains `directory`, or else `directory` itself. The user's entire home directory is never
 * scanned.
 */
export function findScanRoot(directory: string, { paths }: Project): string | undefined {
  const home = resolveRealPath(paths.home)
  const realDirectory = resolveRealPath(directory)
  return [findRepository(realDirectory)?.root, realDirectory].find((root) => root && !isInside(root, home))
}

/** Scans `root` and starts to watch it. The copy of git's index is kept under `gitDirectory`. */
export async function loadProjectTree(
  root: string,
  project: Project,
  gitDirectory: string,
  signal: AbortSignal,
): Promise<FileTree> {
  const env = createGitEnvironment(project, project.options.env)
  const found = findRepository(root)
  const repository = found?.root === root ? found : undefined
  const patterns = repository && readRepositoryPatterns(repository, project.paths.home, env)

  async function loadTree(index?: GitIndex): Promise<FileTree> {
    const tree = new FileTree(root, {
      index,
      ignoreRules: new IgnoreRules(root, patterns),
      watcher: new DirectoryWatcher(),
      hiddenPaths: listAgentHomes(project),
      maxNodeCount: MAX_UNTRACKED_ENTRIES,
      signal,
    })
    try {
      await tree.load()
      return tree
    } catch (error) {
      tree.dispose()
      // Without git, or with a damaged index, every file is copied.
      if (index && !signal.aborted) return loadTree()
      throw error
    }
  }

  return loadTree(repository && new GitIndex(repository, gitDirectory, env))
}
