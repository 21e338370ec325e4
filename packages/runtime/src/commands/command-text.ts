import type { CommandResult } from './command.ts'

type PrintableResult = Exclude<CommandResult, { kind: 'prompt' }>

/** Formats a slash command's result as plain text for non-interactive output. */
export function formatCommandResult(result: PrintableResult): { text: string; isError: boolean } {
  switch (result.kind) {
    case 'none':
    case 'switch':
      return { text: '', isError: false }
    case 'text':
      return { text: result.text, isError: result.isError ?? false }
    case 'table': {
      const lines = [result.title, ...alignColumns([result.columns, ...result.rows]), result.footer]
      return { text: lines.filter(Boolean).join('\n'), isError: false }
    }
    case 'picker': {
      const rows = result.items.map(({ current, label, detail }) => [`${current ? '*' : '-'} ${label}`, detail ?? ''])
      const lines = rows.length > 0 ? alignColumns(rows) : [result.empty ?? 'No items.']
      return { text: [result.title, ...lines].join('\n'), isError: false }
    }
    case 'form':
      return {
        text: `"${result.form.title}" requires interactive input, which print mode does not support.`,
        isError: true,
      }
  }
}

function alignColumns(rows: string[][]): string[] {
  const widths: number[] = []
  for (const row of rows) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)))
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  )
}
