import { isDeepStrictEqual } from 'node:util'
import { UserError } from '@reins/base'
import { type Approval, type HookOutcome, type ToolCall, type ToolInput } from '@reins/runtime'
import { requestHookApproval, requestUserApproval, withApprovalLock } from './approval/approval.ts'
import { checkInteraction, getToolInteraction } from './interactions.ts'
import { collectPermissionChecks } from './checks.ts'
import { getEffectiveMode } from './modes/modes.ts'
import { decidePermission, type PermissionCheck, type PermissionDecision } from './decision.ts'

/**
 * Applies the outcome of the PreToolUse `hooks`, the permission rules and the user's approval. Returns the call with its
 * final `input`; throws `UserError('denied')` otherwise.
 */
export async function authorizeToolCall(requested: ToolCall, hooks: HookOutcome): Promise<ToolCall> {
  const { id, tool, input, conversation } = requested
  if (hooks.blocked !== undefined || hooks.permission?.decision === 'deny') {
    const reason = hooks.blocked ? `Blocked by a hook: ${hooks.blocked}` : hooks.permission?.reason
    throw createDenialError(requested, reason || 'A PreToolUse hook denied this call.')
  }
  if (hooks.permission?.decision === 'defer') {
    const reason = `A hook deferred this call of ${tool.name}.`
    conversation.stop({ kind: 'deferred', reason, callId: id, tool: tool.name, input })
    throw new UserError('deferred', reason)
  }

  const call = withInput(requested, hooks.updatedInput)
  const decision = await applyAutoModeReview(call, await evaluateToolCall(call, hooks))
  if (decision.kind === 'allow') return call
  if (decision.kind === 'deny') throw createDenialError(call, `Denied. ${decision.reason}`)

  const approval = await requestApproval(call, decision, hooks)
  if (!approval)
    throw createDenialError(call, `${tool.name} needs approval, and there is no user to ask. ${decision.reason}`)
  if (approval.kind === 'deny') {
    if (approval.interrupt)
      conversation.stop({ kind: 'stopped', reason: approval.message || `${tool.name} was denied.` })
    throw createDenialError(
      call,
      approval.message || 'The user denied this call. Do not try to get the same done another way.',
    )
  }
  // Check again: the approval may have changed the input, and the rules may have changed while the prompt was open.
  const approved = withInput(call, approval.updatedInput)
  const denial = (await collectCallChecks(approved)).find(({ level }) => level === 'denied')
  if (denial) throw createDenialError(approved, `Denied. ${denial.reason}`)
  return approved
}

async function collectCallChecks(call: ToolCall): Promise<PermissionCheck[]> {
  const { tool, input, conversation } = call
  const reason = await conversation.ctx.serial('reins/veto', call)
  if (reason) return [{ level: 'denied', reason }]
  const request = { tool: tool.name, input, access: tool.access(input, conversation) }
  return collectPermissionChecks(request, conversation, getEffectiveMode(conversation))
}

async function evaluateToolCall(call: ToolCall, hooks: HookOutcome): Promise<PermissionDecision> {
  const checks = await collectCallChecks(call)
  const interaction = getToolInteraction(call.tool)
  const interactionCheck = checkInteraction(call)
  // A hook that allows an interactive tool and supplies its input has obtained the answer itself.
  const isAnswered = interactionCheck?.level === 'asked' && hooks.permission?.decision === 'allow' && hooks.updatedInput
  const decision = decidePermission(
    interactionCheck && !isAnswered ? [interactionCheck, ...checks] : checks,
    getEffectiveMode(call.conversation),
    hooks,
  )
  return interaction ? { ...decision, always: interaction.always } : decision
}

async function applyAutoModeReview(call: ToolCall, decision: PermissionDecision): Promise<PermissionDecision> {
  if (decision.kind !== 'review') return decision
  const { reviewCall } = await import('./modes/auto/review.ts')
  return reviewCall(call, decision)
}

/** Returns undefined if no hook decides and there is no host to prompt. */
async function requestApproval(
  call: ToolCall,
  decision: PermissionDecision,
  hooks: HookOutcome,
): Promise<Approval | undefined> {
  const { conversation } = call
  const answer = await requestHookApproval(call, decision)
  // If an untrusted PreToolUse hook matches, a PermissionRequest hook cannot approve the call; only the user can.
  if (answer?.kind === 'deny' || (answer && hooks.untrustedHookFile === undefined)) return answer
  if (!conversation.host) return undefined
  return withApprovalLock(call, async () => {
    // Evaluate again, because the answer to an earlier prompt may have added a rule.
    const current = await evaluateToolCall(call, hooks)
    if (current.kind === 'deny') return { kind: 'deny', message: `Denied. ${current.reason}` }
    return current.kind === 'allow'
      ? { kind: 'allow' }
      : requestUserApproval(call, current.kind === 'ask' ? current : decision)
  })
}

function withInput(call: ToolCall, input: ToolInput | undefined): ToolCall {
  return input === undefined || isDeepStrictEqual(input, call.input) ? call : { ...call, input: call.tool.parse(input) }
}

function createDenialError({ id, tool, input, conversation }: ToolCall, message: string): UserError {
  // Mask secrets, because `message` may be a hook's output.
  const reason = conversation.ctx.models.mask(conversation.project, message)
  conversation.emit({ type: 'tool-denied', callId: id, tool: tool.name, input, reason })
  return new UserError('denied', reason)
}
