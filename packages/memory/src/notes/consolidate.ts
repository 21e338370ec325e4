import { formatCount, getErrorMessage, readText, stateFor } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import { getNotePath } from './paths.ts'
import { formatIndexLine, INDEX_BYTES, type Note, readState, takeWithinBudget, updateState } from './notes.ts'
import { type Proposal, proposeNotes } from './proposals.ts'
import { applyNoteChanges, findUnusedPath, MAX_NOTE_LENGTH, validateNote, withNotesLock } from './save.ts'

const MAX_SENT_BYTES = 60_000
/** After an attempt, the next one waits for this many new or changed notes. */
const RETRY_AFTER_NOTES = 10
const TIMEOUT_MS = 120_000

const CONSOLIDATE_PROMPT = `These are a coding agent's notes on one repository, latest first. There are too many.
Merge notes that share a subject into one, so that far fewer remain. Keep every fact, command and preference exactly; where two notes disagree, the later one wins. Add nothing. List only the merged notes: a note that you leave out stays as it is.`

const getConsolidationState = stateFor((conversation: Conversation) => {
  const abort = new AbortController()
  conversation.agent.ctx.effect(() => () => abort.abort())
  return { signal: abort.signal, isRunning: false }
})

/** Only private notes are merged: team notes are project files, which change only at the user's request. */
export function consolidateInBackground(conversation: Conversation, allNotes: Note[]): void {
  const notes = allNotes.filter(({ scope }) => scope === 'private')
  if (Buffer.byteLength(notes.map(formatIndexLine).join('\n')) <= INDEX_BYTES) return
  const state = getConsolidationState(conversation)
  const triedAt = Number(readState(conversation.project)['consolidatedAt'] ?? 0)
  const isDue = triedAt === 0 || notes.filter(({ updatedAt }) => updatedAt > triedAt).length >= RETRY_AFTER_NOTES
  if (!isDue || state.isRunning) return
  state.isRunning = true
  const work = consolidateNotes(conversation, notes, state.signal).then(
    (text) => conversation.notify('info', text),
    (error: unknown) => {
      if (!state.signal.aborted)
        conversation.notify('warning', `The notes were not consolidated: ${getErrorMessage(error)}`)
    },
  )
  conversation.trackBackgroundWork(work.finally(() => (state.isRunning = false)))
}

/** Merges private notes, and returns a summary of the result. */
export async function consolidateNotes(
  conversation: Conversation,
  notes: Note[],
  signal: AbortSignal,
): Promise<string> {
  const { project } = conversation
  // A longer note would not fit in a merged one.
  const items = takeWithinBudget(
    notes.filter(({ source }) => source.length <= MAX_NOTE_LENGTH),
    MAX_SENT_BYTES,
    ({ source }) => source,
  )
  try {
    const proposals = await proposeNotes(conversation, {
      task: CONSOLIDATE_PROMPT,
      items,
      describe: ({ name, source }) => `${name}\n${source.trim()}`,
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    })
    for (const { text } of proposals) await validateNote(conversation, text)
    return await withNotesLock(project, () => applyMerges(conversation, proposals))
  } finally {
    if (!signal.aborted) updateState(project, { consolidatedAt: Date.now() + 1 })
  }
}

function applyMerges({ project }: Conversation, proposals: Proposal<Note>[]): string {
  const changes = new Map<string, string | undefined>()
  const counts = { before: 0, after: 0 }
  for (const { name, text, sources } of proposals) {
    // A note that was edited meanwhile is newer than what the model saw.
    const isCurrent = sources.every(({ file, source }) => !changes.has(file) && readText(file) === source)
    const preferredFile = getNotePath(project, 'private', name)
    const file = sources.some((note) => note.file === preferredFile)
      ? preferredFile
      : findUnusedPath(project, 'private', name)
    if (sources.length < 2 || !isCurrent || changes.has(file)) continue
    for (const note of sources) changes.set(note.file, undefined)
    changes.set(file, text)
    counts.before += sources.length
    counts.after++
  }
  if (changes.size === 0) return 'No notes could be merged.'
  const backupDirectory = applyNoteChanges(project, 'private', changes)
  return `Merged ${formatCount(counts.before, 'note')} into ${counts.after}. The old ones are in ${backupDirectory}.`
}
