import { join, relative } from 'node:path'
import {
  decodeText,
  isBinary,
  isValidText,
  loadFile,
  normalizeLineEndings,
  resolveRealPath,
  UserError,
} from '@reins/base'
import { type Conversation, mayRead } from '@reins/core'

const MAX_BYTES = 2 * 1024 * 1024

/** An article, and the sibling directory that contains its run. */
export interface Article {
  conversation: Conversation
  path: string
  name: string
  runDirectory: string
}

export function resolveArticle(conversation: Conversation, inputPath: string): Article {
  const path = resolveRealPath(conversation.resolvePath(inputPath))
  return { conversation, path, name: relative(conversation.cwd, path), runDirectory: `${path}.writing` }
}

export function assertReadable(conversation: Conversation, path: string): void {
  if (mayRead(conversation, path)) return
  throw new UserError('denied', `${path} may not be read: a rule covers it, or it is outside the working directories.`)
}

/** Undefined if there is no such file. */
export function readProse(conversation: Conversation, path: string): string | undefined {
  assertReadable(conversation, path)
  const bytes = loadFile(path)
  if (!bytes) return undefined
  if (bytes.length > MAX_BYTES) throw new UserError('too-large', `${path} has more than 2 MB. Split it.`)
  if (isBinary(bytes)) throw new UserError('not-text', `${path} is not text. Export it as Markdown first.`)
  if (!isValidText(bytes)) throw new UserError('not-utf8', `${path} is not UTF-8. Save it as UTF-8.`)
  return normalizeLineEndings(decodeText(bytes))
}

export function requireProse(conversation: Conversation, path: string): string {
  const text = readProse(conversation, path)
  if (text === undefined) throw new UserError('missing', `${path} is missing.`)
  return text
}

export const saveRunFile = ({ conversation, runDirectory }: Article, name: string, text: string): Promise<void> =>
  conversation.ctx.permissions.writeCompanionFile(conversation, join(runDirectory, name), text)
