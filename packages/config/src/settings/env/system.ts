import { type EnvDefinitions, STRING } from './definition.ts'

export const SYSTEM_ENV = {
  /** Standard meaning */
  HOME: STRING,
  /** Standard meaning */
  PATH: STRING,
  /** Standard meaning */
  SHELL: STRING,
  /** Standard meaning */
  SHLVL: { type: 'integer' },
  /** Standard meaning */
  TMPDIR: STRING,
  /** Standard meaning */
  USER: STRING,
  /** Standard meaning */
  XDG_CONFIG_HOME: STRING,
  /** Standard meaning */
  ELAN_HOME: STRING,
  /** Standard meaning */
  GIT_CONFIG_COUNT: { type: 'integer' },
  /** Standard meaning */
  RIPGREP_CONFIG_PATH: STRING,
  /** The external editor */
  VISUAL: STRING,
  /** The fallback for `VISUAL` */
  EDITOR: { type: 'string', default: 'vi' },
  /** The command that opens a sign-in URL */
  BROWSER: STRING,
  /** Disables color */
  NO_COLOR: STRING,
  /** Detection of the terminal and desktop */
  TERM: STRING,
  /** Detection of the terminal and desktop */
  TERM_PROGRAM: STRING,
  /** Detection of the terminal and desktop */
  COLORFGBG: STRING,
  /** Detection of the terminal and desktop */
  TMUX: STRING,
  /** Detection of the terminal and desktop */
  KITTY_WINDOW_ID: STRING,
  /** Detection of the terminal and desktop */
  SSH_CONNECTION: STRING,
  /** Detection of the terminal and desktop */
  DISPLAY: STRING,
  /** Detection of the terminal and desktop */
  WAYLAND_DISPLAY: STRING,
  /** Marks a process that an agent started */
  CLAUDECODE: { ...STRING, shellOnly: true },
} satisfies EnvDefinitions
