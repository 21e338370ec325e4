import { truncateToLine } from '@reins/base'
import { getCatalog } from '@reins/catalog'
import { defineTool, type Tool } from '@reins/runtime'
import { GENERAL_PURPOSE } from '../agents/built-in.ts'
import { canDelegate } from '../agents/choice.ts'

export const createAgentTool = (): Tool =>
  defineTool({
    name: 'Agent',
    description:
      'Hands a task to a subagent, which sees only the prompt and returns one report. Calls in one reply run together.',
    parameters: {
      description: { type: 'string', required: true, description: 'A few words' },
      prompt: { type: 'string', required: true },
      subagent_type: { type: 'string' },
      model: { type: 'string', description: 'opus, sonnet or haiku' },
      run_in_background: { type: 'boolean' },
      isolation: { type: 'string', enum: ['worktree'] },
      name: { type: 'string' },
    },
    isEnabled: canDelegate,
    isParallel: () => true,
    // Permission rules match the definition's canonical name, not the model's variant of it.
    access: ({ subagent_type }, conversation) => {
      const type = subagent_type || GENERAL_PURPOSE
      return { kind: 'none', name: getCatalog(conversation).findAgent(type)?.name ?? type }
    },
    summary: ({ subagent_type, description }) =>
      `${subagent_type || GENERAL_PURPOSE}: ${truncateToLine(description, 80)}`,
    async run({ id, input, conversation, signal }) {
      const { delegateTask } = await import('./delegate.ts')
      const { subagent_type, run_in_background = false, ...taskInput } = input
      const task = { ...taskInput, agent: subagent_type || undefined, callId: id }
      return delegateTask(conversation, task, run_in_background, signal)
    },
  })

export const createSendMessageTool = (): Tool =>
  defineTool({
    name: 'SendMessage',
    description:
      'Sends a message to a subagent. A running one reads it at its next step. A finished one resumes with its history, in the background.',
    deferred: true,
    parameters: {
      to: { type: 'string', required: true, description: 'Its id or name, or "main" from a subagent' },
      message: { type: 'string', required: true },
      summary: { type: 'string', description: 'A few words' },
    },
    access: () => ({ kind: 'none' }),
    summary: ({ to, summary, message }) => `${to}: ${truncateToLine(summary ?? message, 80)}`,
    async run(call) {
      const { sendMessage } = await import('./messages.ts')
      return sendMessage(call)
    },
  })
