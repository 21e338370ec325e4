import { realpathSync } from 'node:fs'
import { join } from 'node:path'
import {
  createMissingExecutableError,
  type Environment,
  type ExternalExecutable,
  findExecutables,
  findRepository,
  getErrorMessage,
  isInside,
  listAncestorDirectories,
  readJsonObject,
  type Repository,
} from '@reins/base'
import type { Diagnostic, Report } from '@reins/compat/diagnostics'
import { readEnv } from '../settings/env/index.ts'
import { loadSettings } from '../settings/load.ts'
import type { Settings } from '../settings/settings.ts'
import { resolveEnvironment } from '../settings/variables.ts'
import type { LaunchOptions } from './launch-options.ts'
import { type AppPaths, resolveAppPaths } from './paths.ts'
import { isTrustedInClaudeCode, listTrustCandidates, listTrustedDirectories } from './trust.ts'

const CLAUDE_STATE_MAX_BYTES = 256 * 1024 * 1024

/** A launch directory with its settings and trust state. One process may have several, so nothing here is global. */
export class Project {
  /** The launch options, parsed from the command line. */
  readonly options: LaunchOptions
  /** The locations of user and managed configuration, such as `home` and `reinsHome`. */
  readonly paths: AppPaths
  /** The real path of the launch directory. */
  readonly directory: string
  /** The git repository that contains `directory`, if any. */
  readonly repository: Repository | undefined
  /** The root of the checkout, or the launch directory outside a repository. */
  readonly root: string

  /** Whether the user trusts the project. If not, its configuration must not run code or widen access. */
  trusted = false
  /** The merged settings. `reload` replaces the object, so derived values can be cached by its identity. */
  settings!: Settings
  /** The user's environment variables, overridden by `env` from settings. */
  env!: Environment
  /**
   * Settings files whose change was rejected, mapped to the text that remains in effect.
   * @internal
   */
  readonly pinnedSettings = new Map<string, string | undefined>()

  readonly #diagnostics = new Map<string, Diagnostic>()
  readonly #listeners = new Set<Report>()
  #claudeState: Record<string, unknown> | undefined

  /** Loads the trust state and settings of `options.cwd`. */
  constructor(options: LaunchOptions, paths: AppPaths = resolveAppPaths(options)) {
    this.options = options
    this.paths = paths
    this.directory = realpathSync.native(options.cwd)
    this.repository = findRepository(this.directory)
    this.root = this.repository?.root ?? this.directory
    this.reload()
  }

  /** Reads trust and settings again. */
  reload(): void {
    this.#claudeState = undefined
    this.trusted = this.#isTrusted()
    this.settings = loadSettings(this, this.settings)
    this.env = resolveEnvironment(this.options.env, this.settings, this.report)
  }

  /**
   * The contents of `~/.claude.json`, read lazily because the file can be large.
   * @internal
   */
  get claudeState(): Record<string, unknown> {
    return (this.#claudeState ??= this.#tryOrReport(
      () => readJsonObject(this.paths.claudeState, CLAUDE_STATE_MAX_BYTES),
      {},
    ))
  }

  /** The diagnostics that `report` has recorded. */
  get diagnostics(): Diagnostic[] {
    return [...this.#diagnostics.values()]
  }

  /** Records a diagnostic, ignoring duplicates. */
  readonly report: Report = (diagnostic) => {
    const key = [diagnostic.file, diagnostic.line, diagnostic.message].join('\0')
    if (this.#diagnostics.has(key)) return
    this.#diagnostics.set(key, diagnostic)
    for (const listener of this.#listeners) listener(diagnostic)
  }

  /** Calls `listener` for each new diagnostic until the returned function is called. */
  onDiagnostic(listener: Report): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  /**
   * Lists the directories from `root` down to `directory` whose `.claude` is project configuration. `~/.claude` is always
   * user configuration.
   */
  listConfigDirectories(): string[] {
    const { claudeHome, home } = this.paths
    return listAncestorDirectories(this.directory)
      .filter((other) => isInside(this.root, other) && join(other, '.claude') !== claudeHome && other !== home)
      .toReversed()
  }

  /** Returns the path of `executable`, or undefined if it is not installed. */
  findExecutable(executable: ExternalExecutable): string | undefined {
    const { name, mayBeInProject } = executable
    const ancestors = mayBeInProject && this.trusted ? listAncestorDirectories(this.directory) : []
    const localPaths = ancestors
      .filter((ancestor) => isInside(this.root, ancestor))
      .map((ancestor) => join(ancestor, 'node_modules', '.bin', name))
    return [...localPaths, name].flatMap((candidate) => findExecutables(candidate, this.env))[0]
  }

  /** Like `findExecutable`, but throws a `UserError` with the install command if `executable` is not installed. */
  requireExecutable(executable: ExternalExecutable): string {
    const path = this.findExecutable(executable)
    if (path === undefined) throw createMissingExecutableError(executable)
    return path
  }

  #isTrusted(): boolean {
    if (this.options.trustProject || readEnv(this.options.env, 'REINS_TRUST_PROJECT')) return true
    const listed = this.#tryOrReport(() => listTrustedDirectories(this.paths), [])
    const candidates = listTrustCandidates(this.directory, this.repository, this.paths)
    return (
      candidates.some((directory) => listed.includes(directory)) ||
      candidates.some((directory) => isTrustedInClaudeCode(this.claudeState, directory))
    )
  }

  #tryOrReport<Value>(read: () => Value, fallback: Value): Value {
    try {
      return read()
    } catch (error) {
      this.report({ kind: 'broken', message: getErrorMessage(error) })
      return fallback
    }
  }
}
