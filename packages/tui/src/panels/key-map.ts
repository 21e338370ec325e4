import type { RenderContext } from '../screen/render-context.ts'
import { indentLines, MARGIN, padToWidth, wrapText } from '../text/layout.ts'

const SHORTCUTS: [keys: string, effect: string][] = [
  ['/', 'commands'],
  ['@', 'mention a file'],
  ['!', 'run a shell command'],
  ['\\ Enter', 'newline (or Ctrl+J)'],
  ['↑', 'edit queue, history'],
  ['Ctrl+R', 'search history'],
  ['Ctrl+G', 'edit in $EDITOR'],
  ['Ctrl+V', 'paste an image'],
  ['Ctrl+S', 'stash the draft'],
  ['Ctrl+_', 'undo'],
  ['Esc', 'interrupt'],
  ['Esc Esc', 'clear input or rewind'],
  ['Shift+Tab', 'cycle permission mode'],
  ['Ctrl+P', 'command palette'],
  ['Ctrl+O', 'show full transcript'],
  ['Ctrl+B', 'run in background'],
  ['Ctrl+T', 'toggle task list'],
  ['Alt+P', 'switch model'],
  ['Ctrl+Z', 'suspend'],
  ['Ctrl+C', 'quit (press twice)'],
]
const KEYS_WIDTH = 11
const COLUMN_WIDTH = 36

/** Draws the keyboard shortcuts in as many columns as fit. */
export function drawKeyMap({ width, style }: RenderContext): string[] {
  const availableWidth = width - MARGIN.length
  const cells = SHORTCUTS.flatMap(([keys, description]) =>
    wrapText(style('dim', description), availableWidth, padToWidth(keys, KEYS_WIDTH)),
  )
  const height = Math.ceil(cells.length / Math.max(1, Math.floor(availableWidth / COLUMN_WIDTH)))
  const rows = cells.slice(0, height).map((_, row) => cells.filter((_cell, index) => index % height === row))
  return indentLines(
    rows.map((row) =>
      row
        .map((cell) => padToWidth(cell, COLUMN_WIDTH))
        .join('')
        .trimEnd(),
    ),
  )
}
