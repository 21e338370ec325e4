import { isDeepStrictEqual } from 'node:util'
import { getErrorMessage, UserError } from '@reins/base'
import { splitPluginId } from '@reins/compat/plugins'
import { editSettings, getWritableSettingsFile } from '@reins/config'
import { installPackages } from '../fetch/npm.ts'
import { listMissingOptions } from '../load/configuration.ts'
import { getPluginRegistry } from '../load/registry.ts'
import type { Scope } from '../settings.ts'
import { copyToStore, updateLock } from '../store/copies.ts'
import { computeDigest, hasNpmLockFile } from '../store/digest.ts'
import { describePlugin, describeUpdate, FULL_ACCESS_WARNING } from '../review/review.ts'
import { parseOptionPairs, promptForOptions, saveOptions } from './configure.ts'
import type { ConsentContext } from './context.ts'
import { getMarketplace, updateMarketplace } from './marketplaces.ts'
import { InstallPlan, type InstallStep, resolveAvailableId } from './plan.ts'
import { migrateRenamedPlugin } from './rename.ts'
import {
  explainIneffectiveChange,
  isPluginActive,
  listScopesWithKey,
  resolveInstalledId,
  setEnabled,
} from './enablement.ts'

export interface InstallOptions {
  scope?: Scope | undefined
  /** `KEY=VALUE` */
  config?: string[] | undefined
}

export async function installPlugin(
  context: ConsentContext,
  input: string,
  { scope = 'user', config = [] }: InstallOptions = {},
): Promise<string> {
  const { project } = context
  const settingsFile = getWritableSettingsFile(project, scope)
  // An invalid settings file fails the install here, before anything is fetched.
  listScopesWithKey(project, ['enabledPlugins', input])
  using plan = new InstallPlan(context)
  const { plugin, pin } = await plan.addPlugin(resolveAvailableId(context, input))
  const { id } = plugin
  const configValues = parseOptionPairs(project, plugin, config)
  await plan.addDependencies()
  await reviewPlan(context, plan, 'Install', id)
  const promptedValues = await promptForOptions(
    context,
    plugin,
    pin ? plugin.options.filter((option) => !configValues.has(option)) : [],
  )

  const notes = await commitPlan(context, plan, { holders: [settingsFile], chosen: id })
  await saveOptions(project, plugin, new Map([...promptedValues, ...configValues]))
  const isEnabled =
    plugin.defaultEnabled || getPluginRegistry(project).entries.some((entry) => entry.id === id && entry.isRequested)
  const others = [...plan.steps.keys()].filter((other) => other !== id && !isPluginActive(project, other))
  await setEnabled(
    project,
    scope,
    [id, ...others].map((each) => [each, isEnabled]),
  )

  const summary = [id, plugin.version, others.length > 0 && `with ${others.join(', ')}`].filter(Boolean).join(' ')
  const state = isEnabled
    ? explainIneffectiveChange(project, id, true)
    : ` It is disabled by default. Run \`reins plugin enable ${id}\`.`
  const unset = listMissingOptions(project, plugin).map(
    ({ key }) => `It requires "${key}". Run \`reins plugin configure ${id}\`.`,
  )
  return [`Installed ${summary} (${scope}).${state}`, ...notes, ...unset].join('\n')
}

