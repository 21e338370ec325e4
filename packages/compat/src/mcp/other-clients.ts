import { parse } from 'smol-toml'
import { isRecord } from '../json/index.ts'

/** Converts the `mcp_servers` of Codex's `config.toml` to Claude Code's format. Throws if `text` is not TOML. */
export function parseCodexServers(text: string): Record<string, unknown> {
  const servers = parse(text, { integersAsBigInt: 'asNeeded' })['mcp_servers']
  return mapValues(servers, (server) => (isRecord(server) ? convertCodexServer(server) : server))
}

function convertCodexServer(server: Record<string, unknown>): object {
  const { command, args, env, cwd, url, bearer_token_env_var: token, http_headers: headers } = server
  const toReference = (name: unknown): string => `\${${String(name)}}`
  const toMilliseconds = (seconds: unknown): unknown => (typeof seconds === 'number' ? seconds * 1000 : seconds)
  return {
    command,
    args,
    env,
    cwd,
    url,
    headers: {
      ...(isRecord(headers) && headers),
      ...mapValues(server['env_http_headers'], toReference),
      ...(token !== undefined && { Authorization: `Bearer ${toReference(token)}` }),
    },
    timeout: toMilliseconds(server['tool_timeout_sec']),
    startupTimeout: server['startup_timeout_ms'] ?? toMilliseconds(server['startup_timeout_sec']),
    enabledTools: server['enabled_tools'],
    disabledTools: server['disabled_tools'],
  }
}

function mapValues(record: unknown, transform: (value: unknown) => unknown): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(isRecord(record) ? record : {}).map(([key, value]) => [key, transform(value)]),
  )
}

/** Returns the placeholders that Cursor expands. */
export function getCursorVariables(home: string, directory: string): Record<string, string> {
  const workspaceFolderBasename = directory.split('/').at(-1) ?? ''
  return { userHome: home, workspaceFolder: directory, workspaceFolderBasename, pathSeparator: '/', '/': '/' }
}
