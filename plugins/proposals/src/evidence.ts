import { UserError } from '@reins/base'
import type { Conversation } from '@reins/core'

/** Tools whose success verifies nothing. For Bash, the command must be named instead of the tool. */
const NON_VERIFYING_TOOL = /^(?:Bash|ToolSearch|capability_search|\w+_control)$/

/** Throws unless the latest run of the command or tool `check` succeeded. The model's claim is not enough. */
export function assertVerified(conversation: Conversation, check: string): void {
  const calls = new Set<string>()
  let hasPassed: boolean | undefined
  for (const event of conversation.getHistory()) {
    if (event.type === 'tool-start' && isMatchingCall(check, event)) calls.add(event.callId)
    if (event.type === 'tool-end' && calls.has(event.callId)) hasPassed = !event.isError
  }
  if (hasPassed) return
  const fact =
    hasPassed === false ? 'failed the last time that it ran' : 'has not run to completion in this conversation'
  throw new UserError(
    'not-verified',
    `"${check}" ${fact}. Check that the procedure works, and give that exact command as verified_by.`,
  )
}

function isMatchingCall(check: string, { tool, input }: { tool: string; input: Record<string, unknown> }): boolean {
  if (input['run_in_background']) return false
  const { command } = input
  return tool === 'Bash' && typeof command === 'string'
    ? command.trim() === check
    : tool === check && !NON_VERIFYING_TOOL.test(tool)
}
