import { formatCodeBlock, stripControlCharacters } from '@reins/base'
import { structuredPatch } from 'diff'
import { isFileOrSymlink, takeSnapshot } from './file-state.ts'
import type { Journal } from './journal.ts'
import { isReportable, type Restoration } from './plan.ts'
import { formatName, formatPlan, formatUnrecorded, limitLines } from './report.ts'
import { NOTHING_UNRECORDED, type Unrecorded } from './unrecorded.ts'

const DIFF_TIMEOUT_MS = 200
const MAX_DIFF_BYTES = 1024 * 1024
const MAX_LISTED_FILES = 12
const MAX_DIFF_LINES = 40
const MAX_LINE_LENGTH = 200

/** Returns the lines of the diff from the file's content to its target. Undefined if it is binary or too large. */
function computeDiff(journal: Journal, { path, current, target }: Restoration): string[] | undefined {
  const empty = Buffer.alloc(0)
  const from = isFileOrSymlink(current) ? takeSnapshot(path, MAX_DIFF_BYTES).bytes : empty
  const to = target && isFileOrSymlink(target) ? journal.readContent(target) : empty
  if (!from || !to || to.length > MAX_DIFF_BYTES || from.includes(0) || to.includes(0)) return undefined
  const patch = structuredPatch('', '', from.toString(), to.toString(), '', '', {
    context: 1,
    timeout: DIFF_TIMEOUT_MS,
  })
  return patch?.hunks.flatMap(({ newStart, lines }) => [`@@ line ${newStart}`, ...lines])
}

export function countLines(journal: Journal, plan: Restoration[]): { insertions: number; deletions: number } {
  const lines = plan.flatMap((restoration) => computeDiff(journal, restoration) ?? [])
  const countSign = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length
  return { insertions: countSign('+'), deletions: countSign('-') }
}

/** Returns Markdown: the files, and the start of the diff. */
export function formatPreview(
  journal: Journal,
  plan: Restoration[],
  { directories, warnings }: Unrecorded = NOTHING_UNRECORDED,
  workingDirectory = '',
): string {
  const lines = [
    ...limitLines(formatPlan(plan), MAX_LISTED_FILES),
    ...limitLines(formatUnrecorded(directories, workingDirectory), MAX_LISTED_FILES),
  ]
  const diff = plan
    .filter((restoration) => !restoration.skipReason && isReportable(restoration))
    .values()
    .take(MAX_LISTED_FILES)
    .flatMap((restoration) => [`--- ${formatName(restoration)}`, ...(computeDiff(journal, restoration) ?? [])])
    .take(MAX_DIFF_LINES + 1)
    .map((line, index) => (index === MAX_DIFF_LINES ? '…' : stripControlCharacters(line.slice(0, MAX_LINE_LENGTH))))
    .toArray()
  return [
    ...warnings.map((warning) => formatCodeBlock(stripControlCharacters(warning), 'text')),
    lines.length > 0 ? formatCodeBlock(lines.join('\n'), 'text') : 'No file would change.',
    ...(diff.length > 0 ? [formatCodeBlock(diff.join('\n'), 'diff')] : []),
  ].join('\n')
}
