import type { Context } from '@deepseek-ai/cordis'
import type { SkillForkService } from '@reins/catalog'
import { registerTools, type SubagentService } from '@reins/runtime'
import { listBuiltInAgents } from './agents/built-in.ts'
import { findRequestedAgent, isAgentHidden } from './agents/choice.ts'
import { COMMANDS } from './commands.ts'
import { handleAgentMentions } from './delegation/mentions.ts'
import { createAgentTool, createSendMessageTool } from './delegation/tools.ts'
import { getGoal } from './goal/goal.ts'
import { createWorkflowCommand, listSavedWorkflows } from './workflows/saved.ts'
import { createWorkflowTool, handleWorkflowKeyword } from './workflows/tool.ts'

export const name = 'reins-subagents'
export const inject = ['tools', 'slashCommands']

/** Imports only what every start-up needs. Everything else is imported on first use. */
export function apply(ctx: Context): void {
  registerTools(ctx, createAgentTool(), createSendMessageTool(), createWorkflowTool())
  ctx.slashCommands.register(...COMMANDS)
  ctx.slashCommands.provide((conversation) => listSavedWorkflows(conversation).map(createWorkflowCommand))

  ctx.provide('subagentService', {
    run: async (...request) => (await import('./runs/run.ts')).runToCompletion(...request),
    isAgentHidden,
  } satisfies SubagentService)
  ctx.provide('skillForkService', {
    forkSkill: async (...request) => (await import('./delegation/delegate.ts')).forkSkill(...request),
  } satisfies SkillForkService)

  ctx.on('reins/bundled-definitions', (project, { agents }) => void agents.push(...listBuiltInAgents(project)))
  ctx.on('reins/prepare', async (conversation) => {
    const agentRequest = findRequestedAgent(conversation)
    if (agentRequest) await (await import('./agents/main-agent.ts')).applyMainAgent(conversation, agentRequest)
  })
  ctx.on('reins/prompt', handleAgentMentions)
  ctx.on('reins/prompt', handleWorkflowKeyword)
  ctx.on('reins/hook-runner', (type) =>
    type === 'agent'
      ? async (...request) => (await import('./delegation/agent-hook.ts')).runAgentHook(...request)
      : undefined,
  )
  ctx.on('reins/stopping', async (conversation, _answer, signal) => {
    const goal = getGoal(conversation)
    if (goal) await (await import('./goal/goal-loop.ts')).enforceGoal(conversation, goal, signal)
  })
}
