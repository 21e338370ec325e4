import { formatCount, truncateToLine, UserError } from '@reins/base'
import { type CommandResult, type Conversation, findRecordDirectory, type PickerItem } from '@reins/runtime'
import { applyRewind, type ConflictResolution, type RewindJob } from './confirm.ts'
import { isFileOrSymlink } from './file-state.ts'
import { Journal } from './journal.ts'
import { listChangesSince, listTornEdits, planReversal, planSdkReversal, type Restoration } from './plan.ts'
import { formatPreview } from './preview.ts'
import { isCheckpointing } from './settings.ts'
import { findMessageSeq } from './state-checkpoints.ts'
import { getCurrentSeq, getTracker } from './tracker.ts'
import { findUnrecorded } from './unrecorded.ts'

const USAGE =
  'Use /rewind, /rewind NUMBER [code|conversation|both], /rewind undo or /rewind recover. ' +
  'Add "keep" or "overwrite" to say what happens to files that you changed too.'

const SCOPES = {
  both: 'Restore code and conversation',
  conversation: 'Restore conversation',
  code: 'Restore code',
}
type RewindScope = keyof typeof SCOPES

/** The state before the first prompt of a turn. A conversation can be forked only between turns. */
interface Checkpoint {
  /** The `seq` of the start of the prompt's turn. */
  seq: number
  text: string
}

export async function runRewindCommand(args: string, conversation: Conversation): Promise<CommandResult> {
  await getTracker(conversation).synchronize()
  const [subject = '', ...words] = args.split(/\s+/)
  const scope = (['both', 'conversation', 'code'] as const).find((word) => words.includes(word))
  const resolution = (['keep', 'overwrite'] as const).find((word) => words.includes(word))
  if (words.length > [scope, resolution].filter(Boolean).length) throw new UserError('bad-arguments', USAGE)
  if (subject === '') return createCheckpointPicker(conversation)
  if (subject === 'undo') return undoRewind(conversation, resolution)
  if (subject === 'recover') return recoverTornEdits(conversation)
  const checkpoints = conversation.log.listTurnPrompts()
  const messageSeq = findMessageSeq(conversation, subject)
  const checkpoint =
    messageSeq === undefined ? checkpoints[Number(subject) - 1] : checkpoints.find(({ seq }) => seq >= messageSeq)
  if (!checkpoint) throw new UserError('bad-arguments', `This conversation has no prompt ${subject}. ${USAGE}`)
  if (!scope) return createScopePicker(conversation, checkpoint)
  const planner = messageSeq === undefined ? planReversal : planSdkReversal
  const job = scope === 'conversation' ? createJob(conversation, []) : await planJob(conversation, checkpoint, planner)
  return rewindTo(checkpoint, scope, job, resolution)
}

function createJob(conversation: Conversation, plan: Restoration[]): RewindJob {
  return { conversation, journal: getTracker(conversation).journal, seq: getCurrentSeq(conversation), plan }
}

async function planJob(conversation: Conversation, { seq }: Checkpoint, planner = planReversal): Promise<RewindJob> {
  const { journal } = getTracker(conversation)
  const unrecorded = await findUnrecorded(journal, seq, conversation.project)
  return { ...createJob(conversation, planner(journal, listChangesSince(journal, seq))), unrecorded }
}

function createCheckpointPicker(conversation: Conversation): CommandResult {
  const { journal } = getTracker(conversation)
  const changes = journal.changes.filter(
    ({ by, before, after }) => by !== 'rewind' && by !== 'other' && [before, after].some(isFileOrSymlink),
  )
  const items = conversation.log.listTurnPrompts().map((checkpoint, index, all): PickerItem => {
    const inTurn = changes.filter(({ seq }) => seq >= checkpoint.seq && seq < (all[index + 1]?.seq ?? Infinity))
    const { size } = new Set(inTurn.map(({ path }) => path))
    return {
      label: `${index + 1}. ${truncateToLine(checkpoint.text.slice(0, 1000), 80)}`,
      detail: size > 0 ? `changed ${formatCount(size, 'file')}` : undefined,
      preview: () => formatPreview(journal, planReversal(journal, listChangesSince(journal, checkpoint.seq))),
      choose: () => createScopePicker(conversation, checkpoint),
    }
  })
  const undoItem: PickerItem = {
    label: 'Undo the last rewind',
    preview: () => formatPreview(journal, planUndo(journal)),
    choose: () => undoRewind(conversation),
  }
  return {
    kind: 'picker',
    title: 'Rewind to before which prompt?',
    items: [...items.toReversed(), ...(journal.lastRewind ? [undoItem] : [])],
    empty: 'There is nothing to rewind yet.',
  }
}

