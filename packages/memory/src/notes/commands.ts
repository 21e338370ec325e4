import { stripControlCharacters, truncateToLine, UserError } from '@reins/base'
import { editSettings } from '@reins/config'
import { type CommandResult, type Conversation, isAutoMemoryEnabled, type PickerItem } from '@reins/runtime'
import { instructionsCommand } from '../instructions/commands.ts'
import { consolidateNotes } from './consolidate.ts'
import { slugify, type WritableScope } from './paths.ts'
import { type Note, readNotes } from './notes.ts'
import { searchNotes } from './recall.ts'
import { addNote, applyNoteChanges, findDuplicate, validateNote, withNotesLock } from './save.ts'

const MAX_RESULTS = 20
const WORDS_IN_NAME = 5
const LABELS = { private: 'private', team: 'team', claude: 'Claude Code' }

export function requireMemory({ project }: Conversation): void {
  if (!isAutoMemoryEnabled(project)) throw new UserError('memory-off', 'Memory is off here. /memory on turns it on.')
}

export async function runMemoryCommand(
  args: string,
  conversation: Conversation,
  signal: AbortSignal,
): Promise<CommandResult> {
  const { project } = conversation
  if (args === 'on' || args === 'off') return setMemoryState(conversation, args)
  const notes = await readNotes(project)
  if (args === 'consolidate') {
    const privateNotes = notes.filter(({ scope }) => scope === 'private')
    return {
      kind: 'text',
      text:
        privateNotes.length < 2
          ? 'There is nothing to merge.'
          : await consolidateNotes(conversation, privateNotes, signal),
    }
  }
  const items = (args ? searchNotes(notes, args, MAX_RESULTS) : notes).map((note): PickerItem => ({
    label: stripControlCharacters(note.name),
    detail: `${LABELS[note.scope]} · ${truncateToLine(stripControlCharacters(note.summary), 80)}`,
    preview: () => stripControlCharacters(note.text),
    choose: () => createNoteActions(conversation, note),
  }))
  if (args) return { kind: 'picker', title: `Notes on "${truncateToLine(args, 40)}"`, items, empty: 'No note matches.' }
  const toggledState = isAutoMemoryEnabled(project) ? 'off' : 'on'
  return {
    kind: 'picker',
    title: notes.length > 0 ? 'Memory' : 'Memory: no notes yet. /remember saves one',
    items: [
      ...items,
      {
        label: 'Instruction files',
        detail: 'CLAUDE.md and rules',
        choose: () => instructionsCommand.run('', conversation, signal),
      },
      { label: `Turn memory ${toggledState}`, choose: () => setMemoryState(conversation, toggledState) },
    ],
  }
}

function createNoteActions(conversation: Conversation, note: Note): CommandResult {
  const { scope, file, name, source, text } = note
  const showResult: CommandResult = { kind: 'text', text: stripControlCharacters(`${file}\n\n${text}`) }
  if (scope === 'claude') return showResult
  const editForm: CommandResult = {
    kind: 'form',
    form: {
      title: stripControlCharacters(name),
      fields: [{ name: 'text', label: 'Note', kind: 'text', initial: source.trim() }],
    },
    submit: (answers) => saveNote(conversation, scope, file, String(answers['text'] ?? '')),
  }
  return {
    kind: 'picker',
    title: stripControlCharacters(name),
    items: [
      { label: 'Show', detail: file, choose: () => showResult },
      // A form field supports only one line.
      ...(source.trim().includes('\n') ? [] : [{ label: 'Edit', choose: () => editForm }]),
      { label: 'Delete', choose: () => saveNote(conversation, scope, file, '') },
    ],
  }
}

async function setMemoryState(conversation: Conversation, state: 'on' | 'off'): Promise<CommandResult> {
  const { project } = conversation
  await editSettings(project, 'user', () => [[['autoMemoryEnabled'], state === 'on']])
  conversation.emit({ type: 'changed', what: 'settings' })
  if (isAutoMemoryEnabled(project) === (state === 'on')) return { kind: 'text', text: `Memory is ${state}.` }
  const overridingSources = "this project's settings, --bare or CLAUDE_CODE_DISABLE_AUTO_MEMORY"
  return {
    kind: 'text',
    text: `Saved in your settings, but here ${overridingSources} override it.`,
    isError: true,
  }
}

export async function runRememberCommand(args: string, conversation: Conversation): Promise<CommandResult> {
  requireMemory(conversation)
  const { project, host } = conversation
  const text = args.replace(/^--team(?:\s+|$)/, '')
  const scope = text === args ? 'private' : 'team'
  if (!text) throw new UserError('bad-arguments', 'Usage: /remember [--team] TEXT')
  await validateNote(conversation, text)
  const name = slugify(text.split(/\s+/, WORDS_IN_NAME).join(' ')) || 'note'
  const saveAsNew = async (): Promise<CommandResult> => ({
    kind: 'text',
    text: `Saved in ${await addNote(conversation, scope, name, text)}`,
  })
  const duplicate = await findDuplicate(project, undefined, text)
  if (!duplicate) return saveAsNew()
  const title = stripControlCharacters(`The note "${duplicate.name}" already says: ${duplicate.summary}`)
  const { scope: duplicateScope } = duplicate
  if (duplicateScope === 'claude' || !host?.ask)
    throw new UserError('duplicate', `Not saved. ${title} (${duplicate.file})`)
  return {
    kind: 'picker',
    title,
    items: [
      { label: 'Replace it', choose: () => saveNote(conversation, duplicateScope, duplicate.file, text) },
      { label: 'Keep both', choose: saveAsNew },
      { label: 'Cancel', choose: () => ({ kind: 'none' }) },
    ],
  }
}

async function saveNote(
  conversation: Conversation,
  scope: WritableScope,
  file: string,
  text: string,
): Promise<CommandResult> {
  await validateNote(conversation, text)
  const { project } = conversation
  const backupDirectory = await withNotesLock(project, () =>
    applyNoteChanges(project, scope, new Map([[file, text.trim()]])),
  )
  if (text.trim()) return { kind: 'text', text: `Saved in ${file}` }
  conversation.remind(`The user deleted the note ${file}, so it no longer applies.`)
  return { kind: 'text', text: `Deleted. A copy is in ${backupDirectory}` }
}
