import { randomUUID } from 'node:crypto'
import { stateFor } from '@reins/base'
import { getWritableSettingsFile } from '@reins/config'
import { applyPermissionUpdates, toPermissionSuggestions, withApprovalLock } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'

const getHostDecisions = stateFor((_main: Conversation) => new Map<string, Promise<boolean>>())

/**
 * Requests approval for a host that no list names. An approval lasts for the conversation. Without a user to ask, the
 * host is denied.
 */
export function authorizeHost(main: Conversation, host: string, signal: AbortSignal): Promise<boolean> {
  const decisions = getHostDecisions(main)
  const decision = decisions.getOrInsertComputed(host, () =>
    withApprovalLock({ conversation: main, signal }, () => requestHostApproval(main, host, signal)).catch(() => false),
  )
  void decision.then((isAllowed) => isAllowed || decisions.delete(host))
  return decision
}

async function requestHostApproval(conversation: Conversation, host: string, signal: AbortSignal): Promise<boolean> {
  const { project, mode } = conversation
  if (!conversation.host || mode === 'dontAsk') return false
  const rules = [`WebFetch(domain:${host.includes(':') ? `[${host}]` : host})`]
  const canSave = project.trusted && project.root !== project.paths.home
  const always = canSave ? { rules, file: getWritableSettingsFile(project, 'local') } : undefined
  const reason = 'A command in the sandbox wants to reach this host, which is not among the allowed domains.'
  const call = { callId: `call_${randomUUID()}`, tool: 'SandboxNetworkAccess', input: { host }, summary: host }
  const approval = await conversation.host.approve({ conversation, ...call, reason, always }, signal)
  if (approval.kind === 'deny') return false
  if (approval.always) await applyPermissionUpdates(conversation, toPermissionSuggestions(project, always))
  return true
}