async function createScopePicker(conversation: Conversation, checkpoint: Checkpoint): Promise<CommandResult> {
  const job = await planJob(conversation, checkpoint)
  const { journal, plan, unrecorded } = job
  const hasRestorableFiles = plan.some(({ skipReason }) => !skipReason)
  const scopes: RewindScope[] = hasRestorableFiles ? ['both', 'conversation', 'code'] : ['conversation']
  const noChangeText = isCheckpointing(conversation.project) ? 'No file would change.' : 'File checkpointing is off.'
  const items = scopes
    .filter((scope) => scope === 'code' || isSaved(conversation))
    .map((scope): PickerItem => {
      // If no file can be restored, the only remaining option must list the changed files.
      const includesCode = scope !== 'conversation' || (!hasRestorableFiles && isCheckpointing(conversation.project))
      return {
        label: SCOPES[scope],
        preview: () => (includesCode ? formatPreview(journal, plan, unrecorded, conversation.directory) : noChangeText),
        choose: () => rewindTo(checkpoint, scope, includesCode ? job : createJob(conversation, [])),
      }
    })
  return {
    kind: 'picker',
    title: `Rewind to before "${truncateToLine(checkpoint.text.slice(0, 1000), 60)}"`,
    items: [...items, { label: 'Never mind', choose: () => createCheckpointPicker(conversation) }],
  }
}

const isSaved = (conversation: Conversation): boolean => conversation.ctx.conversations.isSaved(conversation)

function rewindTo(
  checkpoint: Checkpoint,
  scope: RewindScope,
  job: RewindJob,
  resolution?: ConflictResolution,
): CommandResult {
  const { conversation } = job
  if (scope === 'code') return applyRewind(job, resolution)
  if (!isSaved(conversation))
    throw new UserError('not-saved', 'This conversation is not saved, so only its code can be rewound.')
  const to = { resume: conversation.id, forkAt: checkpoint.seq }
  return applyRewind(
    { ...job, left: conversation.id, next: { kind: 'switch', to, draft: checkpoint.text } },
    resolution,
  )
}

function planUndo(journal: Journal): Restoration[] {
  const ids = new Set(journal.lastRewind?.changes)
  const changes = journal.changes.filter(({ id }) => ids.has(id))
  return planReversal(journal, changes)
}

function undoRewind(conversation: Conversation, resolution?: ConflictResolution): CommandResult {
  const { journal } = getTracker(conversation)
  const last = journal.lastRewind
  if (!last) throw new UserError('no-rewind', 'There is no rewind to undo.')
  const job = createJob(conversation, planUndo(journal))
  const original =
    last.left !== undefined && last.left !== conversation.id && findRecordDirectory(conversation.project, last.left)
  if (!original) return applyRewind(job, resolution)
  // Work continues in the original conversation, so the rewind is recorded in its journal.
  const originalJournal = new Journal(original, conversation.project.paths.reinsHome)
  const seq = originalJournal.lastRewind?.seq ?? job.seq
  originalJournal.mergeFork(journal, seq)
  const next = { kind: 'switch' as const, to: { resume: last.left } }
  return applyRewind({ ...job, journal: originalJournal, seq, next }, resolution)
}

function recoverTornEdits(conversation: Conversation): CommandResult {
  const { journal } = getTracker(conversation)
  const plan = planReversal(journal, listTornEdits(journal))
  if (plan.length === 0) return { kind: 'text', text: 'No write was interrupted.' }
  const isUnfinished = journal.unfinishedRewind !== undefined
  return applyRewind({ ...createJob(conversation, plan), isUnfinished }, 'overwrite')
}
