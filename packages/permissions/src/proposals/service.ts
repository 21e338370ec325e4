import type { Project } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import { type CapabilityGap, listCapabilityGaps, recordCapabilityGap } from './gaps.ts'
import type { Proposal } from './proposal.ts'
import { discardProposal, getProposal, listProposals } from './registry.ts'

/**
 * The proposals that `prepareProposal` created, and the capability gaps that may lead to new ones: `ctx.proposals`.
 * Every profile has it, even with the `proposals` plugin disabled.
 */
export interface ProposalService {
  /** Lists the proposals of `conversation` in every state, oldest first. */
  list(conversation: Conversation): Proposal[]
  /** Returns the proposal `id`. Throws a `UserError` if `conversation` did not prepare it. */
  get(conversation: Conversation, id: string): Proposal
  /** Discards the proposal `id`. Throws a `UserError` unless it is pending. */
  discard(conversation: Conversation, id: string): void
  /** Returns the Markdown that the approval prompt shows, with content escaped and known secrets masked. */
  describe(conversation: Conversation, proposal: Proposal): Promise<string>
  /** Formats the tool result that tells the model to apply `proposal` with the `proposal_control` tool. */
  formatResult(proposal: Proposal): string
  /** Lists the project's capability searches that returned no results, newest first. */
  listCapabilityGaps(project: Project): CapabilityGap[]
  /**
   * Records a capability search that returned no results. Returns false, and records nothing, if `query` contains a
   * secret or `conversation` is not saved.
   */
  recordCapabilityGap(conversation: Conversation, query: string): Promise<boolean>
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    proposals: ProposalService
  }
}

export const PROPOSAL_SERVICE: ProposalService = {
  list: listProposals,
  get: getProposal,
  discard: discardProposal,
  describe: async (conversation, proposal) => (await import('./describe.ts')).formatProposal(conversation, proposal),
  formatResult: ({ id, title, warnings }) =>
    [
      `Prepared proposal ${id}: ${title}`,
      ...warnings.map((warning) => `Warning: ${warning}`),
      `Nothing has changed yet. To ask the user: proposal_control ${JSON.stringify({ action: 'apply', id })}`,
    ].join('\n'),
  listCapabilityGaps,
  recordCapabilityGap,
}
