import { dirname, join } from 'node:path'
import {
  editJsonFile,
  findRepository,
  isInside,
  listAncestorDirectories,
  readVersionedJson,
  type Repository,
} from '@reins/base'
import { getValueAtPath } from '@reins/compat/json'
import type { AppPaths } from './paths.ts'

const FORMAT_VERSION = 1

const getTrustFile = (paths: AppPaths): string => join(paths.reinsHome, 'trust.json')

/**
 * Returns the directory under which trust in `directory` is recorded: trust covers a repository and all its worktrees.
 */
export const getTrustScope = (directory: string): string => findRepository(directory)?.mainRoot ?? directory

export function listTrustedDirectories(paths: AppPaths): string[] {
  return parseTrustedDirectories(readVersionedJson(getTrustFile(paths), FORMAT_VERSION))
}

export function setTrust(paths: AppPaths, directory: string, trusted: boolean): Promise<void> {
  const scope = getTrustScope(directory)
  return editJsonFile(getTrustFile(paths), () => {
    const others = listTrustedDirectories(paths).filter((other) => other !== scope)
    return [
      [['version'], FORMAT_VERSION],
      [['folders'], trusted ? [...others, scope].toSorted() : others],
    ]
  })
}

/**
 * Lists the directories whose trust applies to `directory`. Trust is not inherited from above a repository's root, or
 * from the home directory.
 */
export function listTrustCandidates(
  directory: string,
  repository: Repository | undefined,
  { home }: AppPaths,
): string[] {
  const ancestors = listAncestorDirectories(directory)
  if (repository) {
    const { root, mainRoot, ownerRoot } = repository
    return [...ancestors.filter((other) => isInside(root, other)), mainRoot, ...(ownerRoot ? [ownerRoot] : [])]
  }
  return ancestors.filter((other) => other === directory || !(isInside(other, home) || dirname(other) === other))
}

export function isTrustedInClaudeCode(claudeState: unknown, directory: string): boolean {
  return getValueAtPath(claudeState, ['projects', directory, 'hasTrustDialogAccepted']) === true
}

function parseTrustedDirectories({ folders: directories }: Record<string, unknown>): string[] {
  return Array.isArray(directories) ? directories.filter((directory) => typeof directory === 'string') : []
}
