import type { SandboxPolicy } from '../policy.ts'

export interface ConfineRequest {
  policy: SandboxPolicy
  /** The script to run in the sandbox. It does not contain the user's command, which arrives on stdin. */
  program: string
  bash: string
  /** The user's command, to match `ignoreViolations` against. */
  command: string
  /** Each checkout that can be written to. */
  checkouts: { root: string; gitDir: string; commonDir: string }[]
  /** Whether git may run on the checkouts outside the sandbox, where their config could start a process. */
  isTrusted: boolean
}

export interface ConfinedCommand {
  /** A shell command that runs the program confined. */
  wrapped: string
  /** The only temporary directory that the command can write to. */
  tempDirectory: string
  /** Settings that keep git from staging the files that the sandbox added or hid. */
  gitConfig: [key: string, value: string][]
}

export type MessageToHelper = { id: string } & (
  | { type: 'confine'; request: ConfineRequest }
  | { type: 'release' }
  | { type: 'verdict'; isAllowed: boolean }
)

export type MessageFromHelper = { id: string } & (
  | { type: 'confined'; confined: ConfinedCommand }
  | { type: 'released'; denials: string[]; removed: string[] }
  | { type: 'failed'; message: string }
  | { type: 'question'; host: string }
)
