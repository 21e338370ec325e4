import { delimiter, isAbsolute } from 'node:path'
import { buildSafePath, type Environment, getAssetPath, isInside } from '@reins/base'
import { type Project, readEnv } from '@reins/config'

/** The module search paths of interpreters. */
const MODULE_PATHS = ['PYTHONPATH', 'NODE_PATH', 'RUBYLIB', 'PERL5LIB']

/** Overrides for the git settings through which a repository can run executables. */
const GIT_SETTINGS = { 'core.fsmonitor': 'false', 'core.hooksPath': '/dev/null', 'safe.bareRepository': 'explicit' }

/**
 * Lists the directories with untrusted code, innermost first. The home directory is trusted even if it is a repository.
 */
export function listUntrustedDirectories({ trusted, directory, root, repository, paths }: Project): string[] {
  const directories = trusted ? [] : [directory, root, repository?.mainRoot ?? root]
  return directories.filter((candidate) => !isInside(candidate, paths.home))
}

/** Returns environment variables that keep a hook from implicitly loading an untrusted project's code. */
export function createIsolationVariables(project: Project, cwd: string): Environment {
  const { env } = project
  const directories = listUntrustedDirectories(project)
  if (directories.length === 0) return {}
  const listTrustedEntries = (name: string): string[] =>
    (env[name] ?? '')
      .split(delimiter)
      .filter((path) => isAbsolute(path) && !directories.some((untrustedRoot) => isInside(untrustedRoot, path)))
  const configCount = readEnv(env, 'GIT_CONFIG_COUNT') ?? 0
  const git = Object.entries(GIT_SETTINGS).flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${configCount + index}`, key],
    [`GIT_CONFIG_VALUE_${configCount + index}`, value],
  ])
  return {
    PATH: buildSafePath(project, directories),
    ...Object.fromEntries(MODULE_PATHS.map((name) => [name, listTrustedEntries(name).join(delimiter) || undefined])),
    PYTHONPATH: [getAssetPath('packages/hooks/assets/python'), ...listTrustedEntries('PYTHONPATH')].join(delimiter),
    PYTHONDONTWRITEBYTECODE: '1',
    REINS_UNTRUSTED_DIRECTORY: directories.findLast((untrustedRoot) => isInside(untrustedRoot, cwd)) ?? cwd,
    ...Object.fromEntries(git),
    GIT_CONFIG_COUNT: String(configCount + Object.keys(GIT_SETTINGS).length),
  }
}
