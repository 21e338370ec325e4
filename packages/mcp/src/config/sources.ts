import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { readText, readTextOrReport, resolvePath, stateFor, statIfPresent, UserError } from '@reins/base'
import type { Report } from '@reins/compat/diagnostics'
import { getValueAtPath, isRecord, parseLooseJson } from '@reins/compat/json'
import type { Project } from '@reins/config'
import type { PluginServers, ServerScope } from '@reins/runtime'
import { getProjectKeyPath, getStoreFile, listClaudeKeyPaths, readStore } from './store.ts'

/** The servers that one file, or one part of a file, defines. */
export interface ServerSource extends Partial<PluginServers> {
  scope: ServerScope
  file: string
  servers: unknown
  /** The JSON path of the servers in the file, if `servers` is the bare table. */
  path?: string[]
  /** The servers' working directory, if it is not the launch directory. */
  base?: string | undefined
  /** Defined by a repository or a plugin, rather than by the user. */
  isThirdParty?: boolean
}

export const getManagedFile = ({ paths }: Project): string => join(paths.managed, 'managed-mcp.json')

/** If the managed file exists, only its servers run, even if it is empty or invalid. */
export const isManaged = (project: Project): boolean => statIfPresent(getManagedFile(project)) !== undefined

export const isDiscoveryEnabled = ({ options }: Project): boolean => !options.bare && !options.strictMcpConfig

/** Returns every non-empty source, in descending precedence. Runs at every startup, so it validates no server. */
export async function loadSources(ctx: Context, project: Project): Promise<ServerSource[]> {
  const { options, report } = project
  if (isManaged(project)) {
    if (!options.mcpConfig?.length && !options.strictMcpConfig)
      return loadJsonSource('managed', getManagedFile(project), report)
    const rule = `${getManagedFile(project)} decides which MCP servers run`
    throw new UserError('managed-servers', `${rule}, so --mcp-config and --strict-mcp-config cannot be used.`)
  }
  const plugins = options.strictMcpConfig ? [] : (ctx.get('pluginService')?.getComponents(project).servers ?? [])
  return [
    ...getFlagSources(project),
    ...(isDiscoveryEnabled(project) ? loadConfiguredSources(project) : []),
    ...plugins.map((plugin) => ({ ...plugin, scope: 'plugin' as const, isThirdParty: true })),
  ]
}

/** The local, project and user scopes, in that order. */
export function loadConfiguredSources(project: Project): ServerSource[] {
  const { paths, options, report, claudeState } = project
  const store = readStore(project)
  const extractSource = (scope: ServerScope, file: string, data: unknown, parent: string[]): ServerSource[] => {
    const path = [...parent, 'mcpServers']
    const servers = getValueAtPath(data, path) ?? {}
    return isRecord(servers) && Object.keys(servers).length === 0 ? [] : [{ scope, file, path, servers }]
  }
  const enabledScopes: ServerScope[] = options.settingSources ?? ['user', 'project', 'local']
  const directories = enabledScopes.includes('project')
    ? new Set([project.directory, ...project.listConfigDirectories().toReversed()])
    : []
  return [
    ...extractSource('local', getStoreFile(project), store, getProjectKeyPath(project)),
    ...listClaudeKeyPaths(project).flatMap((path) => extractSource('local', paths.claudeState, claudeState, path)),
    ...[...directories].flatMap((base) =>
      loadJsonSource('project', join(base, '.mcp.json'), report, {
        base,
        isUntrusted: !project.trusted,
        isThirdParty: true,
      }),
    ),
    ...extractSource('user', getStoreFile(project), store, []),
    ...extractSource('user', paths.claudeState, claudeState, []),
  ].filter(({ scope }) => enabledScopes.includes(scope))
}

export function loadJsonSource(
  scope: ServerScope,
  file: string,
  report: Report,
  overrides?: Partial<ServerSource>,
): ServerSource[] {
  const text = readTextOrReport(file, report)
  if (text === undefined) return []
  const { value = {}, issue } = parseLooseJson(text)
  if (!issue) return [{ ...overrides, scope, file, text, servers: value }]
  report({ kind: 'broken', file, ...issue, fix: 'Its MCP servers are skipped until that is fixed.' })
  return []
}

/** Read once, since a script may delete its file as soon as Reins has started. */
const getFlagSources = stateFor((project: Project) =>
  (project.options.mcpConfig ?? []).map((value) => loadFlagSource(project, value)).toReversed(),
)

/** The user requested these servers explicitly, so an unreadable file is a fatal error. */
function loadFlagSource({ options, paths }: Project, value: string): ServerSource {
  const isInline = value.trimStart().startsWith('{')
  const file = isInline ? '--mcp-config' : resolvePath(value, options.cwd, paths.home)
  const text = isInline ? value : readText(file)
  if (text === undefined) throw new UserError('no-file', `--mcp-config names ${file}, which does not exist.`)
  const { value: servers = {}, issue } = parseLooseJson(text)
  if (issue) throw new UserError('broken-json', `${file}:${issue.line}: ${issue.message}`)
  return { scope: 'flag', file, text, servers }
}
