import { formatCount, statIfPresent } from '@reins/base'
import type { Conversation } from '@reins/core'
import { listResults, type Result } from '../evals/results.ts'
import { classifyEffect } from '../evals/scores.ts'
import { isLoaded } from '../forging/listing.ts'
import { listForgedNames, listRevisions, type Revision } from '../forging/store.ts'
import { findRelatedGaps, getDraftPath } from '../promotion/draft.ts'
import { collectEvidence, findAblation } from '../promotion/evidence.ts'
import { formatTable } from '../table.ts'
import {
  chooseStep,
  estimateReward,
  getArm,
  readPolicy,
  recordSuggestion,
  type Step,
  STEPS,
} from '../evals/bandit-policy.ts'

/** The minimum number of successful commands for suggesting a skill. */
const MIN_COMMANDS_TO_SAVE = 3

export async function suggestStep(conversation: Conversation): Promise<string> {
  const { project } = conversation
  const opportunities = findOpportunities(conversation)
  const availableSteps = STEPS.filter((entry) => opportunities[entry])
  const step = chooseStep(readPolicy(project), availableSteps)
  await recordSuggestion(project, step)
  return `Suggestion: ${step}. ${opportunities[step]}`
}

export function formatPolicy(conversation: Conversation): string {
  const policy = readPolicy(conversation.project)
  const opportunities = findOpportunities(conversation)
  const rows = STEPS.map((step) => {
    const arm = getArm(policy, step)
    return [
      step,
      `${arm.suggested}`,
      `${arm.paid}/${arm.judged}`,
      estimateReward(arm).toFixed(2),
      opportunities[step] ? 'yes' : 'no',
    ]
  })
  return formatTable([['Step', 'Suggested', 'Paid off', 'Worth', 'Possible now'], ...rows])
}

/** Returns, for each step that is currently applicable, the reason for it and how to take it. */
function findOpportunities(conversation: Conversation): Record<Step, string | undefined> {
  const { project } = conversation
  const results = listResults(project)
  const revisions = listForgedNames(project).flatMap((name) => listRevisions(project, name))
  const proven = revisions.findLast(
    (entry) => !('lacking' in collectEvidence(results, entry)) && !statIfPresent(getDraftPath(project, entry)),
  )
  const gaps = conversation.ctx.proposals.listCapabilityGaps(project)
  const coveredGaps = new Set(revisions.flatMap((revision) => findRelatedGaps(revision, gaps)))
  const [gap] = gaps.filter((entry) => !coveredGaps.has(entry)).toSorted((a, b) => b.count - a.count)
  const commands = countSuccessfulCommands(conversation)
  return {
    promote: proven && `${proven.name} has the evidence: /forged promote ${proven.name}@${proven.number}`,
    forge:
      gap &&
      `A search for "${gap.query}" found nothing ${formatCount(gap.count, 'time')}. plugin_forge could fill that.`,
    unload: revisions
      .filter((revision) => isLoaded(conversation, revision))
      .map((revision) => getUnloadReason(revision, results))
      .find(Boolean),
    save: commands >= MIN_COMMANDS_TO_SAVE ? `${commands} commands worked here. /distill saves a skill.` : undefined,
    nothing: 'Leave the set-up as it is.',
  }
}

function getUnloadReason({ name, digest, calls, observed }: Revision, results: Result[]): string | undefined {
  const ablation = findAblation(results, `forged:${name}`, digest)
  const unloadCommand = `/forged unload ${name}`
  if (ablation)
    return classifyEffect(ablation) === 'gain'
      ? undefined
      : `${name} showed no gain in ${ablation.id}: ${unloadCommand}`
  return calls === 0 && observed.tools.length > 0
    ? `The tools of ${name} have never been called: ${unloadCommand}`
    : undefined
}

function countSuccessfulCommands(conversation: Conversation): number {
  const events = conversation.getHistory()
  const commands = new Set(
    events.flatMap((event) => (event.type === 'tool-start' && event.tool === 'Bash' ? event.callId : [])),
  )
  return events.filter((event) => event.type === 'tool-end' && !event.isError && commands.has(event.callId)).length
}
