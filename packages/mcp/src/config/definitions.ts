import { escapeInvisibleCharacters, stripControlCharacters, truncateToLine } from '@reins/base'
import { LIMITS, type Report } from '@reins/compat/diagnostics'
import { findJsonPathLine, isRecord } from '@reins/compat/json'
import {
  computeDigest,
  describeServer,
  expandServer,
  extractServers,
  findPaddedFields,
  isRemote,
  parseServer,
  type ServerConfig,
  type ServerConfigIssue,
} from '@reins/compat/mcp'
import type { Project } from '@reins/config'
import type { ServerListing, ServerState } from '@reins/runtime'
import type { ServerSource } from './sources.ts'

/** A server's unexpanded config, with its source. */
export interface ServerDefinition {
  name: string
  config: ServerConfig
  source: ServerSource
  digest: string
}

export interface ParsedDefinitions {
  definitions: ServerDefinition[]
  issues: (ServerConfigIssue & { name: string })[]
}

const MAX_DESCRIPTION = 200

/**
 * Returns the highest-precedence definition of each name. An invalid definition still shadows those of lower
 * precedence, which may be different servers.
 */
export function parseDefinitions(sources: ServerSource[], report: Report): ParsedDefinitions {
  const result: ParsedDefinitions = { definitions: [], issues: [] }
  const takenNames = new Set<string>()
  const removed = new Set<string>()
  for (const source of sources) {
    for (const { name, raw, path } of listSourceEntries(source, report)) {
      // `reins mcp remove` writes null to hide a server that a Claude Code file defines in that scope.
      if (raw === null) removed.add(`${source.scope} ${name}`)
      if (takenNames.has(name) || removed.has(`${source.scope} ${name}`)) continue
      // An untrusted project must not shadow the user's server, which a hook may rely on as a guard.
      if (!source.isUntrusted) takenNames.add(name)
      const getLocation = (): object => ({
        file: source.file,
        line: source.text && findJsonPathLine(source.text, path),
      })
      const parsed = parseServer(raw)
      if ('issue' in parsed) {
        result.issues.push({ name, ...parsed.issue })
        report({
          kind: 'broken',
          ...getLocation(),
          message: `The MCP server "${name}" is skipped: ${parsed.issue.message}.`,
        })
        continue
      }
      const { config } = parsed
      for (const message of listConfigWarnings(name, config)) report({ kind: 'repaired', ...getLocation(), message })
      result.definitions.push({ name, config, source, digest: computeDigest([config, source.base, source.variables]) })
    }
  }
  return result
}

function listSourceEntries(source: ServerSource, report: Report): { name: string; raw: unknown; path: string[] }[] {
  const { file, plugin } = source
  const { servers, path } = source.path
    ? { servers: source.servers, path: source.path }
    : extractServers(source.servers)
  const entries = isRecord(servers) ? Object.entries(servers) : undefined
  if (entries && entries.length <= LIMITS.serversInFile) {
    return entries.map(([key, raw]) => ({ name: plugin ? `plugin:${plugin}:${key}` : key, raw, path: [...path, key] }))
  }
  const message = entries
    ? `It defines ${entries.length} MCP servers, and the limit is ${LIMITS.serversInFile}.`
    : 'MCP servers must be an object with a key for each server.'
  report({ kind: 'broken', file, message, fix: 'They are skipped until that is fixed.' })
  return []
}

function listConfigWarnings(name: string, config: ServerConfig): string[] {
  const padded = findPaddedFields(config)
  return [
    ...(config.type ? [] : [`The MCP server "${name}" has a "url" and no "type", so it is taken as http.`]),
    ...(padded.length > 0
      ? [`In the MCP server "${name}", leading or trailing whitespace in ${padded.join(', ')} is kept.`]
      : []),
  ]
}

/**
 * Returns the config with its variables expanded, so it contains secrets. `values` are the variables that were used.
 */
export function expandDefinition(
  { config, source }: ServerDefinition,
  { env, directory }: Project,
): ReturnType<typeof expandServer> & { values: Map<string, string> } {
  const variables = new Map(
    Object.entries({ ...env, CLAUDE_PROJECT_DIR: source.base ?? directory, ...source.variables }),
  )
  const values = new Map<string, string>()
  const result = expandServer(config, (name) => {
    const value = variables.get(name)
    if (value) values.set(name, value)
    return value
  })
  return { ...result, values }
}

/** Two definitions with the same key refer to the same server. */
export function getEndpointKey(definition: ServerDefinition, project: Project): string {
  const { config } = expandDefinition(definition, project)
  if (config.type === 'sdk') return definition.name
  return JSON.stringify(isRemote(config) ? [config.url, config.headers] : [config.command, config.args, config.env])
}

export function toServerListing({ name, config, source, digest }: ServerDefinition, state: ServerState): ServerListing {
  const { summary, details } = describeServer(config)
  const escapeForDisplay = (text: string): string => escapeInvisibleCharacters(text).replaceAll('\n', '\\n')
  return {
    name,
    scope: source.scope,
    file: source.file,
    state,
    description: config.description && truncateToLine(stripControlCharacters(config.description), MAX_DESCRIPTION),
    summary: escapeForDisplay(summary),
    details: details.map(escapeForDisplay),
    digest,
    tools: [],
  }
}
