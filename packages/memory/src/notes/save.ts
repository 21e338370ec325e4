import { mkdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import {
  getMarkdownStem,
  isInside,
  listDirectory,
  readText,
  replaceFile,
  resolveRealPath,
  stateFor,
  statIfPresent,
  tokenizeQuery,
  UserError,
  withFileLock,
} from '@reins/base'
import type { Project } from '@reins/config'
import { markFolder } from '@reins/permissions'
import { type Conversation, detectSecrets, type ToolResult } from '@reins/runtime'
import { getMemoryDirectory, getNotePath, getNotesDirectory, type WritableScope } from './paths.ts'
import { getKnownNotes } from './known-notes.ts'
import { type Note, parseNote, readNotes, updateState } from './notes.ts'

export const MAX_NOTE_LENGTH = 8000
/** The fraction of terms that two notes must share to count as duplicates. */
const DUPLICATE_OVERLAP = 0.8
const MAX_VERSIONS = 200

/** Lets the model read and edit the private notes like any file. */
export const grantNotesAccess = stateFor((conversation: Conversation): void => {
  markFolder(conversation, getNotesDirectory(conversation.project, 'private'), 'write')
})

export async function validateNote(conversation: Conversation, source: string): Promise<void> {
  if (source.length > MAX_NOTE_LENGTH) {
    throw new UserError(
      'too-large',
      `Not saved: a note can have at most ${MAX_NOTE_LENGTH} characters. Shorten or split it.`,
    )
  }
  const secrets = await detectSecrets(conversation, source)
  if (secrets.length === 0) return
  throw new UserError(
    'secret',
    `Not saved: the note contains ${secrets.join(' and ')}. Note where a secret is stored, not its value.`,
  )
}

/** Finds a note other than `file` with nearly the same terms as `source`. */
export async function findDuplicate(
  project: Project,
  file: string | undefined,
  source: string,
): Promise<Note | undefined> {
  const { text } = await parseNote(source)
  const terms = new Set(tokenizeQuery(text))
  const isSimilar = (note: Note): boolean => {
    const other = new Set(tokenizeQuery(note.text))
    // Claude Code's notes cannot be replaced, so a correction to one must not count as a duplicate.
    if (note.scope === 'claude' || terms.size === 0) return note.text === text
    return terms.intersection(other).size >= DUPLICATE_OVERLAP * terms.union(other).size
  }
  return (await readNotes(project)).find(
    (note) => isSimilar(note) && (!file || resolveRealPath(note.file) !== resolveRealPath(file)),
  )
}

/** Validates every note that the model writes, whichever tool writes it. */
export async function validateNoteWrite(conversation: Conversation, file: string, source: string): Promise<void> {
  const { project } = conversation
  await validateNote(conversation, source)
  const duplicate = await findDuplicate(project, file, source)
  if (duplicate) {
    const hint = duplicate.scope === 'claude' ? '' : ' If it is out of date, replace that one.'
    throw new UserError(
      'duplicate',
      `Not saved: the ${duplicate.scope} note "${duplicate.name}" already says: ${duplicate.summary}${hint}`,
    )
  }
  if (isInside(resolveRealPath(getNotesDirectory(project, 'private')), resolveRealPath(file))) updateState(project)
}

export async function rememberForModel(
  conversation: Conversation,
  { name, text, team }: { name: string; text: string; team?: boolean | undefined },
): Promise<ToolResult> {
  const { project } = conversation
  const scope = team ? 'team' : 'private'
  // A note that was written as a file may have a name that is not a slug.
  const known = (await readNotes(project)).find((note) => note.scope === 'private' && !team && note.name === name)
  const file = known?.file ?? getNotePath(project, scope, name)
  const exists = statIfPresent(file) !== undefined
  if (!text.trim()) {
    if (!exists) throw new UserError('missing', `There is no ${scope} note "${name}".`)
    await withNotesLock(project, () => applyNoteChanges(project, scope, new Map([[file, undefined]])))
    return { content: 'Deleted.' }
  }
  await validateNoteWrite(conversation, file, text)
  const content = await withNotesLock(project, () => {
    // The model intends to replace only a note that it could have seen.
    const isConflict = getKnownNotes(conversation).isChangedElsewhere(file)
    const target = isConflict ? findUnusedPath(project, scope, name) : file
    const verb = statIfPresent(target) ? 'Replaced' : 'Saved'
    applyNoteChanges(project, scope, new Map([[target, text]]))
    getKnownNotes(conversation).add(target, text)
    const reason = isConflict ? ` Another conversation has meanwhile written ${file}, which was kept.` : ''
    return `${verb} ${getMarkdownStem(target)}.${reason}`
  })
  grantNotesAccess(conversation)
  return { content, display: { kind: 'markdown', text } }
}

/** Runs `action` while no other conversation or process changes this repository's notes. */
export function withNotesLock<Result>(project: Project, action: () => Result): Promise<Result> {
  mkdirSync(dirname(getMemoryDirectory(project)), { recursive: true, mode: 0o700 })
  return withFileLock(getMemoryDirectory(project), action)
}

/** Saves `text` in a new file named after `name`, and returns its path. */
export function addNote(conversation: Conversation, scope: WritableScope, name: string, text: string): Promise<string> {
  const { project } = conversation
  return withNotesLock(project, () => {
    const file = findUnusedPath(project, scope, name)
    applyNoteChanges(project, scope, new Map([[file, text]]))
    getKnownNotes(conversation).add(file, text)
    return file
  })
}

/**
 * Writes the new text of each file in `changes`, or deletes the file if it has none. Returns the directory with backups
 * of the old contents. Requires `withNotesLock`.
 */
export function applyNoteChanges(
  project: Project,
  scope: WritableScope,
  changes: Map<string, string | undefined>,
): string {
  const escapingFile = scope === 'team' && changes.keys().find((file) => !isInside(project.root, resolveRealPath(file)))
  if (escapingFile)
    throw new UserError('outside', `Not saved: ${escapingFile} resolves through a symlink to outside the project.`)
  updateState(project)
  const history = join(getMemoryDirectory(project), 'history')
  const version = join(history, new Date().toISOString().replaceAll(':', '-'))
  for (const file of changes.keys()) {
    const old = readText(file)
    if (old !== undefined) replaceFile(join(version, file.slice(getNotesDirectory(project, scope).length)), old)
  }
  // Writes precede deletions, so that nothing is lost if the process is killed in between.
  for (const [file, text] of changes) if (text) replaceFile(file, `${text.trim()}\n`, scope === 'team' ? 0o666 : 0o600)
  for (const [file, text] of changes) if (!text) rmSync(file, { force: true })
  for (const old of listDirectory(history).slice(0, -MAX_VERSIONS))
    rmSync(join(history, old), { recursive: true, force: true })
  return version
}

/** Returns a path for a new note, which stays unused as long as `withNotesLock` is held. */
export function findUnusedPath(project: Project, scope: WritableScope, name: string): string {
  const first = getNotePath(project, scope, name)
  let file = first
  for (let count = 2; statIfPresent(file); count++) file = first.replace(/\.md$/, `-${count}.md`)
  return file
}
