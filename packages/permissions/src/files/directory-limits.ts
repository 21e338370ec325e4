import { basename, dirname, join } from 'node:path'
import { createInternalEnvironment, isInside, runGitSync, stateFor } from '@reins/base'
import { isRecord, parseLooseJson } from '@reins/compat/json'
import { listSettingsFiles, type Project, type Settings, type SettingsLayer } from '@reins/config'
import { getScopeProject, listConversationChain, type PermissionScope } from '../scope.ts'
import { listAddedDirectories, listConfiguredDirectories, listMarkedDirectories } from './directories.ts'
import { getPathAliases, tryResolveRealPath } from './symlinks.ts'

export const DIRECTORY_LIMITS = {
  read: 'permissions.blockReadsOutsideWorkingDirectories',
  write: 'permissions.blockWritesOutsideWorkingDirectories',
} as const

export type LimitedAccess = keyof typeof DIRECTORY_LIMITS

const GIT_TIMEOUT_MS = 10_000
/** What the agent needs from `~/.claude` and `~/.reins`. */
const USER_DEFINITIONS = ['CLAUDE.md', 'agents', 'commands', 'output-styles', 'plugins', 'rules', 'skills']

const getLimitState = stateFor((_: Project) => ({
  active: new Set<LimitedAccess>(),
  checkedSettings: undefined as Settings | undefined,
}))

const untrackedByLayer = new WeakMap<SettingsLayer, boolean>()

/** A `true` in any file sets a limit. It lasts until restart, so that a command cannot lift it by editing that file. */
export function isLimitedToWorkingDirectories(project: Project, access: LimitedAccess): boolean {
  const { settings } = project
  const state = getLimitState(project)
  if (state.checkedSettings !== settings) {
    state.checkedSettings = settings
    for (const kind of ['read', 'write'] as const) {
      if (settings.listValues(DIRECTORY_LIMITS[kind]).some(({ value }) => value)) state.active.add(kind)
    }
    if (settings.layers.some(isUnreadablePolicy)) state.active.add('write')
  }
  return state.active.has(access)
}

function isUnreadablePolicy({ scope, text, data }: SettingsLayer): boolean {
  return scope === 'managed' && (!isRecord(data['permissions'] ?? {}) || parseLooseJson(text).issue !== undefined)
}

/** Whether the repository may have supplied `layer`. Such a file cannot widen a limit. */
export function isRepositoryLayer(project: Project, layer: SettingsLayer): boolean {
  if (layer.scope !== 'local') return layer.scope === 'project'
  const isUntracked = untrackedByLayer.getOrInsertComputed(layer, () =>
    isUntrackedFile(project, tryResolveRealPath(layer.file)),
  )
  return !isUntracked
}

function isUntrackedFile(project: Project, file: string): boolean {
  const options = { cwd: dirname(file), env: createInternalEnvironment(project), timeoutMs: GIT_TIMEOUT_MS }
  // Git exits with 1 for an untracked file, and with 128 outside a repository.
  return runGitSync(['ls-files', '--error-unmatch', '--', basename(file)], options).exitCode === 1
}

/** The real paths that stay accessible under the limit on `access`. */
export function listAccessiblePaths(scope: PermissionScope, access: LimitedAccess): string[] {
  const project = getScopeProject(scope)
  const lineage = listConversationChain(scope)
  const writable = [
    project.directory,
    tryResolveRealPath((lineage.at(-1) ?? project).directory),
    ...listAddedDirectories(scope),
    ...listConfiguredDirectories(project, (layer) => !isRepositoryLayer(project, layer)),
    ...listMarkedDirectories(scope, 'write'),
  ]
  if (access === 'write') return writable
  const { claudeHome, reinsHome } = project.paths
  const ownPaths = [
    scope.directory,
    ...lineage.map(({ record }) => record.directory),
    ...[claudeHome, reinsHome].flatMap((home) => USER_DEFINITIONS.map((name) => join(home, name))),
  ]
  return [...writable, ...ownPaths.map(tryResolveRealPath), ...listMarkedDirectories(scope, 'read')]
}

/** Applies the limits to paths. It caches its lookups, so create one for each call. */
export class DirectoryLimits {
  readonly #scope: PermissionScope
  readonly #accessiblePaths: Partial<Record<LimitedAccess, string[]>> = {}

  constructor(scope: PermissionScope) {
    this.#scope = scope
  }

  isActive(access: LimitedAccess): boolean {
    return isLimitedToWorkingDirectories(getScopeProject(this.#scope), access)
  }

  /** Returns the reason why a limit blocks `access` to a file. `aliases` ends with the file's real path. */
  findViolation(access: LimitedAccess, aliases: string[]): string | undefined {
    if (!this.isActive(access)) return undefined
    const realPath = aliases.at(-1) ?? ''
    const key = DIRECTORY_LIMITS[access]
    if (access === 'write' && aliases.some((path) => this.#isSettingsFile(path))) {
      return `${realPath} is a settings file, which could lift ${key}. Ask the user to edit it.`
    }
    const accessible = (this.#accessiblePaths[access] ??= listAccessiblePaths(this.#scope, access))
    if (accessible.some((path) => isInside(path, realPath))) return undefined
    return `${realPath} is outside the working directories, and ${key} is set. The user can add a directory with /add-dir.`
  }

  #isSettingsFile(path: string): boolean {
    const project = getScopeProject(this.#scope)
    const files = [...listSettingsFiles(project), ...project.settings.layers].map(({ file }) => file)
    return (
      /\/\.claude\/settings(?:\.local)?\.json$/i.test(path) ||
      [...files.filter((file) => file.startsWith('/')), join(project.paths.managed, 'managed-settings.d')]
        .flatMap(getPathAliases)
        .some((file) => isInside(file.toLowerCase(), path.toLowerCase()))
    )
  }
}
