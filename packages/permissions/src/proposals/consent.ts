import { randomUUID } from 'node:crypto'
import { UserError } from '@reins/base'
import type { ApprovalRequest } from '@reins/runtime'
import { withDelayedNotification } from '../approval/approval.ts'
import { getEffectiveMode } from '../modes/modes.ts'
import { formatProposal, sanitizeLine } from './describe.ts'
import type { Proposal, ProposalRequester } from './proposal.ts'

/** Resolves only when the user approves. Prompts the host directly, so no mode, rule or hook can approve. */
export async function requestConsent(requester: ProposalRequester, proposal: Proposal): Promise<void> {
  const { conversation, signal } = requester
  const { host } = conversation
  const request = createApprovalRequest(requester, proposal)
  const createUnaskedError = (cause: string): UserError => {
    const reason = `Proposal ${proposal.id} (${request.summary}) was not applied: ${cause}`
    conversation.notify('warning', reason)
    return createProposalDenial(request, 'proposal-unasked', reason)
  }
  if (!host || host.isProgram) throw createUnaskedError('only the user can approve it, and there is no user to ask.')
  const mode = getEffectiveMode(conversation)
  if (mode === 'dontAsk') throw createUnaskedError('only the user can approve it, and dontAsk mode asks nothing.')
  if (mode === 'plan') throw createUnaskedError('nothing changes in plan mode.')

  // Ignore `always` and `updatedInput`: the approval applies once, to exactly what was shown.
  const approval = await withDelayedNotification({ conversation, tool: { name: request.tool } }, () =>
    host.approve(request, signal),
  )
  signal.throwIfAborted()
  if (approval.kind === 'allow') return
  const denial = `The user denied proposal ${proposal.id}.`
  if (approval.interrupt && requester.tool) conversation.stop({ kind: 'stopped', reason: denial })
  const advice = approval.message || 'Do not try to get the same done another way.'
  throw createProposalDenial(request, 'proposal-refused', requester.tool ? `${denial} ${advice}` : denial)
}

function createApprovalRequest({ conversation, id, tool }: ProposalRequester, proposal: Proposal): ApprovalRequest {
  const summary = sanitizeLine(conversation, proposal.title)
  const text = formatProposal(conversation, proposal)
  return {
    conversation,
    callId: id ?? `call_${randomUUID()}`,
    tool: tool?.name ?? 'Proposal',
    // An SDK host gets the input and no preview.
    input: { id: proposal.id, digest: proposal.digest, title: summary, proposal: text },
    summary,
    reason: 'Only you can approve a proposal. It is applied once, exactly as shown.',
    preview: { kind: 'markdown', text },
  }
}

function createProposalDenial(
  { conversation, callId, tool, input }: ApprovalRequest,
  code: string,
  reason: string,
): UserError {
  conversation.emit({ type: 'tool-denied', callId, tool, input, reason })
  return new UserError(code, reason)
}
