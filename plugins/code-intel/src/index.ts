import type { Context } from '@deepseek-ai/cordis'
import { listDirectory, stateFor } from '@reins/base'
import { type Conversation, registerExtensions, registerTools, type ToolCall, type ToolResult } from '@reins/core'
import { computeLineTag } from './anchors/anchor.ts'
import { recordSeenText } from './anchors/seen.ts'
import { getJournalDirectory } from './paths.ts'
import { closeSessions } from './session.ts'
import { areAnchorsEnabled } from './settings.ts'
import { tryReadSource } from './source.ts'
import { createCodeTools } from './tools.ts'

export const name = 'reins-code-intel'
export const inject = ['tools']

/** Returns the pre-edit content, by path, of each file changed by the tool call in progress. */
const getPendingEdits = stateFor((_: Conversation) => new Map<string, string | undefined>())

/** No server starts, and no index is opened, until a call needs it. */
export function apply(ctx: Context): void {
  registerTools(ctx, ...createCodeTools(ctx))
  registerExtensions(ctx, {
    getLineTagger: (conversation) => (areAnchorsEnabled(conversation) ? computeLineTag : undefined),
  })
  ctx.on('reins/file-read', (conversation, path) => {
    if (areAnchorsEnabled(conversation)) recordSeenText(conversation, path)
  })
  ctx.on('reins/open', async (conversation) => {
    if (
      conversation.parent ||
      listDirectory(getJournalDirectory(conversation)).every((file) => !file.endsWith('.json'))
    )
      return
    const { recoverRenames } = await import('./rename/recovery.ts')
    recoverRenames(conversation)
  })
  ctx.on('reins/file-changing', (conversation, path) => {
    const { project } = conversation
    if (!project.trusted || !project.settings.get('codeIntel.diagnostics')) return
    getPendingEdits(conversation).getOrInsertComputed(path, tryReadSource)
  })
  ctx.on('reins/tool-result', checkEdits)
  ctx.on('reins/close', closeSessions)
  ctx.on('reins/doctor', async (doctor) => {
    const { checkServers } = await import('./lsp/doctor.ts')
    checkServers(ctx, doctor)
  })
}

async function checkEdits(call: ToolCall, result: ToolResult): Promise<void> {
  const edits = getPendingEdits(call.conversation)
  if (edits.size === 0) return
  const before = new Map(edits)
  edits.clear()
  if (!result.isError) await (await import('./lsp/new-errors.ts')).appendNewErrors(call, result, before)
}
