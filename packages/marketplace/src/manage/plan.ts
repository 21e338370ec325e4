import { UserError } from '@reins/base'
import { type Diagnostic, formatDiagnostic } from '@reins/compat/diagnostics'
import {
  findMarketplaceEntry,
  formatPluginId,
  getDependencyId,
  OFFICIAL_MARKETPLACE,
  splitPluginId,
} from '@reins/compat/plugins'
import { fetchEntry, type MarketplaceListing, satisfiesAll } from '../fetch/entry.ts'
import { StagingDirectory } from '../fetch/staging-directory.ts'
import { type Plugin, type PluginLocation, readPlugin } from '../load/plugin.ts'
import { assertUnblocked, findMatchingDependencies, getPluginRegistry } from '../load/registry.ts'
import { computeDigest } from '../store/digest.ts'
import type { LockedPlugin } from '../store/lock.ts'
import type { OperationContext } from './context.ts'
import { openMarketplace } from './marketplaces.ts'
import { findInstalledPlugin } from './enablement.ts'

export interface InstallStep {
  /** If it was fetched, its root is in the staging directory. */
  plugin: Plugin
  /** Set if it was fetched. A plugin that is already on this machine only needs to be enabled. */
  pin?: Omit<LockedPlugin, 'folder' | 'holders' | 'installedAt'>
  /** The copy that it replaces. */
  before?: Plugin | undefined
}

/** A plugin and its dependencies, fetched and ready for review. Building a plan writes nothing to the store. */
export class InstallPlan implements Disposable {
  /** By plugin ID. The requested plugin is first. */
  readonly steps = new Map<string, InstallStep>()
  readonly staging = new StagingDirectory()
  readonly #context: OperationContext

  constructor(context: OperationContext) {
    this.#context = context
  }

