import { UserError } from '@reins/base'
import type { ControlRequest, Conversation } from '@reins/runtime'
import { findMessageSeq } from './state-checkpoints.ts'
import { isReportable, listChangesSince, planSdkReversal, SKIP_REASONS } from './plan.ts'
import { countLines } from './preview.ts'
import { describeUnrecorded, formatName } from './report.ts'
import { type Failure, restorePlan } from './restore.ts'
import { isCheckpointing } from './settings.ts'
import { getCurrentSeq, getTracker } from './tracker.ts'
import { findUnrecorded } from './unrecorded.ts'

/** The Agent SDK's `RewindFilesResult`. `skipped` and `warnings` are our additions. */
interface RewindFilesResult {
  canRewind: boolean
  error?: string
  filesChanged?: string[]
  insertions?: number
  deletions?: number
  skippedLinks?: number
  skipped?: Failure[]
  warnings?: string[]
}

export async function rewindFiles(conversation: Conversation, request: ControlRequest): Promise<RewindFilesResult> {
  const isDryRun = request['dry_run'] === true
  const reject = (error: string): RewindFilesResult => {
    // SDK callers may ignore the result of a real rewind, so its failure must throw.
    if (isDryRun) return { canRewind: false, error }
    throw new UserError('no-rewind', error)
  }
  if (!isCheckpointing(conversation.project)) return reject('File rewinding is not enabled.')
  const messageId = String(request['user_message_id'])
  const seq = findMessageSeq(conversation, messageId)
  if (seq === undefined) return reject('No file checkpoint found for this message.')
  const tracker = getTracker(conversation)
  await tracker.synchronize()
  const { journal } = tracker
  const { directories, warnings } = await findUnrecorded(journal, seq, conversation.project)
  const fullPlan = planSdkReversal(journal, listChangesSince(journal, seq))
  const plan = fullPlan.filter(({ skipReason }) => !skipReason)
  const files = plan.filter(isReportable)
  const atRisk = files.filter(({ risk }) => risk).map(formatName)
  if (atRisk.length > 0) {
    const hint = `Send "/rewind ${messageId} code keep" to leave them out, or "overwrite" in place of "keep".`
    return reject(`These may contain edits of the user's: ${atRisk.join(', ')}. ${hint}`)
  }
  const skipped = [
    ...fullPlan
      .filter(isReportable)
      .flatMap(({ path, skipReason }) => (skipReason ? { path, reason: SKIP_REASONS[skipReason] } : [])),
    ...directories.map((directory) => ({ path: directory.path, reason: describeUnrecorded(directory) })),
  ]
  const result = {
    canRewind: true,
    filesChanged: files.map(({ path }) => path),
    ...countLines(journal, files),
    ...(skipped.length > 0 && { skipped }),
    ...(warnings.length > 0 && { warnings }),
  }
  if (isDryRun) return result
  const failures = plan.length > 0 ? restorePlan(conversation, journal, plan, { seq: getCurrentSeq(conversation) }) : []
  if (failures.length > 0)
    return reject(
      `Some files could not be restored: ${failures.map(({ path, reason }) => `${path}: ${reason}`).join('; ')}`,
    )
  const skippedLinks = fullPlan.filter(
    ({ skipReason }) => skipReason === 'redirected' || skipReason === 'noSnapshot',
  ).length
  return { ...result, skippedLinks }
}
