import { basename } from 'node:path'
import { stripControlCharacters } from '../../packages/base/src/index.ts'
import type { ReplayResult } from './replay.ts'

const NAME_WIDTH = 16
const COLUMN_WIDTH = 12

export interface TranscriptResult {
  path: string
  stepCount: number
  /** By program name. */
  results: Record<string, ReplayResult>
}

/** Each ratio is relative to the baseline program. */
interface ProgramTotals extends ReplayResult {
  costRatio: number
  /** The lowest and highest ratio of a single transcript. */
  costRatioRange: [number, number]
  /** Undefined if no edit target is visible to the baseline program. */
  visibleRatio: number | undefined
}

interface Summary {
  baseline: string
  totals: Record<string, ProgramTotals>
}

export function summarizeResults(transcripts: TranscriptResult[], baseline: string): Summary {
  const sumField = (program: string, field: keyof ReplayResult, selected = transcripts): number =>
    selected.reduce((sum, { results }) => sum + (results[program]?.[field] ?? 0), 0)
  const computeRatio = (program: string, field: keyof ReplayResult, selected = transcripts): number =>
    Number((sumField(program, field, selected) / sumField(baseline, field, selected)).toFixed(3))
  const totals: Summary['totals'] = {}
  for (const program of Object.keys(transcripts[0]?.results ?? {})) {
    const ratios = transcripts.map((transcript) => computeRatio(program, 'inputCost', [transcript]))
    totals[program] = {
      inputCost: sumField(program, 'inputCost'),
      visibleEditTargets: sumField(program, 'visibleEditTargets'),
      costRatio: computeRatio(program, 'inputCost'),
      costRatioRange: [Math.min(...ratios), Math.max(...ratios)],
      visibleRatio: sumField(baseline, 'visibleEditTargets') ? computeRatio(program, 'visibleEditTargets') : undefined,
    }
  }
  return { baseline, totals }
}

/** Returns a table with a column of input costs and a column of visible edit targets for each program. */
export function formatReport(transcripts: TranscriptResult[], { baseline, totals }: Summary): string {
  const programs = Object.keys(totals)
  const programTotals = Object.values(totals)
  const formatResults = (results: Record<string, ReplayResult>): string[] => [
    ...Object.values(results).map(({ inputCost }) => inputCost.toLocaleString('en-US')),
    ...Object.values(results).map(({ visibleEditTargets }) => String(visibleEditTargets)),
  ]
  const rows = [
    ['', ...programs.map(() => 'Input cost'), ...programs.map(() => 'Visible')],
    ['Transcript', ...programs, ...programs],
    ...transcripts.map(({ path, results }) => [
      stripControlCharacters(basename(path, '.jsonl')).slice(0, NAME_WIDTH),
      ...formatResults(results),
    ]),
    ['Total', ...formatResults(totals)],
    [
      `Of ${baseline}`,
      ...programTotals.map(({ costRatio }) => costRatio.toFixed(3)),
      ...programTotals.map(({ visibleRatio }) => visibleRatio?.toFixed(3) ?? '-'),
    ],
    ['Range', ...programTotals.map(({ costRatioRange }) => costRatioRange.map((ratio) => ratio.toFixed(2)).join('-'))],
  ]
  return rows
    .map(([name = '', ...cells]) => name.padEnd(NAME_WIDTH) + cells.map((cell) => cell.padStart(COLUMN_WIDTH)).join(''))
    .join('\n')
}
