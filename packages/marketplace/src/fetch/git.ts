import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { createGitEnvironment, createWritableGit, getErrorMessage, type GitRunner, UserError } from '@reins/base'
import { type GitSource, stripUrlCredentials } from '@reins/compat/plugins'
import { readEnv } from '@reins/config'
import type { OperationContext } from '../manage/context.ts'

/** SSH keys and credential helpers work, but nothing may prompt on the terminal. */
const NON_INTERACTIVE_ENV = { GIT_TERMINAL_PROMPT: '0', SSH_ASKPASS: 'false', SSH_ASKPASS_REQUIRE: 'force' }

/**
 * Checks out one commit into an empty `directory`, and returns its SHA. With a `path`, fetches only the files under it.
 */
export async function checkOutCommit(
  context: OperationContext,
  { url, ref, sha, path }: GitSource,
  directory: string,
): Promise<string> {
  const git = createGitRunner(context, directory, url)
  const isSparse = path !== undefined && !/^\.?\/?$/.test(path)
  const fetch = (...args: string[]): Promise<string> =>
    git('fetch', '--quiet', '--no-tags', ...(isSparse ? ['--filter=blob:none'] : []), ...args)
  await git('init', '--quiet')
  await git('remote', 'add', '--', 'origin', url)
  if (isSparse) await git('sparse-checkout', 'set', '--cone', '--', join(path))
  await fetch('--depth=1', 'origin', sha ?? ref ?? 'HEAD').catch((error: unknown) => {
    if (sha === undefined) throw error
    // Not every host supports fetching a commit by SHA.
    return fetch('origin', ...(ref === undefined ? [] : [ref]))
  })
  await git('checkout', '--quiet', '--detach', sha ?? 'FETCH_HEAD')
  const commit = (await git('rev-parse', 'HEAD')).trim()
  rmSync(join(directory, '.git'), { recursive: true })
  return commit
}

export async function listRemoteTags(context: OperationContext, url: string, directory: string): Promise<string[]> {
  const listing = await createGitRunner(context, directory, url)('ls-remote', '--tags', '--refs', '--', url)
  return listing.split('\n').flatMap((line) => line.split('refs/tags/')[1] ?? [])
}

export async function getHeadCommit(context: OperationContext, directory: string): Promise<string> {
  return (await createGitRunner(context, directory, directory)('rev-parse', 'HEAD')).trim()
}

function createGitRunner({ project, signal }: OperationContext, directory: string, url: string): GitRunner {
  const git = createWritableGit(directory, {
    env: { ...NON_INTERACTIVE_ENV, ...createGitEnvironment(project) },
    // Line endings stay as committed, or scripts would break and digests would differ between machines.
    config: ['core.hooksPath=/dev/null', 'core.autocrlf=false'],
    signal,
    stallMs: readEnv(project.env, 'CLAUDE_CODE_PLUGIN_GIT_TIMEOUT_MS'),
  })
  return (...args) =>
    git(...args).catch(({ cause }: Error) => {
      signal.throwIfAborted()
      const message = getErrorMessage(cause)
      const reason = /^(?:fatal|error): (.*)/m.exec(message)?.[1] ?? message.trim()
      throw new UserError('git', stripUrlCredentials(`git could not fetch ${url}: ${reason}`), { cause })
    })
}
