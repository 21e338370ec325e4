import { dirname, join } from 'node:path'
import { formatCount, stripControlCharacters, UserError } from '@reins/base'
import type { CommandResult, Conversation, PickerItem } from '@reins/runtime'
import type { Journal } from './journal.ts'
import { isReportable, protectOnlyCopies, type Restoration, RISKS } from './plan.ts'
import { formatPreview } from './preview.ts'
import { formatLine, formatName, formatPath, formatPlan, formatUnrecorded, limitLines } from './report.ts'
import { createBackupName, restorePlan } from './restore.ts'
import { NOTHING_UNRECORDED, type Unrecorded } from './unrecorded.ts'

const MAX_REPORTED_LINES = 30

/** How to treat a file that someone else may also have changed. */
export type ConflictResolution = 'keep' | 'overwrite'

export interface RewindJob {
  conversation: Conversation
  journal: Journal
  seq: number
  plan: Restoration[]
  unrecorded?: Unrecorded
  /** The job only repairs a file of a rewind that still has to be finished or undone. */
  isUnfinished?: boolean
  /** The ID of the conversation that the rewind leaves, and the switch to the next one. */
  left?: string
  next?: Extract<CommandResult, { kind: 'switch' }>
}

/** Applies a rewind, once the user has decided what to do with edits that may not be the agent's. */
export function applyRewind(job: RewindJob, resolution?: ConflictResolution): CommandResult {
  const atRisk = job.plan.filter(({ risk, skipReason }) => risk && !skipReason)
  if (resolution) return restoreAllExcept(resolution === 'keep' ? atRisk : [], job)
  const files = atRisk.filter(isReportable)
  if (files.length > 0 && job.conversation.host?.ask) return createConflictPicker(job, atRisk)
  // An ignored file, such as a log that a test rewrote, does not block a non-interactive rewind.
  const blocking = files.filter(({ risk }) => risk !== 'ignored')
  if (blocking.length === 0) return restoreAllExcept(files, job)
  const names = limitLines(blocking.map(formatName), MAX_REPORTED_LINES).join(', ')
  throw new UserError(
    'other-edits',
    `${formatCount(blocking.length, 'file')} may contain edits of your own: ${names}. Nothing was restored. ` +
      'Add "keep" to leave them as they are, or "overwrite" to restore them too.',
  )
}

function restoreAllExcept(kept: Restoration[], job: RewindJob): CommandResult {
  const { conversation, journal, seq, isUnfinished, left, next, unrecorded = NOTHING_UNRECORDED } = job
  const plan = protectOnlyCopies(job.plan, kept)
  const keptPaths = new Set(kept.map(({ path }) => path))
  const keptParents = new Set(kept.map(({ path }) => dirname(path)))
  const chosen = plan.filter(({ path, skipReason }) => !skipReason && !keptPaths.has(path))
  const failures =
    chosen.length > 0 || next ? restorePlan(conversation, journal, chosen, { seq, left, isUnfinished }) : []
  const failedPaths = new Set(failures.map(({ path }) => path))
  const restored = chosen.filter((restoration) => isReportable(restoration) && !failedPaths.has(restoration.path))
  const planPaths = new Set(plan.filter(({ skipReason }) => skipReason).map(({ path }) => path))
  const notRestored = [
    ...failures.map(({ path, reason }) =>
      formatLine('failed', formatPath(path, conversation.directory), stripControlCharacters(reason)),
    ),
    ...kept
      .filter((each) => isReportable(each) || !keptParents.has(each.path))
      .map((each) => formatLine('keep', formatName(each), each.risk && RISKS[each.risk])),
    ...formatPlan(plan.filter(({ skipReason }) => skipReason)),
    ...formatUnrecorded(
      unrecorded.directories.filter(({ path }) => !planPaths.has(path)),
      conversation.directory,
    ),
  ]
  const hasRestored = chosen.length > failures.length
  const subject = restored.length > 0 ? formatCount(restored.length, 'file') : 'only directories'
  const text = [
    hasRestored ? `Restored ${subject}. /rewind undo reverts this.` : 'No file was restored.',
    ...shortenReport(notRestored, journal),
    ...unrecorded.warnings.map(stripControlCharacters),
  ].join('\n')
  // After a failure the conversation is not switched, so that the user sees the message and can retry the rewind.
  if (next && failures.length === 0) {
    if (restored.length + notRestored.length + unrecorded.warnings.length > 0) conversation.notify('info', text)
    return next
  }
  if (restored.length > 0) {
    const names = limitLines(formatPlan(restored), MAX_REPORTED_LINES).join('\n')
    conversation.remind(`The user restored these files to an earlier state, so read them again before use:\n${names}`)
  }
  return { kind: 'text', text, isError: failures.length > 0 }
}

/** Every file that was not restored must be listed, so a long list is written to a file. */
function shortenReport(lines: string[], journal: Journal): string[] {
  if (lines.length <= MAX_REPORTED_LINES) return lines
  const name = join(createBackupName(), 'not-restored.txt')
  try {
    journal.saveBackup(name, Buffer.from(`${lines.join('\n')}\n`), false)
  } catch {
    return lines
  }
  return [...limitLines(lines, MAX_REPORTED_LINES), `The full list is in ${join(journal.backupsDirectory, name)}`]
}

/** The first choice discards nothing that the user may have saved. */
function createConflictPicker(job: RewindJob, atRisk: Restoration[]): CommandResult {
  const countFiles = (plan: Restoration[]): number => plan.filter(isReportable).length
  const createChoice = (label: string, kept: Restoration[]): PickerItem => ({
    label,
    detail: kept.length < atRisk.length ? 'can be undone' : undefined,
    preview: () => formatPreview(job.journal, atRisk, job.unrecorded, job.conversation.directory),
    choose: () => restoreAllExcept(kept, job),
  })
  const [total, others] = [countFiles(atRisk), atRisk.filter(({ risk }) => risk !== 'concurrent')]
  const concurrentCount = total - countFiles(others)
  return {
    kind: 'picker',
    title:
      concurrentCount === total
        ? `${formatCount(total, 'file')} changed while a command ran, by the command or by you`
        : `${formatCount(total, 'file')} may contain edits of your own`,
    items: [
      createChoice('Keep them, and restore the rest', atRisk),
      ...(concurrentCount > 0 && concurrentCount < total
        ? [
            createChoice(
              `Restore only the ${formatCount(concurrentCount, 'file')} marked "${RISKS.concurrent}"`,
              others,
            ),
          ]
        : []),
      createChoice('Restore them too', []),
      { label: 'Cancel', choose: () => ({ kind: 'none' }) },
    ],
  }
}
