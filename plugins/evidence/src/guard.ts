import { join } from 'node:path'
import { isInside, resolveRealPath } from '@reins/base'
import type { Conversation, ToolCall } from '@reins/core'

const REPORT_PATH = /\.evidence\/report\.(?:md|html)$/i
const USER_ONLY_COMMAND = /(?<![\w.])\/evidence\s+(?:init|sign|adjudicate|reset)\b/
/** These programs do not execute their text arguments, so a commit message may mention the user-only commands. */
const EXEMPT_PROGRAMS = new Set(['git', 'gh'])

const REVIEW_CONFIG_REASON = "Only Reins changes a document's budget, reviews, rulings and signature."
const REPORT_REASON = 'Only evidence_report writes the report.'

export const getReviewConfigDirectory = ({ project }: Conversation): string => join(project.paths.reinsHome, 'evidence')

/** Denies, in every permission mode, calls that visibly forge a result. The review config's HMAC detects the rest. */
export async function getDenialReason({ tool, input, conversation }: ToolCall): Promise<string | undefined> {
  const access = tool.access(input, conversation)
  if (access.kind === 'write') return getWriteDenialReason(access.path, conversation)
  if (access.kind !== 'shell') return undefined
  const { commands, files, isReadOnly } = await conversation.ctx.permissions.outlineCommand(
    conversation,
    access.command,
  )
  if (isReadOnly) return undefined
  const checkedCommands = commands.filter(({ words: [program = ''] }) => !EXEMPT_PROGRAMS.has(program))
  const commandText =
    checkedCommands.length > 0 ? [access.command, ...checkedCommands.flatMap(({ words }) => words)].join(' ') : ''
  if (USER_ONLY_COMMAND.test(commandText)) return 'Only the user can run that /evidence command. Ask them to.'
  if (commandText.includes(getReviewConfigDirectory(conversation)) || commandText.includes('.reins/evidence'))
    return REVIEW_CONFIG_REASON
  return (
    files.map(({ how, path }) => how === 'write' && getWriteDenialReason(path, conversation)).find(Boolean) || undefined
  )
}

function getWriteDenialReason(path: string, conversation: Conversation): string | undefined {
  const realPath = resolveRealPath(path)
  if (isInside(resolveRealPath(getReviewConfigDirectory(conversation)), realPath)) return REVIEW_CONFIG_REASON
  return REPORT_PATH.test(realPath) ? REPORT_REASON : undefined
}
