import type { Environment } from '@reins/base'

export type SettingSource = 'user' | 'project' | 'local'

/** Where and how Reins was started. Each field but the first two is a command-line flag. */
export interface LaunchOptions {
  cwd: string
  env: Environment

  /** A file name, or JSON text. */
  settings?: string
  settingSources?: SettingSource[]
  trustProject?: boolean
  /** Disables discovery: only instructions, hooks, skills, plugins and servers passed by flags are loaded. */
  bare?: boolean
  /** Like `bare`, and loads only official plugins, even if a flag names others. */
  safeMode?: boolean
  /** The directories from `--plugin-dir`. */
  pluginDirs?: string[]

  addDirs?: string[]
  /** Rule lists as entered, so one entry may contain several rules. */
  allowedTools?: string[]
  disallowedTools?: string[]
  /** Restricts the available tools to these. */
  tools?: string[]
  permissionMode?: string
  /** Lets the user switch to `bypassPermissions` later. */
  allowBypass?: boolean

  model?: string
  fallbackModel?: string
  effort?: string
  /** Whether the model returns a summary of its thinking or omits it, where it supports both. */
  thinkingDisplay?: 'summarized' | 'omitted'
  betas?: string[]
  maxTurns?: number
  maxBudgetUsd?: number
  /** The size at which to compact, as typed. */
  autocompact?: string

  systemPrompt?: string
  appendSystemPrompt?: string
  /** Sends the directory, date and git state in a message, so that machines can share a cached system prompt. */
  environmentInMessage?: boolean
  appendSubagentSystemPrompt?: string
  /** The agent that the main conversation runs as. */
  agent?: string
  /** The worktree to work in, or `true` for a new one with a generated name. */
  worktree?: string | true
  /** Agent definitions by name, as JSON text. */
  agents?: string
  /** MCP servers: each a file name, or JSON text. */
  mcpConfig?: string[]
  /** Loads only the servers in `mcpConfig`. */
  strictMcpConfig?: boolean
  /** No skills, and no slash commands. */
  disableSlashCommands?: boolean
  /** Fires the Setup hook with this trigger. */
  setup?: 'init' | 'maintenance'
}
