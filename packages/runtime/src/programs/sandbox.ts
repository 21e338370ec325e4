import type { Environment } from '@reins/base'

/** Whether a command will run in the sandbox, and the `sandbox` value for its permission check. */
export interface SandboxPlacement {
  isSandboxed: boolean
  sandbox?: 'inside' | 'escape' | undefined
}

/** A process that outlives the tool call that starts it, such as a kernel. */
export interface LongRunningProcessSpec {
  /** The equivalent Bash command. */
  command: string
  /** The executable and its arguments. */
  argv: string[]
  /** The environment variables of the process. */
  env: Environment
  /** Whether the process runs in a pseudo-terminal. */
  hasTerminal?: boolean
}

/**
 * The sandbox wrapper to spawn instead of the process. It forwards file descriptors and the exit code, but not signals.
 */
export interface SandboxedProcessSpec {
  /** The wrapper's executable and arguments. */
  argv: string[]
  /** The wrapper's environment variables. */
  env: Environment
  /** Whether current settings and rules deny something that the running sandbox still permits. */
  isTooPermissive(): boolean
  /** Call after the process has exited. Returns the sandbox violations, for the model. */
  release: () => Promise<string[]>
}

/** The Bash tool's sandbox, for other tools that start processes: `conversation.getSandbox()`. */
export interface Sandbox {
  /** Returns whether `command` would run in the sandbox, and the `sandbox` value for its `Access`. */
  resolvePlacement(command: string): SandboxPlacement
  /** Returns the process to spawn so that `spec` runs in the sandbox. */
  wrapProcess(spec: LongRunningProcessSpec): Promise<SandboxedProcessSpec>
}
