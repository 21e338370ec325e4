import { type EnvDefinitions, FLAG, STRING } from './definition.ts'

export const EXTENSION_ENV = {
  /** Consecutive blocks by `Stop` hooks. 0 is unlimited */
  CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: { type: 'integer', default: 8 },
  /** The timeout of `SessionEnd` hooks */
  CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS: { type: 'integer' },
  /** The skill listing's budget in characters */
  SLASH_COMMAND_TOOL_CHAR_BUDGET: { type: 'integer' },
  /** Disables bundled skills */
  CLAUDE_CODE_DISABLE_BUNDLED_SKILLS: FLAG,
  /** Disables managed skills */
  CLAUDE_CODE_DISABLE_POLICY_SKILLS: FLAG,

  /** Overrides every subagent's model */
  CLAUDE_CODE_SUBAGENT_MODEL: STRING,
  /** Levels of subagents */
  CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: { type: 'positiveInteger', default: 3 },
  /** Subagents that run at once */
  CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS: { type: 'positiveInteger', default: 20 },
  /** Removes all built-in agents */
  CLAUDE_AGENT_SDK_DISABLE_BUILTIN_AGENTS: FLAG,
  /** Removes Explore and Plan */
  CLAUDE_CODE_DISABLE_EXPLORE_PLAN_AGENTS: FLAG,
  /** Removes forks */
  CLAUDE_CODE_FORK_SUBAGENT: { type: 'boolean', default: true },
  /** Disables workflows */
  CLAUDE_CODE_DISABLE_WORKFLOWS: FLAG,

  /** A server's startup timeout in ms */
  MCP_TIMEOUT: { type: 'positiveInteger', default: 30_000 },
  /** `legacy` never uses protocol revision 2026-07-28. `auto` asks stdio servers for it first */
  MCP_PROTOCOL_NEGOTIATION: { type: 'string' },
  /** A call's timeout in ms */
  MCP_TOOL_TIMEOUT: { type: 'integer' },
  /** The timeout in ms of a call without progress: 30 minutes for stdio, 5 for remote. 0 is unlimited */
  CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT: { type: 'integer' },
  /** How long the first request in the terminal waits for servers */
  MCP_CONNECT_TIMEOUT_MS: { type: 'integer', default: 5000 },
  /** The first request waits for every server */
  MCP_CONNECTION_NONBLOCKING: { type: 'boolean', default: true },
  /** When a call moves to the background. 0 is never */
  CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS: { type: 'integer', default: 120_000 },
  /** Moves calls to the background in print mode too */
  CLAUDE_AUTO_BACKGROUND_TASKS: FLAG,
  /** The token limit of one result */
  MAX_MCP_OUTPUT_TOKENS: { type: 'positiveInteger' },
  /** Servers inherit only a few basic variables */
  CLAUDE_CODE_MCP_ALLOWLIST_ENV: FLAG,
  /** The OAuth client secret for `reins mcp add` */
  MCP_CLIENT_SECRET: { ...STRING, shellOnly: true },
  /** The port of the OAuth redirect */
  MCP_OAUTH_CALLBACK_PORT: { type: 'integer' },

  /** Moves `~/.claude/plugins` */
  CLAUDE_CODE_PLUGIN_CACHE_DIR: STRING,
  /** More directories of installed plugins */
  CLAUDE_CODE_PLUGIN_SEED_DIR: STRING,
  /** How long git may run without output */
  CLAUDE_CODE_PLUGIN_GIT_TIMEOUT_MS: { type: 'integer', default: 120_000 },
  /** The TLA+ tools for `formal-design` */
  TLA2TOOLS_JAR: STRING,
} satisfies EnvDefinitions
