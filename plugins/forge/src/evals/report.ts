import { formatCount } from '@reins/base'
import { formatTable } from '../table.ts'
import { type Comparison, isComparison, type Result, type Side } from './results.ts'
import {
  classifyEffect,
  computeStatistics,
  computeTotals,
  countPasses,
  hasPassed,
  listRegressions,
  MIN_REPEATS,
} from './scores.ts'
import { listRefs, type Snapshot } from './snapshot.ts'

const LABELS = { run: ['', 'passed'], diff: ['baseline', 'candidate'], ablate: ['without', 'with'] } as const

const formatPercent = (fraction: number): string => `${Math.round(fraction * 100)}%`

export function describeSnapshot(snapshot: Snapshot): string {
  const { id, model, effort } = snapshot
  return `${id}: ${model}${effort ? ` at ${effort} effort` : ''}, with ${listRefs(snapshot).join(', ') || 'nothing added'}.`
}

/** Whether `result` should produce exit code 0. */
export function isSuccess(result: Result): boolean {
  if (!isComparison(result)) return result.candidate.trials.every(hasPassed)
  return result.kind === 'diff' ? listRegressions(result).length === 0 : classifyEffect(result) === 'gain'
}

export function formatVerdict(result: Result): string {
  if (isComparison(result)) return result.kind === 'diff' ? formatDiffVerdict(result) : formatAblationVerdict(result)
  const { trials } = result.candidate
  return `${trials.filter(hasPassed).length} of ${formatCount(trials.length, 'trial')} passed.`
}

function formatDiffVerdict(result: Comparison): string {
  const regressions = listRegressions(result)
  return regressions.length > 0 ? `Regressed: ${regressions.join(', ')}.` : 'Nothing regressed.'
}

function formatAblationVerdict(result: Comparison): string {
  const { ref: name = '', digest } = result.subject ?? {}
  const ref = digest && name.startsWith('skill:') ? `the change to ${name}` : name
  if (result.repeats < MIN_REPEATS) return `It takes ${MIN_REPEATS} repeats to tell whether ${ref} helps.`
  const effect = classifyEffect(result)
  return effect === 'unclear' ? `${ref} makes no difference beyond the spread.` : `${ref} shows a ${effect}.`
}

/** Formats the scores, without the verdict or the failures. */
export function formatScoreTable({ kind, tasks, repeats, baseline, candidate }: Result): string {
  const sides = baseline ? [baseline, candidate] : [candidate]
  const formatRow = (label: string, cell: (side: Side) => string): string[] => [label, ...sides.map(cell)]
  return formatTable([
    ['', ...LABELS[kind].slice(-sides.length)],
    formatRow('snapshot', ({ snapshot }) => snapshot),
    formatRow('model', ({ model }) => model),
    ...Object.keys(tasks).map((task) => formatRow(task, (side) => `${countPasses(side, task)}/${repeats}`)),
    formatRow('score', (side) => {
      const { mean, deviation } = computeStatistics(side)
      return repeats > 1 ? `${formatPercent(mean)} ± ${formatPercent(deviation)}` : formatPercent(mean)
    }),
    formatRow('tokens', (side) => String(computeTotals(side).tokens)),
    formatRow('cost', (side) => computeTotals(side).costUsd?.toFixed(2).replace(/^/, '$$') ?? 'not known'),
  ])
}

export function describeResult(result: Result): string {
  const failures = result.candidate.trials.flatMap(({ task, failures }) =>
    failures.map((reason) => `${task}: ${reason}`),
  )
  const parts = [`${result.id}: ${formatVerdict(result)}`, formatScoreTable(result), [...new Set(failures)].join('\n')]
  return parts.filter(Boolean).join('\n\n')
}
