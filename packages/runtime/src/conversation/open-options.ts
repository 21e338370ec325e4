import { UserError } from '@reins/base'
import { type Flags, type Project, readEnv } from '@reins/config'
import type { OpenOptions } from './conversations.ts'

export function toOpenOptions(project: Project, flags: Flags): OpenOptions {
  if (flags.resume === true) {
    throw new UserError('usage', '--resume requires a conversation ID or name. Use --continue for the most recent.')
  }
  const resume = flags.continue || flags.resume
  if (flags.forkSession && resume === undefined && !flags.fromClaude) {
    throw new UserError('usage', '--fork-session requires --continue or --resume, or --from-claude.')
  }
  return {
    project,
    resume,
    fromClaude: flags.fromClaude,
    fork: flags.forkSession,
    id: flags.sessionId,
    title: flags.name,
    ephemeral: flags.sessionPersistence === false || readEnv(project.env, 'CLAUDE_CODE_SKIP_PROMPT_HISTORY'),
  }
}
