import { UserError } from '@reins/base'
import { formatPluginId, OFFICIAL_MARKETPLACE, splitPluginId } from '@reins/compat/plugins'
import type { Project } from '@reins/config'
import type { CatalogueEntry, Conversation, PluginControl } from '@reins/runtime'
import type { CodeHost } from '../load/code.ts'
import type { Plugin } from '../load/plugin.ts'
import { assertUnblocked, getOverrides, getPluginRegistry, isBlocked } from '../load/registry.ts'
import { assertNotRequired, findInstalledPlugin } from '../manage/enablement.ts'
import { describePlugin } from '../review/review.ts'
import { getManagedValues } from '../settings.ts'
import { computeDigest } from '../store/digest.ts'
import { PluginSession } from './session.ts'

export function createPluginControl(code: CodeHost): PluginControl {
  return {
    listPlugins: ({ project }, idOrName) =>
      listCataloguePlugins(project)
        .filter(({ id }) => idOrName === undefined || id === idOrName || splitPluginId(id).name === idOrName)
        .map((plugin) => toCatalogueEntry(project, plugin)),
    inspect: ({ project }, id) => describePlugin(project, getCataloguePlugin(project, id)),
    load: (conversation, { id, digest }) => loadPinnedPlugin(new PluginSession(conversation, code), id, digest),
    async unload(conversation: Conversation, id) {
      const { project } = conversation
      getCataloguePlugin(project, id)
      if (getManagedValues(project, 'enabledPlugins').some((enabled) => enabled[id]))
        throw new UserError('blocked', `Your organisation's policy requires ${id} to stay enabled.`)
      assertNotRequired(project, id)
      getOverrides(project).set(id, false)
      await new PluginSession(conversation, code).reload()
    },
  }
}

async function loadPinnedPlugin(session: PluginSession, id: string, digest: string): Promise<void> {
  const { project } = session.conversation
  project.reload()
  const plugin = getCataloguePlugin(project, id)
  assertUnblocked(project, plugin)
  if (computeDigest(plugin.root) !== digest || (plugin.digest ?? digest) !== digest) {
    throw new UserError('digest-mismatch', `The files of ${id} do not match the pinned digest, so it was not loaded.`)
  }
  const overrides = getOverrides(project)
  const before = overrides.get(id)
  overrides.set(id, true)
  const failures = await session.reload()
  const entry = getPluginRegistry(project).entries.find((each) => each.id === id)
  const failure = entry?.state === 'on' ? failures.get(id) : (entry?.problems[0]?.message ?? `${id} cannot be loaded.`)
  if (failure === undefined) return
  if (before === undefined) overrides.delete(id)
  else overrides.set(id, before)
  await session.reload()
  throw new UserError('load-failed', failure)
}

/** Lists the official plugins and the user's own, excluding those that only an untrusted project requests. */
function listCataloguePlugins(project: Project): Plugin[] {
  const { entries, locator } = getPluginRegistry(project)
  const official = [...(locator.getCatalogue(OFFICIAL_MARKETPLACE)?.entries.keys() ?? [])].map((name) =>
    formatPluginId(name, OFFICIAL_MARKETPLACE),
  )
  const installed = entries.flatMap(({ id, isUntrusted }) => (isUntrusted ? [] : id))
  return [...new Set([...official, ...installed])].flatMap((id) => findInstalledPlugin(project, id) ?? [])
}

function getCataloguePlugin(project: Project, id: string): Plugin {
  const plugin = listCataloguePlugins(project).find((each) => each.id === id)
  if (plugin) return plugin
  throw new UserError('no-plugin', `"${id}" is neither an official plugin nor an installed one.`)
}

function toCatalogueEntry(project: Project, plugin: Plugin): CatalogueEntry {
  const { id, version, description, root, digest, patch } = plugin
  const entry = getPluginRegistry(project).entries.find((each) => each.id === id)
  const inactiveState = entry ? 'inactive' : 'available'
  return {
    id,
    name: splitPluginId(id).name,
    marketplace: splitPluginId(id).marketplace ?? '',
    version,
    description,
    state: isBlocked(project, plugin) ? 'blocked' : entry?.state === 'on' ? 'active' : inactiveState,
    digest: digest ?? computeDigest(root),
    hasCode: patch !== undefined,
  }
}
