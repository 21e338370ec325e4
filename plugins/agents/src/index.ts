import type { Context } from '@deepseek-ai/cordis'
import { checkSerena, configureExploreTools } from './serena.ts'

export const name = 'reins-agents'

export function apply(ctx: Context): void {
  ctx.on('reins/open', (conversation) =>
    conversation.agentType === 'Explore' ? configureExploreTools(conversation) : undefined,
  )
  ctx.on('reins/doctor', (doctor) => checkSerena(ctx, doctor))
}
