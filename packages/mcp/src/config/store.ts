import { join } from 'node:path'
import { editJsonFile, getErrorMessage, type JsonEdit, readVersionedJson } from '@reins/base'
import { getValueAtPath } from '@reins/compat/json'
import type { Project } from '@reins/config'

const FORMAT_VERSION = 1

/** The store contains what Claude Code would write to `~/.claude.json`, in the same format. */
export const getStoreFile = ({ paths }: Project): string => join(paths.reinsHome, 'mcp.json')

/** A repository's worktrees and subdirectories share its local servers and choices. */
export const getProjectKeyPath = ({ repository, directory }: Project): string[] => [
  'projects',
  repository?.mainRoot ?? directory,
]

export function readStore(project: Project): Record<string, unknown> {
  try {
    return readVersionedJson(getStoreFile(project), FORMAT_VERSION)
  } catch (error) {
    project.report({ kind: 'broken', message: getErrorMessage(error), fix: 'Its MCP servers are skipped.' })
    return {}
  }
}

export function editStore(project: Project, plan: (store: Record<string, unknown>) => JsonEdit[]): Promise<void> {
  const file = getStoreFile(project)
  return editJsonFile(file, () => [[['version'], FORMAT_VERSION], ...plan(readVersionedJson(file, FORMAT_VERSION))])
}

/** Returns the key paths under which `~/.claude.json` may store this project, in descending precedence. */
export function listClaudeKeyPaths({ directory, root, repository }: Project): string[][] {
  return [...new Set([directory, root, repository?.mainRoot ?? root])].map((key) => ['projects', key])
}

export const getClaudeValues = (project: Project, key: string): unknown[] =>
  listClaudeKeyPaths(project).map((path) => getValueAtPath(project.claudeState, [...path, key]))

export const getChoiceKeyPath = (project: Project, ...keys: string[]): string[] => [
  ...getProjectKeyPath(project),
  ...keys,
]
