import type { Project } from '@reins/core'
import * as z from 'zod/mini'
import type { Comparison } from './results.ts'
import { classifyEffect, listRegressions, MIN_REPEATS } from './scores.ts'
import { getForgePath, readRecord, updateRecord } from '../storage.ts'

/** In tie-breaking order. */
export const STEPS = ['promote', 'forge', 'unload', 'save', 'nothing'] as const
export type Step = (typeof STEPS)[number]

const Arm = z.object({ suggested: z.number(), judged: z.number(), paid: z.number() })
const Policy = z.object({ arms: z.partialRecord(z.enum(STEPS), Arm) })

export type Arm = z.infer<typeof Arm>
export type Policy = z.infer<typeof Policy>

const EXPLORATION = 0.3

const getPolicyPath = (project: Project): string => getForgePath(project, 'policy.json')

export const readPolicy = (project: Project): Policy => readRecord(getPolicyPath(project), Policy) ?? { arms: {} }

export const getArm = ({ arms }: Policy, step: Step): Arm => arms[step] ?? { suggested: 0, judged: 0, paid: 0 }

/** Returns the step's success rate, with a uniform prior. */
export const estimateReward = ({ paid, judged }: Arm): number => (paid + 1) / (judged + 2)

/**
 * Selects the step with the highest upper confidence bound. A suggestion counts as a try, so an ignored step eventually
 * yields to others.
 */
export function chooseStep(policy: Policy, availableSteps: Step[]): Step {
  const countTries = ({ suggested, judged }: Arm): number => suggested + judged
  const total = STEPS.reduce((sum, step) => sum + countTries(getArm(policy, step)), 0)
  const computeUpperBound = (step: Step): number => {
    const arm = getArm(policy, step)
    return estimateReward(arm) + EXPLORATION * Math.sqrt(Math.log(total + 2) / (countTries(arm) + 1))
  }
  return (
    STEPS.filter((step) => availableSteps.includes(step)).toSorted(
      (a, b) => computeUpperBound(b) - computeUpperBound(a),
    )[0] ?? 'nothing'
  )
}

/** Returns, for each step that `comparison` is evidence for, whether the step would have been right. */
export function computeRewards(comparison: Comparison): Partial<Record<Step, boolean>> {
  if (comparison.repeats < MIN_REPEATS) return {}
  const isGain = classifyEffect(comparison) === 'gain'
  const kind = comparison.subject?.ref.split(':')[0]
  if (kind === 'forged') return { forge: isGain, promote: isGain, unload: !isGain, nothing: !isGain }
  if (kind === 'skill') return { save: isGain, nothing: !isGain }
  if (kind === 'plugin') return { unload: !isGain }
  return { nothing: !isGain || listRegressions(comparison).length > 0 }
}

export function recordComparison(project: Project, comparison: Comparison): Promise<void> {
  const rewards = computeRewards(comparison)
  return updateArms(project, (arm, step) =>
    rewards[step] === undefined ? arm : { ...arm, judged: arm.judged + 1, paid: arm.paid + Number(rewards[step]) },
  )
}

export function recordSuggestion(project: Project, chosen: Step): Promise<void> {
  return updateArms(project, (arm, step) => (step === chosen ? { ...arm, suggested: arm.suggested + 1 } : arm))
}

function updateArms(project: Project, change: (arm: Arm, step: Step) => Arm): Promise<void> {
  return updateRecord(getPolicyPath(project), Policy, (policy = { arms: {} }) => ({
    arms: Object.fromEntries(STEPS.map((step) => [step, change(getArm(policy, step), step)])),
  }))
}
