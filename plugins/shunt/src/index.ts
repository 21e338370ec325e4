import type { Context } from '@deepseek-ai/cordis'
import { registerTools } from '@reins/core'
import { redirectLargeRead } from './large-reads.ts'
import { createBulkReadTool, createCodeWriteTool } from './tools.ts'

export const name = 'reins-shunt'
export const inject = ['tools']

export function apply(ctx: Context): void {
  registerTools(ctx, createBulkReadTool(), createCodeWriteTool())
  ctx.on('reins/tool-starting', redirectLargeRead)
}
