/** Formats `rows` as space-aligned columns, for a terminal or a tool result. */
export function formatTable(rows: string[][]): string {
  const getColumnWidth = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0))
  const formatRow = (row: string[]): string => row.map((cell, column) => cell.padEnd(getColumnWidth(column))).join('  ')
  return rows.map((row) => formatRow(row).trimEnd()).join('\n')
}
