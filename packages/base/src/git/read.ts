import type { Workspace } from '../process/find-executable.ts'
import { createGitEnvironment } from './environment.ts'
import { type GitOutputOptions, readGitOutput } from './run.ts'

/** Runs git with `args` and returns its stdout. Throws `UserError` on failure. */
export type GitRunner = (...args: string[]) => Promise<string>

/**
 * Creates a runner for read-only git commands, with a timeout and an output limit. A repository's configuration can
 * make even these run executables, so the project must be trusted or `isGitSafe` must be true.
 */
export function createReadOnlyGit(
  project: Workspace,
  directory: string,
  options: Omit<GitOutputOptions, 'cwd' | 'env'> = {},
): GitRunner {
  const runOptions = { cwd: directory, env: createGitEnvironment(project), ...options }
  return async (...args) => (await readGitOutput(['-c', 'core.quotePath=false', ...args], runOptions)).toString()
}

/** Returns the base for diffing uncommitted changes: HEAD, or the empty tree before the first commit. */
export async function resolveDiffBase(git: GitRunner): Promise<string> {
  return ((await git('rev-parse', '--revs-only', 'HEAD')) || (await git('hash-object', '-t', 'tree', '--stdin'))).trim()
}

/** Splits the output of a git command run with `-z`. */
export const splitNulDelimited = (output: string): string[] => output.split('\0').filter(Boolean)
