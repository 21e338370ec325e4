import { stateFor } from '@reins/base'
import type { Conversation } from '@reins/core'
import { tryReadSource } from '../source.ts'

const MAX_FILES = 200

/**
 * Returns each file's text as the model last saw it, by path. The two anchors verify the first and last lines of a
 * range; this text verifies the lines between them.
 */
export const getSeenTexts = stateFor((_: Conversation) => new Map<string, string>())

export function recordSeenText(conversation: Conversation, path: string): void {
  const [texts, text] = [getSeenTexts(conversation), tryReadSource(path)]
  texts.delete(path)
  if (text !== undefined) texts.set(path, text)
  for (const oldest of [...texts.keys()].slice(0, -MAX_FILES)) texts.delete(oldest)
}
