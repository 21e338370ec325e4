import { isInside, resolveRealPath, statIfPresent, UserError } from '@reins/base'
import { readEnv } from '@reins/config'
import { getWorkingDirectories } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'

const isDirectory = (path: string): boolean => statIfPresent(path)?.isDirectory() ?? false

/** Never a parent of the project, where relative paths would refer to unrelated files. */
const getInitialDirectory = ({ directory, project }: Conversation): string =>
  isDirectory(directory) ? directory : project.directory

/** A command is approved for one directory. In another, `rm -r *` would have a different effect, so it does not run. */
export function assertCwdExists(conversation: Conversation): void {
  const { cwd } = conversation
  if (isDirectory(cwd)) return
  conversation.cwd = getInitialDirectory(conversation)
  const next = isDirectory(conversation.cwd)
    ? `Shell cwd was reset to ${conversation.cwd}`
    : 'No command runs until it is back.'
  throw new UserError('cwd-gone', `Not run: ${cwd} no longer exists. ${next}`)
}

/** Persists a command's `cd`. Returns a note if the working directory was reset instead. */
export function updateCwd(conversation: Conversation, finalCwd = conversation.cwd): string | undefined {
  const { parent, project } = conversation
  const real = isDirectory(finalCwd) ? resolveRealPath(finalCwd) : undefined
  if (parent || readEnv(project.env, 'CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR')) {
    // The tool's description says that `cd` persists, so without the note a later `rm -r *` would run in the wrong
    // directory.
    return real === resolveRealPath(conversation.cwd) ? undefined : `Shell cwd was reset to ${conversation.cwd}`
  }
  const isAllowed =
    real !== undefined && getWorkingDirectories(conversation).some((directory) => isInside(directory, real))
  conversation.cwd = isAllowed ? real : getInitialDirectory(conversation)
  return isAllowed ? undefined : `Shell cwd was reset to ${conversation.cwd}`
}
