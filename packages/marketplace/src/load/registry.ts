import { getErrorMessage, stateFor, UserError } from '@reins/base'
import type { Diagnostic } from '@reins/compat/diagnostics'
import { isRecord } from '@reins/compat/json'
import {
  formatPluginId,
  getDependencyId,
  isMarketplacePermitted,
  OFFICIAL_MARKETPLACE,
  splitPluginId,
} from '@reins/compat/plugins'
import { type Project, type Settings, type SettingsScope, TRUST_HINT } from '@reins/config'
import { getManagedValues, getMarketplacePolicy } from '../settings.ts'
import { locateDirectoryPlugin, PluginLocator } from './locator.ts'
import { type Plugin, type PluginLocation, readPlugin } from './plugin.ts'

/** Whether the settings, a flag or a default enable one plugin. */
interface PluginRequest {
  id: string
  scope: SettingsScope | 'default' | 'conversation'
  isRequested: boolean
  /** Only the settings of an untrusted project enable it. */
  isUntrusted?: boolean
  location?: PluginLocation | undefined
}

/** A plugin that this project's configuration mentions. */
export interface PluginEntry extends PluginRequest {
  /**
   * - `blocked`: by the organisation's policy, `--safe-mode` or `--bare`
   * - `missing`: not installed
   * - `shadowed`: another of the same name is on
   */
  state: 'on' | 'off' | 'held' | 'blocked' | 'missing' | 'broken' | 'shadowed'
  /** Read only if the plugin is requested. */
  plugin?: Plugin | undefined
  problems: Diagnostic[]
}

export interface PluginRegistry {
  entries: PluginEntry[]
  /** The enabled plugins, in dependency order. */
  active: Plugin[]
  locator: PluginLocator
}

/** Plugins loaded or unloaded for this project's conversation, by ID. Takes effect at the next `reload`. */
export const getOverrides = stateFor((_project: Project) => new Map<string, boolean>())

const getCache = stateFor((_settings: Settings): { registry?: PluginRegistry } => ({}))

/** Computed once per `project.reload`. */
export function getPluginRegistry(project: Project): PluginRegistry {
  return (getCache(project.settings).registry ??= buildRegistry(project))
}

/** Cached, because it is consulted for every plugin. */
const getManagedPolicy = stateFor((settings: Settings) => ({
  choices: getManagedValues({ settings }, 'enabledPlugins'),
  policy: getMarketplacePolicy({ settings }),
}))

/** Whether managed policy or a flag disables a plugin, regardless of the user's settings. */
export function isBlocked(project: Project, { id, origin, marketplaceSource }: PluginLocation): boolean {
  const { choices, policy } = getManagedPolicy(project.settings)
  if (choices.some((enabled) => enabled[id] === false)) return true
  if (origin === 'official') return false
  if (project.options.safeMode) return true
  if (origin === 'flag') return getManagedValues(project, 'disableSideloadFlags').includes(true)
  return !isMarketplacePermitted(policy, origin === 'skills' ? { source: 'skills-dir' } : marketplaceSource)
}

export function assertUnblocked(project: Project, location: PluginLocation): void {
  if (!isBlocked(project, location)) return
  throw new UserError('blocked', `${location.id} is blocked by your organisation's policy or by safe mode.`)
}

function buildRegistry(project: Project): PluginRegistry {
  const locator = new PluginLocator(project)
  const entries = collectRequests(project, locator).map((request) => resolveEntry(project, locator, request))
  shadowDuplicateNames(entries)
  const active = sortByDependencies(entries)
  for (const { problems } of entries) problems.forEach(project.report)
  return { entries, active, locator }
}

function collectRequests(project: Project, locator: PluginLocator): PluginRequest[] {
  const { options, settings, trusted } = project
  const requests = new Map<string, PluginRequest>()
  const addRequest = (request: PluginRequest): void =>
    void requests.set(request.id, { ...requests.get(request.id), ...request })
  for (const { name, fields } of locator.getCatalogue(OFFICIAL_MARKETPLACE)?.entries.values() ?? []) {
    if (fields['onByDefault'])
      addRequest({ id: formatPluginId(name, OFFICIAL_MARKETPLACE), scope: 'default', isRequested: true })
  }
  for (const { location, scope } of options.bare ? [] : locator.listSkillDirectoryPlugins()) {
    addRequest({ id: location.id, scope, isRequested: true, isUntrusted: scope === 'project' && !trusted, location })
  }
  for (const { value, layer } of settings.listValues('enabledPlugins')) {
    const isNamedForThisRun = !options.bare || layer.scope === 'flag' || layer.scope === 'managed'
    for (const [id, enabled] of Object.entries(value)) {
      if (isNamedForThisRun || !enabled) addRequest({ id, scope: layer.scope, isRequested: Boolean(enabled) })
    }
  }
  for (const { pendingTrust, scope } of options.bare ? [] : settings.layers) {
    for (const [id, enabled] of Object.entries(
      isRecord(pendingTrust['enabledPlugins']) ? pendingTrust['enabledPlugins'] : {},
    )) {
      if (enabled && !requests.get(id)?.isRequested) addRequest({ id, scope, isRequested: true, isUntrusted: true })
    }
  }
  for (const location of (options.pluginDirs ?? []).map((directory) =>
    locateDirectoryPlugin(project, directory, 'flag'),
  )) {
    addRequest({ id: location.id, scope: 'flag', isRequested: true, isUntrusted: false, location })
  }
  for (const [id, isRequested] of getOverrides(project))
    addRequest({ id, scope: 'conversation', isRequested, isUntrusted: false })
  return [...requests.values()]
}

