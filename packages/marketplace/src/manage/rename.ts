import { existsSync, renameSync } from 'node:fs'
import type { JsonEdit } from '@reins/base'
import { getValueAtPath } from '@reins/compat/json'
import { Credentials, editSettings, type Project } from '@reins/config'
import { getCredentialName, readPluginSecrets } from '../load/configuration.ts'
import { getPluginRegistry } from '../load/registry.ts'
import { getDataDirectory } from '../store/lock.ts'
import { removeFromStore } from './removal.ts'
import { listScopesWithKey, setEnabled } from './enablement.ts'

/**
 * Moves a renamed plugin's settings, secrets and data from its old ID to its new one, then removes the old
 * installation.
 */
export async function migrateRenamedPlugin(project: Project, from: string, to: string): Promise<void> {
  const { paths } = project
  const [oldData, newData] = [getDataDirectory(paths, from), getDataDirectory(paths, to)]
  if (existsSync(oldData) && !existsSync(newData)) renameSync(oldData, newData)
  const secrets = readPluginSecrets(project, from)
  if (Object.keys(secrets).length > 0) await new Credentials(paths).set(getCredentialName(to), secrets)
  for (const table of ['pluginConfigs', 'enabledPlugins']) {
    for (const scope of listScopesWithKey(project, [table, from])) {
      await editSettings(project, scope, (data): JsonEdit[] => [
        [[table, to], getValueAtPath(data, [table, from])],
        [[table, from], undefined],
      ])
    }
  }
  // Claude Code's settings may also enable the old ID, and Reins never modifies them.
  if (getPluginRegistry(project).entries.some(({ id, isRequested }) => id === from && isRequested)) {
    await setEnabled(project, 'user', [
      [from, false],
      [to, true],
    ])
  }
  const holders = getPluginRegistry(project).locator.lock.plugins[from]?.holders ?? []
  const isNamedElsewhere = holders.some((file) => !project.settings.layers.some((layer) => layer.file === file))
  if (!isNamedElsewhere) await removeFromStore(project, [from], { keepData: existsSync(oldData) })
}
