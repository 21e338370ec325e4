import { basename, isAbsolute, join, resolve } from 'node:path'
import { findRepository, isInside, stateFor, statIfPresent } from '@reins/base'
import type { Project } from '@reins/config'
import { getScopeProject, type PermissionScope } from '../scope.ts'
import { getWorkingDirectories, listMarkedDirectories } from './directories.ts'
import { getPathAliases, hasDirectoryEntry, tryReadDirectory, tryResolveRealPath } from './symlinks.ts'

const AGENT_DIRECTORIES = ['.claude', '.agents', '.codex', '.reins']
const DEFINITION_DIRECTORIES = ['skills', 'agents', 'commands', 'hooks']

/** Files and directories that git, editors, shells, package managers and agents execute or load automatically. */
const PROTECTED_NAMES = [
  ...AGENT_DIRECTORIES,
  ...`.git .config/git .vscode .idea .husky .cargo .devcontainer .yarn .mvn
    .gitconfig .gitmodules .bashrc .bash_profile .bash_login .bash_aliases .bash_logout
    .zshrc .zprofile .zshenv .zlogin .zlogout .profile .envrc
    .npmrc .yarnrc .yarnrc.yml .pnp.cjs .pnp.loader.mjs .pnpmfile.cjs bunfig.toml .bunfig.toml
    .bazelrc .bazelversion .bazeliskrc .pre-commit-config.yaml lefthook.yml lefthook.yaml .lefthook.yml .lefthook.yaml
    gradle-wrapper.properties maven-wrapper.properties .devcontainer.json .ripgreprc pyrightconfig.json
    .mcp.json .claude.json`.split(/\s+/),
]

/** Returns the files that contain API keys. Reading one requires approval from any working directory. */
export const getCredentialFiles = stateFor(({ paths }: Project): string[] =>
  [
    join(paths.reinsHome, 'credentials.json'),
    join(paths.reinsHome, '.env'),
    join(paths.claudeHome, '.credentials.json'),
  ].flatMap(getPathAliases),
)

/** Returns a predicate for whether writing to an unresolved path requires user approval regardless of allow rules. */
export function createProtectedPathMatcher(scope: PermissionScope): (path: string) => boolean {
  const writable = [...listMarkedDirectories(scope, 'write'), ...listCheckoutsInGitDirectory(scope)]
  const locations = listProtectedLocations(scope).map((location) => location.toLowerCase())
  return (path) => {
    // Memory, plans and worktrees are inside protected directories, so only the rest of the path is matched.
    const [lowerPath, start] = [
      path.toLowerCase(),
      writable.find((directory) => isInside(directory, path))?.length ?? 0,
    ]
    const rest = `${lowerPath.slice(start).replaceAll('/.claude/worktrees/', '/')}/`
    return (
      PROTECTED_NAMES.some((name) => rest.includes(`/${name}/`)) ||
      locations.some((location) => location.length > start && isInside(location, lowerPath))
    )
  }
}

/** Lists the working directories' worktrees that are inside the git directory, as those of a bare repository often are. */
function listCheckoutsInGitDirectory(scope: PermissionScope): string[] {
  const { repository } = getScopeProject(scope)
  if (!repository) return []
  const { commonDir } = repository
  return getWorkingDirectories(scope)
    .filter((directory) => isInside(commonDir, directory))
    .flatMap((directory) => findRepository(directory) ?? [])
    .filter((found) => found.commonDir === commonDir && isInside(commonDir, found.root))
    .filter(({ root, gitDir }) => !isInside(root, gitDir))
    .map(({ root }) => root)
}

/**
 * Lists the protected paths for a sandbox, existing or not. In `.git`, only hooks and config are protected, so commits
 * work.
 */
export function listProtectedPaths(scope: PermissionScope): string[] {
  const project = getScopeProject(scope)
  const { repository } = project
  const directories = getWorkingDirectories(scope)
  const gitDirectories = repository ? [repository.gitDir, repository.commonDir] : []
  const named = directories.flatMap((directory) => PROTECTED_NAMES.map((name) => join(directory, name)))
  const paths = [...named, ...listProtectedLocations(scope)].flatMap((path) => {
    const isGitDirectory =
      gitDirectories.includes(path) || (path.endsWith('/.git') && statIfPresent(path)?.isDirectory())
    if (isGitDirectory) return ['hooks', 'config', 'config.worktree', 'commondir'].map((name) => join(path, name))
    return path.endsWith('/.git') && !statIfPresent(path) ? [] : [path]
  })
  // A worktree is inside `.claude`, and must not become read-only because of that.
  const containsWorktree = (path: string): boolean =>
    directories.some((directory) => isInside(join(path, 'worktrees'), directory))
  return [...new Set(paths)].filter((path) => !containsWorktree(path))
}

/** Lists protected paths that have other names: relocated directories, and the symlink targets of protected names. */
function listProtectedLocations(scope: PermissionScope): string[] {
  const project = getScopeProject(scope)
  const { paths, repository, settings, env } = project
  const roots = [...new Set([...getWorkingDirectories(scope), ...project.listConfigDirectories(), paths.home])]
  const listSymlinks = (directory: string): string[] =>
    tryReadDirectory(directory).flatMap((entry) => (entry.isSymbolicLink() ? join(directory, entry.name) : []))
  const agentDirectories = [
    paths.claudeHome,
    ...roots.flatMap((root) => AGENT_DIRECTORIES.map((name) => join(root, name))),
  ].filter(hasDirectoryEntry)
  const symlinks = [
    ...roots.flatMap(listSymlinks).filter((path) => PROTECTED_NAMES.includes(basename(path))),
    ...agentDirectories.flatMap((directory) =>
      ['', ...DEFINITION_DIRECTORIES].flatMap((name) => listSymlinks(join(directory, name))),
    ),
    // `.claude/CLAUDE.md` is often a symlink to the project's AGENTS.md, which is only text.
  ].filter((path) => basename(path) !== 'CLAUDE.md')
  return [
    ...[paths.reinsHome, paths.claudeHome, paths.claudeState, paths.managed].flatMap(getPathAliases),
    ...(env['CODEX_HOME'] ? getPathAliases(resolve(project.directory, env['CODEX_HOME'])) : []),
    ...(repository ? [repository.gitDir, repository.commonDir] : []),
    ...[...settings.layers.map(({ file }) => file).filter((file) => isAbsolute(file)), ...symlinks].map(
      tryResolveRealPath,
    ),
    ...listMarkedDirectories(scope, 'protected'),
  ]
}
