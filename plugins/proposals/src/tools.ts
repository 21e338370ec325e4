import type { Context } from '@deepseek-ai/cordis'
import { type Conversation, defineTool, type Proposal, type Tool, type ToolResult } from '@reins/core'

/** These tools need no permission check: preparing changes nothing, and applying asks the user itself. */
const COMMON_OPTIONS = { deferred: true, access: () => ({ kind: 'none' as const }) }

/** A subagent is too short-lived to own a configuration change. */
const MAIN_ONLY_OPTIONS = { ...COMMON_OPTIONS, isEnabled: ({ parent }: Conversation) => !parent }

const toToolResult = ({ ctx }: Conversation, proposal: Proposal): ToolResult => ({
  content: ctx.proposals.formatResult(proposal),
  display: { kind: 'summary', text: `Proposed ${proposal.id}: ${proposal.title}` },
})

export const createProposalTools = (ctx: Context): Tool[] => [
  defineTool({
    ...COMMON_OPTIONS,
    name: 'capability_search',
    description:
      'Finds a capability that you lack among tools, skills, commands, agents, MCP servers and plugins, also those that are off. Each hit gives the next step.',
    parameters: { query: { type: 'string', required: true, description: 'A few keywords' } },
    isParallel: () => true,
    summary: ({ query }) => query,
    run: async ({ input, conversation }) => (await import('./search.ts')).searchForModel(conversation, input.query),
  }),
  defineTool({
    ...COMMON_OPTIONS,
    name: 'proposal_control',
    description: 'Lists, shows, applies or discards prepared changes. apply shows one to the user, who decides.',
    parameters: {
      action: { type: 'string', enum: ['list', 'show', 'apply', 'discard'], required: true },
      id: { type: 'string' },
    },
    summary: ({ action, id = '' }) => `${action} ${id}`.trim(),
    run: async (call) => ({
      content: await (await import('./control.ts')).runProposalAction(call, call.input.action, call.input.id),
    }),
  }),
  defineTool({
    ...MAIN_ONLY_OPTIONS,
    name: 'mcp_control',
    description: 'Prepares a proposal to start or stop an inert MCP server for this conversation.',
    parameters: {
      action: { type: 'string', enum: ['start', 'stop'], required: true },
      name: { type: 'string', required: true },
    },
    summary: ({ action, name }) => `${action} ${name}`,
    run: async ({ input: { action, name }, conversation }) =>
      toToolResult(conversation, await (await import('./servers.ts')).proposeServer(ctx, conversation, action, name)),
  }),
  defineTool({
    ...MAIN_ONLY_OPTIONS,
    name: 'plugin_control',
    description: 'Prepares a proposal to load or unload an official or installed plugin for this conversation.',
    parameters: {
      action: { type: 'string', enum: ['load', 'unload'], required: true },
      name: { type: 'string', required: true, description: 'As capability_search gives it' },
    },
    summary: ({ action, name }) => `${action} ${name}`,
    run: async ({ input: { action, name }, conversation }) =>
      toToolResult(conversation, await (await import('./plugins.ts')).proposePlugin(ctx, conversation, action, name)),
  }),
  defineTool({
    ...MAIN_ONLY_OPTIONS,
    name: 'skill_control',
    description: 'Prepares a proposal to save a procedure that worked in this conversation as a skill.',
    parameters: {
      name: { type: 'string', required: true, description: 'lower-case-with-hyphens' },
      description: { type: 'string', required: true, description: 'What it does, and when to use it' },
      instructions: { type: 'string', required: true, description: 'The steps, in Markdown' },
      verified_by: {
        type: 'string',
        required: true,
        description: 'The exact command, or else the name of the tool, whose success here showed that it works',
      },
      scope: { type: 'string', enum: ['project', 'user'] },
    },
    summary: ({ name }) => name,
    run: async ({ input, conversation }) =>
      toToolResult(conversation, await (await import('./skills.ts')).proposeSkill(ctx, conversation, input)),
  }),
]
