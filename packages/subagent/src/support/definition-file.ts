import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { hasCode, resolveRealPath, UserError } from '@reins/base'
import type { Project } from '@reins/config'

/**
 * Saves a new agent or workflow in `.claude` or `~/.reins`. Never overwrites a file, and does not follow a project's
 * symlinks.
 */
export function createDefinition(project: Project, scope: 'project' | 'user', path: string, text: string): string {
  const file = join(scope === 'project' ? join(project.root, '.claude') : project.paths.reinsHome, path)
  if (scope === 'project' && resolveRealPath(file) !== file) {
    throw new UserError(
      'linked',
      `${file} resolves through a symlink to ${resolveRealPath(file)}, so it was not written.`,
    )
  }
  mkdirSync(dirname(file), { recursive: true })
  try {
    writeFileSync(file, text, { flag: 'wx' })
  } catch (error) {
    throw hasCode(error, 'EEXIST') ? new UserError('exists', `${file} already exists.`, { cause: error }) : error
  }
  return file
}
