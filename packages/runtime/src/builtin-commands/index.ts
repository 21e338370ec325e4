import type { Context } from '@deepseek-ai/cordis'
import { VERSION } from '@reins/base'
import type { Command } from '../commands/command.ts'
import { runConfigCommand } from './config.ts'
import { runForkCommand, runRenameCommand, runResumeCommand } from './sessions.ts'

/** The built-in slash commands. Most import their implementation on first use. */
const COMMANDS: Command[] = [
  {
    name: 'help',
    description: 'List the commands',
    immediate: true,
    run: async (_args, conversation) => (await import('./about.ts')).runHelpCommand(conversation),
  },
  {
    name: 'clear',
    aliases: ['new', 'reset'],
    description: 'Start a new conversation; this one can be resumed',
    run: () => ({ kind: 'switch', to: {} }),
  },
  {
    name: 'resume',
    aliases: ['continue'],
    description: 'Resume a saved conversation',
    hint: '[id | name]',
    run: (idOrName, conversation) => runResumeCommand(idOrName, conversation),
  },
  {
    name: 'fork',
    aliases: ['branch'],
    description: 'Continue in a copy, and leave this conversation unchanged',
    run: (_args, conversation) => runForkCommand(conversation),
  },
  {
    name: 'rename',
    description: 'Name this conversation',
    hint: '[name]',
    immediate: true,
    run: (name, conversation) => runRenameCommand(name, conversation),
  },
  {
    name: 'config',
    aliases: ['settings'],
    description: 'Show and change your preferences',
    hint: '[key [value]]',
    immediate: true,
    run: (args, conversation) => runConfigCommand(args, conversation),
  },
  {
    name: 'status',
    description: 'Show the model, mode, directory and settings files in use',
    immediate: true,
    run: async (_args, conversation) => (await import('./about.ts')).runStatusCommand(conversation),
  },
  {
    name: 'stats',
    description: "Count this conversation's prompts, tool calls and changed lines",
    immediate: true,
    run: async (_args, conversation) => (await import('./stats.ts')).runStatsCommand(conversation),
  },
  {
    name: 'diff',
    description: 'Show the uncommitted changes',
    immediate: true,
    run: async (_args, conversation, signal) => (await import('./diff.ts')).runDiffCommand(conversation, signal),
  },
  {
    name: 'export',
    description: 'Save this conversation as Markdown, or as NAME.jsonl for Claude Code',
    hint: '[file]',
    run: async (file, conversation) => (await import('./export.ts')).runExportCommand(file, conversation),
  },
  {
    name: 'btw',
    description: 'Ask a side question that stays out of the history',
    hint: '<question>',
    immediate: true,
    run: async (...args) => (await import('./side-question.ts')).runSideQuestionCommand(...args),
  },
  {
    name: 'version',
    description: 'Show the version of Reins',
    immediate: true,
    run: () => ({ kind: 'text', text: `Reins ${VERSION}` }),
  },
  {
    name: 'release-notes',
    description: 'Show what changed in each version',
    immediate: true,
    run: async () => (await import('./about.ts')).runReleaseNotesCommand(),
  },
]

export function attachBuiltinCommands(ctx: Context): void {
  ctx.slashCommands.register(...COMMANDS)
}
