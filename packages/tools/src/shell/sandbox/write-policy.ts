import { basename, dirname, join, resolve } from 'node:path'
import { findRepository, isInside, listDirectory, readText, statIfPresent } from '@reins/base'
import { getWorkingDirectories, listProtectedPaths } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'

/** Tools react to the mere existence of these files, so they get no placeholder. They are protected once they exist. */
const PRESENCE_SENSITIVE_NAME =
  /^(commondir|\.pnp.*|\.bazelversion|.*lefthook.*|\.pre-commit-config\.yaml|.*\.properties|bunfig\.toml|pyrightconfig\.json)$/

/**
 * Returns the git directory that a commit writes to. A `.git` file can point anywhere, so an unregistered one requires
 * trust.
 */
export function listWritableGitDirectories({ directory, project }: Conversation): string[] {
  const repository = findRepository(directory)
  if (!repository) return []
  const { root, gitDir, commonDir } = repository
  return gitDir !== commonDir || gitDir === join(root, '.git') || project.trusted ? [commonDir] : []
}

/** Returns the paths that no confined command may modify, whatever the allow rules. */
export function listUnwritablePaths(conversation: Conversation): string[] {
  const paths = [
    ...listProtectedPaths(conversation),
    ...listWritableGitDirectories(conversation).flatMap(listGitControlFiles),
    ...listWritableGitDirectories(conversation).flatMap((gitDir) => listOtherCheckouts(gitDir, conversation)),
  ]
    .filter((path) => !PRESENCE_SENSITIVE_NAME.test(basename(path)) || statIfPresent(path))
    // A user whose working directory is `~/.claude/skills/mine` intends to modify it.
    .filter((path) => !isInside(path, conversation.directory))
  return [...new Set(paths)]
}

/** Lists the worktrees inside `gitDir`, which is writable, other than those that the conversation works in. */
function listOtherCheckouts(gitDir: string, conversation: Conversation): string[] {
  const registry = join(gitDir, 'worktrees')
  return listDirectory(registry)
    .map((name) => dirname(resolve(registry, name, readText(join(registry, name, 'gitdir'))?.trim() ?? '')))
    .filter((root) => isInside(gitDir, root) && !isInside(root, registry) && statIfPresent(root))
    .filter((root) => !getWorkingDirectories(conversation).some((directory) => isInside(root, directory)))
}

/** Returns the files in `gitDir` that name an executable to run, or that locate such files. */
function listGitControlFiles(gitDir: string): string[] {
  const listChildren = (directory: string): string[] => listDirectory(directory).map((name) => join(directory, name))
  const listModuleControlFiles = (directory: string): string[] =>
    statIfPresent(join(directory, 'HEAD'))
      ? listGitControlFiles(directory)
      : listChildren(directory).flatMap(listModuleControlFiles)
  return [
    ...['hooks', 'config', 'config.worktree'].map((name) => join(gitDir, name)),
    ...listChildren(join(gitDir, 'worktrees')).flatMap((directory) => [
      ...['commondir', 'gitdir', 'config.worktree'].map((name) => join(directory, name)),
      ...listChildren(join(directory, 'modules')).flatMap(listModuleControlFiles),
    ]),
    ...listChildren(join(gitDir, 'modules')).flatMap(listModuleControlFiles),
  ]
}