/** Installs the source's current content if its files or marketplace entry differ. The version string is ignored. */
export async function updatePlugin(
  context: ConsentContext,
  input: string,
  refreshed = new Set<string>(),
): Promise<string> {
  const { project } = context
  const id = resolveInstalledId(project, input)
  const { locator, entries } = getPluginRegistry(project)
  const origin = (entries.find((entry) => entry.id === id)?.location ?? locator.findPlugin(id))?.origin
  if (origin === undefined)
    throw new UserError('not-installed', `${id} is not installed. Run \`reins plugin install ${id}\`.`)
  if (origin === 'official') return `${id} is updated with Reins.`
  if (origin !== 'installed' && origin !== 'claude-code')
    return `${id} is loaded in place, so there is nothing to update.`
  const { marketplace = '' } = splitPluginId(id)
  if (!refreshed.has(marketplace)) await updateMarketplace(context, getMarketplace(locator, marketplace))
  refreshed.add(marketplace)

  using plan = new InstallPlan(context)
  const step = await plan.fetchPlugin(id)
  await plan.addDependencies()
  const { plugin } = step
  if (plugin.id === id && isUnchanged(step)) {
    if (plan.steps.values().every((other) => other === step || !other.pin)) return `${id} is up to date.`
    plan.steps.set(id, { plugin })
  }
  await reviewPlan(context, plan, 'Update', id)
  const holders = locator.lock.plugins[id]?.holders ?? [getWritableSettingsFile(project, 'user')]
  const notes = await commitPlan(context, plan, { holders })
  const added = [...plan.steps.values()].filter(({ plugin: other, before, pin }) => other !== plugin && pin && !before)
  const scope = listScopesWithKey(project, ['enabledPlugins', id]).at(-1) ?? 'user'
  const isRequested = entries.some((entry) => entry.id === id && entry.isRequested)
  if (added.length > 0)
    await editSettings(project, scope, () => added.map((other) => [['enabledPlugins', other.plugin.id], isRequested]))
  if (plugin.id !== id) await migrateRenamedPlugin(project, id, plugin.id)
  const renamed = plugin.id === id ? '' : ` It is now called ${plugin.id}.`
  return [`Updated ${id}${plugin.version ? ` to ${plugin.version}` : ''}.${renamed}`, ...notes].join('\n')
}

/** Compares the copy on disk, not its pinned digest, so that an update also repairs a modified copy. */
const isUnchanged = ({ plugin, pin, before }: InstallStep): boolean =>
  before !== undefined && computeDigest(before.root) === pin?.digest && isDeepStrictEqual(before.entry, plugin.entry)

/** Shows the fetched plugins and requests consent. Official plugins and those already installed need none. */
async function reviewPlan(
  context: ConsentContext,
  { steps }: InstallPlan,
  action: 'Install' | 'Update',
  id: string,
): Promise<void> {
  const fetched = [...steps.values()].filter(({ pin }) => pin)
  if (fetched.length === 0) return
  const sections: string[] = []
  for (const { plugin, pin = {}, before } of fetched) {
    // Claude Code runs no in-process code, so its copy does not imply that the user has reviewed that code.
    const isKnown = before && (before.origin === 'installed' || (action === 'Update' && !plugin.patch))
    const lines = isKnown
      ? describeUpdate(context.project, before, plugin, pin)
      : describePlugin(context.project, plugin, pin)
    sections.push((await lines).join('\n'))
  }
  const hasThirdPartyCode = fetched.some(({ plugin }) => plugin.patch !== undefined)
  await context.requestConsent({
    question: `${action} ${id}?`,
    hasThirdPartyCode,
    text: [...sections, ...(hasThirdPartyCode ? [FULL_ACCESS_WARNING] : [])].join('\n\n'),
  })
}

/**
 * Copies the reviewed plugins into the store, then records them all in the lock file atomically. Returns notes for the
 * user.
 */
async function commitPlan(
  context: ConsentContext,
  plan: InstallPlan,
  { holders, chosen }: { holders: string[]; chosen?: string },
): Promise<string[]> {
  const { project } = context
  const notes: string[] = []
  const directories = new Map<string, string>()
  for (const { plugin } of plan.steps.values().filter(({ pin }) => pin)) {
    if (hasNpmLockFile(plugin.root)) {
      await installPackages(context, plugin.root, plan.staging.createSubdirectory()).catch((error: unknown) => {
        context.signal.throwIfAborted()
        notes.push(`Could not install the packages of ${plugin.id}. ${getErrorMessage(error)}`)
      })
    }
    directories.set(plugin.id, copyToStore(project.paths, 'cache', plugin.id, plugin.root))
  }
  if (plan.steps.values().every(({ plugin }) => plugin.origin === 'official')) return notes
  const [first] = plan.steps.keys()
  await updateLock(project.paths, ({ plugins }) => {
    for (const [id, { pin }] of plan.steps) {
      const directory = directories.get(id)
      const existing = plugins[id]
      const locked = pin && directory ? { ...pin, folder: directory, installedAt: new Date().toISOString() } : existing
      const isDependency = id !== chosen && (existing ? existing.isDependency : id !== first)
      if (locked)
        plugins[id] = { ...locked, holders: [...new Set([...(existing?.holders ?? []), ...holders])], isDependency }
    }
  })
  project.reload()
  return notes
}
