import { stripControlCharacters, truncateToLine } from '@reins/base'
import { formatDiagnostic } from '@reins/compat/diagnostics'
import { getValueAtPath } from '@reins/compat/json'
import { describeMarketplace, formatPluginId, OFFICIAL_MARKETPLACE, stripUrlCredentials } from '@reins/compat/plugins'
import type { Project } from '@reins/config'
import type { CommandResult } from '@reins/runtime'
import { getPluginRegistry, type PluginEntry } from '../load/registry.ts'
import { findInstalledPlugin } from './enablement.ts'

type Table = Extract<CommandResult, { kind: 'table' }>

/** An installed plugin, in the format of Claude Code's `plugin list --json`, with a few extra fields. */
export interface InstalledPluginInfo {
  id: string
  version: string
  scope: string
  enabled: boolean
  state: PluginEntry['state']
  description: string
  installPath: string | undefined
  commit?: string | undefined
  digest?: string | undefined
  errors?: string[]
}

export interface AvailablePluginInfo {
  pluginId: string
  name: string
  marketplaceName: string
  description: string
  version: string | undefined
  topics: string[]
}

export const STATE_LABELS: Record<PluginEntry['state'], string> = {
  on: 'enabled',
  off: 'disabled',
  held: 'pending trust',
  blocked: 'blocked',
  missing: 'not installed',
  broken: 'broken',
  shadowed: 'shadowed',
}

export function listInstalled(project: Project): InstalledPluginInfo[] {
  const { entries, locator } = getPluginRegistry(project)
  return entries.flatMap(({ id, state, scope, problems }) => {
    const plugin = findInstalledPlugin(project, id)
    if (!plugin && state === 'off') return []
    const locked = locator.lock.plugins[id]
    // The scope where it was installed, even if a higher-precedence file has since overridden it.
    const first = project.settings.layers.find(({ data }) => getValueAtPath(data, ['enabledPlugins', id]) !== undefined)
    return {
      id,
      version: plugin?.version ?? 'unknown',
      scope: first?.scope ?? scope,
      enabled: state === 'on',
      state,
      description: plugin?.description ?? '',
      installPath: plugin?.root,
      commit: locked?.commit,
      digest: locked?.digest,
      ...(problems.length > 0 && { errors: problems.map(formatDiagnostic) }),
    }
  })
}

/** Lists the plugins in this machine's marketplaces that this project does not have, official ones first. */
export function listAvailable(project: Project): AvailablePluginInfo[] {
  const { locator } = getPluginRegistry(project)
  const installed = new Set(listInstalled(project).map(({ id }) => id))
  return [...new Set([OFFICIAL_MARKETPLACE, ...locator.marketplaces.keys()])]
    .flatMap((marketplaceName) =>
      [...(locator.getCatalogue(marketplaceName)?.entries.values() ?? [])].map(
        ({ name, description, version, topics }) => {
          return {
            pluginId: formatPluginId(name, marketplaceName),
            name,
            marketplaceName,
            description,
            version,
            topics,
          }
        },
      ),
    )
    .filter(({ pluginId }) => !installed.has(pluginId))
}

/** In the format of Claude Code's `plugin marketplace list --json`, without headers or passwords. */
export function listMarketplaces(project: Project): ({ name: string } & Record<string, unknown>)[] {
  return [...getPluginRegistry(project).locator.marketplaces.values()].map(({ name, source, location, commit }) => {
    const publicFields = Object.entries(source).flatMap(([key, value]) =>
      typeof value === 'string' ? [[key, stripUrlCredentials(value)]] : [],
    )
    return { name, ...Object.fromEntries(publicFields), installLocation: location, commit }
  })
}

export function createPluginTable(listed: InstalledPluginInfo[]): Table {
  const rows = listed.map(({ id, version, scope, state }) => [id, version, scope, STATE_LABELS[state]].map(formatCell))
  const footer = stripControlCharacters(listed.flatMap(({ errors }) => errors ?? []).join('\n'))
  return { kind: 'table', columns: ['Plugin', 'Version', 'Scope', 'State'], rows, footer }
}

export function createAvailableTable(available: AvailablePluginInfo[]): Table {
  const rows = available.map(({ pluginId, description }) => [pluginId, formatCell(description)])
  return { kind: 'table', columns: ['Available', 'Description'], rows }
}

export function createMarketplaceTable(project: Project): Table {
  const { locator } = getPluginRegistry(project)
  const rows = [...locator.marketplaces.values()].map(({ name, source, origin }) => [
    formatCell(name),
    String(locator.getCatalogue(name)?.entries.size ?? 'not fetched'),
    origin === 'official'
      ? 'ships with Reins'
      : stripControlCharacters(describeMarketplace(source)) + (origin === 'added' ? '' : ` (${ORIGIN_LABELS[origin]})`),
  ])
  return { kind: 'table', columns: ['Marketplace', 'Plugins', 'Source'], rows }
}

const ORIGIN_LABELS = { 'claude-code': 'added in Claude Code', settings: 'declared in settings' }

export const formatCell = (text: string): string => stripControlCharacters(truncateToLine(text, 100))
