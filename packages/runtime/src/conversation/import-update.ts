import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { type SessionEvent, SessionId } from '@deepseek-ai/dsh-session'
import { getErrorMessage, tryAcquireLock } from '@reins/base'
import type { TaskState } from '@reins/compat/transcripts'
import type { Project } from '@reins/config'
import * as z from 'zod/mini'
import {
  type ImportableConversation,
  IMPORTED_TASKS,
  type ImportedContent,
  listImportables,
} from '../storage/importable.ts'
import { ConversationRecord, findRecordDirectory } from '../storage/record.ts'

/** The `revision` of the transcript when it was last imported, so that an unchanged one is not read again. */
const IMPORTED_REVISION = 'imported.revision'

export interface ImportUpdate {
  /** The transcript's revision, to store in the record once `events` are saved. */
  revision: string
  taskState: TaskState
  /** The full log, with the new messages appended. */
  events: readonly SessionEvent[]
  notice: string | undefined
}

interface UpdateRequest {
  project: Project
  id: string
  record: ConversationRecord
  /** Whether to append to the saved log, which needs the conversation's lock. A fork leaves the original unchanged. */
  isInPlace: boolean
}

/** Imports what another program has added to conversation `id` since Reins copied it. */
export async function updateImport(
  ctx: Context,
  { project, id, record, isInPlace }: UpdateRequest,
): Promise<ImportUpdate | undefined> {
  const source = await readChangedTranscript(ctx, project, id, record)
  if (!source) return undefined
  const { revision, savedBy, thread, taskState } = source
  const { createUpdateEvents } = await import('../harness/import-update.ts')
  const logs = ctx.sessionPersistence
  const log = await (isInPlace ? logs.load(SessionId(id)) : logs.inspect(SessionId(id)))
  const added = await createUpdateEvents(ctx, log, thread, savedBy)
  if (isInPlace) await logs.append(SessionId(id), added)
  const notice = added.length > 0 ? `Imported the messages that ${savedBy} has added to this conversation.` : undefined
  return { revision, taskState, events: [...log.events, ...added], notice }
}

/** Call this after the imported messages are saved. */
export function recordImport(
  record: ConversationRecord,
  { revision, taskState }: Pick<ImportUpdate, 'revision' | 'taskState'>,
): void {
  record.set(IMPORTED_TASKS, taskState)
  record.set(IMPORTED_REVISION, revision)
}

/**
 * For a front end that shows a saved conversation without opening it. It does nothing while the conversation is open.
 */
export async function updateClosedImport(ctx: Context, project: Project, id: string): Promise<void> {
  const directory = findRecordDirectory(project, id)
  // The lock is taken only for an import, since it makes a simultaneous resume fork the conversation.
  if (!directory || (await listImportables(ctx, project, id).catch(() => [])).length === 0) return
  const release = tryAcquireLock(join(project.paths.reinsHome, 'locks'), id)
  if (!release) return
  try {
    const record = new ConversationRecord(directory, directory)
    const update = await updateImport(ctx, { project, id, record, isInPlace: true })
    if (update) recordImport(record, update)
  } finally {
    release()
  }
}

/** An unreadable transcript is reported, and does not prevent the imported copy from opening. */
async function readChangedTranscript(
  ctx: Context,
  project: Project,
  id: string,
  record: ConversationRecord,
): Promise<(ImportableConversation & ImportedContent) | undefined> {
  try {
    const source = (await listImportables(ctx, project, id)).find((found) => found.id === id)
    if (!source || source.revision === record.get(IMPORTED_REVISION, z.string())) return undefined
    return { ...source, ...(await source.read()) }
  } catch (error) {
    const message = `Conversation ${id} may lack messages that were added since its import. ${getErrorMessage(error)}`
    project.report({ kind: 'broken', message })
    return undefined
  }
}
