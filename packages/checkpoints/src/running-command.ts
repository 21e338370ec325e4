import { basename, dirname } from 'node:path'
import { isInside } from '@reins/base'
import type { CommandAnalysis } from './command-analysis.ts'
import { statEntry } from './file-state.ts'
import { FileTree } from './scan/file-tree.ts'
import type { Difference } from './scan/nodes.ts'

const MAX_TARGET_ENTRIES = 2000
/** The user has time to save a file during a command that takes longer than this. */
export const MAX_INSTANT_MS = 2000
/** The index, refs and objects are never rewound. */
const GIT_STATE = /\/\.git\/(?!config$|hooks\/|info\/)/

/** A tool call that may write files, with copies of the paths that it declares as targets. */
export class RunningCommand {
  readonly #analysis: CommandAnalysis
  readonly #targetRoots: string[] = []
  /** These cover what the project's tree does not: ignored directories, and paths outside it. */
  readonly #trees: FileTree[] = []
  #startedAt = Date.now()
  #endedAt: number | undefined

  constructor(analysis: CommandAnalysis) {
    this.#analysis = analysis
  }

  async copyTargets(hiddenPaths: string[]): Promise<void> {
    for (const { path, isRecursive } of this.#analysis.targets.toSorted((a, b) => a.path.length - b.path.length)) {
      const root = findOutermostMissing(path)
      const isCovered = [...hiddenPaths, ...this.#targetRoots].some((other) => isInside(other, root))
      if (isCovered || GIT_STATE.test(root) || (!isRecursive && statEntry(root)?.isDirectory())) continue
      const tree = new FileTree(root, { hiddenPaths, maxNodeCount: MAX_TARGET_ENTRIES })
      await tree.load()
      this.#trees.push(tree)
      this.#targetRoots.push(root)
    }
    this.#startedAt = Date.now()
  }

  markEnded(): void {
    this.#endedAt ??= Date.now()
  }

  /** Returns what has changed under its targets since the previous call. */
  async refreshTargets(): Promise<Difference[]> {
    return (await Array.fromAsync(this.#trees, (tree) => tree.refresh())).flat()
  }

  /** The directories under its targets that were too large to copy. */
  listUnscannedTargets(): string[] {
    return this.#trees.flatMap(({ excluded }) => excluded).filter((path) => basename(path) !== '.git')
  }

  /**
   * Whether `difference` was certainly made by this command. The file system does not record who wrote a file, and
   * being a target is not enough: the user can save `a.py` while `sed -i s/x/y/ a.py && pytest` runs.
   */
  isDefiniteAuthor({ path, before, after }: Difference): boolean {
    const { targets, isTransparent } = this.#analysis
    const isInstant = isTransparent && (this.#endedAt ?? Date.now()) - this.#startedAt < MAX_INSTANT_MS
    if ((isInstant || after === null) && this.#targetRoots.some((root) => isInside(root, path))) return true
    return before.state === null && targets.some((target) => isInside(path, target.path))
  }
}

/** `mkdir -p a/b` creates `a` too. */
function findOutermostMissing(path: string): string {
  return statEntry(path) || statEntry(dirname(path)) ? path : findOutermostMissing(dirname(path))
}
