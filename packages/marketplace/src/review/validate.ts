import { basename, dirname, join, resolve } from 'node:path'
import { getErrorMessage, statIfPresent, UserError } from '@reins/base'
import type { Diagnostic, Report } from '@reins/compat/diagnostics'
import { findJsonPathLine } from '@reins/compat/json'
import {
  findMarketplaceEntry,
  formatPluginId,
  isValidPluginName,
  MANIFEST_FILE,
  MARKETPLACE_FILE,
  NAME_RULE,
} from '@reins/compat/plugins'
import type { Project } from '@reins/config'
import { copyPlugin } from '../fetch/copy.ts'
import { StagingDirectory } from '../fetch/staging-directory.ts'
import { locateDirectoryPlugin } from '../load/locator.ts'
import { type PluginLocation, readPlugin } from '../load/plugin.ts'
import { readJson } from '../store/json.ts'
import { readCatalogue } from '../store/marketplaces.ts'
import { findSymlinkBoundary } from '../store/symlink-boundary.ts'
import { inspectComponents } from './inspection.ts'

const KNOWN_FIELDS = new Set(
  `$schema name displayName version description author homepage repository license keywords metadata defaultEnabled
  skills commands agents workflows hooks mcpServers outputStyles lspServers experimental themes monitors channels
  userConfig dependencies`.split(/\s+/),
)

/** Validates the plugin or marketplace at `path`, which may also be its JSON file. `broken` diagnostics are errors. */
export async function validatePluginPath(project: Project, path: string): Promise<Diagnostic[]> {
  const stats = statIfPresent(path)
  if (!stats) throw new UserError('no-plugin', `Path not found: ${path}`)
  const issues = new Map<string, Diagnostic>()
  const report: Report = (issue) => void issues.set(JSON.stringify(issue), issue)
  if (stats.isFile() ? basename(path) !== 'plugin.json' : statIfPresent(join(path, MARKETPLACE_FILE))) {
    await checkMarketplace(project, path, report)
  } else {
    const root = stats.isFile() ? dirname(dirname(path)) : path
    await checkPlugin(project, locateDirectoryPlugin(project, root, 'flag'), root, '.', report)
  }
  return [...issues.values()]
}

async function checkMarketplace(project: Project, path: string, report: Report): Promise<void> {
  const catalogue = readCatalogue(
    { name: '', source: { source: 'directory', path }, origin: 'added', location: path },
    report,
  )
  if (!catalogue) return
  const { root = path, entries, renames } = catalogue
  for (const oldName of Object.keys(renames).filter((name) => findMarketplaceEntry(catalogue, name) === undefined)) {
    report({ kind: 'broken', message: `"renames" maps "${oldName}" to a plugin that does not exist.` })
  }
  for (const { name, source, fields } of entries.values()) {
    if (source.kind === 'rejected')
      report({ kind: 'broken', message: `"${name}" cannot be installed: ${source.reason}.` })
    if (source.kind !== 'relative') continue
    const location: PluginLocation = {
      id: formatPluginId(name, catalogue.name),
      root: resolve(root, source.path),
      origin: 'folder',
      entry: fields,
    }
    await checkPlugin(project, location, root, source.path, report)
  }
}

async function checkPlugin(
  project: Project,
  location: PluginLocation,
  sourceRoot: string,
  path: string,
  report: Report,
): Promise<void> {
  const boundary = findSymlinkBoundary(project, sourceRoot)
  try {
    using staging = new StagingDirectory()
    copyPlugin(project, { id: location.id, sourceRoot, path, boundary }, staging.createSubdirectory())
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    return report({ kind: 'broken', message: getErrorMessage(error) })
  }
  const hasManifest = checkManifest(join(location.root, MANIFEST_FILE), report)
  const plugin = readPlugin({ ...location, symlinkBoundary: boundary }, report)
  if (!plugin) return
  const { components } = await inspectComponents(project, plugin, report)
  if (plugin.patch !== undefined) (await import('./code.ts')).checkPluginCode(plugin.patch, report)
  for (const part of plugin.unsupported)
    report({ kind: 'unsupported', message: `Reins does not support ${part}, which ${plugin.name} has.` })
  if (!hasManifest && components.length === 0) {
    report({
      kind: 'broken',
      message: `${location.root} has no ${MANIFEST_FILE}, and no skills, agents, hooks or servers.`,
    })
  }
}

/** Reports manifest problems that loading tolerates but a publisher should fix. Returns whether the manifest exists. */
function checkManifest(file: string, report: Report): boolean {
  const json = readJson(file, report)
  if (!json) return false
  if (!isValidPluginName(json.data['name']))
    report({ kind: 'broken', file, message: `It requires a "name" of ${NAME_RULE}.` })
  for (const key of Object.keys(json.data).filter((field) => !KNOWN_FIELDS.has(field))) {
    report({ kind: 'ignored', file, line: findJsonPathLine(json.text, [key]), message: `"${key}" has no effect.` })
  }
  return true
}
