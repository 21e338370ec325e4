import { existsSync } from 'node:fs'
import type { Context } from '@deepseek-ai/cordis'
import { isInside, resolveRealPath } from '@reins/base'
import { type Conversation, defineTool, isAutoMemoryEnabled, registerTools, type Tool } from '@reins/runtime'
import { getNotePath, getNotesDirectory, hasNotes } from './paths.ts'
import { getKnownNotes } from './known-notes.ts'

export const name = 'reins-notes'
export const inject = ['slashCommands', 'tools']

const canUseMemory = ({ project, parent }: Conversation): boolean => !parent && isAutoMemoryEnabled(project)

export function apply(ctx: Context): void {
  const recallIfEnabled = async (conversation: Conversation, prompt: string): Promise<void> => {
    getKnownNotes(conversation).recalledAt = Date.now()
    if (canUseMemory(conversation) && hasNotes(conversation.project)) {
      await (await import('./recall.ts')).recallNotes(conversation, prompt)
    }
  }
  ctx.on('reins/prompt', (conversation, { text }) => recallIfEnabled(conversation, text))
  ctx.on('reins/compacted', (conversation) => recallIfEnabled(conversation, ''))
  ctx.on(
    'reins/file-changing',
    async (conversation, requestedPath, bytes) => {
      const path = resolveRealPath(requestedPath)
      const directories = [
        getNotesDirectory(conversation.project, 'private'),
        getNotesDirectory(conversation.project, 'team'),
      ]
      const containsPath = (directory: string): boolean =>
        isInside(directory, requestedPath) || (existsSync(directory) && isInside(resolveRealPath(directory), path))
      if (!directories.some(containsPath)) return
      await (await import('./save.ts')).validateNoteWrite(conversation, path, bytes.toString())
      getKnownNotes(conversation).add(path, bytes.toString())
    },
    { prepend: true },
  )
  registerTools(ctx, createRememberTool())
  ctx.slashCommands.register(
    {
      name: 'memory',
      description: 'Browse, edit and delete the notes on this repository',
      hint: '[words | on | off | consolidate]',
      run: async (...args) => (await import('./commands.ts')).runMemoryCommand(...args),
    },
    {
      name: 'remember',
      description: 'Save a note for later conversations',
      hint: '[--team] <text>',
      run: async (text, conversation) => (await import('./commands.ts')).runRememberCommand(text, conversation),
    },
    {
      name: 'learn',
      description: 'Turn corrections that you keep making into notes',
      run: async (_args, conversation, signal) => (await import('./learn.ts')).runLearnCommand(conversation, signal),
    },
  )
}

const createRememberTool = (): Tool =>
  defineTool({
    name: 'Remember',
    description:
      'Saves a preference, correction or fact that later conversations need and the code does not show. Replaces a note of that name; empty text deletes it.',
    parameters: {
      name: { type: 'string', required: true },
      text: { type: 'string', required: true },
      team: { type: 'boolean' },
    },
    isEnabled: canUseMemory,
    access: ({ name: note, team }, { project }) =>
      team ? { kind: 'write', path: getNotePath(project, 'team', note) } : { kind: 'none' },
    summary: ({ name: note }) => note,
    preview: ({ input }) => ({ kind: 'markdown', text: input.text || 'Deletes this note.' }),
    run: async ({ input, conversation }) => (await import('./save.ts')).rememberForModel(conversation, input),
  })
