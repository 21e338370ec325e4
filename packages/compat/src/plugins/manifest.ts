import type { Report } from '../diagnostics/index.ts'
import { isRecord } from '../json/index.ts'
import { formatPluginId, isContainedPath, isValidPluginName, splitPluginId } from './names.ts'
import { parseOptions, type PluginOption } from './options.ts'
import { asString, toArray } from './values.ts'

export const MANIFEST_FILE = '.claude-plugin/plugin.json'

export const PATH_FIELDS = ['skills', 'commands', 'agents', 'outputStyles', 'workflows'] as const
export const CONFIG_FIELDS = ['hooks', 'mcpServers', 'lspServers'] as const
export type PathField = (typeof PATH_FIELDS)[number]
export type ConfigField = (typeof CONFIG_FIELDS)[number]

export interface Dependency {
  name: string
  /** Set if it differs from the plugin's own marketplace. */
  marketplace: string | undefined
  range: string | undefined
}

/** A parsed `plugin.json`, or a marketplace entry, which accepts the same fields. */
export interface Manifest {
  name: string | undefined
  version: string | undefined
  description: string | undefined
  defaultEnabled: boolean | undefined
  /** A field that is present, even as an empty list, replaces the default directory. */
  paths: Partial<Record<PathField, string[]>>
  /** Each item is a path or an inline config. */
  configs: Record<ConfigField, (string | Record<string, unknown>)[]>
  options: PluginOption[]
  dependencies: Dependency[]
  /** The declared components that Reins does not support. */
  unsupported: string[]
  /** One of its paths points outside the plugin directory. */
  hasEscapingPath: boolean
}

// Validated without a schema: this runs for every plugin at startup, and an error must affect only its own field.
export function parseManifest(raw: Record<string, unknown>, report: Report): Manifest {
  let hasEscapingPath = false
  const isPath = (field: string, value: unknown): value is string => {
    if (typeof value === 'string' && isContainedPath(value)) return true
    hasEscapingPath ||= typeof value === 'string'
    const issue = typeof value === 'string' ? `names ${value}, which is outside the plugin` : 'must contain paths'
    report({ kind: 'broken', message: `"${field}" ${issue}.`, fix: 'Use a path such as "./directory".' })
    return false
  }
  const readConfigs = (field: ConfigField): (string | Record<string, unknown>)[] =>
    toArray(raw[field]).flatMap((value) => (isRecord(value) || isPath(field, value) ? [value] : []))
  const paths: Manifest['paths'] = {}
  for (const field of PATH_FIELDS.filter((name) => raw[name] !== undefined)) {
    paths[field] = toArray(raw[field]).filter((value) => isPath(field, value))
  }
  const configs = {
    hooks: readConfigs('hooks'),
    mcpServers: readConfigs('mcpServers'),
    lspServers: readConfigs('lspServers'),
  }
  const declared = { ...raw, ...(isRecord(raw['experimental']) && raw['experimental']) }
  return {
    name: asString(raw['name']),
    version: asString(raw['version']),
    description: asString(raw['description']),
    defaultEnabled: typeof raw['defaultEnabled'] === 'boolean' ? raw['defaultEnabled'] : undefined,
    paths,
    configs,
    options: parseOptions(raw['userConfig'], report),
    dependencies: toArray(raw['dependencies']).flatMap((value) => parseDependency(value, report) ?? []),
    unsupported: ['monitors', 'themes', 'channels'].filter((part) => declared[part] !== undefined),
    hasEscapingPath,
  }
}

/** `dependentId` is the ID of the plugin that declares the dependency. */
export const getDependencyId = ({ name, marketplace }: Dependency, dependentId: string): string =>
  formatPluginId(name, marketplace ?? splitPluginId(dependentId).marketplace ?? '')

export const declaresComponents = ({ paths, configs }: Manifest): boolean =>
  Object.keys(paths).length > 0 || Object.values(configs).some(({ length }) => length > 0)

function parseDependency(value: unknown, report: Report): Dependency | undefined {
  const fields: Record<string, unknown> = isRecord(value) ? value : splitPluginId(asString(value) ?? '')
  const { name, marketplace, version } = fields
  if (isValidPluginName(name) && (marketplace === undefined || isValidPluginName(marketplace))) {
    return { name, marketplace, range: asString(version) }
  }
  report({ kind: 'ignored', message: '"dependencies" must list plugins, by name or as { "name", "version" }.' })
  return undefined
}
