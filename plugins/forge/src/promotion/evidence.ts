import type { Conversation } from '@reins/core'
import { formatVerdict } from '../evals/report.ts'
import { type Comparison, isComparison, listResults, type Result } from '../evals/results.ts'
import { classifyEffect, listRegressions, MIN_REPEATS } from '../evals/scores.ts'
import type { Revision } from '../forging/store.ts'
import { computeSha256 } from '../storage.ts'
import { getSkillDrafts } from '../evals/skill-drafts.ts'

export type Evidence = { diff: Comparison; ablation: Comparison } | { lacking: string[] }

const listComparisons = (results: Result[]): Comparison[] =>
  results.filter(isComparison).filter(({ repeats }) => repeats >= MIN_REPEATS)

/** Returns the latest matching ablation, so that an earlier lucky result cannot override it. */
export const findAblation = (results: Result[], ref: string, digest: string): Comparison | undefined =>
  listComparisons(results).findLast(({ subject }) => subject?.ref === ref && subject.digest === digest)

/** Collects the comparisons for this exact source, or lists the evidence that is lacking. */
export function collectEvidence(results: Result[], { name, digest }: Pick<Revision, 'name' | 'digest'>): Evidence {
  const ablation = findAblation(results, `forged:${name}`, digest)
  const diffs = listComparisons(results).filter(
    ({ kind, baseline, candidate }) =>
      kind === 'diff' &&
      candidate.forged[name] === digest &&
      baseline.forged[name] !== digest &&
      baseline.model === candidate.model,
  )
  const diff = diffs.at(-1)
  // A later diff that omits a task does not clear that task's regression.
  const regressed = [...new Set(diffs.flatMap(listRegressions))].filter((task) => {
    const latest = diffs.findLast(({ tasks }) => Object.hasOwn(tasks, task))
    return latest && listRegressions(latest).includes(task)
  })
  const lacking = [
    !diff &&
      `It needs a diff of ${MIN_REPEATS} repeats or more, on one model, from a snapshot without it to one with it.`,
    regressed.length > 0 && `A diff shows a regression in ${regressed.join(', ')}.`,
    !ablation && `It needs an ablation of forged:${name}, of ${MIN_REPEATS} repeats or more.`,
    ablation && classifyEffect(ablation) !== 'gain' && `Its ablation shows no gain: ${formatVerdict(ablation)}`,
  ].filter((line) => typeof line === 'string')
  return diff && ablation && lacking.length === 0 ? { diff, ablation } : { lacking }
}

/**
 * Returns the reason why the skill may not be changed to `content` yet. The content is stored for the required
 * ablation.
 */
export function getSkillChangeDenial(
  { project, main }: Conversation,
  { name, content }: { name: string; content: string },
): string | undefined {
  const ref = `skill:${name}`
  const ablation = findAblation(listResults(project), ref, computeSha256(content))
  if (ablation && classifyEffect(ablation) === 'gain') {
    getSkillDrafts(main).delete(name)
    return undefined
  }
  getSkillDrafts(main).set(name, content)
  const need = `Changing the skill ${name} needs an ablation that shows a gain.`
  if (ablation) return `${need} In ${ablation.id}, ${formatVerdict(ablation)}`
  const call = `eval_control ${JSON.stringify({ action: 'compare', ablate: ref })}`
  return `${need} ${call} now tries this text against the current one. If it wins, prepare the same change again.`
}
