import { hash } from 'node:crypto'
import { join, relative } from 'node:path'
import { isInside, resolvePath, UserError } from '@reins/base'
import { activePlugins, type Conversation } from '@reins/core'

export type ProjectScope = Pick<Conversation, 'ctx' | 'project'>

/** Returns a path in the plugin's data directory, which persists across plugin updates. */
export function getDataPath(scope: ProjectScope, ...names: string[]): string {
  const data = activePlugins(scope).find(({ name }) => name === 'code-intel')?.data
  if (!data) throw new UserError('plugin-off', 'The plugin code-intel is disabled.')
  return join(data, ...names)
}

/** Returns a short hash of `directory`, for use as a file name. */
export const hashDirectoryPath = (directory: string): string => hash('sha256', directory).slice(0, 16)

export const resolveInputPath = ({ cwd, project }: Conversation, path: string): string =>
  resolvePath(path, cwd, project.paths.home)

/** Returns `path` relative to `cwd` if it is under `cwd`, so that a later tool call resolves it to the same file. */
export const toDisplayPath = ({ cwd }: Conversation, path: string): string =>
  isInside(cwd, path) ? relative(cwd, path) || '.' : path

/** A repository and all its worktrees share one journal directory. */
export const getJournalDirectory = (scope: ProjectScope): string =>
  getDataPath(scope, 'renames', hashDirectoryPath(scope.project.repository?.mainRoot ?? scope.project.root))
