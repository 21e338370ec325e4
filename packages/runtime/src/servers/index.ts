import type { Context } from '@deepseek-ai/cordis'
import { stateFor } from '@reins/base'
import type { AgentFile, DefinitionScope } from '@reins/compat/definitions'
import type { Project } from '@reins/config'
import type { Conversation } from '../conversation/conversation.ts'

/** The MCP servers that one file of a plugin defines. Each is named `plugin:PLUGIN:SERVER`. */
export interface PluginServers {
  plugin: string
  file: string
  /** Unvalidated server definitions by name, with or without the `mcpServers` wrapper. */
  servers: unknown
  /** The file's JSON text, so that a diagnostic can name the line. */
  text?: string | undefined
  /** `CLAUDE_PLUGIN_ROOT` and `CLAUDE_PLUGIN_DATA`, which are exported too, and `user_config.KEY`, secrets included. */
  variables: Record<string, string>
  /** The servers are disabled until the project is trusted. */
  isUntrusted?: boolean | undefined
}

export type ServerScope =
  | 'managed'
  | 'flag'
  | 'sdk'
  | 'agent'
  | 'local'
  | 'project'
  | 'user'
  | 'plugin'
  | 'cursor'
  | 'codex'
  | 'preset'

/**
 * Why a server does not run.
 * - `inert`: another tool's, or a preset, until the user starts it
 * - `held`: its project is not trusted
 * - `unapproved`, `rejected`: it comes from `.mcp.json`, and the user has not approved it, or has rejected it
 * - `disabled`: disabled in settings, or has no URL
 * - `blocked`: by the organisation's policy, or by `deniedMcpServers`
 */
export type ServerInactiveReason = 'inert' | 'held' | 'unapproved' | 'rejected' | 'disabled' | 'blocked'

export type ServerState = ServerInactiveReason | 'pending' | 'connected' | 'needs-auth' | 'failed'

/** A server as plain data, with environment variables unexpanded and likely secrets masked. */
export interface ServerListing {
  /** The server's name. A plugin's server is named `plugin:PLUGIN:SERVER`. */
  name: string
  /** The kind of configuration that defines the server. */
  scope: ServerScope
  /** The file that defines the server. */
  file: string
  /** The connection state, or the reason why the server does not run. */
  state: ServerState
  /** The description in the server's definition, if any. */
  description?: string | undefined
  /** The server's command line or URL. */
  summary: string
  /** The remaining launch configuration, one line per item. */
  details: string[]
  /** The working directory of a stdio server. Only `list` sets it. */
  folder?: string | undefined
  /** A hash that changes whenever the server's definition does. */
  digest: string
  /** The error message, if the server failed. */
  problem?: string | undefined
  /** The full names of the server's tools, once it is connected. */
  tools: string[]
}

/**
 * The API that `mcpServers` returns. An action on a listing is rejected if the server's definition has since changed.
 */
export interface McpServerControl {
  /** Lists a project's servers without starting them, so that the trust prompt can show the `held` ones. */
  survey(project: Project): Promise<ServerListing[]>
  /** Lists the servers that `conversation` has or could start. */
  list(conversation: Conversation): Promise<ServerListing[]>
  /** Records the user's approval of these `.mcp.json` servers. Servers in other scopes need none and are skipped. */
  approve(project: Project, servers: ServerListing[]): Promise<void>
  /** Starts an inert server for this conversation and its subagents, and waits until it has connected or failed. */
  start(conversation: Conversation, server: ServerListing): Promise<ServerListing>
  /**
   * Stops the server `name` and makes it inert again. Resolves when its tools are removed and its process has exited.
   */
  stop(conversation: Conversation, name: string): Promise<void>
  /**
   * Reloads the definitions and waits for new servers. Otherwise this happens at the first step after `project.reload`.
   */
  refresh(conversation: Conversation): Promise<void>
  /** Lists the resources that can follow `@`, as `server:uri`. Queries the servers on each call. */
  mentions(conversation: Conversation, signal: AbortSignal): Promise<{ mention: string; title: string }[]>
}

/** Returns the API that lists, starts and stops MCP servers, or undefined in a profile without MCP. */
export async function mcpServers(ctx: Context): Promise<McpServerControl | undefined> {
  return ctx.get('mcpService')?.getControl()
}

type AgentServers = Pick<AgentFile, 'mcpServers'> & { file: string; scope: DefinitionScope }

/** Returns the servers that `addAgentServers` added to a conversation. */
export const getAgentServers = stateFor((_conversation: Conversation): AgentServers[] => [])

/**
 * Adds the MCP servers in `definition` to `conversation` until it closes or the returned function is called. They start
 * with the conversation if added in `prepare`, and otherwise at the next `refresh`. With `prepend`, they precede the
 * servers that were added earlier.
 */
export function addAgentServers(
  conversation: Conversation,
  definition: AgentServers,
  { prepend = false } = {},
): () => void {
  const definitions = getAgentServers(conversation)
  if (definition.mcpServers?.length) definitions.splice(prepend ? 0 : definitions.length, 0, definition)
  return () => {
    const index = definitions.indexOf(definition)
    if (index >= 0) definitions.splice(index, 1)
  }
}
