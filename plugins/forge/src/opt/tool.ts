import { UserError } from '@reins/base'
import { type Command, type Conversation, defineTool, type Tool } from '@reins/core'

async function runOptAction(action: string, conversation: Conversation): Promise<string> {
  const { formatPolicy, suggestStep } = await import('./advice.ts')
  if (action === 'show') return formatPolicy(conversation)
  if (action === 'suggest') return suggestStep(conversation)
  throw new UserError('usage', 'Use /opt, or /opt show.')
}

export const createOptTool = (): Tool =>
  defineTool({
    name: 'opt_control',
    description:
      'Suggests the next step for your own set-up (promote, forge, unload, save or nothing), from gaps, usage and ' +
      'evals. It takes no step. show gives what it has learnt.',
    deferred: true,
    parameters: { action: { type: 'string', enum: ['suggest', 'show'], required: true } },
    isEnabled: ({ parent }) => !parent,
    access: ({ action }) => ({ kind: 'none', name: action }),
    summary: ({ action }) => action,
    run: async ({ input, conversation }) => ({ content: await runOptAction(input.action, conversation) }),
  })

export const optCommand: Command = {
  name: 'opt',
  description: 'Suggest the next step for the set-up',
  hint: '[show]',
  run: async (args, conversation) => ({
    kind: 'text',
    text: await runOptAction(args.trim() || 'suggest', conversation),
  }),
}
