import type { Context } from '@deepseek-ai/cordis'
import { defineTool, registerTools, type Tool } from '@reins/core'
import { JAVA, LEAN, QUINT } from './programs.ts'

export const name = 'reins-formal-design'
export const inject = ['tools']

export function apply(ctx: Context): void {
  registerTools(ctx, createCheckTool())
  ctx.on('reins/doctor', (doctor) => {
    for (const program of [QUINT, LEAN, JAVA]) doctor.checkExecutable(program)
  })
}

const createCheckTool = (): Tool =>
  defineTool({
    name: 'check_design',
    description:
      'Checks a formal model of a design: samples a Quint state machine (.qnt), model-checks TLA+ (.tla, with its .cfg) or checks Lean 4 proofs (.lean). Report its verdict as it stands.',
    deferred: true,
    parameters: {
      file: { type: 'string', required: true },
      invariants: { type: 'array', items: { type: 'string' }, description: 'Quint: the names to check. Required' },
      main: { type: 'string', description: 'Quint: the module, if not named like the file' },
      samples: { type: 'integer', description: 'Quint: 1000 by default' },
      steps: { type: 'integer', description: 'Quint: of each sample, 20 by default' },
      seed: { type: 'string', description: 'Quint: repeats a run' },
      timeout: { type: 'integer', description: 'In ms, 120000 by default' },
    },
    // A checker that can run code is also authorized as a Bash call.
    access: ({ file }, conversation) => ({ kind: 'read', path: conversation.resolvePath(file) }),
    summary: ({ file }) => file,
    run: async (call) => (await import('./check.ts')).checkDesign(call),
  })
