import { dirname, join } from 'node:path'
import { type Environment, readTextOrReport, type Repository } from '@reins/base'
import ignore, { type Ignore } from 'ignore'
import { runGit } from './git.ts'

/** Ignored even in a project that has no `.gitignore`. */
const DEFAULT_PATTERNS = 'node_modules/\n.venv/\n__pycache__/'

const readPatterns = (file: string): string => readTextOrReport(file, () => {}) ?? ''

/** Reads the patterns that apply to an entire checkout: the user's `core.excludesFile`, and `info/exclude`. */
export async function readRepositoryPatterns(repository: Repository, home: string, env: Environment): Promise<string> {
  const defaultFile = join(env['XDG_CONFIG_HOME'] || join(home, '.config'), 'git/ignore')
  const userFile = await runGit(repository.root, env, ['config', '--path', 'core.excludesFile']).then(
    (output) => output.toString().trim(),
    () => defaultFile,
  )
  return [userFile, join(repository.commonDir, 'info/exclude')].map(readPatterns).join('\n')
}

/** The `.gitignore` files under a directory. They apply outside a repository too. */
export class IgnoreRules {
  /** Await it before any other use. */
  readonly ready: Promise<void>

  readonly #root: string
  #rootPatterns = `${DEFAULT_PATTERNS}\n`
  readonly #matchers = new Map<string, Ignore>()

  constructor(root: string, repositoryPatterns?: Promise<string>) {
    this.#root = root
    this.ready = Promise.resolve(repositoryPatterns).then((patterns = '') => {
      this.#rootPatterns += `${patterns}\n`
      this.load(root)
    })
  }

  /** Reads the `.gitignore` of `directory`, or reads it again. */
  load(directory: string): void {
    const patterns = (directory === this.#root ? this.#rootPatterns : '') + readPatterns(`${directory}/.gitignore`)
    this.#matchers.set(directory, ignore({ ignoreCase: false, allowRelativePaths: true }).add(patterns))
  }

  isIgnored(path: string, isDirectory: boolean): boolean {
    for (let directory = path; directory.length > this.#root.length;) {
      directory = dirname(directory)
      const result = this.#matchers.get(directory)?.test(path.slice(directory.length + 1) + (isDirectory ? '/' : ''))
      if (result?.ignored || result?.unignored) return result.ignored
    }
    return false
  }
}
