import type { Context } from '@deepseek-ai/cordis'
import { formatCount, truncateToLine, UserError } from '@reins/base'
import type { Project } from '@reins/config'
import type { CommandResult, PickerItem } from '../commands/command.ts'
import type { Conversation } from '../conversation/conversation.ts'
import { extractText } from '../harness/messages.ts'
import { loadSavedHistory } from '../harness/saved-logs.ts'
import { findResumable, type ImportableConversation, listImportables } from '../storage/importable.ts'
import { findRecordDirectory, iterateSavedConversations, type SavedConversation } from '../storage/record.ts'

const MAX_LISTED = 1000
const MAX_NAME_LENGTH = 200
const PREVIEW_MESSAGES = 4
const PREVIEW_LENGTH = 160
const MINUTES_PER_UNIT = { day: 1440, hour: 60, minute: 1 }

export async function runResumeCommand(idOrName: string, { ctx, project, id }: Conversation): Promise<CommandResult> {
  if (!idOrName) return createResumePicker(ctx, project, id)
  if (await findResumable(ctx, project, idOrName)) return { kind: 'switch', to: { resume: idOrName } }
  throw new UserError('no-conversation', `No conversation has the id or name ${idOrName}. /resume lists them.`)
}

/**
 * Lists the project's saved and importable conversations, newest first. It needs no open conversation, so `--resume`
 * can also use it.
 */
export async function createResumePicker(
  ctx: Context,
  project: Project,
  excludedId?: string,
): Promise<Extract<CommandResult, { kind: 'picker' }>> {
  const byId = new Map<string, SavedConversation | ImportableConversation>()
  for (const saved of iterateSavedConversations(project).take(MAX_LISTED)) byId.set(saved.id, saved)
  for (const importable of await listImportables(ctx, project)) {
    // For an imported conversation, list whichever copy was updated last.
    const copy = byId.get(importable.id)
    if (!copy || copy.updatedAt < importable.updatedAt)
      byId.set(importable.id, { ...importable, title: copy?.title ?? importable.title })
  }
  const items = [...byId.values()]
    .filter(({ id }) => id !== excludedId)
    .toSorted((a, b) => b.updatedAt.getTime() - a.updatedAt.getTime())
    .map((saved): PickerItem => {
      const { id, title, firstPrompt, updatedAt } = saved
      const source = 'savedBy' in saved ? saved.savedBy : saved.isScripted && 'print mode'
      return {
        label: title ?? firstPrompt ?? id,
        detail: [formatRelativeTime(updatedAt), id.slice(0, 8), source].filter(Boolean).join(' · '),
        preview: async () =>
          formatPreview(await ('savedBy' in saved ? loadImportableMessages(saved) : loadSavedMessages(ctx, saved))),
        choose: () => ({ kind: 'switch', to: { resume: id } }),
      }
    })
  return {
    kind: 'picker',
    title: 'Resume a conversation',
    items,
    empty: 'This directory has no other saved conversation.',
  }
}

export function runForkCommand({ project, id }: Conversation): CommandResult {
  if (findRecordDirectory(project, id)) return { kind: 'switch', to: { resume: id, fork: true } }
  throw new UserError('no-conversation', 'This conversation is not saved, so there is nothing to fork.')
}

export function runRenameCommand(name: string, conversation: Conversation): CommandResult {
  const { record } = conversation
  if (!name.trim()) {
    return {
      kind: 'form',
      form: { title: 'Rename', fields: [{ name: 'name', label: 'Name', kind: 'text', initial: record.title }] },
      submit: (answers) => runRenameCommand(String(answers['name'] ?? ''), conversation),
    }
  }
  record.title = truncateToLine(name, MAX_NAME_LENGTH)
  conversation.emit({ type: 'changed', what: 'title' })
  return { kind: 'text', text: `This conversation is now called "${record.title}".` }
}

interface PreviewMessage {
  author: string
  text: string
}

async function loadSavedMessages(ctx: Context, saved: SavedConversation): Promise<PreviewMessage[]> {
  return (await loadSavedHistory(ctx, saved)).flatMap((event) => {
    if (event.type === 'prompt') return [{ author: 'You', text: event.text }]
    return event.type === 'reply' ? [{ author: 'Reins', text: extractText(event.content) }] : []
  })
}

async function loadImportableMessages(importable: ImportableConversation): Promise<PreviewMessage[]> {
  return (await importable.read()).thread.flatMap((message) => {
    if (message.kind === 'reply') return [{ author: importable.savedBy, text: message.text }]
    const parts = message.kind === 'prompt' ? message.parts : []
    return parts.flatMap((part) => (part.type === 'text' ? [{ author: 'You', text: part.text }] : []))
  })
}

function formatPreview(messages: PreviewMessage[]): string {
  return messages
    .filter(({ text }) => text.trim())
    .slice(-PREVIEW_MESSAGES)
    .map(({ author, text }) => `**${author}:** ${truncateToLine(text, PREVIEW_LENGTH)}`)
    .join('\n')
}

function formatRelativeTime(date: Date): string {
  const minutes = (Date.now() - date.getTime()) / 60_000
  const unit = Object.entries(MINUTES_PER_UNIT).find(([, size]) => minutes >= size)
  return unit ? `${formatCount(Math.floor(minutes / unit[1]), unit[0])} ago` : 'just now'
}
