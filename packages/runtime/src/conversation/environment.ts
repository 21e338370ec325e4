import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { promisify } from 'node:util'
import { createGitEnvironment, findRepository, readCurrentBranch, stateFor } from '@reins/base'
import { type Project, readEnv } from '@reins/config'
import * as z from 'zod/mini'
import type { Conversation } from './conversation.ts'

const MAX_STATUS_LINES = 20
const STATUS_TIMEOUT_MS = 1500

const SentEnvironment = z.object({ text: z.string(), folder: z.string(), date: z.string() })

/**
 * Returns the files that were modified at launch. Calling it early lets git run while the harness boots. Skipped for an
 * untrusted repository, because its configuration can make `git status` run executables.
 */
export const getChangedFilesAtLaunch = stateFor(async (project: Project): Promise<string[] | undefined> => {
  const { repository, trusted, env, directory, settings } = project
  const isEnabled = settings.get('includeGitInstructions') && !readEnv(env, 'CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS')
  if (!repository || !trusted || !isEnabled) return undefined
  const args = ['--no-optional-locks', '-c', 'color.status=false', 'status', '--short', '--no-branch']
  // Avoids `runGit`, whose orphan protection would add a process to every startup.
  return promisify(execFile)('git', args, {
    cwd: directory,
    env: createGitEnvironment(project),
    timeout: STATUS_TIMEOUT_MS,
  }).then(
    ({ stdout }) => stdout.split('\n').filter(Boolean),
    // Omit the git status if the command fails or times out.
    () => undefined,
  )
})

/** Sends the model its working directory, platform and date. A resumed conversation reuses the stored description. */
export async function describeEnvironment(conversation: Conversation): Promise<void> {
  const { record, directory, systemPrompt } = conversation
  const sent = record.get('environment', SentEnvironment) ?? {
    text: await formatEnvironment(conversation),
    folder: directory,
    date: formatLocalDate(),
  }
  record.set('environment', sent)
  if (conversation.project.options.environmentInMessage) conversation.remind(sent.text)
  else systemPrompt.set('environment', sent.text)
}

/** Resends the environment after compaction, if it was sent as a message instead of in the system prompt. */
export function resendEnvironment(conversation: Conversation): void {
  const sent = conversation.record.get('environment', SentEnvironment)
  if (sent && conversation.project.options.environmentInMessage) conversation.remind(sent.text)
}

export function announceEnvironmentChanges(conversation: Conversation): void {
  const { record, directory } = conversation
  const sent = record.get('environment', SentEnvironment)
  const date = formatLocalDate()
  if (!sent || (sent.folder === directory && sent.date === date)) return
  conversation.remind(`The working directory is now ${directory}, and the date is ${date}.`)
  record.set('environment', { ...sent, folder: directory, date })
}

const getMissingDirectoryState = stateFor((_: Conversation): { directory?: string | undefined } => ({}))

export function reportMissingDirectory(conversation: Conversation): void {
  const { directory, parent, id } = conversation
  const sent = getMissingDirectoryState(conversation)
  const missing = parent || existsSync(directory) ? undefined : directory
  if (missing && missing !== sent.directory) {
    const message = `The working directory ${directory} was deleted or moved.`
    conversation.notify('warning', `${message} Restore it, or continue in another directory with: reins --resume ${id}`)
    conversation.remind(message)
  }
  sent.directory = missing
}

async function formatEnvironment({ project, directory, parent, origin }: Conversation): Promise<string> {
  const repository = findRepository(directory)
  const isAsLaunched = directory === project.directory && !parent && origin === 'startup'
  const changes = isAsLaunched ? await getChangedFilesAtLaunch(project) : undefined
  return [
    `Working directory: ${directory}`,
    `Platform: ${process.platform}`,
    `Date: ${formatLocalDate()} (${formatTimeZone()})`,
    repository ? `Git branch: ${readCurrentBranch(repository) ?? 'none (detached head)'}` : 'Not a git repository.',
    ...(changes ? describeChanges(changes) : []),
  ].join('\n')
}

function describeChanges(changes: string[]): string[] {
  if (changes.length === 0) return ['Git status at the start: clean']
  const omittedCount = changes.length - MAX_STATUS_LINES
  return [
    'Git status at the start:',
    ...changes.slice(0, MAX_STATUS_LINES),
    ...(omittedCount > 0 ? [`and ${omittedCount} more`] : []),
  ]
}

// `Intl` could format the date and time zone, but loading it adds over 10 ms to every startup.
function formatLocalDate(): string {
  const now = new Date()
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
}

function formatTimeZone(): string {
  const offset = -new Date().getTimezoneOffset()
  const [hours, minutes] = [Math.abs(offset) / 60, Math.abs(offset) % 60].map((part) =>
    String(Math.trunc(part)).padStart(2, '0'),
  )
  return `time zone UTC${offset < 0 ? '-' : '+'}${hours}:${minutes}`
}
