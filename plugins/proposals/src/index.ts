import type { Context } from '@deepseek-ai/cordis'
import { type Command, registerTools } from '@reins/core'
import { createProposalTools } from './tools.ts'

export const name = 'reins-proposals'
export const inject = ['tools', 'slashCommands']

const importCommands = (): Promise<typeof import('./commands.ts')> => import('./commands.ts')

const COMMANDS: Command[] = [
  {
    name: 'proposals',
    description: 'Review, apply or discard what the agent has proposed',
    hint: '[show ID | apply ID | discard ID]',
    run: async (args, conversation, signal) => (await importCommands()).runProposals(args, conversation, signal),
  },
  {
    name: 'capabilities',
    description: 'Search tools, skills, commands, agents, MCP servers and plugins',
    hint: '[words]',
    run: async (args, conversation) => (await importCommands()).runCapabilities(args, conversation),
  },
  {
    name: 'gaps',
    description: 'List the capabilities that were searched for and not found',
    run: async (_args, conversation) => (await importCommands()).runGaps(conversation),
  },
  {
    name: 'distill',
    description: 'Turn a procedure that worked in this conversation into a skill',
    hint: '[focus]',
    run: async (args, conversation) => (await importCommands()).runDistill(args, conversation),
  },
]

/** The plugin is enabled by default, so this only registers. The implementation loads on first use. */
export function apply(ctx: Context): void {
  registerTools(ctx, ...createProposalTools(ctx))
  ctx.slashCommands.register(...COMMANDS)
}
