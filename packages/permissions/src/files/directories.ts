import { resolvePath, stateFor } from '@reins/base'
import type { Project, SettingsLayer } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import { getScopeProject, listConversationChain, type PermissionScope } from '../scope.ts'
import { tryResolveRealPath } from './symlinks.ts'

/**
 * `read`: readable without approval.
 *
 * `write`: also writable without approval in every mode, like the memory directory.
 *
 * `protected`: Reins loads code or settings from it, so a write always requires approval.
 *
 * `fenced`: a checkout that the conversation left for a worktree, so writes are denied.
 */
export type DirectoryAccess = 'read' | 'write' | 'protected' | 'fenced'

const getMarks = stateFor((_: Conversation) => new Set<{ directory: string; access: DirectoryAccess }>())

/** Returns the directories that `/add-dir` or a host added to a conversation and its subagents. */
export const getSessionDirectories = stateFor((_main: Conversation) => new Set<string>())

/**
 * Gives `conversation` and its subagents `access` to the directory or file `directory`, until the returned function is
 * called.
 */
export function markFolder(conversation: Conversation, directory: string, access: DirectoryAccess): () => void {
  const mark = { directory, access }
  getMarks(conversation).add(mark)
  return () => void getMarks(conversation).delete(mark)
}

export function listMarkedDirectories(scope: PermissionScope, access: DirectoryAccess): string[] {
  return listConversationChain(scope)
    .flatMap((conversation) => [...getMarks(conversation)])
    .filter((mark) => mark.access === access)
    .map(({ directory }) => tryResolveRealPath(directory))
}

/** Returns the real paths of the conversation's working directory, then of the additional ones. */
export function getWorkingDirectories(scope: PermissionScope): string[] {
  const configured = listConfiguredDirectories(getScopeProject(scope), () => true)
  return [...new Set([tryResolveRealPath(scope.directory), ...listAddedDirectories(scope), ...configured])]
}

/** The real paths of `permissions.additionalDirectories` in the layers that `isIncluded` accepts. */
export function listConfiguredDirectories(
  { settings, paths, directory }: Project,
  isIncluded: (layer: SettingsLayer) => boolean,
): string[] {
  return settings
    .listValues('permissions.additionalDirectories')
    .filter(({ layer }) => isIncluded(layer))
    .flatMap(({ value, layer }) => {
      const from = layer.scope === 'project' || layer.scope === 'local' ? layer.base : directory
      return value.map((path) => tryResolveRealPath(resolvePath(path, from, paths.home)))
    })
}

/** Lists the directories from `--add-dir` and `/add-dir`. Skills and agents also load from them. */
export function listAddedDirectories(scope: PermissionScope): string[] {
  const { options, paths } = getScopeProject(scope)
  const flagged = (options.addDirs ?? []).map((path) => resolvePath(path, options.cwd, paths.home))
  const added = listConversationChain(scope).flatMap((conversation) => [...getSessionDirectories(conversation)])
  return [...flagged, ...added].map(tryResolveRealPath)
}

/** Lists the directories that can be read without approval. */
export function listReadableDirectories(scope: PermissionScope): string[] {
  return [
    ...getWorkingDirectories(scope),
    getScopeProject(scope).directory,
    ...listConversationChain(scope).map(({ record }) => tryResolveRealPath(record.directory)),
    ...listMarkedDirectories(scope, 'read'),
    ...listMarkedDirectories(scope, 'write'),
  ]
}
