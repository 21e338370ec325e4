import { readMarkdown } from '@reins/base'
import { normalizeText } from '@reins/compat/markdown'
import { type Project, readEnv } from '@reins/config'

// Auto memory code shared by the project's memory and subagents' memory.

const MAX_LINES = 200
const MAX_BYTES = 25_000

/** The index file of a memory directory, in Claude Code's layout. */
export const MEMORY_INDEX = 'MEMORY.md'

export function isAutoMemoryEnabled({ env, options, settings }: Project): boolean {
  const disabled = readEnv(env, 'CLAUDE_CODE_DISABLE_AUTO_MEMORY')
  return disabled === undefined ? !options.bare && settings.get('autoMemoryEnabled') : !disabled
}

/** Returns the memory index, truncated to `MAX_LINES` and `MAX_BYTES`, or an empty string if `file` does not exist. */
export function readMemoryIndex({ report }: Project, file: string): string {
  const fullText = normalizeText(readMarkdown(file, report) ?? '').trim()
  const head = Buffer.from(fullText.split('\n', MAX_LINES).join('\n')).toString('utf8', 0, MAX_BYTES)
  if (head === fullText) return fullText
  const message = `Only the first ${MAX_LINES} lines or ${MAX_BYTES} bytes of this file load.`
  report({ kind: 'ignored', file, message, fix: 'Move the details to files of their own.' })
  return `${head}\n(Truncated: the file is too long to show in full.)`
}
