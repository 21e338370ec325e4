import { dirname } from 'node:path'

/** The start of the line of a file or symlink that git compares with its blob. */
const ORDINARY_LINE = /^H 1[02]/
/**
 * Matches one line and the ordinary lines of the same directory that follow it. Each line is `STATUS MODE OBJECT STAGE`,
 * a tab, a path and a NUL.
 */
const DIRECTORY_RUN = /[^\t]*\t((?:[^\0]*\/)?)[^/\0]*\0(?:H 1[02][^\t]*\t\1[^/\0]*\0)*/g

interface TrackedDirectory {
  lines: string
  /** Whether every line is ordinary, and has a path that is valid UTF-8. */
  isPlain: boolean
  subdirectories: string[]
  /** Maps each name to whether git compares that file with its blob. */
  files?: Map<string, boolean>
}

/**
 * The output of `git ls-files -z -v --stage`, split by directory. It stays text, because parsing 50,000 lines would
 * delay the first command, and most directories never change.
 */
export class TrackedFiles {
  readonly #root: string
  readonly #directories = new Map<string, TrackedDirectory>()

  constructor(root: string, listing: string) {
    this.#root = root
    this.#addDirectory(root)
    for (const [lines, prefix] of listing.matchAll(DIRECTORY_RUN)) {
      const directory = this.#addDirectory(`${root}/${prefix}`.slice(0, -1))
      directory.lines += lines
      directory.isPlain &&= ORDINARY_LINE.test(lines) && !lines.includes('\uFFFD')
    }
  }

  /** Every directory that has tracked files, at any depth. */
  get directories(): Iterable<string> {
    return this.#directories.keys()
  }

  hasDirectory(directory: string): boolean {
    return this.#directories.has(directory)
  }

  /**
   * Maps each tracked name in `directory` to whether git compares that file with its blob. It does not for one that is
   * in a merge conflict, or marked `--assume-unchanged` or `--skip-worktree`.
   */
  getFiles(directory: string): Map<string, boolean> | undefined {
    const tracked = this.#directories.get(directory)
    if (!tracked) return undefined
    const nameOffset = 1 + directory.length - this.#root.length
    const parseLine = (line: string): [string, boolean] => [
      line.slice(line.indexOf('\t') + nameOffset),
      line[0] === 'H',
    ]
    return (tracked.files ??= new Map(tracked.lines.split('\0').slice(0, -1).map(parseLine)))
  }

  /** Undefined if `directory` has more than subdirectories and ordinary files, such as a submodule. */
  getPlainDirectory(directory: string): { subdirectories: string[]; hasIgnoreFile: boolean } | undefined {
    const tracked = this.#directories.get(directory)
    if (!tracked?.isPlain) return undefined
    return { subdirectories: tracked.subdirectories, hasIgnoreFile: tracked.lines.includes('.gitignore\0') }
  }

  #addDirectory(directory: string): TrackedDirectory {
    return this.#directories.getOrInsertComputed(directory, () => {
      if (directory !== this.#root) this.#addDirectory(dirname(directory)).subdirectories.push(directory)
      return { lines: '', isPlain: true, subdirectories: [] }
    })
  }
}
