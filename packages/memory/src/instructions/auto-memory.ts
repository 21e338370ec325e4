import { join } from 'node:path'
import { listDirectory, resolvePath } from '@reins/base'
import type { Project } from '@reins/config'
import { isLimitedToWorkingDirectories, isRepositoryLayer } from '@reins/permissions'
import { isAutoMemoryEnabled, MEMORY_INDEX, readMemoryIndex } from '@reins/runtime'

const MAX_NAME_LENGTH = 200

/** Reads the index of Claude Code's auto memory for this repository. Reins never writes to that directory. */
export function readAutoMemory(project: Project): { file: string; text: string } | undefined {
  if (!isAutoMemoryEnabled(project)) return undefined
  const file = join(getClaudeMemoryDirectory(project), MEMORY_INDEX)
  const text = readMemoryIndex(project, file)
  return text ? { file, text } : undefined
}

export function getClaudeMemoryDirectory(project: Project): string {
  const { settings, paths, repository, root } = project
  const isLimited = isLimitedToWorkingDirectories(project, 'read')
  const configured = settings
    .listValues('autoMemoryDirectory')
    .findLast(({ layer }) => !isLimited || !isRepositoryLayer(project, layer))?.value
  if (configured) return resolvePath(configured, root, paths.home)
  return join(getClaudeProjectDirectory(project, repository?.mainRoot ?? root), 'memory')
}

export const toClaudeProjectName = (directory: string): string => directory.replace(/[^a-zA-Z0-9]/g, '-')

/** Returns the directory in which Claude Code stores the data of the project at `directory`. */
export function getClaudeProjectDirectory({ paths, env }: Project, directory: string): string {
  const configuredName = env['CLAUDE_CONFIG_DIR'] && /^[\w-]+$/.exec(env['CLAUDE_CODE_PROJECT_DIR_NAME'] ?? '')?.[0]
  const name = configuredName || toClaudeProjectName(directory)
  const projects = join(paths.claudeHome, 'projects')
  // Claude Code truncates a long name, and appends an undocumented hash.
  const stem = name.slice(0, MAX_NAME_LENGTH)
  const [match = stem, secondMatch] =
    stem === name ? [name] : listDirectory(projects).filter((other) => other.startsWith(stem))
  return join(projects, secondMatch ? stem : match)
}
