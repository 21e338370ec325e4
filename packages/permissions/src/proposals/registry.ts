import type { Context } from '@deepseek-ai/cordis'
import { stateFor, UserError } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import type { Proposal, ProposalKind, ProposalState } from './proposal.ts'

export interface ProposalEntry {
  /** The data returned to callers. `state` is stored separately so that they cannot change it. */
  shown: Omit<Proposal, 'state'>
  state: ProposalState
  kind: ProposalKind<unknown>
  /** JSON text. */
  data: string
  /** The digest of each dependency, keyed by a name that an error message can show. */
  inputs: Record<string, string>
  /** Distinguishes two proposals of the same change. */
  serial: number
  /** The context of the plugin that prepared the proposal. */
  owner: Context
}

/** Proposals are kept in memory only, so that no file can forge or restore one. */
export const getProposalRegistry = stateFor((_: Conversation) => new Map<string, ProposalEntry>())

export const toProposal = ({ shown, state }: ProposalEntry): Proposal => ({ ...shown, state })

/** Lists proposals in every state, oldest first. */
export const listProposals = (conversation: Conversation): Proposal[] =>
  [...getProposalRegistry(conversation).values()].map(toProposal)

export const getProposal = (conversation: Conversation, id: string): Proposal =>
  toProposal(getProposalEntry(conversation, id))

export function discardProposal(conversation: Conversation, id: string): void {
  getPendingProposalEntry(conversation, id).state = 'discarded'
}

function getProposalEntry(conversation: Conversation, id: string): ProposalEntry {
  const entry = getProposalRegistry(conversation).get(id)
  if (entry) return entry
  throw new UserError(
    'proposal-foreign',
    `This conversation has no proposal ${id}. A proposal belongs to the conversation that prepared it, and ends with it. Prepare it here.`,
  )
}

const NOT_PENDING_REASONS: Record<Exclude<ProposalState, 'pending'>, string> = {
  applying: 'is being applied already.',
  applied: 'has been applied, and a proposal is applied only once.',
  refused: 'was denied by the user.',
  discarded: 'was discarded.',
  stale: 'is stale. Prepare it again.',
  edited: 'was edited after it was prepared. Prepare it again.',
  failed: 'has failed, and a proposal is applied only once. Prepare it again.',
}

export function getPendingProposalEntry(conversation: Conversation, id: string): ProposalEntry {
  const entry = getProposalEntry(conversation, id)
  if (entry.state === 'pending') return entry
  throw new UserError(`proposal-${entry.state}`, `Proposal ${id} ${NOT_PENDING_REASONS[entry.state]}`)
}
