import { createHash } from 'node:crypto'
import { basename, join } from 'node:path'
import { getErrorMessage, listDirectory, UserError } from '@reins/base'
import type { Project } from '@reins/config'
import { MEMORY_INDEX } from '@reins/runtime'
import { getClaudeMemoryDirectory } from '../instructions/auto-memory.ts'

const MAX_NAME_LENGTH = 60

/** Claude Code's notes are read-only. */
export const SCOPES = ['private', 'team', 'claude'] as const
export type NoteScope = (typeof SCOPES)[number]
export type WritableScope = Exclude<NoteScope, 'claude'>

/** Returns the directory of all memory data for a repository. The digest distinguishes `a-b` from `a/b`. */
export function getMemoryDirectory({ paths, repository, root }: Project): string {
  const repositoryRoot = repository?.mainRoot ?? root
  const digest = createHash('sha256').update(repositoryRoot).digest('hex').slice(0, 12)
  return join(paths.reinsHome, 'memory', `${slugify(basename(repositoryRoot))}-${digest}`)
}

export function getNotesDirectory(project: Project, scope: NoteScope): string {
  if (scope === 'claude') return getClaudeMemoryDirectory(project)
  return scope === 'team' ? join(project.root, '.reins', 'memory') : join(getMemoryDirectory(project), 'notes')
}

export function getNotePath(project: Project, scope: WritableScope, name: string): string {
  const slug = slugify(name.replace(/\.md$/, ''))
  if (slug) return join(getNotesDirectory(project, scope), `${slug}.md`)
  throw new UserError('bad-input', `Invalid note name "${name}": it must contain a letter or digit.`)
}

export function slugify(text: string): string {
  const words = text.slice(0, 1000).match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []
  return words.join('-').toLowerCase().slice(0, MAX_NAME_LENGTH).toWellFormed().replace(/-$/, '')
}

/** Cheap enough to call before every prompt. */
export function hasNotes(project: Project): boolean {
  return SCOPES.some((scope) => {
    try {
      return listDirectory(getNotesDirectory(project, scope)).some(
        (name) => scope !== 'claude' || name !== MEMORY_INDEX,
      )
    } catch (error) {
      project.report({ kind: 'broken', message: `Notes were skipped: ${getErrorMessage(error)}` })
      return false
    }
  })
}
