import * as z from 'zod/mini'
import { defineEnum, type SettingDefinitions } from './definition.ts'

export const TERMINAL_SETTINGS = {
  /** `auto` queries the terminal's background color */
  theme: {
    ...defineEnum(['auto', 'dark', 'light', 'dark-daltonized', 'light-daltonized', 'dark-ansi', 'light-ansi']),
    default: 'auto',
    trust: 'exempt',
  },
  /** How much a tool call shows. `compact` is one line per call */
  density: { ...defineEnum(['normal', 'compact', 'detailed']), default: 'normal', trust: 'required' },
  /** Like `--verbose`: `detailed`, unless `density` is set */
  verbose: { schema: z.boolean, default: false, trust: 'required' },
  /** How notifications are sent */
  preferredNotifChannel: {
    ...defineEnum([
      'auto',
      'terminal_bell',
      'iterm2',
      'iterm2_with_bell',
      'kitty',
      'ghostty',
      'notifications_disabled',
    ]),
    default: 'auto',
    trust: 'required',
  },
  /** Disables the spinner's animation */
  prefersReducedMotion: { schema: z.boolean, default: false, trust: 'required' },
  /** Disables syntax highlighting */
  syntaxHighlightingDisabled: { schema: z.boolean, default: false, trust: 'required' },
  /** Omits ignored files from `@` completion */
  respectGitignore: { schema: z.boolean, default: true, trust: 'exempt' },
  /** The model responds to each `!` command */
  respondToBashCommands: { schema: z.boolean, default: false, trust: 'required' },
  /** The status line's `command`, `padding` and `refreshInterval` */
  statusLine: {
    schema: () =>
      z.object({ command: z.string(), padding: z.optional(z.number()), refreshInterval: z.optional(z.number()) }),
    trust: 'required',
  },
} satisfies SettingDefinitions
