import { relative } from 'node:path'
import { statIfPresent, UserError } from '@reins/base'
import type { ToolCall } from '@reins/core'
import { BULK_READ } from './tools.ts'

/** Read handles these formats specially, and line ranges do not apply to them. */
const NON_TEXT_FILE = /\.(?:png|jpe?g|gif|webp|pdf|ipynb)$/i

/** Lists the files that a call would add to the context in full. */
async function listFullyReadFiles({ tool, input, conversation }: ToolCall): Promise<string[]> {
  const access = tool.access(input, conversation)
  if (access.kind === 'read' && tool.name === 'Read') {
    const isRanged = Number(input['limit']) > 0 || Number(input['offset']) > 1
    return isRanged || NON_TEXT_FILE.test(access.path) ? [] : [access.path]
  }
  if (access.kind !== 'shell') return []
  const { commands, files, isReadOnly } = await conversation.ctx.permissions.outlineCommand(
    conversation,
    access.command,
  )
  const onlyPrints = isReadOnly && commands.every(({ words }) => words[0] === 'cat' || words[0] === 'cd')
  return onlyPrints ? files.filter(({ how }) => how === 'read').map(({ path }) => path) : []
}

/**
 * Runs after the permission check instead of as a veto: the model is told not to work around a denial, and here it
 * should.
 */
export async function redirectLargeRead(call: ToolCall): Promise<void> {
  const { conversation } = call
  // Keeping reads out of the main context is what a subagent is for.
  if (conversation.parent) return
  const paths = await listFullyReadFiles(call)
  const bytes = paths.reduce((sum, path) => sum + (statIfPresent(path)?.size ?? 0), 0)
  if (bytes <= conversation.project.settings.get('shunt.thresholdBytes')) return
  if (!conversation.tools.has(BULK_READ)) return
  const names = paths.map((path) => relative(conversation.cwd, path)).join(', ')
  throw new UserError(
    'shunted',
    `Not shown: ${bytes} bytes in ${names}. Ask ${BULK_READ} your question, or Read with offset and limit for the exact lines.`,
  )
}
