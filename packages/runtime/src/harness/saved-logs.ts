import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { SessionId } from '@deepseek-ai/dsh-session'
import { UserError } from '@reins/base'
import type { ConversationEvent } from '../conversation/events.ts'
import type { SavedConversation } from '../storage/record.ts'
import { TypedPrompts } from '../storage/typed-prompts.ts'
import { toConversationEvents } from './log-events.ts'

/** Reads the history of conversation `id` from its log, whether or not it is open. */
export async function loadSavedHistory(
  ctx: Context,
  { id, directory }: Pick<SavedConversation, 'id' | 'directory'>,
): Promise<ConversationEvent[]> {
  return toConversationEvents((await ctx.sessionPersistence.inspect(SessionId(id))).events, new TypedPrompts(directory))
}

/** Returns the working directory of every saved log, with duplicates. */
export async function listLogDirectories(ctx: Context): Promise<string[]> {
  return (await ctx.sessionPersistence.list()).flatMap(({ cwd }) => cwd ?? [])
}

/** dsh has no API for deleting a log. It stores each one in a directory named after the session. */
export async function deleteLogs({ sessionPersistence: logs }: Context, ids: ReadonlySet<string>): Promise<void> {
  for (const header of await logs.list()) {
    const file = ids.has(header.id) && logs.locate(header)?.path
    if (file) await rm(basename(dirname(file)) === header.id ? dirname(file) : file, { recursive: true, force: true })
  }
}

/**
 * Whether a log exists for `id` without a record. dsh creates the log before the first prompt, which may then be
 * blocked.
 */
export async function hasUnusedLog(
  ctx: Context,
  saved: Pick<SavedConversation, 'id' | 'directory'>,
  cwd: string,
): Promise<boolean> {
  const { id } = saved
  const file = ctx.sessionPersistence.locate({ version: 0, id: SessionId(id), createdAt: 0, cwd })?.path
  if (!file || !existsSync(file)) return false
  if ((await loadSavedHistory(ctx, saved)).length > 0)
    throw new UserError('id-in-use', `The session id ${id} is already in use.`)
  return true
}
