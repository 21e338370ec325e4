import { rmSync } from 'node:fs'
import { UserError } from '@reins/base'
import { getValueAtPath } from '@reins/compat/json'
import { getDependencyId, isValidPluginId } from '@reins/compat/plugins'
import { Credentials, getWritableSettingsFile, type Project } from '@reins/config'
import { getCredentialName, readPluginSecrets } from '../load/configuration.ts'
import { getPluginRegistry, type PluginEntry } from '../load/registry.ts'
import type { Scope } from '../settings.ts'
import { updateLock } from '../store/copies.ts'
import { readJson } from '../store/json.ts'
import { getDataDirectory, readLock } from '../store/lock.ts'
import {
  assertNotRequired,
  findInstalledPlugin,
  listScopesWithKey,
  removeSettingsKeys,
  resolveInstalledId,
  setEnabled,
} from './enablement.ts'

export interface UninstallOptions {
  scope?: Scope | undefined
  keepData?: boolean | undefined
}

export async function uninstallPlugin(
  project: Project,
  input: string,
  { scope, keepData }: UninstallOptions = {},
): Promise<string> {
  const id = resolveInstalledId(project, input)
  const key = ['enabledPlugins', id] as const
  const declaringScopes = listScopesWithKey(project, key)
  if (scope && !declaringScopes.includes(scope)) {
    throw new UserError(
      'wrong-scope',
      `${id} is not in the ${scope} settings${declaringScopes[0] ? `, but in the ${declaringScopes[0]} ones` : ''}.`,
    )
  }
  assertNotRequired(project, id)
  const holders = readLock(project.paths).plugins[id]?.holders ?? []
  // The shared project settings are changed only if the user selects that scope or installed the plugin there.
  const scopes = declaringScopes.filter((each) =>
    scope ? each === scope : each !== 'project' || holders.includes(getWritableSettingsFile(project, each)),
  )
  for (const each of scopes) await removeSettingsKeys(project, each, [key])

  const isDeclaredElsewhere = [...holders, getWritableSettingsFile(project, 'user')].some(
    (file) => getValueAtPath(readJson(file, () => {})?.data, key) !== undefined,
  )
  const isManagedByReins = holders.length > 0 || !findPluginEntry(project, id)
  if (!isDeclaredElsewhere && isManagedByReins) await removeFromStore(project, [id], { keepData })
  const remaining = findPluginEntry(project, id)
  if (
    remaining?.isRequested &&
    (remaining.scope === 'default' || (remaining.scope === 'user' && !listScopesWithKey(project, key).includes('user')))
  ) {
    await setEnabled(project, 'user', [[id, false]])
    const reason = remaining.scope === 'default' ? 'It ships with Reins' : 'It is installed outside ~/.reins'
    return `Disabled ${id}. ${reason}, so its files were not deleted.`
  }
  if (remaining?.isRequested)
    return `${isManagedByReins ? `Uninstalled ${id}, but the` : 'The'} ${remaining.scope} settings still enable ${isManagedByReins ? 'it' : id}.`
  return `Uninstalled ${id}.${isDeclaredElsewhere ? ' Its files were kept, because other settings still use it.' : ''}`
}

/** Lists the plugins that were installed as dependencies and are no longer required. */
export function listOrphanedPlugins(project: Project): string[] {
  const { entries, locator } = getPluginRegistry(project)
  const { plugins } = locator.lock
  const requiredIds = new Set(
    [...entries.map(({ id }) => id), ...Object.keys(plugins)].filter((id) => !plugins[id]?.isDependency),
  )
  for (const id of requiredIds) {
    for (const each of findInstalledPlugin(project, id)?.dependencies ?? []) requiredIds.add(getDependencyId(each, id))
  }
  // Remove dependents before their dependencies.
  const order = getPluginRegistry(project).active.map(({ id }) => id)
  return entries
    .flatMap(({ id }) => (requiredIds.has(id) ? [] : id))
    .toSorted((a, b) => order.indexOf(b) - order.indexOf(a))
}

/**
 * Removes plugins, and optionally their marketplace, from the lock file. Also deletes their data and options, unless
 * `keepData` is set.
 */
export async function removeFromStore(
  project: Project,
  ids: string[],
  { keepData, marketplace }: { keepData?: boolean | undefined; marketplace?: string },
): Promise<void> {
  await updateLock(project.paths, (lock) => {
    for (const id of ids) delete lock.plugins[id]
    if (marketplace !== undefined) delete lock.marketplaces[marketplace]
  })
  for (const id of keepData ? [] : ids) {
    if (isValidPluginId(id)) rmSync(getDataDirectory(project.paths, id), { recursive: true, force: true })
    if (Object.keys(readPluginSecrets(project, id)).length > 0)
      await new Credentials(project.paths).set(getCredentialName(id), undefined)
    await removeSettingsKeys(project, 'user', [['pluginConfigs', id]])
  }
  project.reload()
}

const findPluginEntry = (project: Project, id: string): PluginEntry | undefined =>
  getPluginRegistry(project).entries.find((entry) => entry.id === id)
