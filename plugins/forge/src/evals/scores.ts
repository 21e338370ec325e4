import type { Comparison, Side, Trial } from './results.ts'

/** With fewer repeats, the standard deviation is not meaningful. */
export const MIN_REPEATS = 3

/** Mean and standard deviation of the pass rate across repeats. */
export interface ScoreStatistics {
  mean: number
  deviation: number
}

export const hasPassed = ({ failures }: Trial): boolean => failures.length === 0

export const countPasses = ({ trials }: Side, task: string): number =>
  trials.filter((trial) => trial.task === task && hasPassed(trial)).length

const sumValues = (values: number[]): number => values.reduce((total, value) => total + value, 0)

export function computeStatistics({ trials }: Side): ScoreStatistics {
  const rounds = [...Map.groupBy(trials, ({ repeat }) => repeat).values()]
  const scores = rounds.map((round) => round.filter(hasPassed).length / round.length)
  const mean = trials.filter(hasPassed).length / trials.length
  const variance = sumValues(scores.map((score) => (score - mean) ** 2)) / Math.max(1, scores.length - 1)
  return { mean, deviation: Math.sqrt(variance) }
}

/** The tasks that pass less often than before. A better total does not make up for one. */
export function listRegressions({ tasks, baseline, candidate }: Comparison): string[] {
  return Object.keys(tasks).filter((task) => countPasses(candidate, task) < countPasses(baseline, task))
}

/** A difference counts only if it is more than twice its standard error. */
export function classifyEffect({ baseline, candidate, repeats }: Comparison): 'gain' | 'loss' | 'unclear' {
  const [before, after] = [computeStatistics(baseline), computeStatistics(candidate)]
  const difference = after.mean - before.mean
  const error = Math.sqrt((before.deviation ** 2 + after.deviation ** 2) / repeats)
  // The margin keeps rounding from deciding a tie.
  if (repeats < MIN_REPEATS || Math.abs(difference) <= 2 * error + 1e-9) return 'unclear'
  return difference > 0 ? 'gain' : 'loss'
}

export function computeTotals({ trials }: Side): { tokens: number; costUsd: number | undefined } {
  const costs = trials.flatMap(({ costUsd }) => costUsd ?? [])
  return {
    tokens: sumValues(trials.map(({ tokens }) => tokens)),
    costUsd: costs.length < trials.length ? undefined : sumValues(costs),
  }
}
