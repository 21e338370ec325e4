import {
  findRepository,
  getAssetPath,
  readCurrentBranch,
  readText,
  truncateToLine,
  UserError,
  VERSION,
} from '@reins/base'
import { TRUST_HINT } from '@reins/config'
import type { CommandResult } from '../commands/command.ts'
import type { Conversation } from '../conversation/conversation.ts'

const MAX_DESCRIPTION_LENGTH = 100

export function runHelpCommand(conversation: Conversation): CommandResult {
  const rows = conversation.ctx.slashCommands
    .list(conversation)
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, aliases = [], description }) => [
      [name, ...aliases].map((word) => `/${word}`).join(', '),
      truncateToLine(description, MAX_DESCRIPTION_LENGTH),
    ])
  return { kind: 'table', columns: ['Command', 'What it does'], rows }
}

export function runStatusCommand(conversation: Conversation): CommandResult {
  const { ctx, project, record, id, cwd, mode } = conversation
  const { route, estimatedTokens } = ctx.models.status(conversation)
  const repository = findRepository(cwd)
  const fields = {
    Conversation: record.title ? `${record.title} (${id})` : id,
    Model: `${route.provider}/${route.model}`,
    Problem: ctx.models.setupProblem(conversation),
    Effort: route.effort,
    Context: `${estimatedTokens} of ${route.contextWindow} tokens`,
    Mode: mode,
    Directory: cwd,
    'Additional directories': conversation.ctx.permissions.listAddedDirectories(conversation).join(', '),
    Branch: repository && readCurrentBranch(repository),
    Trusted: project.trusted ? 'yes' : `no. ${TRUST_HINT}`,
    Settings: project.settings.layers.map(({ file }) => file).join(', ') || 'no files',
    'In the background': conversation.jobs
      .listRunning()
      .map(({ label }) => label)
      .join(', '),
  }
  const rows = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []))
  return { kind: 'table', columns: ['Reins', VERSION], rows }
}

export function runReleaseNotesCommand(): CommandResult {
  const file = getAssetPath('CHANGELOG.md')
  const text = readText(file)
  if (text === undefined) throw new UserError('no-file', `${file} is missing. Reinstall Reins to restore it.`)
  return { kind: 'text', format: 'markdown', text }
}
