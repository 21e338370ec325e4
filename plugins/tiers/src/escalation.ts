import { formatCount, stateFor } from '@reins/base'
import type { Conversation, ConversationEvent } from '@reins/core'

/** Failures need not be consecutive: a stuck model reads and edits between its failing tests. */
const CALLS_PER_FAILURE = 3

const getEscalation = stateFor((_: Conversation) => ({
  isActive: false,
  remainingRequests: 0,
  /** Whether each of the latest calls failed. */
  outcomes: [] as boolean[],
  /** The IDs of denied calls, which do not count as failures of the model. */
  deniedCallIds: new Set<string>(),
}))

const getFailureLimit = ({ project }: Conversation): number => project.settings.get('tiers.escalateAfter')

export const isEscalated = (conversation: Conversation): boolean => getEscalation(conversation).isActive

export const getRemainingRequests = (conversation: Conversation): number =>
  getEscalation(conversation).remainingRequests

/** Takes effect with the next request, so that the rest of the current reply still counts as the build tier's. */
export function startEscalation(conversation: Conversation, reason: string): void {
  const requests = conversation.project.settings.get('tiers.escalateFor')
  Object.assign(getEscalation(conversation), { remainingRequests: requests, outcomes: [] })
  const subject = conversation.parent ? `the subagent ${conversation.agentType}` : 'the work'
  conversation.main.notify(
    'info',
    `The think tier takes over ${subject} for ${formatCount(requests, 'request')}: ${reason}`,
  )
  conversation.remind('A stronger model has taken over, and you are it. Question the approach so far before you go on.')
}

export function endEscalation(conversation: Conversation): void {
  Object.assign(getEscalation(conversation), { isActive: false, remainingRequests: 0, outcomes: [] })
}

export function countRequest(conversation: Conversation): void {
  const escalation = getEscalation(conversation)
  const wasActive = escalation.isActive
  escalation.isActive = escalation.remainingRequests > 0
  if (escalation.isActive) escalation.remainingRequests--
  if (escalation.isActive !== wasActive) conversation.emit({ type: 'changed', what: 'model' })
}

/** Follows events rather than results, so that calls with invalid input count too. */
export function countFailures(conversation: Conversation, event: ConversationEvent): void {
  const escalation = getEscalation(conversation)
  if (event.type === 'turn-start') escalation.outcomes = []
  if (event.type === 'tool-denied') escalation.deniedCallIds.add(event.callId)
  if (event.type !== 'tool-end' || escalation.deniedCallIds.delete(event.callId)) return
  if (escalation.isActive || escalation.remainingRequests > 0) return
  escalation.outcomes = [...escalation.outcomes, event.isError].slice(
    -getFailureLimit(conversation) * CALLS_PER_FAILURE,
  )
}

/** Checked before a request rather than at each result, since all calls aborted by an interrupt fail. */
export function escalateIfStuck(conversation: Conversation): void {
  const failures = getEscalation(conversation).outcomes.filter(Boolean).length
  if (failures >= getFailureLimit(conversation))
    startEscalation(conversation, `${formatCount(failures, 'call')} failed.`)
}
