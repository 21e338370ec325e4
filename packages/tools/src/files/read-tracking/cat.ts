import { existsSync, statSync } from 'node:fs'
import { decodeText, isBinary, loadFile, normalizeLineEndings, resolvePath } from '@reins/base'
import { type Conversation, extractText, type ToolCall, type ToolResult } from '@reins/runtime'
import { computeDigest, markFileRead } from './read-state.ts'

const CAT = /^cat\s+(?:'([^']+)'|"([^"]+)"|(\S+))$/

/** Marks a file as read once `cat` has shown the model all of it. */
export function trackCatOutput({ tool, input, conversation }: ToolCall, { content, isError }: ToolResult): void {
  const [, ...captures] = (tool.name === 'Bash' && !isError && CAT.exec(String(input['command']).trim())) || []
  const name = captures.find(Boolean)
  if (name) markIfShown(conversation, name, extractText(content))
}

function markIfShown(conversation: Conversation, name: string, output: string): void {
  const path = resolvePath(name, conversation.cwd, conversation.project.paths.home)
  // `name` may not be a path, but a word that the shell expanded.
  if (!existsSync(path)) return
  const stats = statSync(path)
  // No character takes more than four bytes, so a larger file was not shown completely.
  const bytes = stats.isFile() && stats.size <= output.length * 4 ? loadFile(path) : undefined
  if (!bytes || isBinary(bytes)) return
  const text = normalizeLineEndings(decodeText(bytes)).trim()
  if (normalizeLineEndings(output).includes(text)) markFileRead(conversation, path, computeDigest(bytes))
}
