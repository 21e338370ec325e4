import { assertNoSymlinks, assertNotReadOnly, updateFile, UserError } from '@reins/base'
import type { Conversation, ToolCall } from '@reins/runtime'
import { explainCall } from './explain.ts'
import { outlineCommand } from './shell-analysis.ts'

/** Lists the files that a call is statically known to write. A script or an interpreter may write others. */
export async function listWrittenFiles({ tool, input, conversation }: ToolCall): Promise<string[]> {
  const access = tool.access(input, conversation)
  if (access.kind !== 'shell') return access.kind === 'write' ? [access.path] : []
  const { files } = await outlineCommand(conversation, access.command)
  return files.filter(({ how }) => how === 'write').map(({ path }) => path)
}

/** Writes a file other than the one that the call was authorized for, so it checks deny rules and rejects symlinks. */
export async function writeCompanionFile(conversation: Conversation, path: string, text: string): Promise<void> {
  assertNoSymlinks(path)
  const { kind, rule, reason } = await explainCall(conversation, `Edit(${path})`)
  if (kind === 'deny' && rule) throw new UserError('denied', reason)
  assertNotReadOnly(path)
  const bytes = Buffer.from(text)
  await updateFile(path, async () => {
    await conversation.ctx.serial('reins/file-changing', conversation, path, bytes)
    return { bytes }
  })
}
