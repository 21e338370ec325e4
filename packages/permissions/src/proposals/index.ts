/**
 * A change to the agent itself is a proposal: prepared as plain data, shown in full, and applied once on approval.
 *
 * ```ts
 * const rename: ProposalKind<{ edits: Edit[] }> = {
 *   name: 'rename',
 *   commit: ({ edits }) => writeAll(edits),
 *   verify: ({ edits }) => `Renamed in ${formatCount(edits.length, 'file')}.`,
 * }
 *
 * // In a tool whose `access` is `{ kind: 'none' }`, since preparing needs no approval. `ctx` is the plugin's own.
 * const proposal = await prepareProposal(ctx, call.conversation, rename, {
 *   title: `Rename ${from} to ${to}`,
 *   facts: [['Server', server.name]],
 *   contents: edits.map(({ path, patch }) => ({ heading: path, text: patch, language: 'diff' })),
 *   writes: edits.map(({ path }) => path),
 *   data: { edits },
 * })
 * return { content: ctx.proposals.formatResult(proposal) } // the model then calls `proposal_control`
 * return { content: await applyProposal(call, proposal.id) } // or ask at once, which needs no other plugin
 * ```
 *
 * A slash command has no call, and passes `{ conversation, signal }` instead.
 */
import type { Context } from '@deepseek-ai/cordis'
import type { Conversation } from '@reins/runtime'
import type { Proposal, ProposalDraft, ProposalKind, ProposalRequester } from './proposal.ts'

/** Creates a proposal without side effects. It can be applied only while the plugin that owns `ctx` is enabled. */
export async function prepareProposal<Data>(
  ctx: Context,
  conversation: Conversation,
  kind: ProposalKind<Data>,
  draft: ProposalDraft<Data>,
): Promise<Proposal> {
  return (await import('./prepare.ts')).createProposal(ctx, conversation, kind, draft)
}

/**
 * Asks the user to approve the proposal `id`, then commits and verifies it. Returns the result of `verify`, or throws a
 * `UserError` with the reason.
 */
export async function applyProposal(requester: ProposalRequester, id: string): Promise<string> {
  return (await import('./apply.ts')).approveAndCommit(requester, id)
}
