import type { Context } from '@deepseek-ai/cordis'
import { stateFor } from '@reins/base'
import { readEnv } from '@reins/config'
import { type Conversation, type Prompt, registerTools } from '@reins/runtime'
import { editTool } from './change/edit.ts'
import { notebookEditTool } from './change/notebook-edit.ts'
import { writeTool } from './change/write.ts'
import type { AttachedFile } from './mentions/attach.ts'
import { getPatchCommandDenial } from './patch/shell-command.ts'
import { patchTool } from './patch/tool.ts'
import { readTool } from './read/read.ts'
import { recordFileShown } from './read/view.ts'
import { globTool } from './search/glob.ts'
import { grepTool } from './search/grep.ts'
import { trackCatOutput } from './read-tracking/cat.ts'
import { clearReadResults, trackReadEvents } from './read-tracking/duplicate-reads.ts'
import { clearReadRecords } from './read-tracking/read-state.ts'

export const name = 'reins-files'
export const inject = ['tools']

/** A mentioned file counts as read only once its prompt is sent, since a hook may still block the prompt. */
const getPendingMentions = stateFor((_: Conversation): AttachedFile[] => [])

export function apply(ctx: Context): void {
  registerTools(ctx, readTool, writeTool, editTool, notebookEditTool, patchTool, globTool, grepTool)
  ctx.on('reins/veto', getPatchCommandDenial)
  ctx.on('reins/tool-result', trackCatOutput)
  ctx.on('reins/event', trackReadEvents)
  ctx.on('reins/pruned', clearReadResults)
  ctx.on('reins/compacted', (conversation) => {
    clearReadResults(conversation)
    clearReadRecords(conversation)
  })
  ctx.on('reins/prompt', attachPromptMentions)
  ctx.on('reins/mentions', (conversation, text, signal, isTrusted) =>
    attachPromptMentions(conversation, { text, typed: '', instructions: isTrusted ? text : undefined }, signal),
  )
  ctx.on('reins/attach-image', async (...args) => {
    const { attachment } = await (await import('./read/view-image.ts')).attachImage(...args)
    return { type: 'image', attachment }
  })
  ctx.on('reins/step', async (conversation) => {
    for (const { path, view, reminder } of getPendingMentions(conversation).splice(0)) {
      if (conversation.turn.reminders.includes(reminder)) await recordFileShown(conversation, path, view)
    }
  })
}

async function attachPromptMentions(conversation: Conversation, prompt: Prompt, signal: AbortSignal): Promise<void> {
  const text = prompt.isVerbatim ? prompt.instructions : prompt.text
  if (!text?.includes('@')) return
  if (readEnv(conversation.project.env, 'CLAUDE_CODE_DISABLE_ATTACHMENTS')) return
  const { attachMentions } = await import('./mentions/attach.ts')
  getPendingMentions(conversation).push(...(await attachMentions(conversation, { ...prompt, text }, signal)))
}
