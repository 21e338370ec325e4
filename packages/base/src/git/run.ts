import { spawnSync } from 'node:child_process'
import { type BinaryRunResult, runBinaryProcess, type RunOptions } from '../process/run.ts'
import { UserError } from '../util/errors.ts'

// Not simple-git: these run during start-up, a step or a permission check, which must not wait for it to load.

const TIMEOUT_MS = 20_000
const MAX_ERROR_LENGTH = 2000
const MAX_SYNC_OUTPUT_BYTES = 256 * 1024 * 1024
/** Paths are not patterns, and the repository cannot configure a monitor or a hook to run. */
const SYNC_FLAGS = ['--literal-pathspecs', '-c', 'core.fsmonitor=false', '-c', 'core.hooksPath=/dev/null']

export interface GitOutputOptions extends RunOptions {
  /** Treats exit code 1 as success, for commands that use it to report a difference or no match. */
  allowExitCodeOne?: boolean
}

/** Runs git with a timeout and an output limit, and without locking the index for a refresh. Never rejects. */
export function runGit(args: string[], options: RunOptions): Promise<BinaryRunResult> {
  return runBinaryProcess('git', ['--no-optional-locks', ...args], { timeoutMs: TIMEOUT_MS, ...options })
}

/** Returns the stdout of `runGit`. Throws `UserError` on failure. */
export async function readGitOutput(args: string[], options: GitOutputOptions): Promise<Buffer> {
  const { exitCode, stdout, stderr, failure } = await runGit(args, options)
  if (exitCode === 0 || (exitCode === 1 && options.allowExitCodeOne)) return stdout
  const subcommand = args.find((word, index) => !word.startsWith('-') && args[index - 1] !== '-c')
  const reason = failure ?? stderr.slice(0, MAX_ERROR_LENGTH).trim()
  throw new UserError('git', `git ${subcommand} failed in ${options.cwd}. ${reason}`)
}

/** Runs git for a caller that cannot await. `exitCode` is undefined if git failed to start or timed out. */
export function runGitSync(
  args: string[],
  { cwd, env, input, timeoutMs = TIMEOUT_MS }: Partial<Pick<RunOptions, 'cwd' | 'env' | 'input' | 'timeoutMs'>>,
): { exitCode: number | undefined; stdout: string } {
  const options = { cwd, env, input, encoding: 'utf8', timeout: timeoutMs, maxBuffer: MAX_SYNC_OUTPUT_BYTES } as const
  const { status, stdout } = spawnSync('git', [...SYNC_FLAGS, ...args], options)
  return { exitCode: status ?? undefined, stdout: stdout ?? '' }
}
