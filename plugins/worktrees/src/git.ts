import { appendFileSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import {
  createGitEnvironment,
  createWritableGit,
  type GitRunner,
  readText,
  type Repository,
  stateFor,
  UserError,
} from '@reins/base'
import { childEnvironment, type Conversation, type Project, TRUST_HINT } from '@reins/core'

/** Throws if git could run a program that an untrusted repository chose. */
export async function assertGitSafe({ ctx, project }: Conversation, directory: string): Promise<void> {
  if (project.trusted || (await ctx.permissions.isGitSafe(project, directory))) return
  const reason = 'The settings or submodules of this repository could make git run a program.'
  throw new UserError('untrusted', `${reason} ${TRUST_HINT}`)
}

/** Returns a git runner for `directory`. Any git failure throws. */
export async function createGit(
  conversation: Conversation,
  directory: string,
  signal?: AbortSignal,
  config: string[] = [],
): Promise<GitRunner> {
  const { project } = conversation
  await assertGitSafe(conversation, directory)
  const env = { ...createGitEnvironment(project, childEnvironment(conversation)), GIT_TERMINAL_PROMPT: '0' }
  return createWritableGit(directory, {
    env,
    signal,
    config: project.trusted ? config : [...config, 'core.hooksPath=/dev/null'],
  })
}

/** Resolves the revision `name` to a commit hash, or undefined. */
export async function resolveCommit(git: GitRunner, name: string): Promise<string | undefined> {
  const output = await git('rev-list', '--ignore-missing', '--max-count=1', name, '--')
  return output.trim() || undefined
}

/** Lists the hash and subject of each commit in the range `revisions`. */
export async function listCommits(git: GitRunner, ...revisions: string[]): Promise<string[]> {
  const log = await git('log', '--ignore-missing', '--no-show-signature', '--format=%h %s', ...revisions, '--')
  return log.split('\n').filter(Boolean)
}

export function requireRepository({ repository, directory }: Project): Repository {
  if (repository) return repository
  throw new UserError(
    'no-repository',
    `${directory} is not in a git repository. A WorktreeCreate hook can replace git.`,
  )
}

/** Adds `path`, relative to the repository root, to `info/exclude`, which applies to every checkout. */
export function addGitExclude(project: Project, path: string): void {
  const file = join(requireRepository(project).commonDir, 'info', 'exclude')
  const pattern = `/${path.replace(/[\\*?[]/g, '\\$&')}`
  if (readText(file)?.split(/\r?\n/).includes(pattern)) return
  mkdirSync(dirname(file), { recursive: true })
  appendFileSync(file, `\n${pattern}\n`)
}

const getQueue = stateFor((_: Project): { last: Promise<unknown> } => ({ last: Promise.resolve() }))

/** Serializes worktree changes, because git fails on a partially created or partially removed worktree. */
export function withWorktreeLock<Result>(project: Project, change: () => Promise<Result>): Promise<Result> {
  const queue = getQueue(project)
  return (queue.last = queue.last.then(change, change))
}
