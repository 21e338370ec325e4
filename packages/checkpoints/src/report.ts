import { relative } from 'node:path'
import { isInside, stripControlCharacters } from '@reins/base'
import { isFileOrSymlink } from './file-state.ts'
import { isReportable, type Restoration, RISKS, SKIP_REASONS } from './plan.ts'
import type { UnrecordedDirectory } from './unrecorded.ts'

export function formatPath(path: string, directory: string): string {
  const isRelative = directory !== '' && path !== directory && isInside(directory, path)
  return stripControlCharacters(isRelative ? relative(directory, path) : path).replaceAll('\n', ' ')
}

export const formatName = ({ path, directory }: Restoration): string => formatPath(path, directory)

export const formatLine = (verb: string, name: string, reason?: string): string =>
  `${verb.padEnd(8)} ${name}${reason ? ` (${reason})` : ''}`

export const limitLines = (lines: string[], maxCount: number): string[] =>
  lines.length > maxCount ? [...lines.slice(0, maxCount), `and ${lines.length - maxCount} more`] : lines

/** Returns a line for each file: first those that need a decision, and last those that are skipped. */
export function formatPlan(plan: Restoration[]): string[] {
  const getRank = ({ skipReason, risk }: Restoration): number => (skipReason ? 2 : risk ? 0 : 1)
  return plan
    .filter(isReportable)
    .toSorted((a, b) => getRank(a) - getRank(b))
    .map((restoration) => {
      const { current, target, skipReason, risk } = restoration
      if (skipReason) return formatLine('skip', formatName(restoration), SKIP_REASONS[skipReason])
      const verb = isFileOrSymlink(target) ? (current ? 'restore' : 'recreate') : 'delete'
      return formatLine(verb, formatName(restoration), risk && RISKS[risk])
    })
}

export function describeUnrecorded({ path, examples, isComplete, hasLateCopies }: UnrecordedDirectory): string {
  if (hasLateCopies) return 'a script may have changed files in it before they were copied'
  if (examples.length === 0) return `${SKIP_REASONS.unscanned}, and it is too large to search for changes`
  const names = examples.map((example) =>
    example.endsWith('/') ? `entries of ${formatPath(example, path) || '.'}/` : formatPath(example, path),
  )
  return `${SKIP_REASONS.unscanned}; changed since: ${names.join(', ')}${isComplete ? '' : ' and possibly more'}`
}

export const formatUnrecorded = (directories: UnrecordedDirectory[], workingDirectory: string): string[] =>
  directories.map((each) => formatLine('skip', `${formatPath(each.path, workingDirectory)}/`, describeUnrecorded(each)))
