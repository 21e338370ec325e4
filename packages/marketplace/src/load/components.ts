import { mkdirSync } from 'node:fs'
import { getErrorMessage, hasCode, stateFor } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import { type LanguageServer, OFFICIAL_MARKETPLACE, parseLanguageServers } from '@reins/compat/plugins'
import type { Project } from '@reins/config'
import type { ActivePlugin, HookSource, PluginDefinitionPaths, PluginServers } from '@reins/runtime'
import { createFileReporter } from '../store/json.ts'
import { getDataDirectory } from '../store/lock.ts'
import { listMissingOptions, resolveOptionValues } from './configuration.ts'
import type { ComponentConfig, Plugin } from './plugin.ts'
import { getPluginRegistry, type PluginRegistry } from './registry.ts'

/** The components that the enabled plugins contribute to the other features. */
interface PluginComponents {
  directories: PluginDefinitionPaths[]
  hooks: HookSource[]
  servers: PluginServers[]
  plugins: ActivePlugin[]
}

const getCache = stateFor((_registry: PluginRegistry): { components?: PluginComponents } => ({}))

export function getPluginComponents(project: Project): PluginComponents {
  const registry = getPluginRegistry(project)
  return (getCache(registry).components ??= collectComponents(project, registry))
}

/** A hooks file nests its events under `hooks`; in a manifest that is optional. */
export const extractHooks = ({ data }: ComponentConfig): unknown => {
  const { description: _description, modules: _modules, $schema: _schema, ...events } = data
  return data['hooks'] ?? events
}

function collectComponents(project: Project, { entries, active }: PluginRegistry): PluginComponents {
  const components: PluginComponents = { directories: [], hooks: [], servers: [], plugins: [] }
  const forced = new Set(entries.flatMap(({ id, scope }) => (scope === 'managed' ? id : [])))
  for (const plugin of active) addPluginComponents(project, plugin, forced.has(plugin.id), components)
  // An untrusted plugin's hooks do not run, but any tool call that they match requires approval.
  for (const { state, plugin } of entries) {
    if (state === 'held')
      components.hooks.push(
        ...(plugin?.configs.hooks ?? []).map((config) => createHookSource(config, { isUntrusted: true })),
      )
  }
  return components
}

function addPluginComponents(project: Project, plugin: Plugin, forced: boolean, components: PluginComponents): void {
  const { id, name, root, paths, configs, bin, agent } = plugin
  const dataDirectory = getDataDirectory(project.paths, id)
  if (plugin.origin !== 'official' || configs.hooks.length + configs.mcpServers.length > 0)
    createDataDirectory(project, dataDirectory)
  const variables = { CLAUDE_PLUGIN_ROOT: root, CLAUDE_PLUGIN_DATA: dataDirectory }
  const options = resolveOptionValues(project, plugin)
  const withOptions = (keys: string[]): Record<string, string> => ({
    ...variables,
    ...Object.fromEntries(
      Object.entries(options).flatMap(([key, value]) => (keys.includes(key) ? [[`user_config.${key}`, value]] : [])),
    ),
  })
  const allVariables = withOptions(Object.keys(options))
  const publicVariables = withOptions(plugin.options.flatMap(({ key, isSensitive }) => (isSensitive ? [] : key)))
  const { workflows, ...definitions } = paths
  components.directories.push({ name, ...definitions, variables: publicVariables })
  components.hooks.push(...configs.hooks.map((config) => createHookSource(config, { variables, options, forced })))
  components.servers.push(
    ...configs.mcpServers.map(({ file, text, data: servers }) => ({
      plugin: name,
      file,
      text,
      servers,
      variables: allVariables,
    })),
  )
  const languageServers = resolveLanguageServers(project, plugin, variables, allVariables)
  components.plugins.push({ id, name, root, data: dataDirectory, bin, workflows, languageServers, agent, options })
  reportPluginIssues(project, plugin)
}

function createHookSource(config: ComponentConfig, overrides: Partial<HookSource>): HookSource {
  return { scope: 'plugin', file: config.file, text: config.text, hooks: extractHooks(config), ...overrides }
}

function resolveLanguageServers(
  { directory, env, report }: Project,
  { configs }: Plugin,
  exported: Record<string, string>,
  variables: Record<string, string>,
): LanguageServer[] {
  const baseVariables = { CLAUDE_PROJECT_DIR: directory, ...exported }
  const values: Record<string, string | undefined> = { ...baseVariables, ...variables }
  const expandVariables = (text: string): string =>
    text.replace(
      /\$\{([\w.]+)(?::-([^}]*))?\}/g,
      (match, name: string, fallback?: string) => values[name] ?? env[name] ?? fallback ?? match,
    )
  return configs.lspServers
    .flatMap(({ file, data }) => (isRecord(data) ? parseLanguageServers(data, createFileReporter(file, report)) : []))
    .map((server) => ({
      ...server,
      command: expandVariables(server.command),
      args: server.args.map(expandVariables),
      workspaceFolder: server.workspaceFolder && expandVariables(server.workspaceFolder),
      env: {
        ...baseVariables,
        ...Object.fromEntries(Object.entries(server.env).map(([name, value]) => [name, expandVariables(value)])),
      },
    }))
}

function reportPluginIssues(project: Project, plugin: Plugin): void {
  const { id, unsupported, configs } = plugin
  for (const part of unsupported) {
    const message = `The plugin ${id} has ${part}, which Reins does not support.`
    project.report({ kind: 'unsupported', message, weakensGuard: part === 'hook modules' })
  }
  for (const { key } of listMissingOptions(project, plugin)) {
    const fix = `Run \`reins plugin configure ${id}\`.`
    project.report({ kind: 'broken', message: `The plugin ${id} requires a value for "${key}".`, fix })
  }
  if (configs.lspServers.length > 0 && !getPluginRegistry(project).active.some(({ name }) => name === 'code-intel')) {
    const message = `The language servers of ${id} require the code-intel plugin.`
    project.report({
      kind: 'ignored',
      message,
      fix: `Run \`reins plugin install code-intel@${OFFICIAL_MARKETPLACE}\`.`,
    })
  }
}

function createDataDirectory({ report }: Project, directory: string): void {
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 })
  } catch (error) {
    // Most plugins never write to it, so this is not fatal.
    if (!hasCode(error, 'EROFS', 'EACCES')) report({ kind: 'broken', file: directory, message: getErrorMessage(error) })
  }
}
