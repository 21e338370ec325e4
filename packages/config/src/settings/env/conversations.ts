import { type EnvDefinitions, FLAG, STRING } from './definition.ts'

export const CONVERSATION_ENV = {
  /** Moves `~/.reins` */
  REINS_HOME: { ...STRING, shellOnly: true },
  /** Moves `~/.claude` and `~/.claude.json` */
  CLAUDE_CONFIG_DIR: { ...STRING, shellOnly: true },
  /** The project's directory name under `CLAUDE_CONFIG_DIR` */
  CLAUDE_CODE_PROJECT_DIR_NAME: STRING,
  /** Moves `~/.codex` */
  CODEX_HOME: STRING,
  /** As `--trust-project` */
  REINS_TRUST_PROJECT: { ...FLAG, shellOnly: true },
  /** As `--bare` */
  CLAUDE_CODE_SIMPLE: { ...FLAG, shellOnly: true },
  /** As `--safe-mode` */
  CLAUDE_CODE_SAFE_MODE: { ...FLAG, shellOnly: true },
  /** As `--debug` */
  DEBUG: { ...FLAG, shellOnly: true },
  /** The debug log's file */
  CLAUDE_CODE_DEBUG_LOGS_DIR: { ...STRING, shellOnly: true },
  /** As `--no-session-persistence` */
  CLAUDE_CODE_SKIP_PROMPT_HISTORY: FLAG,
  /** As `--forward-subagent-text` */
  CLAUDE_CODE_FORWARD_SUBAGENT_TEXT: FLAG,
  /** How long print mode waits for background work. 0 is unlimited */
  CLAUDE_CODE_PRINT_BG_WAIT_CEILING_MS: { type: 'integer', default: 600_000 },
  /** Retries for `--json-schema` */
  MAX_STRUCTURED_OUTPUT_RETRIES: { type: 'integer', default: 5 },
  /** Sends session state messages to the SDK */
  CLAUDE_CODE_SDK_READS_SESSION_STATE: FLAG,
  /** Leaves the window's title unchanged */
  CLAUDE_CODE_DISABLE_TERMINAL_TITLE: FLAG,

  /** Loads no instructions */
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: FLAG,
  /** Loads the instructions of added directories */
  CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: FLAG,
  /** As `"includeGitInstructions": false` */
  CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: FLAG,
  /** Disables memory. 0 forces it on */
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: { type: 'boolean' },
  /** Takes no file snapshots */
  CLAUDE_CODE_DISABLE_FILE_CHECKPOINTING: FLAG,
  /** Disables all compaction, including `/compact` */
  DISABLE_COMPACT: FLAG,
  /** As `"autoCompactEnabled": false` */
  DISABLE_AUTO_COMPACT: FLAG,
  /** A token count, such as `200000` or `200k`. Overrides `--autocompact`, which overrides `autoCompactWindow` */
  CLAUDE_CODE_AUTO_COMPACT_WINDOW: STRING,
  /** Lowers the compaction threshold to this percentage of the window */
  CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: STRING,
  /** For a model other than Claude, compacts only after a rejected request */
  CLAUDE_CODE_DISABLE_UNKNOWN_MODEL_WINDOW_ENFORCEMENT: FLAG,
} satisfies EnvDefinitions
