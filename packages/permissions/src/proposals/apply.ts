import { getErrorMessage, hasCode, UserError } from '@reins/base'
import { type Conversation, reachOf } from '@reins/runtime'
import { withApprovalLock } from '../approval/approval.ts'
import { requestConsent } from './consent.ts'
import { computeProposalDigest, readInputs } from './digest.ts'
import { getPendingProposalEntry, type ProposalEntry, toProposal } from './registry.ts'
import type { ProposalRequester } from './proposal.ts'
import { assertWritesNotDenied } from './rules.ts'

export async function approveAndCommit(requester: ProposalRequester, id: string): Promise<string> {
  const { conversation, signal } = requester
  const entry = getPendingProposalEntry(conversation, id)
  entry.state = 'applying'
  try {
    await withApprovalLock(requester, async () => {
      await assertCurrent(conversation, entry)
      await requestConsent(requester, toProposal(entry))
    })
    // Check again, because the approval prompt may have been open for hours.
    await assertCurrent(conversation, entry)
    signal.throwIfAborted()
  } catch (error) {
    if (entry.state === 'applying') entry.state = hasCode(error, 'proposal-refused') ? 'refused' : 'pending'
    throw error
  }
  try {
    const observed = await commitAndVerify(conversation, entry, signal)
    entry.state = 'applied'
    return observed
  } catch (cause) {
    entry.state = 'failed'
    throw new UserError('proposal-failed', `Proposal ${id} was approved, but failed: ${getErrorMessage(cause)}`, {
      cause,
    })
  }
}

async function assertCurrent(conversation: Conversation, entry: ProposalEntry): Promise<void> {
  const { shown, owner, inputs } = entry
  const invalidate = (state: 'stale' | 'edited', reason: string): UserError => {
    entry.state = state
    return new UserError(`proposal-${state}`, `Proposal ${shown.id} ${reason} Nothing was applied. Prepare it again.`)
  }
  if (computeProposalDigest(conversation, shown, entry) !== shown.digest)
    throw invalidate('edited', 'was edited after it was prepared.')
  // Cordis clears the id of a plugin that has been unmounted.
  if (owner.fiber.uid === null || reachOf(owner)?.(conversation) === false) {
    throw invalidate('stale', 'is stale: the plugin that prepared it is disabled.')
  }
  await assertWritesNotDenied(conversation, shown.writes)
  const currentInputs = await readInputs(conversation, shown.writes, entry).catch((error: unknown) => {
    throw invalidate('stale', `is stale: ${getErrorMessage(error)}`)
  })
  const changed = Object.keys(inputs).find((name) => currentInputs[name] !== inputs[name])
  if (changed !== undefined) throw invalidate('stale', `is stale: ${changed} has changed.`)
}

async function commitAndVerify(
  conversation: Conversation,
  { kind, data }: ProposalEntry,
  signal: AbortSignal,
): Promise<string> {
  await kind.commit(JSON.parse(data), conversation, signal)
  try {
    return await kind.verify(JSON.parse(data), conversation)
  } catch (cause) {
    if (!kind.undo) throw cause
    await kind.undo(JSON.parse(data), conversation)
    throw new Error(`${getErrorMessage(cause)} It was rolled back.`, { cause })
  }
}
