import { delimiter, join } from 'node:path'
import { listDirectory, statIfPresent } from '@reins/base'
import { activePlugins } from '@reins/runtime'
import { getScopeProject, type PermissionScope } from './scope.ts'

/** Returns the PATH that a shell command starts with. */
export function getCommandPath(scope: PermissionScope): string {
  const binDirectories = 'project' in scope ? activePlugins(scope).flatMap(({ bin }) => bin ?? []) : []
  // Appended last, so that a plugin cannot shadow an executable that a rule allows.
  return [getScopeProject(scope).env['PATH'] || '/usr/local/bin:/usr/bin:/bin', ...binDirectories].join(delimiter)
}

/** Returns the scripts that are sourced before every command: the user's, then those that hooks wrote. */
export function listEnvironmentFiles(scope: PermissionScope): string[] {
  const userFile = getScopeProject(scope).env['CLAUDE_ENV_FILE']
  const userFiles = userFile && statIfPresent(userFile) ? [userFile] : []
  if (!('project' in scope)) return userFiles
  const directory = join(scope.main.record.directory, 'env')
  const fromHooks = listDirectory(directory).filter((name) => name.endsWith('.sh'))
  return [...userFiles, ...fromHooks.map((name) => join(directory, name))]
}
