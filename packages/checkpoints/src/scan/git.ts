import { type Environment, readGitOutput } from '@reins/base'

const TIMEOUT_MS = 30_000
const MAX_OUTPUT_BYTES = 320 * 1024 * 1024

/** Runs git with limits that suit the listings and blobs of a large repository. */
export function runGit(cwd: string, env: Environment, args: string[], input?: string): Promise<Buffer> {
  return readGitOutput(args, {
    cwd,
    env,
    input,
    timeoutMs: TIMEOUT_MS,
    maxOutput: MAX_OUTPUT_BYTES,
    preferPosixSpawn: true,
  })
}

/**
 * Returns the commit and the branch, such as `1a2b3c4d5e (main)`. The command runs no executable that the repository
 * configures.
 */
export async function describeHead(root: string, env: Environment): Promise<string> {
  const output = await runGit(root, env, ['rev-parse', 'HEAD', '--abbrev-ref', 'HEAD']).catch(() => undefined)
  const [commit, branch] = output?.toString().split('\n') ?? []
  return commit ? `${commit.slice(0, 10)} (${branch === 'HEAD' ? 'detached' : branch})` : 'no commit'
}
