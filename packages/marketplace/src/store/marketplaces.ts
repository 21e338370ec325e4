import { basename, dirname, join } from 'node:path'
import { getAssetPath, resolvePath, statIfPresent } from '@reins/base'
import { LIMITS, type Report } from '@reins/compat/diagnostics'
import { getValueAtPath } from '@reins/compat/json'
import {
  type Marketplace,
  MARKETPLACE_FILE,
  type MarketplaceSource,
  OFFICIAL_MARKETPLACE,
  parseMarketplace,
  parseMarketplaceSource,
} from '@reins/compat/plugins'
import type { Project, SettingsLayer } from '@reins/config'
import { listClaudeCodeMarketplaces } from './claude-code.ts'
import { createFileReporter, readJson } from './json.ts'
import { getStorePath, type Lock } from './lock.ts'
import { findSymlinkBoundary } from './symlink-boundary.ts'
import official from '../../../../marketplace.json' with { type: 'json' }

export interface KnownMarketplace {
  name: string
  source: MarketplaceSource
  /** `settings` means declared in `extraKnownMarketplaces` but not added. */
  origin: 'official' | 'added' | 'claude-code' | 'settings'
  /** Its directory or file on this machine. Undefined until it has been fetched. */
  location: string | undefined
  commit?: string | undefined
}

/** A marketplace as read from disk. */
export interface Catalogue extends Marketplace {
  /** The base of its relative paths. A marketplace downloaded as a single file has none. */
  root: string | undefined
}

export const getOfficialMarketplace = (): KnownMarketplace => ({
  name: OFFICIAL_MARKETPLACE,
  source: { source: 'directory', path: getAssetPath('.') },
  origin: 'official',
  location: getAssetPath('.'),
})

/**
 * For duplicate names, ours takes precedence over Claude Code's, and that over a declaration in the settings. The
 * exception is a local declaration, which Claude Code records with the path of whichever checkout it opened.
 */
export function collectKnownMarketplaces(project: Project, lock: Lock): Map<string, KnownMarketplace> {
  const added = Object.entries(lock.marketplaces).map(
    ([name, { source, folder: directory, commit }]): KnownMarketplace => {
      const location = directory === undefined ? getLocalPath(source) : getStorePath(project.paths, directory)
      return { name, source, origin: 'added', location, commit }
    },
  )
  const declared = collectDeclaredMarketplaces(project)
  const all: KnownMarketplace[] = [
    ...declared.values(),
    ...listClaudeCodeMarketplaces(project)
      .filter((known) => !isLocal(known) || !isLocal(declared.get(known.name)))
      .map((known) => ({ ...known, origin: 'claude-code' as const })),
    ...added,
    getOfficialMarketplace(),
  ]
  return new Map(all.map((known) => [known.name, known]))
}

/** The marketplaces in the `extraKnownMarketplaces` of trusted settings, by name. */
export function collectDeclaredMarketplaces(project: Project): Map<string, KnownMarketplace> {
  const declared = project.settings
    .listValues('extraKnownMarketplaces')
    .flatMap(({ value, layer }) => parseDeclaredMarketplaces(project, layer, value))
  return new Map(declared.map((known) => [known.name, known]))
}

export const isLocal = (known: Pick<KnownMarketplace, 'source'> | undefined): boolean =>
  known !== undefined && getLocalPath(known.source) !== undefined

/** Returns the directory that the symlinks of a marketplace's plugins may not leave. `root` is its catalogue's. */
export const findMarketplaceBoundary = (project: Project, known: KnownMarketplace, root: string): string =>
  isLocal(known) ? findSymlinkBoundary(project, root) : (known.location ?? root)

export const getLocalPath = (from: MarketplaceSource): string | undefined =>
  from.source === 'directory' || from.source === 'file' ? from.path : undefined

export function readCatalogue(known: KnownMarketplace, report: Report): Catalogue | undefined {
  const { name, source, origin, location } = known
  const toCatalogue = (marketplace: Marketplace | undefined, root?: string): Catalogue | undefined =>
    marketplace && { ...marketplace, root }
  if (origin === 'official') return toCatalogue(parseMarketplace(official, report), location)
  if (source.source === 'settings') return toCatalogue(parseMarketplace({ name, plugins: source.plugins }, report))
  if (location === undefined) return undefined
  const { file, root } = resolveLayout(location, source)
  if (!statIfPresent(file)) report({ kind: 'broken', message: `Not a marketplace: ${file} does not exist.` })
  const json = readJson(file, report, LIMITS.marketplaceBytes)
  return (
    json &&
    toCatalogue(
      parseMarketplace(json.data, createFileReporter(file, report)),
      source.source === 'url' ? undefined : root,
    )
  )
}

function resolveLayout(location: string, from: MarketplaceSource): { file: string; root: string } {
  const inRepository = from.source === 'git' || from.source === 'github' ? from.path : undefined
  const path = join(location, inRepository ?? '')
  if (!statIfPresent(path)?.isFile()) {
    const file = [MARKETPLACE_FILE, 'marketplace.json'].find((name) => statIfPresent(join(path, name)))
    return { file: join(path, file ?? MARKETPLACE_FILE), root: path }
  }
  const directory = dirname(path)
  return { file: path, root: basename(directory) === '.claude-plugin' ? dirname(directory) : directory }
}

function parseDeclaredMarketplaces(
  project: Project,
  layer: SettingsLayer,
  declared: Record<string, unknown>,
): KnownMarketplace[] {
  return Object.entries(declared).flatMap(([name, fields]): KnownMarketplace[] => {
    const source = parseMarketplaceSource(getValueAtPath(fields, ['source']))
    if (!source) {
      const message = `The marketplace "${name}" requires a "source" such as { "source": "github", "repo": "owner/repo" }.`
      project.report({ kind: 'ignored', file: layer.file, message })
      return []
    }
    const path = getLocalPath(source)
    const location = path && resolvePath(path, layer.base, project.paths.home)
    return [{ name, origin: 'settings', location, source: { ...source, ...(location && { path: location }) } }]
  })
}
