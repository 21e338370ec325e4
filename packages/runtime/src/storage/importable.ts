import { basename, join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { UserError } from '@reins/base'
import type { TaskState, TranscriptMessage } from '@reins/compat/transcripts'
import type { Project } from '@reins/config'
import {
  findRecordDirectory,
  getRecordsDirectory,
  iterateSavedConversations,
  type SavedConversation,
} from './record.ts'

/** The record key of the other CLI's `TaskState` at the latest import. The task tools merge it into their lists. */
export const IMPORTED_TASKS = 'imported.tasks'

/** A conversation saved by another agent CLI. Resuming it imports a copy with the same ID. */
export interface ImportableConversation extends Omit<SavedConversation, 'directory'> {
  /** The name of the agent CLI that saved the conversation. */
  savedBy: string
  /** Changes whenever that CLI writes to the conversation. */
  revision: string
  read(): Promise<ImportedContent>
}

export interface ImportedContent {
  thread: TranscriptMessage[]
  taskState: TaskState
}

/** Contains a symlink `ID.jsonl` for each export, to the file in which Claude Code continues it. */
export const getExportLinksDirectory = (project: Project): string =>
  join(project.paths.reinsHome, 'exports', 'v1', basename(getRecordsDirectory(project)))

interface Resumable {
  id: string
  /** Set unless the conversation has already been imported. */
  importable?: ImportableConversation
  notice?: string
}

/** The project's importable conversations, whether or not they have been imported, or those with this id or name. */
export async function listImportables(
  ctx: Context,
  project: Project,
  idOrName?: string,
): Promise<ImportableConversation[]> {
  return ctx.get('importService')?.listConversations(project, idOrName) ?? []
}

/**
 * Resolves `idOrName` to a saved conversation, or else to an importable one. Saved IDs and names take precedence. The
 * other CLI may have renamed a conversation that was already imported.
 */
export async function findResumable(ctx: Context, project: Project, idOrName: string): Promise<Resumable | undefined> {
  if (findRecordDirectory(project, idOrName)) return { id: idOrName }
  const saved = iterateSavedConversations(project).find(({ title }) => title === idOrName)
  if (saved) return { id: saved.id }
  const [importable] = await listImportables(ctx, project, idOrName)
  return importable && toResumable(project, importable)
}

/** Finds the conversation for `--from-claude`. Throws if there is none. */
export async function findLatestImportable(ctx: Context, project: Project, isScripted: boolean): Promise<Resumable> {
  const latest = await ctx.get('importService')?.findLatestConversation(project, isScripted)
  if (!latest) {
    throw new UserError(
      'no-conversation',
      `Claude Code has no conversation for ${project.directory} in ${project.paths.claudeHome}. Start Reins in the directory where you ran claude, with the same CLAUDE_CONFIG_DIR.`,
    )
  }
  const name = latest.title ?? latest.firstPrompt ?? latest.id
  return { ...toResumable(project, latest), notice: `Continuing ${latest.savedBy}'s conversation "${name}".` }
}

const toResumable = (project: Project, importable: ImportableConversation): Resumable => ({
  id: importable.id,
  ...(!findRecordDirectory(project, importable.id) && { importable }),
})
