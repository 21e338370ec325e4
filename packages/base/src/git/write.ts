import type { Environment } from '../util/environment.ts'
import { UserError } from '../util/errors.ts'
import type { GitRunner } from './read.ts'

interface WritableGitOptions {
  env: Environment
  /** Settings for each command, as `name=value`. */
  config: string[]
  signal?: AbortSignal | undefined
  /** The timeout for a command that produces no output. */
  stallMs?: number
}

/**
 * Creates a runner for git commands that modify or fetch a repository. An error's `cause` has git's original message.
 */
export function createWritableGit(directory: string, { env, config, signal, stallMs }: WritableGitOptions): GitRunner {
  const inheritedConfig = Object.entries(env).flatMap(
    ([name, key]) => (name.startsWith('GIT_CONFIG_KEY_') && key) || [],
  )
  return async (...args) => {
    const { simpleGit } = await import('simple-git')
    const git = simpleGit({
      baseDir: directory,
      abort: signal,
      config,
      timeout: stallMs === undefined ? undefined : { block: stallMs },
      allowEnvironment: Object.keys(env),
      allowConfig: [...config.map((pair) => pair.replace(/=.*/, '')), ...inheritedConfig],
      // simple-git takes a failure that prints nothing on stderr for a success.
      errors: (error, { exitCode, stdOut }) => error ?? (exitCode === 0 ? undefined : Buffer.concat(stdOut)),
    }).env(env)
    return git.raw(args).catch((cause: Error) => {
      throw new UserError('git', `git ${args[0]} failed: ${cause.message.trim()}`, { cause })
    })
  }
}