  /** Uses the installed copy if there is one, so that an install never changes a pinned version. */
  async addPlugin(id: string): Promise<InstallStep> {
    const plugin = findInstalledPlugin(this.#context.project, id)
    if (plugin?.origin !== 'installed' && plugin?.origin !== 'official') return this.fetchPlugin(id)
    return this.#addStep({ plugin })
  }

  /** Fetches the latest version that satisfies its dependents. If the plugin was renamed, the step has the new ID. */
  async fetchPlugin(id: string): Promise<InstallStep> {
    const { project } = this.#context
    const listing = await findListing(this.#context, id)
    const { marketplace, entry } = listing
    const location = {
      id: formatPluginId(entry.name, marketplace.name),
      entry: entry.fields,
      marketplaceSource: marketplace.source,
    }
    assertUnblocked(project, { ...location, root: '', origin: 'installed' })
    const ranges = this.#listRequiredRanges(location.id)
    const { root, from, commit, version } = await fetchEntry(this.#context, listing, ranges, this.staging)
    const plugin = readPluginOrThrow({
      ...location,
      root,
      origin: 'installed',
      version: version ?? commit?.slice(0, 12),
    })
    if (!satisfiesAll(plugin.version, ranges)) {
      const requiredRanges = ranges.join(' and ')
      throw new UserError(
        'range-conflict',
        `${id} is required at ${requiredRanges}, but no tag matches, and its latest version is ${plugin.version ?? 'unversioned'}.`,
      )
    }
    const { entry: fields, marketplaceSource } = location
    const pin = { version: plugin.version, digest: computeDigest(root), commit, from, entry: fields, marketplaceSource }
    return this.#addStep({ plugin, pin, before: findInstalledPlugin(project, id) })
  }

  /** Adds the dependencies of the planned plugins, transitively. */
  async addDependencies(): Promise<void> {
    const [first = ''] = this.steps.keys()
    const { marketplace: rootMarketplace = '' } = splitPluginId(first)
    for (const { plugin } of this.steps.values()) {
      for (const dependency of plugin.dependencies) {
        const id = getDependencyId(dependency, plugin.id)
        const present = this.steps.get(id)?.plugin ?? findInstalledPlugin(this.#context.project, id)
        if (!present) this.#assertDependencyAllowed(rootMarketplace, id)
        if (!present || !satisfiesAll(present.version, this.#listRequiredRanges(id))) await this.fetchPlugin(id)
        else if (!this.steps.has(id)) this.#addStep({ plugin: present })
      }
    }
  }

  [Symbol.dispose](): void {
    this.staging[Symbol.dispose]()
  }

  #addStep(step: InstallStep): InstallStep {
    assertUnblocked(this.#context.project, step.plugin)
    this.steps.set(step.plugin.id, step)
    return step
  }

  #listRequiredRanges(id: string): string[] {
    const planned = [...this.steps.values()].map(({ plugin }) => plugin)
    const others = getPluginRegistry(this.#context.project).active.filter((plugin) => !this.steps.has(plugin.id))
    return [...planned, ...others].flatMap((plugin) =>
      findMatchingDependencies(plugin, { id, origin: 'installed' }).flatMap(({ range }) => range ?? []),
    )
  }

  /** A marketplace may depend on another's plugins only if it declares that. */
  #assertDependencyAllowed(rootMarketplace: string, id: string): void {
    const { marketplace = '' } = splitPluginId(id)
    const allowed = getPluginRegistry(this.#context.project).locator.getCatalogue(rootMarketplace)?.mayDependOn ?? []
    if ([rootMarketplace, OFFICIAL_MARKETPLACE, ...allowed].includes(marketplace)) return
    const reason = `${rootMarketplace} does not list ${marketplace} in "allowCrossMarketplaceDependenciesOn"`
    throw new UserError('cross-marketplace', `${id} is required, but ${reason}. Install it yourself first.`)
  }
}

/** Resolves a plugin name, with or without its marketplace, to the ID of an available plugin. */
export function resolveAvailableId({ project }: OperationContext, input: string): string {
  const { locator } = getPluginRegistry(project)
  if (splitPluginId(input).marketplace !== undefined) return input
  const ids = [...locator.marketplaces.keys()].flatMap((name) => {
    const catalogue = locator.getCatalogue(name)
    return catalogue && findMarketplaceEntry(catalogue, input) ? formatPluginId(input, name) : []
  })
  if (ids.length > 1) throw new UserError('ambiguous', `"${input}" could be ${ids.join(' or ')}. Specify the full ID.`)
  if (ids[0] !== undefined) return ids[0]
  const hint = /^[./]/.test(input)
    ? 'To load a plugin from a directory, pass it to `reins --plugin-dir`.'
    : 'Run `reins plugin list --available` to see the available plugins.'
  throw new UserError('no-plugin', `No marketplace lists "${input}". ${hint}`)
}

async function findListing(context: OperationContext, id: string): Promise<MarketplaceListing> {
  const { name, marketplace = '' } = splitPluginId(id)
  const { marketplace: known, catalogue } = await openMarketplace(context, marketplace)
  const entry = findMarketplaceEntry(catalogue, name)
  if (entry && known.origin !== 'official') return { marketplace: known, catalogue, entry }
  if (entry) throw new UserError('official', `${id} comes with Reins, and is updated with it.`)
  if (entry === null) throw new UserError('no-plugin', `The marketplace ${marketplace} has withdrawn "${name}".`)
  const fix =
    known.origin === 'official' ? '' : ` If it is new, run \`reins plugin marketplace update ${marketplace}\`.`
  throw new UserError('no-plugin', `The marketplace ${marketplace} does not list "${name}".${fix}`)
}

export function readPluginOrThrow(location: PluginLocation): Plugin {
  const issues: Diagnostic[] = []
  const plugin = readPlugin(location, (issue) => issues.push(issue))
  if (plugin) return plugin
  const reason = issues.map(formatDiagnostic).join(' ').replaceAll(`${location.root}/`, '')
  throw new UserError('bad-plugin', `${location.id} was rejected: ${reason}`)
}
