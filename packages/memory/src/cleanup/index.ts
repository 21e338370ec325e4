import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { getErrorMessage, replaceFile, statIfPresent } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import { DAY_MS } from './settings.ts'

export const name = 'reins-cleanup'

export function apply(ctx: Context): void {
  const sweeps = new WeakMap<Conversation, Promise<void>>()
  // Runs after the first turn, so that it never delays start-up.
  ctx.on('reins/event', (conversation, { type }) => {
    if (type !== 'turn-end' || conversation.parent || sweeps.has(conversation)) return
    const sweepPromise = sweepIfDue(conversation).catch((error: unknown) =>
      conversation.notify('warning', `Old data could not be deleted: ${getErrorMessage(error)}`),
    )
    sweeps.set(conversation, sweepPromise)
  })
  ctx.on('reins/close', (conversation) => sweeps.get(conversation))
}

/** Sweeps all projects once a day. A project with `cleanupPeriodDays` set is swept once per conversation. */
async function sweepIfDue({ ctx, project }: Conversation): Promise<void> {
  const timestampFile = join(project.paths.reinsHome, 'last-cleanup')
  const lastSweepMs = statIfPresent(timestampFile)?.mtimeMs
  const isDue = lastSweepMs === undefined || Date.now() - lastSweepMs > DAY_MS
  const hasPeriod = project.settings.get('cleanupPeriodDays') !== undefined
  if (isDue) replaceFile(timestampFile, '')
  // A new home directory has nothing to delete.
  if (hasPeriod || (isDue && lastSweepMs !== undefined))
    await (await import('./sweep.ts')).sweepOldData(ctx, project, isDue)
}
