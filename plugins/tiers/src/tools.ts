import { truncateToLine, UserError } from '@reins/base'
import {
  canDelegate,
  type Conversation,
  convertReportToToolResult,
  defineTool,
  runSubagent,
  type Tool,
} from '@reins/core'
import { requestAdvice, reviewChanges } from './consult.ts'
import { startEscalation } from './escalation.ts'
import { assignedTiers, mayEscalate } from './tier-selection.ts'
import { TIERS } from './settings.ts'

const WORKER_AGENT = {
  name: 'worker',
  description: 'One bounded task on a chosen tier.',
  prompt: `You carry out one bounded task for another agent. Do that task and nothing beside it, follow the conventions of the code, and check your work. If it turns out larger than described, stop and say what is left.`,
  disallowedTools: ['Agent', 'SendMessage'],
  maxTurns: 30,
}

/** A subagent may have been put on a local model so that what it reads stays there. */
const mayConsult = ({ parent, model }: Conversation): boolean => !parent || (model === undefined && mayConsult(parent))

export const createAdvisorTool = (): Tool =>
  defineTool({
    name: 'advisor',
    description: 'Asks a stronger model, which sees this conversation. For a hard decision, or when you are stuck.',
    parameters: { question: { type: 'string', required: true } },
    isEnabled: mayConsult,
    access: () => ({ kind: 'none' }),
    summary: ({ question }) => truncateToLine(question, 80),
    run: async ({ input, conversation, signal }) => ({
      content: await requestAdvice(conversation, input.question, signal),
    }),
  })

export const createReviewTool = (): Tool =>
  defineTool({
    name: 'review',
    description: 'Has a stronger model review the uncommitted changes.',
    parameters: { focus: { type: 'string', description: 'What they are meant to do' } },
    isEnabled: mayConsult,
    access: () => ({ kind: 'none' }),
    summary: ({ focus = 'uncommitted changes' }) => truncateToLine(focus, 80),
    run: async ({ input, conversation, signal }) => ({
      content: await reviewChanges(conversation, input.focus ?? '', signal),
    }),
  })

export const createWorkerTool = (): Tool =>
  defineTool({
    name: 'tier_worker',
    description: 'Sends one bounded task to a worker on the strong or the cheap model. It sees only the task.',
    parameters: { tier: { type: 'string', enum: TIERS, required: true }, task: { type: 'string', required: true } },
    isEnabled: canDelegate,
    isParallel: () => true,
    access: ({ tier }) => ({ kind: 'none', name: tier }),
    summary: ({ tier, task }) => `${tier}: ${truncateToLine(task, 80)}`,
    async run({ id, input: { tier, task }, conversation, signal }) {
      const report = await runSubagent(
        conversation,
        {
          description: truncateToLine(task, 40),
          prompt: task,
          agent: WORKER_AGENT,
          callId: id,
          prepare: (worker) => void assignedTiers.set(worker, tier),
        },
        signal,
      )
      return convertReportToToolResult(conversation, report)
    },
  })

export const createEscalateTool = (): Tool =>
  defineTool({
    name: 'escalate',
    description: 'Hands the next few steps to a stronger model.',
    deferred: true,
    parameters: { reason: { type: 'string', required: true } },
    access: () => ({ kind: 'none' }),
    summary: ({ reason }) => truncateToLine(reason, 80),
    run({ input, conversation }) {
      if (!mayEscalate(conversation)) throw new UserError('no-escalation', 'This agent cannot change its tier now.')
      startEscalation(conversation, truncateToLine(input.reason, 200))
      return { content: 'The think tier takes over. Judge afresh whether the step is needed and safe.' }
    },
  })
