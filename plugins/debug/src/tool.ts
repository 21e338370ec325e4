import type { Context } from '@deepseek-ai/cordis'
import { defineTool, type Tool } from '@reins/core'
import { PARAMETERS, STEP_COMMANDS } from './parameters.ts'

/** A breakpoint's condition also runs code. */
const CODE_RUNNING_ACTIONS = new Set(['evaluate', 'breakpoints', ...Object.keys(STEP_COMMANDS)])

export const createDebugTool = (ctx: Context): Tool =>
  defineTool({
    name: 'debug_control',
    description:
      'Debugs a Python or native program of the workspace: breakpoints, stepping, stack, variables and evaluation. ' +
      'launch and attach ask the user. Give them breakpoints, since the program then runs until it stops.',
    deferred: true,
    parameters: PARAMETERS,
    isEnabled: (conversation) => conversation.tools.has('Bash'),
    // Approval of the session's proposal covers later actions, except in plan mode.
    access: ({ action }, { mode }) => ({
      kind: mode === 'plan' && CODE_RUNNING_ACTIONS.has(action) ? 'other' : 'none',
      name: action,
    }),
    summary: ({ action, program, expression, pid, port }) =>
      `${action} ${expression ?? program ?? pid ?? port ?? ''}`.trim(),
    run: async (call) => ({ content: await (await import('./actions.ts')).runDebugAction(ctx, call) }),
  })
