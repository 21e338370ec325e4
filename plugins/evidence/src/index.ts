import { existsSync } from 'node:fs'
import type { Context } from '@deepseek-ai/cordis'
import { type Command, registerTools } from '@reins/core'
import { getDenialReason } from './guard.ts'
import { getTouchedDocuments, getWorkspace } from './state/workspace.ts'
import { createEvidenceTools } from './tools.ts'

export const name = 'reins-evidence'
export const inject = ['tools', 'slashCommands']

const evidenceCommand: Command = {
  name: 'evidence',
  description: 'Set up, check, adjudicate and sign a document whose claims can be checked',
  hint: '[init | status | report | adjudicate | sign | reset] [DOCUMENT]',
  run: async (args, conversation) => (await import('./command.ts')).runEvidenceCommand(args, conversation),
}

export function apply(ctx: Context): void {
  registerTools(ctx, ...createEvidenceTools())
  ctx.slashCommands.register(evidenceCommand)
  ctx.on('reins/veto', getDenialReason)
  ctx.on('reins/file-changing', (conversation, path) => {
    const { document, directory } = getWorkspace(conversation, path)
    if (existsSync(directory)) getTouchedDocuments(conversation.main).add(document)
  })
  ctx.on('reins/stopping', async (conversation) => {
    if (getTouchedDocuments(conversation).size > 0)
      await (await import('./announce.ts')).notifyDocumentStates(conversation)
  })
}
