import type { Context } from '@deepseek-ai/cordis'
import type { ImportService } from '@reins/runtime'

export const name = 'reins-imported'
export const inject = ['models']

export function apply(ctx: Context): void {
  ctx.provide('importService', {
    listConversations: async (project, idOrTitle) =>
      (await import('./transcripts.ts')).listTranscripts(project, idOrTitle, (value) =>
        ctx.models.mask(project, value),
      ),
    findLatestConversation: async (project, isScripted) =>
      (await import('./transcripts.ts')).findLatestTranscript(project, isScripted, (value) =>
        ctx.models.mask(project, value),
      ),
  } satisfies ImportService)
}
