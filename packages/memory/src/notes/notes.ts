import { basename, join, relative } from 'node:path'
import {
  escapeReminderTags,
  getErrorMessage,
  hasCode,
  readTextOrReport,
  readVersionedJson,
  replaceFile,
  statIfPresent,
  truncateToLine,
} from '@reins/base'
import { createConfinedWalk, findFilesRecursively } from '@reins/catalog'
import { parseDocument } from '@reins/compat/markdown'
import type { Project } from '@reins/config'
import { isLoadDenied } from '@reins/permissions'
import { MEMORY_INDEX } from '@reins/runtime'
import { getMemoryDirectory, getNotesDirectory, type NoteScope, SCOPES } from './paths.ts'

const FORMAT_VERSION = 1
/** The maximum size of the note index in a conversation. */
export const INDEX_BYTES = 4000

const MAX_FILE_BYTES = 256 * 1024
const SUMMARY_LENGTH = 140

export interface Note {
  scope: NoteScope
  name: string
  file: string
  /** The full file content. */
  source: string
  /** The content without front matter. */
  text: string
  /** One line: the `description`, or else the start of the text. */
  summary: string
  updatedAt: number
}

const getStatePath = (project: Project): string => join(getMemoryDirectory(project), 'memory.json')

/** Reads the state file beside the private notes. Throws if a newer version of Reins wrote it. */
export function readState(project: Project): Record<string, unknown> {
  try {
    return readVersionedJson(getStatePath(project), FORMAT_VERSION)
  } catch (error) {
    if (hasCode(error, 'broken-json')) return {}
    throw error
  }
}

export function updateState(project: Project, changes: Record<string, unknown> = {}): void {
  const state = {
    ...readState(project),
    version: FORMAT_VERSION,
    repository: project.repository?.mainRoot ?? project.root,
  }
  replaceFile(getStatePath(project), JSON.stringify({ ...state, ...changes }))
}

/** Latest first. An unreadable file is reported and skipped. */
export async function readNotes(project: Project): Promise<Note[]> {
  const notes = await Promise.all(
    SCOPES.flatMap((scope) => listNoteFiles(project, scope).map((file) => readNote(project, scope, file))),
  )
  return notes.flatMap((note) => note ?? []).toSorted((a, b) => b.updatedAt - a.updatedAt)
}

function listNoteFiles(project: Project, scope: NoteScope): string[] {
  try {
    if (scope === 'private') readState(project)
  } catch (error) {
    project.report({ kind: 'broken', message: getErrorMessage(error) })
    return []
  }
  const walk = createConfinedWalk(project, scope === 'team' && !project.trusted ? project.root : undefined)
  // Claude Code's own index is loaded with the instructions.
  return findFilesRecursively(getNotesDirectory(project, scope), '.md', walk)
    .map(({ path }) => path)
    .filter((file) => (scope !== 'claude' || basename(file) !== MEMORY_INDEX) && !isLoadDenied(project, file))
}

async function readNote(project: Project, scope: NoteScope, file: string): Promise<Note | undefined> {
  const source = readTextOrReport(file, project.report, MAX_FILE_BYTES) ?? ''
  const { text, description } = await parseNote(source)
  if (!text || text.includes('\0')) return undefined
  const name = relative(getNotesDirectory(project, scope), file).slice(0, -'.md'.length)
  const summary = truncateToLine(description ?? text, SUMMARY_LENGTH)
  return { scope, name, file, source, text, summary, updatedAt: statIfPresent(file)?.mtimeMs ?? 0 }
}

export async function parseNote(source: string): Promise<{ text: string; description: string | undefined }> {
  // A note's front matter restricts nothing, so errors in it are not reported.
  const document = await parseDocument(source, ['description'], () => {})
  return { text: (document?.body ?? source).trim(), description: document?.frontMatter.getString('description') }
}

/** The index is generated from the notes each time, so it is never out of sync. */
export const formatIndexLine = ({ scope, name, summary }: Note): string =>
  escapeReminderTags(`- ${truncateToLine(name, 100)}${scope === 'team' ? ' (team)' : ''}: ${summary}`)

/** Returns the leading items whose texts total at most `maxBytes`. */
export function takeWithinBudget<Item>(
  items: Item[],
  maxBytes: number,
  getText: (item: Item) => string = String,
): Item[] {
  let usedBytes = 0
  return items.filter((item) => (usedBytes += Buffer.byteLength(getText(item)) + 1) <= maxBytes)
}
