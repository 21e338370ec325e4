import {
  escapeReminderTags,
  formatCount,
  searchDefinitions,
  stateFor,
  tokenizeQuery,
  truncateToLine,
} from '@reins/base'
import { markFolder } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'
import { consolidateInBackground } from './consolidate.ts'
import { getNotesDirectory } from './paths.ts'
import { formatIndexLine, INDEX_BYTES, type Note, readNotes, takeWithinBudget } from './notes.ts'
import { grantNotesAccess } from './save.ts'

const INDEX_HEADING = 'Notes from earlier conversations, perhaps out of date.'
const RECALL_BYTES = 3000
const MAX_RECALLED = 3
const MAX_QUERY_LENGTH = 4000

const grantClaudeNotesAccess = stateFor((conversation: Conversation): void => {
  markFolder(conversation, getNotesDirectory(conversation.project, 'claude'), 'read')
})

/**
 * Sends the model the index lines that it lacks, and the notes that are relevant to `prompt`. What it already has is
 * derived from the history, so this is also correct after a resume, a rewind or a compaction.
 */
export async function recallNotes(conversation: Conversation, prompt: string): Promise<void> {
  const { ctx, project } = conversation
  const notes = await readNotes(project)
  if (notes.length === 0) return
  grantNotesAccess(conversation)
  grantClaudeNotesAccess(conversation)
  const reminders = conversation.listReminders()
  // The history contains the notes with API keys masked.
  const masked = ctx.models.mask(project, notes)
  const indexed = masked.filter(({ scope }) => scope !== 'claude')
  const lines = sendIndex(conversation, indexed, reminders)
  // The index line of a short note contains its full text.
  const isKnown = (note: Note): boolean => note.summary === note.text && lines.has(formatIndexLine(note))
  const relevant = searchNotes(masked, prompt, MAX_RECALLED * 2)
    .filter((note) => !isKnown(note) && isRelevant(note, prompt))
    .slice(0, MAX_RECALLED)
    .map(formatRecalledNote)
  for (const text of takeWithinBudget(relevant, RECALL_BYTES)) if (!reminders.includes(text)) conversation.remind(text)
  consolidateInBackground(conversation, notes)
}

/** Returns the best matches, ranked by BM25. */
export function searchNotes(notes: Note[], query: string, limit: number): Note[] {
  const entries = notes.map((note) => ({ note, name: note.name, description: `${note.summary}\n${note.text}` }))
  return searchDefinitions(entries, query, limit).map(({ note }) => note)
}

/** One shared term is a coincidence, unless it is in the note's name. */
function isRelevant({ name, summary, text }: Note, prompt: string): boolean {
  const queryTerms = new Set(tokenizeQuery(prompt.slice(0, MAX_QUERY_LENGTH)))
  const countSharedTerms = (content: string): number => queryTerms.intersection(new Set(tokenizeQuery(content))).size
  return countSharedTerms(name) > 0 || countSharedTerms(`${summary}\n${text}`) > 1
}

function formatRecalledNote({ file, text }: Note): string {
  const maxBytes = RECALL_BYTES / 2
  const body =
    Buffer.byteLength(text) > maxBytes ? `${Buffer.from(text).toString('utf8', 0, maxBytes)}\n(Truncated.)` : text
  return escapeReminderTags(
    `A note that may be relevant, and may be out of date (${truncateToLine(file, 300)}):\n${body}`,
  )
}

/** Sends the missing index lines. Returns every line that the model now has. */
function sendIndex(conversation: Conversation, notes: Note[], reminders: string[]): Set<string> {
  const { project } = conversation
  const known = new Set(reminders.filter((text) => text.startsWith(INDEX_HEADING)).flatMap((text) => text.split('\n')))
  const listed = takeWithinBudget(notes.map(formatIndexLine), INDEX_BYTES)
  const newLines = listed.filter((line) => !known.has(line))
  if (newLines.length === 0) return known
  const directories = (['private', 'team'] as const)
    .filter((scope) => notes.some((note) => note.scope === scope))
    .map((scope) => `${getNotesDirectory(project, scope)}${scope === 'team' ? ' (team)' : ''}`)
  const omittedCount = notes.length - listed.length
  const heading = `${INDEX_HEADING} Each is NAME.md in ${directories.join(' or ')}:`
  conversation.remind(
    [heading, ...newLines, ...(omittedCount > 0 ? [`and ${formatCount(omittedCount, 'older note')}`] : [])].join('\n'),
  )
  return known.union(new Set(newLines))
}
