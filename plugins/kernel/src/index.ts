import type { Context } from '@deepseek-ai/cordis'
import { registerTools } from '@reins/core'
import { checkPython } from './kernel/languages.ts'
import { createKernelTool } from './kernel/tool.ts'
import { stopAllProcesses } from './processes.ts'
import { createTerminalTool } from './terminal/tool.ts'

export const name = 'reins-kernel'
export const inject = ['tools']

/** No process starts, and no PTY library loads, before the first call. */
export function apply(ctx: Context): void {
  registerTools(ctx, createKernelTool(), createTerminalTool())
  ctx.on('reins/close', stopAllProcesses)
  ctx.on('reins/doctor', checkPython)
}
