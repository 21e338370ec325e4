import { relative } from 'node:path'
import { isInside, resolvePath, UserError } from '@reins/base'
import type { Conversation } from '@reins/runtime'

/** Resolves a `path` from the model to an absolute path. */
export function resolveToolPath({ cwd, project }: Conversation, path: string): string {
  assertNoNullBytes(path)
  return resolvePath(path, cwd, project.paths.home)
}

/** Returns the shortest form of `path` that resolves to the same file in the next call. */
export function toDisplayPath({ cwd }: Conversation, path: string): string {
  return isInside(cwd, path) ? relative(cwd, path) || '.' : path
}

export function summarizePath(conversation: Conversation, path: string): string {
  return toDisplayPath(conversation, resolvePath(path, conversation.cwd, conversation.project.paths.home))
}

export function assertNoNullBytes(...texts: string[]): void {
  if (texts.some((text) => text.includes('\0'))) {
    throw new UserError('bad-input', 'A path or pattern cannot contain a null byte. Remove it.')
  }
}
