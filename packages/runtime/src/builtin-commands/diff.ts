import { createReadOnlyGit, findRepository, resolveDiffBase, UserError } from '@reins/base'
import { TRUST_HINT } from '@reins/config'
import type { CommandResult } from '../commands/command.ts'
import type { Conversation } from '../conversation/conversation.ts'

const MAX_BYTES = 2 * 1024 * 1024
const MAX_UNTRACKED = 50

export async function runDiffCommand(
  { project, directory }: Conversation,
  signal: AbortSignal,
): Promise<CommandResult> {
  const repository = findRepository(directory)
  if (!repository) throw new UserError('no-repository', `${directory} is not in a git repository.`)
  if (!project.trusted) {
    throw new UserError('untrusted', `A repository's configuration can make git run executables. ${TRUST_HINT}`)
  }
  const git = createReadOnlyGit(project, repository.root, { signal, maxOutput: MAX_BYTES })
  const base = await resolveDiffBase(git)
  const [patch, others] = await Promise.all([
    git('diff', '--no-color', '--no-ext-diff', base, '--'),
    git('ls-files', '--others', '--exclude-standard', '--directory', '--no-empty-directory'),
  ])
  const untracked = others.split('\n').filter(Boolean)
  const omittedCount = untracked.length - MAX_UNTRACKED
  const lines = [
    patch.replace(/\n$/, ''),
    ...untracked.slice(0, MAX_UNTRACKED).map((path) => `Untracked: ${path}`),
    omittedCount > 0 && `and ${omittedCount} more`,
  ].filter(Boolean)
  if (lines.length === 0) return { kind: 'text', text: 'There are no uncommitted changes.' }
  return { kind: 'text', format: 'diff', text: lines.join('\n') }
}
