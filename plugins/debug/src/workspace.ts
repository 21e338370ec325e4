import { isInside, resolvePath, resolveRealPath, statIfPresent, UserError } from '@reins/base'
import { type Conversation, isReadDenied } from '@reins/core'
import type { Breakpoint } from './parameters.ts'

export function isInWorkspace(conversation: Conversation, realPath: string): boolean {
  return conversation.ctx.permissions
    .getWorkingDirectories(conversation)
    .some((directory) => isInside(resolveRealPath(directory), realPath))
}

/** Returns the real path of `path`. Throws if it is outside the workspace, denied by a Read rule, or not of `kind`. */
export function resolveWorkspacePath(
  conversation: Conversation,
  path: string,
  kind: 'file' | 'directory' = 'file',
): string {
  const absolutePath = resolvePath(path, conversation.cwd, conversation.project.paths.home)
  const realPath = resolveRealPath(absolutePath)
  if (!isInWorkspace(conversation, realPath)) {
    throw new UserError(
      'outside',
      `${realPath} is outside the workspace. The user can add its directory with /add-dir.`,
    )
  }
  if (isReadDenied(conversation, absolutePath)) throw new UserError('denied', `A Read rule denies ${absolutePath}.`)
  const stats = statIfPresent(realPath)
  if (kind === 'file' ? stats?.isFile() : stats?.isDirectory()) return realPath
  throw new UserError('missing', `There is no ${kind} ${realPath}.`)
}

export const resolveBreakpoints = (conversation: Conversation, breakpoints: Breakpoint[] = []): Breakpoint[] =>
  breakpoints.map((breakpoint) => {
    if (breakpoint.line < 1) throw new UserError('bad-input', 'Line numbers start at 1.')
    return { ...breakpoint, file: resolveWorkspacePath(conversation, breakpoint.file) }
  })
