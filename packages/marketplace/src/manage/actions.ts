import { getErrorMessage, resolvePath, statIfPresent, UserError } from '@reins/base'
import type { Project } from '@reins/config'
import { locateDirectoryPlugin } from '../load/locator.ts'
import type { Plugin } from '../load/plugin.ts'
import { getPluginRegistry } from '../load/registry.ts'
import { describePlugin, FULL_ACCESS_WARNING, type Provenance } from '../review/review.ts'
import { parseOptionPairs, promptForOptions, saveOptions } from './configure.ts'
import type { ConsentContext, OperationContext } from './context.ts'
import { updatePlugin } from './install.ts'
import { getMarketplace, updateMarketplace } from './marketplaces.ts'
import { InstallPlan, readPluginOrThrow, resolveAvailableId } from './plan.ts'
import { listOrphanedPlugins, uninstallPlugin } from './removal.ts'
import { findInstalledPlugin, resolveInstalledId } from './enablement.ts'

/**
 * Describes a plugin's components. `input` is an installed plugin, a directory, or a marketplace plugin, which is
 * fetched and then discarded.
 */
export async function inspectPlugin(context: OperationContext, input: string): Promise<string> {
  const { project } = context
  using plan = new InstallPlan(context)
  const { entries, locator } = getPluginRegistry(project)
  const describe = async (plugin: Plugin, provenance?: Provenance): Promise<string> => {
    const warning = plugin.patch !== undefined && plugin.origin !== 'official' ? ['', FULL_ACCESS_WARNING] : []
    return [...(await describePlugin(project, plugin, provenance)), ...warning].join('\n')
  }
  if (/^[./~]|\//.test(input)) return await describe(readDirectoryPlugin(project, input))
  const id = entries.some((entry) => entry.id.startsWith(`${input}@`))
    ? resolveInstalledId(project, input)
    : resolveAvailableId(context, input)
  const installed = findInstalledPlugin(project, id)
  if (installed) return await describe(installed, locator.lock.plugins[id])
  const { plugin, pin } = await plan.fetchPlugin(id)
  return await describe(plugin, pin)
}

/** If `pairs` is empty, prompts for every option. */
export async function configurePlugin(context: ConsentContext, input: string, pairs: string[]): Promise<string> {
  const { project } = context
  const id = resolveInstalledId(project, input)
  const plugin = findInstalledPlugin(project, id)
  if (!plugin?.options.length) return `${id} has no options.`
  if (pairs.length === 0 && !context.ask) {
    throw new UserError('usage', `Specify KEY=VALUE for any of ${plugin.options.map(({ key }) => key).join(', ')}.`)
  }
  const answers =
    pairs.length > 0
      ? parseOptionPairs(project, plugin, pairs)
      : await promptForOptions(context, plugin, plugin.options)
  await saveOptions(project, plugin, answers)
  return answers.size > 0
    ? `Saved ${[...answers.keys()].map(({ key }) => key).join(', ')} for ${id}.`
    : 'Nothing changed.'
}

/** Updates one plugin, or all that Reins installed for this project. */
export function updatePlugins(context: ConsentContext, input: string | undefined): Promise<string> {
  if (input !== undefined) return updatePlugin(context, input)
  const { entries, locator } = getPluginRegistry(context.project)
  const refreshed = new Set<string>()
  const ids = entries.flatMap(({ id }) => (locator.lock.plugins[id] ? id : []))
  return runBatch(context, ids, (id) => updatePlugin(context, id, refreshed), 'No plugins to update.')
}

export function updateMarketplaces(context: OperationContext, name: string | undefined): Promise<string> {
  const { locator } = getPluginRegistry(context.project)
  const all = [...locator.marketplaces.values()].filter(({ origin }) => origin !== 'official')
  const chosen = name === undefined ? all : [getMarketplace(locator, name)]
  return runBatch(context, chosen, (known) => updateMarketplace(context, known), 'No marketplaces to update.')
}

export async function prunePlugins(
  context: OperationContext,
  { dryRun }: { dryRun?: boolean | undefined },
): Promise<string> {
  const orphans = listOrphanedPlugins(context.project)
  const prunePlugin = async (id: string): Promise<string> =>
    dryRun ? `Would uninstall ${id}.` : uninstallPlugin(context.project, id)
  return runBatch(context, orphans, prunePlugin, 'Nothing to prune.')
}

/** Runs `action` on every item, continuing after failures. Throws at the end if any failed. */
async function runBatch<Item>(
  { signal }: OperationContext,
  items: Item[],
  action: (item: Item) => Promise<string>,
  emptyMessage: string,
): Promise<string> {
  const lines: string[] = []
  let hasFailed = false
  for (const item of items) {
    try {
      lines.push(await action(item))
    } catch (error) {
      signal.throwIfAborted()
      hasFailed = true
      lines.push(getErrorMessage(error))
    }
  }
  if (hasFailed) throw new UserError('partly-failed', lines.join('\n'))
  return lines.join('\n') || emptyMessage
}

function readDirectoryPlugin(project: Project, input: string): Plugin {
  const root = resolvePath(input, project.options.cwd, project.paths.home)
  if (!statIfPresent(root)?.isDirectory()) throw new UserError('no-folder', `Directory not found: ${root}`)
  return readPluginOrThrow(locateDirectoryPlugin(project, root, 'flag'))
}
