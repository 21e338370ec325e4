import { type Dirent, readdirSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { getErrorMessage, hasCode, isInside, reportCaseVariants, resolveRealPath, statIfPresent } from '@reins/base'
import type { Report } from '@reins/compat/diagnostics'
import {
  type ConfigField,
  declaresComponents,
  type Dependency,
  isValidPluginName,
  type Manifest,
  MANIFEST_FILE,
  type MarketplaceSource,
  parseManifest,
  type PathField,
  type PluginOption,
} from '@reins/compat/plugins'
import { createFileReporter, type JsonFile, readJson } from '../store/json.ts'
import { isWithinBoundary } from '../store/symlink-boundary.ts'

export const PATCH_FILE = 'cordis.patch.yml'

/** A plugin's directory and its origin. */
export interface PluginLocation {
  id: string
  /** Absolute and normalised. */
  root: string
  /**
   * `folder` is a local marketplace's own copy, `flag` is `--plugin-dir`, and `skills` is a plugin in a skills
   * directory.
   */
  origin: 'official' | 'installed' | 'claude-code' | 'folder' | 'flag' | 'skills'
  /** Its marketplace's entry. */
  entry?: Record<string, unknown> | undefined
  marketplaceSource?: MarketplaceSource | undefined
  version?: string | undefined
  /** The digest that the lock file pins. */
  digest?: string | undefined
  /** For a plugin that loads in place, the directory around `root` to which its symlinks may also point. */
  symlinkBoundary?: string | undefined
}

/** A hooks or servers configuration. One that is inline in a manifest has no `text`. */
export type ComponentConfig = Omit<JsonFile, 'text'> & { text?: string }

export interface Plugin extends PluginLocation {
  /** The prefix of its skills, agents and MCP servers. */
  name: string
  description: string
  defaultEnabled: boolean
  /** Absolute. */
  paths: Record<PathField, string[]>
  configs: Record<ConfigField, ComponentConfig[]>
  options: PluginOption[]
  dependencies: Dependency[]
  bin: string | undefined
  /** The patch file that declares its in-process code. */
  patch: string | undefined
  agent: string | undefined
  unsupported: string[]
}

const DEFAULT_DIRECTORIES = {
  skills: 'skills',
  commands: 'commands',
  agents: 'agents',
  outputStyles: 'output-styles',
  workflows: 'workflows',
}
const DEFAULT_FILES = { hooks: 'hooks/hooks.json', mcpServers: '.mcp.json', lspServers: '.lsp.json' }
/** The reserved names in a plugin's root directory, by their lower-case form. */
const RESERVED_NAMES = new Map(
  [
    ...Object.values(DEFAULT_DIRECTORIES),
    '.claude-plugin',
    'hooks',
    DEFAULT_FILES.mcpServers,
    DEFAULT_FILES.lspServers,
    'SKILL.md',
  ].map((name) => [name.toLowerCase(), name]),
)

/** Reads a plugin's components without running any. Returns undefined, and reports why, if the plugin is unusable. */
export function readPlugin(location: PluginLocation, report: Report): Plugin | undefined {
  const { id, root } = location
  try {
    return new PluginReader(location, report).read()
  } catch (error) {
    const reason = hasCode(error, 'ENOENT', 'ENOTDIR')
      ? `is missing from ${root}.`
      : `cannot be read: ${getErrorMessage(error)}`
    report({ kind: 'broken', message: `The plugin ${id} ${reason}`, fix: 'Reinstall it.' })
    return undefined
  }
}

class PluginReader {
  readonly #location: PluginLocation
  readonly #report: Report
  readonly #manifestFile: string
  /** The root directory's entries. One listing avoids a stat for each component that most plugins lack. */
  readonly #rootEntries: Map<string, Dirent>
  #hasEscapingPath = false

  constructor(location: PluginLocation, report: Report) {
    this.#location = location
    this.#report = report
    this.#manifestFile = location.root + sep + MANIFEST_FILE
    this.#rootEntries = new Map(readdirSync(location.root, { withFileTypes: true }).map((entry) => [entry.name, entry]))
  }

  read(): Plugin | undefined {
    const { id, entry = {}, version, root } = this.#location
    for (const name of this.#rootEntries.keys()) {
      const expected = RESERVED_NAMES.get(name.toLowerCase())
      if (expected && expected !== name) reportCaseVariants(join(root, expected), this.#report)
    }
    for (const path of [MANIFEST_FILE, DEFAULT_FILES.hooks])
      if (this.#rootEntries.has(dirname(path))) reportCaseVariants(join(root, path), this.#report)
    const json = this.#rootEntries.has('.claude-plugin') ? readJson(this.#manifestFile, this.#report) : undefined
    if (!json && statIfPresent(this.#manifestFile)) return undefined
    const ownManifest = parseManifest(json?.data ?? {}, createFileReporter(this.#manifestFile, this.#report))
    const entryManifest = parseManifest(entry, createFileReporter(id, this.#report))
    if (entry['strict'] === false && declaresComponents(ownManifest)) {
      const message = `The marketplace defines the components of ${id}, so those in this file are ignored.`
      this.#report({ kind: 'ignored', file: this.#manifestFile, message })
    }
    const manifests = entry['strict'] === false ? [entryManifest] : [ownManifest, entryManifest]
    const settings = this.#readOptionalJson('settings.json')?.data ?? {}
    const configs = {
      hooks: this.#readConfigs('hooks', manifests),
      mcpServers: this.#readConfigs('mcpServers', manifests),
      lspServers: this.#readConfigs('lspServers', manifests),
    }
    const plugin: Plugin = {
      ...this.#location,
      name: isValidPluginName(ownManifest.name) ? ownManifest.name : id.slice(0, id.lastIndexOf('@')),
      version: ownManifest.version ?? entryManifest.version ?? version,
      description: ownManifest.description ?? entryManifest.description ?? '',
      defaultEnabled: entryManifest.defaultEnabled ?? ownManifest.defaultEnabled ?? true,
      paths: {
        skills: this.#resolveSkillPaths(manifests),
        commands: this.#resolvePaths('commands', manifests),
        agents: this.#resolvePaths('agents', manifests),
        outputStyles: this.#resolvePaths('outputStyles', manifests),
        workflows: this.#resolvePaths('workflows', manifests),
      },
      configs,
      options: [
        ...new Map([...entryManifest.options, ...ownManifest.options].map((option) => [option.key, option])).values(),
      ],
      dependencies: [...ownManifest.dependencies, ...entryManifest.dependencies],
      bin: this.#findDefaultPath('bin'),
      patch: this.#findDefaultPath(PATCH_FILE),
      agent: typeof settings['agent'] === 'string' ? settings['agent'] : undefined,
      unsupported: [
        ...new Set([
          ...manifests.flatMap(({ unsupported }) => unsupported),
          ...['monitors', 'themes'].filter((name) => this.#rootEntries.has(name)),
          ...Object.keys(settings).flatMap((key) => (key === 'agent' || key === '$schema' ? [] : `the setting ${key}`)),
          ...(configs.hooks.some(({ data }) => data['modules'] !== undefined) ? ['hook modules'] : []),
          ...(manifests.some((manifest) => manifest.configs.mcpServers.some(isBundle)) ? ['MCP bundles'] : []),
        ]),
      ],
    }
    return this.#hasEscapingPath || manifests.some(({ hasEscapingPath }) => hasEscapingPath) ? undefined : plugin
  }

  #resolvePaths(field: PathField, manifests: Manifest[]): string[] {
    const declaredPaths = manifests
      .flatMap(({ paths }) => paths[field] ?? [])
      .flatMap((path) => this.#resolveDeclaredPath(path) ?? [])
    const defaultPath = manifests.some(({ paths }) => paths[field])
      ? undefined
      : this.#findDefaultPath(DEFAULT_DIRECTORIES[field])
    if (defaultPath) return [defaultPath]
    const directory =
      field !== 'skills' &&
      this.#rootEntries.has(DEFAULT_DIRECTORIES[field]) &&
      join(this.#location.root, DEFAULT_DIRECTORIES[field])
    if (
      directory &&
      declaredPaths.length > 0 &&
      !declaredPaths.some((path) => isInside(directory, path) || isInside(path, directory))
    ) {
      const fix = `Add "./${DEFAULT_DIRECTORIES[field]}" to that list.`
      this.#report({
        kind: 'ignored',
        file: directory,
        message: `Not loaded, because "${field}" names other paths.`,
        fix,
      })
    }
    return declaredPaths
  }

  /**
   * Declared skills are added to the default directory, unless the plugin's root is a marketplace that several entries
   * share.
   */
  #resolveSkillPaths(manifests: Manifest[]): string[] {
    const { root, entry, origin } = this.#location
    const paths = this.#resolvePaths('skills', manifests)
    const isShared = entry?.['skills'] !== undefined && /^\.?\/?$/.test(String(entry['source']))
    const defaultPath = isShared ? undefined : this.#findDefaultPath('skills')
    // In a skills directory, the catalog has already loaded that skill.
    if (paths.length === 0 && !defaultPath)
      return this.#rootEntries.has('SKILL.md') && origin !== 'skills' ? [root] : []
    return [...new Set([...(defaultPath ? [defaultPath] : []), ...paths])]
  }

  #readConfigs(field: ConfigField, manifests: Manifest[]): ComponentConfig[] {
    const declared = manifests.flatMap(({ configs }) => configs[field]).filter((config) => !isBundle(config))
    const declaredFiles = declared.flatMap(
      (config) => (typeof config === 'string' && this.#resolveDeclaredPath(config)) || [],
    )
    const defaultPath = this.#findDefaultPath(DEFAULT_FILES[field])
    return [
      ...[...new Set([...(defaultPath ? [defaultPath] : []), ...declaredFiles])].flatMap(
        (file) => readJson(file, this.#report) ?? [],
      ),
      ...declared.flatMap((data) => (typeof data === 'string' ? [] : { file: this.#manifestFile, data })),
    ]
  }

  #readOptionalJson(name: string): JsonFile | undefined {
    const file = this.#findDefaultPath(name)
    return file === undefined ? undefined : readJson(file, this.#report)
  }

  #findDefaultPath(name: string): string | undefined {
    const entry = this.#rootEntries.get(name.split('/')[0] ?? '')
    if (!entry) return undefined
    return entry.isSymbolicLink() ? this.#resolveInsideRoot(name) : this.#location.root + sep + name
  }

  #resolveDeclaredPath(name: string): string | undefined {
    const path = this.#resolveInsideRoot(name)
    if (path === undefined || statIfPresent(path)) return path
    this.#report({ kind: 'broken', message: `The plugin ${this.#location.id} declares ${name}, which does not exist.` })
    return undefined
  }

  #resolveInsideRoot(name: string): string | undefined {
    const { root, id, symlinkBoundary = root } = this.#location
    const path = join(root, name).replace(/\/$/, '')
    if ([root, symlinkBoundary].some((boundary) => isWithinBoundary(boundary, resolveRealPath(path)))) return path
    this.#hasEscapingPath = true
    this.#report({ kind: 'broken', file: path, message: `This symlink points outside the plugin ${id}.` })
    return undefined
  }
}

const isBundle = (config: unknown): boolean => typeof config === 'string' && /\.(mcpb|dxt)$/.test(config)