function resolveEntry(project: Project, locator: PluginLocator, request: PluginRequest): PluginEntry {
  const { id, isRequested, isUntrusted } = request
  const problems: Diagnostic[] = []
  const createEntry = (state: PluginEntry['state'], overrides?: Partial<PluginEntry>): PluginEntry => ({
    ...request,
    state,
    problems,
    ...overrides,
  })
  if (!isRequested) return createEntry('off')
  try {
    const location = request.location ?? locator.findPlugin(id)
    if (!location) {
      const fix = `Run \`reins plugin install ${id}\`.`
      const message = `The plugin ${id} is enabled, but not installed.`
      // Its hooks may be guards that the team relies on.
      if (!isUntrusted) problems.push({ kind: 'ignored', message, fix, weakensGuard: !project.options.safeMode })
      return createEntry('missing')
    }
    if (isBlocked(project, location)) {
      const { safeMode } = project.options
      const message = `The plugin ${id} is blocked by ${safeMode ? 'safe mode' : "your organisation's policy"}.`
      problems.push({ kind: 'ignored', message, weakensGuard: !safeMode })
      return createEntry('blocked', { location })
    }
    const plugin = readPlugin(location, (problem) => problems.push(problem))
    if (isUntrusted && location.origin === 'skills')
      problems.push({ kind: 'held', message: 'plugins', fix: TRUST_HINT })
    return createEntry(plugin ? (isUntrusted ? 'held' : 'on') : 'broken', { location, plugin })
  } catch (error) {
    problems.push({ kind: 'broken', message: `The plugin ${id} cannot be read: ${getErrorMessage(error)}` })
    return createEntry('broken')
  }
}

/** Among plugins with the same name, a managed one takes precedence, then `--plugin-dir`, then the one listed last. */
function shadowDuplicateNames(entries: PluginEntry[]): void {
  const getPrecedence = ({ scope, location }: PluginEntry): number =>
    scope === 'managed' ? 2 : location?.origin === 'flag' ? 1 : 0
  const enabled = entries.filter(({ state }) => state === 'on').toSorted((a, b) => getPrecedence(a) - getPrecedence(b))
  const winners = new Map(enabled.map(({ plugin, id }) => [plugin?.name, id]))
  for (const entry of enabled) {
    const winner = winners.get(entry.plugin?.name)
    if (winner === entry.id) continue
    entry.state = 'shadowed'
    entry.problems.push({ kind: 'ignored', message: `The plugin ${entry.id} is shadowed by ${winner}.` })
  }
}

/**
 * Returns the dependencies of `plugin` that refer to `other`. A plugin that belongs to no marketplace is matched by
 * name.
 */
export function findMatchingDependencies(
  plugin: Plugin,
  other: Pick<PluginLocation, 'id' | 'origin'>,
): Plugin['dependencies'] {
  const matchesByName = [plugin, other].some(({ origin }) => origin === 'flag' || origin === 'skills')
  return plugin.dependencies.filter((dependency) =>
    matchesByName
      ? dependency.name === splitPluginId(other.id).name
      : getDependencyId(dependency, plugin.id) === other.id,
  )
}

/** Returns the enabled plugins in dependency order. A plugin with a missing dependency is disabled, transitively. */
function sortByDependencies(entries: PluginEntry[]): Plugin[] {
  const enabled = entries.flatMap(({ state, plugin }) => (state === 'on' && plugin) || [])
  for (const entry of entries) {
    const { plugin, state, id } = entry
    if (state !== 'on' || !plugin?.dependencies.length) continue
    const satisfied = enabled.flatMap((other) => findMatchingDependencies(plugin, other))
    const missing = plugin.dependencies.find((dependency) => !satisfied.includes(dependency))
    if (!missing) continue
    const missingId = getDependencyId(missing, id).replace(/@(inline|skills-dir)$/, '')
    const fix = `Run \`reins plugin install ${missingId}\`.`
    entry.problems.push({
      kind: 'broken',
      message: `The plugin ${id} is disabled because it requires ${missingId}.`,
      fix,
    })
    entry.state = 'broken'
    return sortByDependencies(entries)
  }
  const ordered = new Set<Plugin>()
  const visited = new Set<Plugin>()
  const visit = (plugin: Plugin): void => {
    if (visited.has(plugin)) return
    visited.add(plugin)
    if (plugin.dependencies.length > 0)
      enabled.filter((other) => findMatchingDependencies(plugin, other).length > 0).forEach(visit)
    ordered.add(plugin)
  }
  enabled.forEach(visit)
  return [...ordered]
}
