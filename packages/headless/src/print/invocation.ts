import type { Context } from '@deepseek-ai/cordis'
import type { Flags, Launch } from '@reins/config'

/** What the launcher passes to print mode. */
export interface Invocation {
  launch: Launch
  flags: Flags
  /** Aborts when the process receives a termination signal, or stdout closes. */
  signal: AbortSignal
  /** The usage error for a run without a prompt. */
  missingPromptMessage: string
  /** Boots the profile, and disposes it once `run` settles. */
  withHarness(run: (ctx: Context) => Promise<void>): Promise<void>
}
