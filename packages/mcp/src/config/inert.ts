import { join } from 'node:path'
import { getErrorMessage, readTextOrReport, resolvePath } from '@reins/base'
import type { Report } from '@reins/compat/diagnostics'
import { getCursorVariables, parseCodexServers } from '@reins/compat/mcp'
import type { Project } from '@reins/config'
import { isDiscoveryEnabled, isManaged, loadJsonSource, type ServerSource } from './sources.ts'

/** Each version is pinned, so that a preset runs the release that was reviewed. */
export function getPresets({ paths }: Project): Record<string, { description: string; [key: string]: unknown }> {
  // npx would prefer a project's own node_modules and .npmrc, so a preset starts outside it.
  const createNpxConfig = (name: string): object => ({ type: 'stdio', command: 'npx', args: ['-y', name], cwd: '~' })
  return {
    context7: {
      description: 'Current documentation for libraries, from context7.com',
      ...createNpxConfig('@upstash/context7-mcp@4.7.1'),
    },
    memory: {
      description: 'A knowledge graph that lasts between conversations',
      ...createNpxConfig('@modelcontextprotocol/server-memory@2026.8.31'),
      // By default it writes inside npx's cache.
      env: { MEMORY_FILE_PATH: join(paths.reinsHome, 'memory-graph.jsonl') },
    },
    playwright: { description: 'Drives a web browser', ...createNpxConfig('@playwright/mcp@0.0.88') },
  }
}

/** Returns Cursor's and Codex's servers and the presets, in descending precedence. */
export function listInertSources(project: Project): ServerSource[] {
  if (!isDiscoveryEnabled(project) || isManaged(project)) return []
  const { paths, options, trusted } = project
  const report = downgradeDiagnostics(project.report)
  const codexHome = resolvePath(options.env['CODEX_HOME'] || '~/.codex', options.cwd, paths.home)
  const variables = getCursorVariables(paths.home, project.root)
  const loadCursorAndCodex = (cursor: string, codex: string, overrides: Partial<ServerSource> = {}): ServerSource[] => [
    ...loadJsonSource('cursor', join(cursor, 'mcp.json'), report, { ...overrides, variables }),
    ...loadCodexSource(join(codex, 'config.toml'), report, overrides),
  ]
  return [
    ...project
      .listConfigDirectories()
      .toReversed()
      .flatMap((base) =>
        loadCursorAndCodex(join(base, '.cursor'), join(base, '.codex'), {
          base,
          isUntrusted: !trusted,
          isThirdParty: true,
        }),
      ),
    ...loadCursorAndCodex(join(paths.home, '.cursor'), codexHome),
    { scope: 'preset', file: 'preset', path: [], servers: getPresets(project) },
  ]
}

/** An error in another tool's file must not cause a startup warning or fail `reins doctor`. */
export const downgradeDiagnostics =
  (report: Report): Report =>
  (diagnostic) =>
    report({ ...diagnostic, kind: diagnostic.kind === 'repaired' ? 'repaired' : 'ignored' })

function loadCodexSource(file: string, report: Report, overrides: Partial<ServerSource>): ServerSource[] {
  const text = readTextOrReport(file, report)
  if (!text?.includes('mcp_servers')) return []
  try {
    return [{ ...overrides, scope: 'codex', file, path: [], servers: parseCodexServers(text) }]
  } catch (error) {
    report({ kind: 'broken', file, message: `Its MCP servers are skipped: ${getErrorMessage(error).split('\n')[0]}` })
    return []
  }
}
