import type { Context } from '@deepseek-ai/cordis'
import { registerTools } from '@reins/core'
import { closeSession } from './state.ts'
import { createDebugTool } from './tool.ts'

export const name = 'reins-debug'
export const inject = ['tools']

export function apply(ctx: Context): void {
  registerTools(ctx, createDebugTool(ctx))
  ctx.on('reins/close', closeSession)
  ctx.on('reins/doctor', async (doctor) => (await import('./adapters.ts')).checkAdapters(doctor))
}
