import { join, relative } from 'node:path'
import { formatCount, isInside, stripControlCharacters } from '@reins/base'
import type { Diagnostic } from '@reins/compat/diagnostics'
import type { DoctorReport, Finding } from './doctor.ts'

type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'green'
export type StyleText = (style: Style, text: string) => string

const SECTIONS: [kind: Diagnostic['kind'], heading: string, style: Style][] = [
  ['repaired', 'Repaired while reading', 'bold'],
  ['ignored', 'Without effect', 'bold'],
  ['unsupported', 'Not supported', 'yellow'],
  ['held', 'Pending trust', 'yellow'],
  ['broken', 'Broken', 'red'],
]
const MAX_COLUMN_WIDTH = 40

/**
 * Formats the findings, then the diagnostics with the most severe last, where they are most visible, then a summary.
 */
export function formatDoctorReport(
  report: DoctorReport,
  home: string,
  applyStyle: StyleText = (_style, text) => text,
): string {
  const { folder: directory, trusted, findings, diagnostics } = report
  const abbreviateHome = (path: string): string => (isInside(home, path) ? join('~', relative(home, path)) : path)
  const shortenPath = (file: string): string =>
    toSingleLine(
      file.startsWith('/') && isInside(directory, file) ? relative(directory, file) || '.' : abbreviateHome(file),
    )
  const topics = [...Map.groupBy(findings, ({ topic }) => topic)].map(([topic, topicFindings]) => [
    applyStyle('bold', toSingleLine(topic)),
    ...formatFindings(topicFindings, shortenPath, applyStyle),
  ])
  const problems = SECTIONS.flatMap(([kind, heading, style]) => {
    const ofKind = diagnostics.filter((diagnostic) => diagnostic.kind === kind)
    return ofKind.length > 0 ? [[applyStyle(style, heading), ...formatProblems(ofKind, shortenPath, applyStyle)]] : []
  })
  const title = `${applyStyle('bold', toSingleLine(abbreviateHome(directory)))} (${trusted ? 'trusted' : 'not trusted'})`
  return [[title], ...topics, ...problems, [formatSummary(diagnostics, applyStyle)]]
    .map((lines) => lines.join('\n'))
    .join('\n\n')
}

const toSingleLine = (text: string): string => stripControlCharacters(text).replace(/\s*[\n\t]\s*/g, ' ')

function formatFindings(findings: Finding[], shortenPath: (file: string) => string, applyStyle: StyleText): string[] {
  const width = findings.reduce((widest, { name }) => Math.max(widest, Math.min(name.length, MAX_COLUMN_WIDTH)), 0)
  return findings.map(({ name, file, detail }) => {
    const location = file && shortenPath(file) !== name && applyStyle('dim', shortenPath(file))
    return `  ${[toSingleLine(name).padEnd(width), detail && toSingleLine(detail), location].filter(Boolean).join('  ')}`.trimEnd()
  })
}

/** Groups diagnostics that have the same fix, and prints the fix once. */
function formatProblems(
  diagnostics: Diagnostic[],
  shortenPath: (file: string) => string,
  applyStyle: StyleText,
): string[] {
  return [...Map.groupBy(diagnostics, ({ fix }) => fix)].flatMap(([fix, group]) => [
    ...group.map(({ file, line, message }) => {
      const location = file ? `${applyStyle('dim', `${shortenPath(file)}${line ? `:${line}` : ''}`)}  ` : ''
      return `  ${location}${toSingleLine(message)}`
    }),
    ...(fix ? [`    → ${toSingleLine(fix)}`] : []),
  ])
}

function formatSummary(diagnostics: Diagnostic[], applyStyle: StyleText): string {
  const countKind = (kind: Diagnostic['kind']): number => diagnostics.filter((other) => other.kind === kind).length
  if (countKind('broken') > 0) return applyStyle('red', `${formatCount(countKind('broken'), 'problem')} to fix.`)
  if (countKind('held') > 0)
    return applyStyle('yellow', 'Nothing is broken, but part of this project is disabled until you trust it.')
  return applyStyle('green', 'Nothing is broken.')
}
