import { UserError } from '@reins/base'
import type { Conversation, Tool, ToolCall } from '@reins/core'

/** Applies Bash's policy to `tool`: it is disabled when Bash is, and Bash's PreToolUse hooks run for it too. */
export function withBashPolicy(tool: Tool): Tool {
  return {
    ...tool,
    isEnabled: (conversation) => findEnabledBash(conversation) !== undefined,
    async run(call) {
      await runBashHooks(call)
      return tool.run(call)
    },
  }
}

function findEnabledBash(conversation: Conversation): Tool | undefined {
  return conversation.tools.has('Bash') ? conversation.tools.find('Bash') : undefined
}

/**
 * Users' hooks match on the name Bash. Here they can deny a call or require approval, but not approve or rewrite it.
 */
async function runBashHooks(call: ToolCall): Promise<void> {
  const { id, tool, input, conversation, signal } = call
  const access = tool.access(input, conversation)
  const bash = findEnabledBash(conversation)
  if (access.kind !== 'shell' || !bash) return
  const bashCall = { ...call, tool: bash, input: { command: access.command } }
  const { blocked, permission, untrustedHookFile } = await conversation.hooks.fire({
    name: 'PreToolUse',
    call: bashCall,
    input: {},
    signal,
  })
  const decision = blocked === undefined ? (permission?.decision ?? 'allow') : 'deny'
  if (decision === 'allow' && untrustedHookFile === undefined) return

  const untrustedReason =
    untrustedHookFile &&
    `A PreToolUse hook in ${untrustedHookFile} guards Bash, but may not run until the project is trusted.`
  const reason = blocked || permission?.reason || untrustedReason || 'A PreToolUse hook for Bash blocks this call.'
  const { host, mode } = conversation
  if (decision !== 'deny' && host && mode !== 'dontAsk') {
    const request = { conversation, callId: id, tool: tool.name, input, summary: access.command, reason }
    const answer = await conversation.ctx.permissions.withApprovalLock(call, () => host.approve(request, signal))
    if (answer.kind === 'allow') return
  }
  conversation.emit({ type: 'tool-denied', callId: id, tool: tool.name, input, reason })
  throw new UserError('denied', `Denied. ${reason}`)
}
