import { formatCount, stripControlCharacters } from '@reins/base'
import { describeMarketplace } from '@reins/compat/plugins'
import type { CommandResult, PickerItem } from '@reins/runtime'
import { getPluginRegistry } from '../load/registry.ts'
import { configurePlugin, inspectPlugin, updateMarketplaces, updatePlugins } from '../manage/actions.ts'
import type { ConsentContext } from '../manage/context.ts'
import { installPlugin } from '../manage/install.ts'
import {
  type AvailablePluginInfo,
  formatCell,
  type InstalledPluginInfo,
  listAvailable,
  listInstalled,
  STATE_LABELS,
} from '../manage/listing.ts'
import { addMarketplace, removeMarketplace } from '../manage/marketplaces.ts'
import { uninstallPlugin } from '../manage/removal.ts'
import { disablePlugin, enablePlugin, findInstalledPlugin } from '../manage/enablement.ts'
import type { Scope } from '../settings.ts'
import type { PluginSession } from './session.ts'

const INSTALL_SCOPES: [Scope, string][] = [
  ['user', 'Install for me, in every project'],
  ['local', 'Install for me, in this project'],
  ['project', 'Install for everyone in this project'],
]

/** Shows the installed plugins, then those available from marketplaces. Nothing is fetched until one is selected. */
export function browsePlugins(session: PluginSession, query: string, signal: AbortSignal): CommandResult {
  return new PluginBrowser(session, signal).createPluginPicker(query)
}

class PluginBrowser {
  readonly #session: PluginSession
  readonly #signal: AbortSignal

  constructor(session: PluginSession, signal: AbortSignal) {
    this.#session = session
    this.#signal = signal
  }

  createPluginPicker(query: string): CommandResult {
    const { project } = this.#session.conversation
    const words = query.toLowerCase().split(/\s+/).filter(Boolean)
    const matches = (...texts: string[]): boolean => words.every((word) => texts.join(' ').toLowerCase().includes(word))
    const installed = listInstalled(project)
      .filter(({ id, description }) => matches(id, description))
      .map((listed) => ({
        label: formatCell(listed.id),
        detail: formatCell(`${STATE_LABELS[listed.state]} · ${listed.description}`),
        choose: () =>
          listed.state === 'missing' ? this.#createInstallPicker(listed.id) : this.#createManagePicker(listed),
      }))
    const available = listAvailable(project)
      .filter(({ pluginId, description, topics }) => matches(pluginId, description, ...topics))
      .map(({ pluginId, description }: AvailablePluginInfo) => ({
        label: pluginId,
        detail: formatCell(description),
        choose: () => this.#createInstallPicker(pluginId),
      }))
    const marketplaces = {
      label: 'Marketplaces…',
      detail: 'add, update or remove one',
      choose: () => this.#createMarketplacePicker(),
    }
    const items = [...installed, ...available, ...(words.length > 0 ? [] : [marketplaces])]
    return { kind: 'picker', title: 'Plugins', items, empty: `No plugin matches "${formatCell(query)}".` }
  }

  #createInstallPicker(id: string): CommandResult {
    const installs = INSTALL_SCOPES.map(([scope, label]) =>
      this.#createActionItem(label, (context) => installPlugin(context, id, { scope })),
    )
    return { kind: 'picker', title: formatCell(id), items: [...installs, this.#createInspectItem(id)] }
  }

  #createManagePicker({ id, state, errors = [] }: InstalledPluginInfo): CommandResult {
    const plugin = findInstalledPlugin(this.#session.conversation.project, id)
    const items = [
      this.#createInspectItem(id),
      state === 'off'
        ? this.#createActionItem('Enable', ({ project }) => enablePlugin(project, id))
        : this.#createActionItem('Disable', ({ project }) => disablePlugin(project, id)),
      ...(plugin?.options.length
        ? [this.#createActionItem('Configure', (context) => configurePlugin(context, id, []))]
        : []),
      ...(plugin?.origin === 'official'
        ? []
        : [this.#createActionItem('Update', (context) => updatePlugins(context, id))]),
      this.#createActionItem('Uninstall and delete its data', ({ project }) => uninstallPlugin(project, id)),
    ]
    return { kind: 'picker', title: stripControlCharacters([id, ...errors].join(' · ')), items }
  }

  #createMarketplacePicker(): CommandResult {
    const { locator } = getPluginRegistry(this.#session.conversation.project)
    const added = [...locator.marketplaces.values()].filter(({ origin }) => origin !== 'official')
    const items = added.map(({ name, source }): PickerItem => {
      const actions = [
        this.#createActionItem('Update', (context) => updateMarketplaces(context, name)),
        this.#createActionItem('Remove and uninstall its plugins', (context) => removeMarketplace(context, name)),
      ]
      return {
        label: formatCell(name),
        detail: formatCell(
          `${formatCount(locator.getCatalogue(name)?.entries.size ?? 0, 'plugin')} · ${describeMarketplace(source)}`,
        ),
        choose: () => ({ kind: 'picker', title: formatCell(name), items: actions }),
      }
    })
    const field = { name: 'source', label: 'owner/repo, a git URL, a directory or a JSON URL', kind: 'text' } as const
    const createAddForm = (): CommandResult => ({
      kind: 'form',
      form: { title: 'Add a marketplace', fields: [field] },
      submit: ({ source }) =>
        this.#session.applyChange(this.#signal, (context) => addMarketplace(context, String(source).trim())),
    })
    return {
      kind: 'picker',
      title: 'Marketplaces',
      items: [...items, { label: 'Add a marketplace…', choose: createAddForm }],
    }
  }

  #createInspectItem(id: string): PickerItem {
    const context = { project: this.#session.conversation.project, signal: this.#signal }
    return {
      label: 'Show components',
      choose: async () => ({ kind: 'text', text: await inspectPlugin(context, id) }),
    }
  }

  #createActionItem(label: string, work: (context: ConsentContext) => Promise<string>): PickerItem {
    return { label, choose: () => this.#session.applyChange(this.#signal, work) }
  }
}
