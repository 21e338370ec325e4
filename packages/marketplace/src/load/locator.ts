import { existsSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { getErrorMessage, hasCode, listDirectory } from '@reins/base'
import {
  findMarketplaceEntry,
  formatPluginId,
  isValidPluginName,
  MANIFEST_FILE,
  OFFICIAL_MARKETPLACE,
  splitPluginId,
} from '@reins/compat/plugins'
import type { Project } from '@reins/config'
import { readClaudeCodeInstalls } from '../store/claude-code.ts'
import { readJson } from '../store/json.ts'
import { getStorePath, type Lock, readLock } from '../store/lock.ts'
import {
  type Catalogue,
  collectDeclaredMarketplaces,
  collectKnownMarketplaces,
  getOfficialMarketplace,
  isLocal,
  type KnownMarketplace,
  readCatalogue,
} from '../store/marketplaces.ts'
import { findSymlinkBoundary } from '../store/symlink-boundary.ts'
import type { PluginLocation } from './plugin.ts'

const ignoreDiagnostic = (): void => {}

/** Locates plugins on this machine. Each file is read lazily, and at most once. */
export class PluginLocator {
  readonly #project: Project
  readonly #catalogues = new Map<string, Catalogue | undefined>()
  #lock: Lock | undefined
  #marketplaces: Map<string, KnownMarketplace> | undefined
  #declaredMarketplaces: Map<string, KnownMarketplace> | undefined
  #claudeCodeInstalls: ReturnType<typeof readClaudeCodeInstalls> | undefined

  constructor(project: Project) {
    this.#project = project
  }

  get lock(): Lock {
    return (this.#lock ??= this.#readLock())
  }

  get marketplaces(): Map<string, KnownMarketplace> {
    return (this.#marketplaces ??= collectKnownMarketplaces(this.#project, this.lock))
  }

  /** Marketplace diagnostics are ignored here: they are reported on add and update, not on every start. */
  getCatalogue(name: string): Catalogue | undefined {
    const known = name === OFFICIAL_MARKETPLACE ? getOfficialMarketplace() : this.marketplaces.get(name)
    return known && this.#readCatalogue(known)
  }

  findPlugin(id: string): PluginLocation | undefined {
    const { name, marketplace } = splitPluginId(id)
    if (!isValidPluginName(name) || !isValidPluginName(marketplace)) return undefined
    if (marketplace === OFFICIAL_MARKETPLACE)
      return locateInCatalogue(name, marketplace, this.getCatalogue(marketplace), 'official')
    const locked = this.lock.plugins[id]
    if (locked) {
      const { folder: directory, entry, marketplaceSource, version, digest } = locked
      const root = getStorePath(this.#project.paths, directory)
      return { id, root, origin: 'installed', entry, marketplaceSource, version, digest }
    }
    const known = this.marketplaces.get(marketplace)
    const copy = (this.#claudeCodeInstalls ??= readClaudeCodeInstalls(this.#project)).get(id)
    // Trusted settings that declare a local marketplace and enable its plugin are equivalent to an install. Claude
    // Code's copy of such a plugin may be stale, and lacks the symlinks that leave the plugin.
    const declared = (this.#declaredMarketplaces ??= collectDeclaredMarketplaces(this.#project)).get(marketplace)
    const inPlace = declared && isLocal(declared) && isLocal(known) ? this.#locateInPlace(name, declared) : undefined
    if (inPlace || !copy) return inPlace
    const entry = this.getCatalogue(marketplace)?.entries.get(name)?.fields
    return { id, ...copy, origin: 'claude-code', entry, marketplaceSource: known?.source }
  }

  /** Lists the plugins in skills directories, each with its scope. */
  listSkillDirectoryPlugins(): { location: PluginLocation; scope: 'user' | 'project' }[] {
    const { paths, options } = this.#project
    const inProject = this.#project.listConfigDirectories().map((directory) => join(directory, '.claude'))
    const directories = { user: [paths.claudeHome, paths.reinsHome], project: inProject }
    return (['project', 'user'] as const)
      .filter((scope) => options.settingSources?.includes(scope) ?? true)
      .flatMap((scope) => directories[scope].map((base) => ({ scope, directory: join(base, 'skills') })))
      .flatMap(({ scope, directory }) =>
        listPluginNames(directory).map((name) => ({
          scope,
          location: locateDirectoryPlugin(this.#project, join(directory, name), 'skills'),
        })),
      )
  }

  #locateInPlace(name: string, declared: KnownMarketplace): PluginLocation | undefined {
    const catalogue = this.#readCatalogue(declared)
    const location = locateInCatalogue(name, declared.name, catalogue, 'folder')
    if (!location || catalogue?.root === undefined) return undefined
    const symlinkBoundary = findSymlinkBoundary(this.#project, catalogue.root)
    return { ...location, marketplaceSource: declared.source, symlinkBoundary }
  }

  #readCatalogue(known: KnownMarketplace): Catalogue | undefined {
    const key = `${known.name}\0${known.location}`
    return this.#catalogues.getOrInsertComputed(key, () => readCatalogue(known, ignoreDiagnostic))
  }

  #readLock(): Lock {
    try {
      return readLock(this.#project.paths)
    } catch (error) {
      const fix = 'Installed plugins are disabled until that is fixed.'
      this.#project.report({ kind: 'broken', message: getErrorMessage(error), fix })
      return { marketplaces: {}, plugins: {}, retired: {} }
    }
  }
}

function locateInCatalogue(
  name: string,
  marketplace: string,
  catalogue: Catalogue | undefined,
  origin: PluginLocation['origin'],
): PluginLocation | undefined {
  const entry = catalogue && findMarketplaceEntry(catalogue, name)
  if (entry?.source.kind !== 'relative' || catalogue?.root === undefined) return undefined
  const root = resolve(catalogue.root, entry.source.path)
  return { id: formatPluginId(name, marketplace), root, origin, entry: entry.fields }
}

function listPluginNames(skillsDirectory: string): string[] {
  try {
    return listDirectory(skillsDirectory).filter((name) => existsSync(`${skillsDirectory}/${name}/${MANIFEST_FILE}`))
  } catch (error) {
    // The catalog reports an unreadable skills directory.
    if (hasCode(error, 'EACCES', 'EPERM', 'ELOOP')) return []
    throw error
  }
}

/** Locates a plugin that belongs to no marketplace. It is named by its manifest, or else by its directory. */
export function locateDirectoryPlugin(project: Project, root: string, origin: 'flag' | 'skills'): PluginLocation {
  const declared = readJson(join(root, MANIFEST_FILE), ignoreDiagnostic)?.data['name']
  const name = isValidPluginName(declared) ? declared : basename(root).replace(/^\W|[^\w.-]+/g, '_')
  const id = formatPluginId(name, origin === 'flag' ? 'inline' : 'skills-dir')
  return { id, root, origin, symlinkBoundary: findSymlinkBoundary(project, root) }
}
