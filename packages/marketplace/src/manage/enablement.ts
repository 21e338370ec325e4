import { readJsonObject, UserError } from '@reins/base'
import { getValueAtPath } from '@reins/compat/json'
import { getDependencyId, OFFICIAL_MARKETPLACE, splitPluginId } from '@reins/compat/plugins'
import { editSettings, getWritableSettingsFile, type Project, TRUST_HINT } from '@reins/config'
import { type Plugin, readPlugin } from '../load/plugin.ts'
import { assertUnblocked, findMatchingDependencies, getPluginRegistry } from '../load/registry.ts'
import { type Scope, SCOPES } from '../settings.ts'

type SettingsKeyPath = readonly [string, string]

/** Lists the writable scopes whose settings file contains `key`, in ascending precedence. */
export function listScopesWithKey(project: Project, key: SettingsKeyPath): Scope[] {
  return SCOPES.filter((scope) => scope === 'user' || project.listConfigDirectories().length > 0).filter(
    (scope) => getValueAtPath(readJsonObject(getWritableSettingsFile(project, scope)), key) !== undefined,
  )
}

export async function removeSettingsKeys(project: Project, scope: Scope, keys: SettingsKeyPath[]): Promise<void> {
  const present = keys.filter((key) => listScopesWithKey(project, key).includes(scope))
  if (present.length > 0) await editSettings(project, scope, () => present.map((key) => [[...key], undefined]))
}

export function setEnabled(project: Project, scope: Scope, values: [id: string, isEnabled: boolean][]): Promise<void> {
  return editSettings(project, scope, () => values.map(([id, isEnabled]) => [['enabledPlugins', id], isEnabled]))
}

/** Resolves a plugin name to the ID of an installed or configured plugin. */
export function resolveInstalledId(project: Project, input: string): string {
  const { entries, locator } = getPluginRegistry(project)
  const ids = [...new Set([...entries.map(({ id }) => id), ...Object.keys(locator.lock.plugins)])]
  const matches = ids.filter((id) => id === input || splitPluginId(id).name === input)
  if (matches.length > 1)
    throw new UserError('ambiguous', `"${input}" could be ${matches.join(' or ')}. Specify the full ID.`)
  const id = matches[0] ?? locator.findPlugin(input.includes('@') ? input : `${input}@${OFFICIAL_MARKETPLACE}`)?.id
  if (id !== undefined) return id
  throw new UserError(
    'not-installed',
    `"${input}" is not installed. Run \`reins plugin list\` to see the installed plugins.`,
  )
}

/** Finds an installed plugin, enabled or not. */
export function findInstalledPlugin(project: Project, id: string): Plugin | undefined {
  const { entries, locator } = getPluginRegistry(project)
  const entry = entries.find((each) => each.id === id)
  const location = entry?.location ?? locator.findPlugin(id)
  return entry?.plugin ?? (location && readPlugin(location, () => {}))
}

/** Enables a plugin and its dependencies. */
export async function enablePlugin(project: Project, input: string, scope?: Scope): Promise<string> {
  const id = resolveInstalledId(project, input)
  const ids = new Set([id])
  for (const each of ids) {
    const plugin = findInstalledPlugin(project, each)
    if (!plugin) throw new UserError('not-installed', `${each} is not installed. Run \`reins plugin install ${each}\`.`)
    assertUnblocked(project, plugin)
    if (plugin.origin !== 'skills')
      for (const dependency of plugin.dependencies) ids.add(getDependencyId(dependency, each))
  }
  const values = [...ids]
    .filter((each) => each === id || !isPluginActive(project, each))
    .map((each): [string, boolean] => [each, true])
  await setEnabled(project, scope ?? getEffectiveScope(project, id), values)
  return `Enabled ${values.map(([each]) => each).join(', ')}.${explainIneffectiveChange(project, id, true)}`
}

export async function disablePlugin(project: Project, input: string, scope?: Scope): Promise<string> {
  const id = resolveInstalledId(project, input)
  assertNotRequired(project, id)
  await setEnabled(project, scope ?? getEffectiveScope(project, id), [[id, false]])
  return `Disabled ${id}.${explainIneffectiveChange(project, id, false)}`
}

export async function disableAllPlugins(project: Project): Promise<string> {
  const ids = getPluginRegistry(project).entries.flatMap(({ id, isRequested, scope }) =>
    isRequested && scope !== 'managed' && scope !== 'flag' ? id : [],
  )
  for (const id of ids) await setEnabled(project, getEffectiveScope(project, id), [[id, false]])
  return ids.length > 0 ? `Disabled ${ids.join(', ')}.` : 'No plugin is enabled.'
}

export function assertNotRequired(project: Project, id: string): void {
  const { active, entries } = getPluginRegistry(project)
  if (entries.some((entry) => entry.id === id && entry.scope === 'managed' && entry.isRequested)) {
    throw new UserError('managed', `Your organisation's settings enable ${id}.`)
  }
  const plugin = active.find((each) => each.id === id)
  const dependents = active.filter(
    (other) => plugin && other !== plugin && findMatchingDependencies(other, plugin).length > 0,
  )
  if (dependents.length === 0) return
  throw new UserError(
    'needed',
    `${id} is required by ${dependents.map((other) => other.id).join(' and ')}. Disable that first.`,
  )
}

/** Returns a message suffix that explains why a saved change has no effect in this project, or an empty string. */
export function explainIneffectiveChange(project: Project, id: string, isRequested: boolean): string {
  const entry = getPluginRegistry(project).entries.find((each) => each.id === id)
  if (entry?.isUntrusted && isRequested) return ` It stays disabled, because this project is not trusted. ${TRUST_HINT}`
  if (entry && entry.isRequested !== isRequested && !entry.isUntrusted) {
    return ` It stays ${isRequested ? 'disabled' : 'enabled'} here, because the ${entry.scope} settings override it.`
  }
  return isRequested
    ? (entry?.problems ?? []).map(({ message, fix }) => ` ${message} ${fix ?? ''}`.trimEnd()).join('')
    : ''
}

export const isPluginActive = (project: Project, id: string): boolean =>
  getPluginRegistry(project).active.some((plugin) => plugin.id === id)

/**
 * The shared project settings are changed only if the user installed the plugin there. Otherwise the local settings
 * override them.
 */
function getEffectiveScope(project: Project, id: string): Scope {
  const { entries, locator } = getPluginRegistry(project)
  const scope = entries.find((entry) => entry.id === id)?.scope
  if (scope !== 'project') return scope === 'local' ? scope : 'user'
  return locator.lock.plugins[id]?.holders.includes(getWritableSettingsFile(project, scope)) ? scope : 'local'
}
