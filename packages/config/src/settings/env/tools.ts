import { type EnvDefinitions, FLAG, STRING } from './definition.ts'

export const TOOL_ENV = {
  /** A command's default timeout */
  BASH_DEFAULT_TIMEOUT_MS: { type: 'positiveInteger', default: 120_000 },
  /** A command's maximum timeout */
  BASH_MAX_TIMEOUT_MS: { type: 'positiveInteger', default: 600_000 },
  /** Characters of output that the model receives, up to 150,000 */
  BASH_MAX_OUTPUT_LENGTH: { type: 'positiveInteger', default: 30_000 },
  /** Starts every command in the project */
  CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: FLAG,
  /** Disables background tasks. A command that times out is stopped */
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: FLAG,
  /** A script that is sourced before every command */
  CLAUDE_ENV_FILE: STRING,
  /** The path of another `bash` */
  CLAUDE_CODE_SHELL: STRING,
  /** An executable that receives each command line as `$1` and runs it */
  CLAUDE_CODE_SHELL_PREFIX: STRING,
  /** Hides `*_API_KEY`, each `apiKeyEnv` and cloud credentials from child processes */
  CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: FLAG,

  /** The token limit of one Read */
  CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS: { type: 'positiveInteger' },
  /** Glob omits hidden files */
  CLAUDE_CODE_GLOB_HIDDEN: { type: 'boolean', default: true },
  /** Glob omits ignored files */
  CLAUDE_CODE_GLOB_NO_IGNORE: { type: 'boolean', default: true },
  /** The timeout of each ripgrep run */
  CLAUDE_CODE_GLOB_TIMEOUT_SECONDS: { type: 'positiveInteger', default: 20 },
  /** Disables `@` mentions */
  CLAUDE_CODE_DISABLE_ATTACHMENTS: FLAG,
  /** Replaces the task tools with TodoWrite */
  CLAUDE_CODE_ENABLE_TASKS: { type: 'boolean', default: true },
  /** The shared task list of Claude Code to import with a conversation */
  CLAUDE_CODE_TASK_LIST_ID: STRING,
  /** Offers every tool from the start */
  ENABLE_TOOL_SEARCH: { type: 'boolean', default: true },

  /** How long WebFetch caches a page */
  CLAUDE_CODE_WEBFETCH_CACHE_TTL_MS: { type: 'positiveInteger', default: 900_000 },
  /** Searches per conversation */
  CLAUDE_CODE_MAX_WEB_SEARCHES_PER_SESSION: { type: 'positiveInteger', default: 200 },
  /** The search service's API key */
  EXA_API_KEY: STRING,
  /** The search service's API key */
  PERPLEXITY_API_KEY: STRING,
  /** Exa's URL */
  EXA_BASE_URL: { type: 'string', default: 'https://api.exa.ai' },
  /** Perplexity's URL */
  PERPLEXITY_BASE_URL: { type: 'string', default: 'https://api.perplexity.ai' },
} satisfies EnvDefinitions
