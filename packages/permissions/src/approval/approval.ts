import { getErrorMessage, stateFor } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import type { Approval, Conversation, ToolCall } from '@reins/runtime'
import { allowsOnlyManaged } from '../rules/policy.ts'
import {
  applyPermissionUpdates,
  describeDestination,
  getDefaultDestination,
  toPermissionSuggestions,
} from './updates.ts'
import type { PermissionDecision } from '../decision.ts'
import { getToolInteraction } from '../interactions.ts'

/** How long an approval prompt stays open before the Notification hook fires. */
const NOTIFY_AFTER_MS = 6000

const getApprovalQueue = stateFor((_main: Conversation): { last: Promise<unknown> } => ({ last: Promise.resolve() }))

/** Runs `work` when no other prompt of the conversation or its subagents is open. */
export async function withApprovalLock<Result>(
  { conversation, signal }: Pick<ToolCall, 'conversation' | 'signal'>,
  work: () => Promise<Result>,
): Promise<Result> {
  const queue = getApprovalQueue(conversation.main)
  const previous = queue.last
  const done = Promise.withResolvers<void>()
  queue.last = Promise.all([previous, done.promise])
  const aborted = Promise.withResolvers<void>()
  const stopWaiting = (): void => aborted.resolve()
  signal.addEventListener('abort', stopWaiting)
  try {
    if (!signal.aborted) await Promise.race([previous, aborted.promise])
    signal.throwIfAborted()
    return await work()
  } finally {
    signal.removeEventListener('abort', stopWaiting)
    done.resolve()
  }
}

/** Returns the decision of the PermissionRequest hooks, or undefined if they make none. */
export async function requestHookApproval(
  call: ToolCall,
  { always }: PermissionDecision,
): Promise<Approval | undefined> {
  const { conversation, signal } = call
  const suggestions = toPermissionSuggestions(conversation.project, always)
  const { specific } = await conversation.hooks.fire({
    name: 'PermissionRequest',
    call,
    input: { permission_suggestions: suggestions },
    signal,
  })
  const decisions = specific.map((output) => output['decision']).filter(isRecord)
  const denial = decisions.find(({ behavior }) => behavior === 'deny')
  if (denial) {
    const message =
      typeof denial['message'] === 'string' ? denial['message'] : 'A PermissionRequest hook denied this call.'
    return { kind: 'deny', message, interrupt: denial['interrupt'] === true }
  }
  const approvals = decisions.filter(({ behavior }) => behavior === 'allow')
  if (approvals.length === 0) return undefined
  for (const { updatedPermissions } of approvals) await applyPermissionUpdates(conversation, updatedPermissions)
  return { kind: 'allow', updatedInput: approvals.map(({ updatedInput }) => updatedInput).findLast(isRecord) }
}

/** Prompts the user, or returns undefined if there is no host. Call it inside `withApprovalLock`. */
export async function requestUserApproval(call: ToolCall, decision: PermissionDecision): Promise<Approval | undefined> {
  const { id, tool, input, conversation, signal } = call
  const { host, project } = conversation
  if (!host) return undefined
  const always =
    decision.always && 'rules' in decision.always && allowsOnlyManaged(project) ? undefined : decision.always
  const file = describeDestination(project, getDefaultDestination(project))
  const request = {
    conversation,
    callId: id,
    tool: tool.name,
    input,
    summary: tool.summary(input, conversation),
    reason: decision.reason,
    preview: conversation.ctx.models.mask(project, await tool.preview?.(call)),
    always: always && 'rules' in always ? { ...always, file } : always,
  }
  const approval = await withDelayedNotification(
    call,
    () => getToolInteraction(tool)?.ask?.(call) ?? host.approve(request, signal),
  )
  if (approval.kind === 'allow' && approval.always) {
    await applyPermissionUpdates(conversation, toPermissionSuggestions(project, always))
  }
  return approval
}

/** Runs `prompt`, and fires the Notification hook if the user has not answered after `NOTIFY_AFTER_MS`. */
export async function withDelayedNotification<Answer>(
  { tool, conversation }: { tool: { name: string }; conversation: Conversation },
  prompt: () => Promise<Answer>,
): Promise<Answer> {
  const type = 'permission_prompt'
  const input = {
    notification_type: type,
    title: 'Permission needed',
    message: `Reins needs your permission to use ${tool.name}`,
  }
  const timer = setTimeout(() => {
    conversation.hooks
      .fire({ name: 'Notification', subject: type, input })
      .catch((error: unknown) => conversation.notify('warning', getErrorMessage(error)))
  }, NOTIFY_AFTER_MS)
  try {
    return await prompt()
  } finally {
    clearTimeout(timer)
  }
}
