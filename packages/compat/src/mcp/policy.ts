import { isDeepStrictEqual } from 'node:util'
import * as z from 'zod/mini'
import { matchesWildcard } from '../rules/wildcard.ts'
import { isRemote, type ServerConfig } from './config.ts'
import { expandText, type VariableLookup } from './variables.ts'

const Entry = z.union([
  z.object({ serverName: z.string() }),
  z.object({ serverUrl: z.string() }),
  z.object({ serverCommand: z.array(z.string()) }),
])
export type PolicyEntry = z.infer<typeof Entry>

export interface ServerPolicy {
  /** Undefined allows every server, and an empty list none. */
  allowed: PolicyEntry[] | undefined
  denied: PolicyEntry[]
}

const URL_PARTS = /^([^:/]+):\/\/(\[[^\]]*\]|[^/:]*)(?::([^/]*))?(\/.*)?$/s

/** Parses an entry of `allowedMcpServers` or `deniedMcpServers` and expands its environment variables. */
export function parsePolicyEntry(raw: unknown, lookUp: VariableLookup): PolicyEntry | undefined {
  const entry = Entry.safeParse(raw).data
  if (!entry || 'serverName' in entry) return entry
  if ('serverUrl' in entry) return { serverUrl: expandText(entry.serverUrl, lookUp) }
  return { serverCommand: entry.serverCommand.map((word) => expandText(word, lookUp)) }
}

/** Returns the settings key that blocks the server, if any. `config` must already be expanded. */
export function findBlockingSetting(
  { allowed, denied }: ServerPolicy,
  name: string,
  config: ServerConfig,
): string | undefined {
  const matches = (entry: PolicyEntry): boolean => {
    if ('serverName' in entry) return entry.serverName === name
    if ('serverUrl' in entry) return isRemote(config) && matchesUrl(entry.serverUrl, config.url)
    return config.type === 'stdio' && isDeepStrictEqual(entry.serverCommand, [config.command, ...config.args])
  }
  if (denied.some(matches)) return 'deniedMcpServers'
  if (!allowed) return undefined
  // A server can have any name, so a name entry applies only if no stricter entry is listed.
  const strict = allowed.filter(
    (entry) => config.type !== 'sdk' && (isRemote(config) ? 'serverUrl' : 'serverCommand') in entry,
  )
  return (strict.length > 0 ? strict : allowed).some(matches) ? undefined : 'allowedMcpServers'
}

/** Compares each component separately, so that a wildcard in the host cannot match the path. */
function matchesUrl(pattern: string, rawUrl: string): boolean {
  const url = URL.parse(rawUrl)
  const [, scheme, host = '', port, path = '/*'] = URL_PARTS.exec(pattern) ?? []
  if (!url || scheme === undefined) return matchesWildcard(pattern, rawUrl)
  const normalizeName = (name: string): string => name.toLowerCase().replace(/\.$/, '')
  const defaultPort = /^(https|wss):/.test(url.protocol) ? '443' : '80'
  return (
    matchesWildcard(normalizeName(scheme), url.protocol.slice(0, -1)) &&
    matchesWildcard(normalizeName(host), normalizeName(url.hostname)) &&
    matchesWildcard(port ?? (host.endsWith('*') ? '*' : defaultPort), url.port || defaultPort) &&
    matchesWildcard(path, url.pathname + (path.includes('?') ? url.search : ''))
  )
}
