import { existsSync } from 'node:fs'
import { delimiter, isAbsolute, join, resolve } from 'node:path'
import { isInside, resolvePath } from '@reins/base'
import { LIMITS } from '@reins/compat/diagnostics'
import { getValueAtPath, isRecord } from '@reins/compat/json'
import { isValidPluginName, type MarketplaceSource, parseMarketplaceSource } from '@reins/compat/plugins'
import type { Project } from '@reins/config'
import { readJson } from './json.ts'

/**
 * A directory laid out like `~/.claude/plugins`. A seed was created elsewhere, so the paths in its files may be
 * invalid.
 */
interface Store {
  directory: string
  isSeed: boolean
}

interface Install {
  root: string
  version: string | undefined
}

/**
 * Lists the marketplaces that Claude Code has added, with the location of each copy. A later one overrides an earlier
 * one with the same name.
 */
export function listClaudeCodeMarketplaces(
  project: Project,
): { name: string; source: MarketplaceSource; location: string }[] {
  return listStores(project).flatMap((store) =>
    Object.entries(readStoreFile(project, store, 'known_marketplaces.json')).flatMap(([name, known]) => {
      const source = parseMarketplaceSource(getValueAtPath(known, ['source']))
      const saved = getValueAtPath(known, ['installLocation'])
      if (!source || typeof saved !== 'string' || !isValidPluginName(name)) return []
      return { name, source, location: resolveStorePath(store, join('marketplaces', name), saved) }
    }),
  )
}

/** Reads the plugins that Claude Code has installed, by ID. */
export function readClaudeCodeInstalls(project: Project): Map<string, Install> {
  return new Map(listStores(project).flatMap((store) => listStoreInstalls(project, store)))
}

/** If a plugin has several copies, the one installed for this project takes precedence. */
function listStoreInstalls(project: Project, store: Store): [string, Install][] {
  const { plugins } = readStoreFile(project, store, 'installed_plugins.json')
  const isForThisProject = ({ projectPath }: Record<string, unknown>): boolean =>
    typeof projectPath === 'string' && isInside(projectPath, project.directory)
  return Object.entries(isRecord(plugins) ? plugins : {}).flatMap(([id, saved]): [string, Install][] => {
    // Version 1 of the file has one copy of each, without a list.
    const copies = [saved].flat().filter(isRecord)
    const { installPath, version } =
      copies.find(isForThisProject) ?? copies.find((copy) => !copy['projectPath']) ?? copies[0] ?? {}
    if (typeof installPath !== 'string' || !isAbsolute(installPath)) return []
    const path = resolve(installPath)
    const root = resolveStorePath(store, ['cache', ...path.split('/').slice(-3)].join('/'), path)
    return [[id, { root, version: typeof version === 'string' ? version : undefined }]]
  })
}

/**
 * In ascending precedence. Uses the launch environment, because a project's settings must not be able to add a trusted
 * source.
 */
function listStores({ paths, options: { env, cwd } }: Project): Store[] {
  const mainStore = env['CLAUDE_CODE_PLUGIN_CACHE_DIR'] || join(paths.claudeHome, 'plugins')
  const seeds = (env['CLAUDE_CODE_PLUGIN_SEED_DIR'] ?? '').split(delimiter).filter(Boolean)
  return [mainStore, ...seeds.toReversed()].map((path, index) => ({
    directory: resolvePath(path, cwd, paths.home),
    isSeed: index > 0,
  }))
}

function resolveStorePath({ directory, isSeed }: Store, defaultPath: string, saved: string): string {
  return isSeed && existsSync(join(directory, defaultPath)) ? join(directory, defaultPath) : saved
}

function readStoreFile({ report }: Project, { directory }: Store, name: string): Record<string, unknown> {
  return readJson(join(directory, name), report, LIMITS.marketplaceBytes)?.data ?? {}
}
