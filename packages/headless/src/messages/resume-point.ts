import { createHash } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import { UserError } from '@reins/base'
import { type ConversationEvent, findRecordDirectory, loadSavedHistory, type OpenOptions } from '@reins/runtime'

/**
 * Computes the UUID of the `assistant` message for one block of a reply. It is derived from the log, so it can be
 * recomputed on resume.
 */
export function computeBlockUuid(replyId: string, index: number): string {
  const hex = createHash('sha256').update(`${replyId} ${index}`).digest('hex')
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5')
}

/**
 * `--resume-session-at`: returns the sequence number at which to fork to drop everything after message `uuid`, or
 * undefined if nothing follows it.
 */
export async function findForkPoint(
  ctx: Context,
  { project, resume }: OpenOptions,
  uuid: string,
): Promise<number | undefined> {
  const directory = typeof resume === 'string' && findRecordDirectory(project, resume)
  if (!directory) {
    throw new UserError('usage', '--resume-session-at requires --resume with the ID of a saved conversation.')
  }
  const messages = (await loadSavedHistory(ctx, { id: resume, directory })).filter(
    ({ type }) => type === 'prompt' || type === 'reply',
  )
  const containsMessage = (event: ConversationEvent): boolean =>
    event.type === 'reply' && event.content.some((_, index) => computeBlockUuid(event.id, index) === uuid)
  const messageIndex = messages.findIndex(containsMessage)
  const next = messages[messageIndex + 1]
  if (messageIndex >= 0 && next?.type !== 'reply') return next?.type === 'prompt' ? next.seq : undefined
  const reason = messageIndex < 0 ? `is not an assistant message of ${resume}` : 'is in the middle of a turn'
  throw new UserError(
    'no-message',
    `${uuid} ${reason}. --resume-session-at requires the last assistant message of a turn.`,
  )
}
