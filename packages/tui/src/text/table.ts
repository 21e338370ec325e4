import type { RenderContext } from '../screen/render-context.ts'
import { measureWidth, padToWidth, wrapText } from './layout.ts'

const GAP = '  '
const MIN_COLUMN_WIDTH = 10

/** Draws a table whose cells wrap within their columns. If it still does not fit, each row is drawn as a list. */
export function drawTable(header: string[], rows: string[][], { width, style }: RenderContext): string[] {
  const columnCount = rows.reduce((max, row) => Math.max(max, row.length), header.length)
  const naturalWidths = Array.from({ length: columnCount }, (_, column) =>
    [header, ...rows].reduce((widest, row) => Math.max(widest, measureWidth(row[column] ?? '')), 0),
  )
  const widths = allocateWidths(naturalWidths, width - GAP.length * (columnCount - 1))
  if (widths.some((columnWidth, column) => columnWidth < Math.min(naturalWidths[column] ?? 0, MIN_COLUMN_WIDTH))) {
    return rows.flatMap((row, index) => [
      ...(index > 0 ? [''] : []),
      ...row.flatMap((cell, column) => wrapText(`${style('dim', `${header[column] ?? ''}:`)} ${cell}`, width)),
    ])
  }
  const drawRow = (row: string[]): string[] => {
    const cells = widths.map((columnWidth, column) => wrapText(row[column] ?? '', columnWidth))
    return Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, line) =>
      cells
        .map((cell, column) => padToWidth(cell[line] ?? '', widths[column] ?? 0))
        .join(GAP)
        .trimEnd(),
    )
  }
  const rule = style('line', widths.map((columnWidth) => '─'.repeat(columnWidth)).join(GAP))
  return [...drawRow(header.map((cell) => style('bold', cell))), rule, ...rows.flatMap(drawRow)]
}

/** Narrow columns get their full width, and the wide ones split the remainder. */
function allocateWidths(requestedWidths: number[], availableWidth: number): number[] {
  const widths = [...requestedWidths]
  let remainingWidth = availableWidth
  for (const [rank, [column, width]] of [...requestedWidths.entries()].toSorted((a, b) => a[1] - b[1]).entries()) {
    widths[column] = Math.min(width, Math.floor(remainingWidth / (requestedWidths.length - rank)))
    remainingWidth -= widths[column]
  }
  return widths
}
