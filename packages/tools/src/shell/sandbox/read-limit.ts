import { dirname, join } from 'node:path'
import {
  createInternalEnvironment,
  isInside,
  resolvePath,
  resolveRealPath,
  runGitSync,
  statIfPresent,
} from '@reins/base'
import type { Project } from '@reins/config'
import { listAccessiblePaths } from '@reins/permissions'
import { activePlugins, type Conversation } from '@reins/runtime'

const USER_FILE_ROOTS = ['/Users', '/home', '/root', '/Volumes', '/mnt', '/media', '/run/media', '/srv']
const GIT_FILE_KEY = /^(?:include(?:if\..+)?\.path|core\.(?:excludes|attributes)file)$/
const GIT_TIMEOUT_MS = 10_000

/**
 * The sandbox entries for `permissions.blockReadsOutsideWorkingDirectories`.
 * No path under one of `deniedPaths` is reopened, nor one that a file under `writablePaths` names.
 */
export function createReadLimit(
  conversation: Conversation,
  deniedPaths: string[],
  writablePaths: string[],
): Record<'denyRead' | 'allowRead', string[]> {
  const { project } = conversation
  const roots = [project.paths.home, ...USER_FILE_ROOTS].filter((path) => path !== '/' && statIfPresent(path))
  const required = [
    ...listAccessiblePaths(conversation, 'read'),
    ...activePlugins(conversation).map(({ root }) => root),
    ...listGitConfigFiles(project, writablePaths),
    ...[project.env['CLAUDE_ENV_FILE'] ?? []].flat(),
  ]
  return {
    denyRead: [...new Set(roots.map(resolveRealPath))].filter((root) => !required.some((path) => isInside(path, root))),
    allowRead: required.filter((path) => statIfPresent(path) && !deniedPaths.some((denied) => isInside(denied, path))),
  }
}

/** The user's global git configuration, and the files that it names. */
function listGitConfigFiles(project: Project, writablePaths: string[]): string[] {
  const { home } = project.paths
  const xdgDirectory = join(project.env['XDG_CONFIG_HOME'] || join(home, '.config'), 'git')
  const args = ['config', '--global', '--includes', '--show-origin', '--null', '--list']
  const { stdout } = runGitSync(args, { env: createInternalEnvironment(project), timeoutMs: GIT_TIMEOUT_MS })
  const named = [...stdout.matchAll(/file:([^\0]*)\0([^\n\0]*)\n?([^\0]*)\0/g)]
    .filter(([, , key = '']) => GIT_FILE_KEY.test(key))
    .filter(([, origin = '']) => !writablePaths.some((path) => isInside(path, resolveRealPath(origin))))
    .map(([, origin = '', , value = '']) => resolvePath(value, dirname(origin), home))
  return [
    join(home, '.gitconfig'),
    ...['config', 'ignore', 'attributes'].map((name) => join(xdgDirectory, name)),
    ...named.filter((path) => statIfPresent(path)?.isFile()),
  ]
}
