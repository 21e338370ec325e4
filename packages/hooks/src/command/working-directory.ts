import { join, relative } from 'node:path'
import { findRepository, statIfPresent } from '@reins/base'
import type { Project } from '@reins/config'
import type { HookSource } from '@reins/runtime'

/** Returns a hook's placeholder values, which are also its environment variables. */
export function getHookVariables(project: Project, { base, variables }: HookSource): Record<string, string> {
  return { CLAUDE_PROJECT_DIR: base ?? project.directory, ...variables }
}

/**
 * Returns a hook's working directory: its project directory, or the equivalent in the worktree. `cd` does not affect
 * it.
 */
export function resolveHookDirectory(
  project: Project,
  { base = project.directory }: HookSource,
  workingDirectory: string,
): string {
  if (workingDirectory === project.directory) return base
  const root = findRepository(workingDirectory)?.root ?? workingDirectory
  return (
    [join(root, relative(project.root, base)), workingDirectory].find((directory) => statIfPresent(directory)) ?? base
  )
}
