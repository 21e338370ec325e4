import type { Command } from '@reins/runtime'

export const COMMANDS: Command[] = [
  {
    name: 'agents',
    description: 'List, stop, message and create subagents',
    hint: '[list | new | stop ID | message ID TEXT]',
    immediate: true,
    run: async (args, conversation) => (await import('./delegation/command.ts')).runAgentsCommand(args, conversation),
  },
  {
    name: 'subtask',
    description: 'Run a side task in a fork of this conversation',
    hint: 'TASK',
    immediate: true,
    run: async (args, conversation) => (await import('./delegation/command.ts')).runSubtaskCommand(args, conversation),
  },
  {
    name: 'workflow',
    aliases: ['workflows'],
    description: 'Monitor, stop, resume and save workflows',
    hint: '[show | stop | resume | save] [ID]',
    immediate: true,
    run: async (args, conversation) => (await import('./workflows/command.ts')).runWorkflowCommand(args, conversation),
  },
  {
    name: 'goal',
    description: 'Keep working until a check passes',
    hint: '[--check "COMMAND"] [--turns COUNT] [--usd AMOUNT] CONDITION | clear',
    immediate: true,
    run: async (args, conversation) => (await import('./goal/command.ts')).runGoalCommand(args, conversation),
  },
]
