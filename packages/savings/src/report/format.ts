import { formatCount, sanitizeForTerminal, type Styler, truncateToLine } from '@reins/base'
import { ESTIMATE_NOTE, groupSavings, type Savings, type Totals } from './savings.ts'

/** In a narrower terminal, a project's name gets its own line. */
const MIN_INLINE_NAME_COLUMNS = 72
const BAR_COLUMNS = 12
const MAX_NAME_LENGTH = 200
const MAX_LISTED_NAMES = 10
const USD = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' })

export interface Layout {
  columns: number
  home: string
  style: Styler
}

const formatUsd = (usd: number): string => (usd > 0 && usd < 0.005 ? '<$0.01' : USD.format(usd))
const sanitizeName = (name: string): string => truncateToLine(sanitizeForTerminal(name), MAX_NAME_LENGTH)

function formatChange({ recordedCostUsd, estimatedCostUsd }: Totals): string {
  if (recordedCostUsd === 0) return '-'
  const percent = Math.round((estimatedCostUsd / recordedCostUsd - 1) * 100)
  return `${percent > 0 ? '+' : ''}${percent}%`
}

export function formatSavings(savings: Savings, layout: Layout): string {
  const { columns, home, style } = layout
  const { total, byProject, byMonth } = groupSavings(savings)
  const wrap = (text: string): string => wrapWords(text, columns)
  const warnings = listWarnings(savings).map(wrap)
  if (total.requestCount === 0) {
    const directory = sanitizeName(savings.directory)
    const message =
      savings.fileCount === 0
        ? `No Claude Code history was found in ${directory}. If it is elsewhere, set CLAUDE_CONFIG_DIR.`
        : `The Claude Code history in ${directory} has no request with a known price.`
    return [wrap(message), ...warnings].join('\n')
  }

  const abbreviateHome = (path: string): string =>
    `${path}/`.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path
  const projectRows = byProject.map((row) => ({ ...row, name: sanitizeName(abbreviateHome(row.project)) }))
  const monthRows = byMonth.map((row) => ({ ...row, name: row.month }))
  const target = savings.model === undefined ? 'on the same models' : `on ${sanitizeName(savings.model)}`
  const { recordedCostUsd, estimatedCostUsd, requestCount } = total
  return [
    formatTable('Project', projectRows, total, layout),
    formatTable('Month', monthRows, total, layout),
    `${style('green', '█')} estimated  ${style('dim', '░')} saved  ${style('red', '▒')} extra`,
    style(
      'bold',
      wrap(
        `Total: ${formatUsd(recordedCostUsd)} recorded, ${formatUsd(estimatedCostUsd)} estimated in Reins ${target} (${formatChange(total)}).`,
      ),
    ),
    wrap(
      `${ESTIMATE_NOTE} It covers ${formatCount(requestCount, 'request')} at API prices, which a subscription does not charge.`,
    ),
    ...(warnings.length > 0 ? [warnings.join('\n')] : []),
  ].join('\n\n')
}

function formatTable(
  title: string,
  rows: (Totals & { name: string })[],
  total: Totals,
  { columns, style }: Layout,
): string {
  const costColumns = Math.max(
    'Estimated'.length,
    formatUsd(Math.max(total.recordedCostUsd, total.estimatedCostUsd)).length,
  )
  const formatCells = (recorded: string, estimated: string, change: string): string =>
    `${recorded.padStart(costColumns)} ${estimated.padStart(costColumns)} ${change.padStart(6)}  `
  const header = formatCells('Recorded', 'Estimated', 'Change')
  const barColumns = Math.max(0, Math.min(BAR_COLUMNS, columns - header.length - 1))
  const nameColumns = columns - header.length - barColumns - 2
  const isInline = columns >= MIN_INLINE_NAME_COLUMNS || rows.every(({ name }) => name.length <= nameColumns)
  const maxUsd = rows.reduce((max, row) => Math.max(max, row.recordedCostUsd, row.estimatedCostUsd), 0)
  const lines = rows.map((row) => {
    const { name, recordedCostUsd, estimatedCostUsd } = row
    const [recorded = 0, estimated = 0] = [recordedCostUsd, estimatedCostUsd].map((usd) =>
      usd > 0 ? Math.ceil((usd / maxUsd) * barColumns) : 0,
    )
    const bar =
      style('green', '█'.repeat(Math.min(recorded, estimated))) +
      (recorded >= estimated
        ? style('dim', '░'.repeat(recorded - estimated))
        : style('red', '▒'.repeat(estimated - recorded)))
    const cells = formatCells(formatUsd(recordedCostUsd), formatUsd(estimatedCostUsd), formatChange(row)) + bar
    return isInline
      ? `${cells}${' '.repeat(barColumns - Math.max(recorded, estimated))}  ${truncateStart(name, nameColumns)}`
      : `${truncateStart(name, columns)}\n${cells}`
  })
  return [style('bold', isInline ? `${header}${' '.repeat(barColumns)}  ${title}` : header + title), ...lines].join(
    '\n',
  )
}

function listWarnings({
  unpricedModels,
  brokenLineCount,
  unreadablePaths,
  isCrusherEnabled,
  replayedFraction,
}: Savings): string[] {
  const unpriced = [...unpricedModels].map(
    ([model, count]) => `${sanitizeName(model)} (${formatCount(count, 'request')})`,
  )
  return [
    unpriced.length > 0 && `Excluded from both costs, with no known price: ${formatList(unpriced)}.`,
    brokenLineCount > 0 && `Skipped ${formatCount(brokenLineCount, 'broken line')}.`,
    unreadablePaths.length > 0 && `Could not read ${formatList(unreadablePaths.map(sanitizeName))}.`,
    !isCrusherEnabled && 'The crusher plugin is disabled, so no output was compressed.',
    replayedFraction < 1 &&
      `The history is large, so the estimate is extrapolated from ${Math.max(1, Math.floor(replayedFraction * 100))}% of its requests.`,
  ].filter((warning) => warning !== false)
}

const formatList = (names: string[]): string =>
  names.slice(0, MAX_LISTED_NAMES).join(', ') +
  (names.length > MAX_LISTED_NAMES ? ` and ${names.length - MAX_LISTED_NAMES} more` : '')

/** The end of a path identifies a project. */
const truncateStart = (name: string, length: number): string =>
  name.length > length ? `…${name.slice(name.length - length + 1).toWellFormed()}` : name

/** `columns` is infinite on a pipe. */
function wrapWords(text: string, columns: number): string {
  const lines: string[] = []
  for (const word of text.split(' ')) {
    const line = lines.at(-1)
    if (line !== undefined && line.length + word.length < columns) lines[lines.length - 1] = `${line} ${word}`
    else lines.push(word)
  }
  return lines.join('\n')
}
