import { UserError } from '@reins/base'
import { applyProposal, type ProposalRequester } from '@reins/core'

export const ACTIONS = ['list', 'show', 'apply', 'discard'] as const
export type Action = (typeof ACTIONS)[number]

/**
 * Implements both `proposal_control` and `/proposals`. `show` returns Markdown; the other actions return plain text.
 */
export async function runProposalAction(
  caller: ProposalRequester,
  action: Action,
  id: string | undefined,
): Promise<string> {
  const { conversation } = caller
  if (action === 'list') {
    const lines = conversation.ctx.proposals
      .list(conversation)
      .map((entry) => `${entry.id} (${entry.state}): ${entry.title}`)
    return lines.join('\n') || 'Nothing has been proposed in this conversation.'
  }
  if (!id) throw new UserError('bad-input', `Give the id of the proposal to ${action}.`)
  if (action === 'apply') return `Applied ${id}. ${await applyProposal(caller, id)}`
  if (action === 'show')
    return conversation.ctx.proposals.describe(conversation, conversation.ctx.proposals.get(conversation, id))
  conversation.ctx.proposals.discard(conversation, id)
  return `Discarded ${id}.`
}
