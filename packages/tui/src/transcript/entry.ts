import type { CommandResult, ConversationEvents } from '@reins/runtime'
import { reduceWidth, type RenderContext } from '../screen/render-context.ts'
import { drawDiff } from '../text/diff.ts'
import { fitToWidth, indentLines, MARGIN, wrapText } from '../text/layout.ts'
import { drawMarkdown } from '../text/markdown.ts'
import { escapeForDisplay, escapeToSingleLine } from '../text/escape.ts'
import { drawTable } from '../text/table.ts'
import { drawFinishedCall, type FinishedCall } from './card.ts'

const PROMPT_LINES = 12
const NOTICES = {
  info: { mark: '·', role: 'dim' },
  warning: { mark: '!', role: 'warning' },
  error: { mark: '×', role: 'bad' },
} as const

/** A finished transcript item. It is stored as data, so that it can be redrawn expanded. */
export type Entry =
  | { kind: 'prompt' | 'answer' | 'thinking'; text: string }
  | ({ kind: 'call' } & FinishedCall)
  | ({ kind: 'notice' } & ConversationEvents['notice'])
  | Extract<CommandResult, { kind: 'text' | 'table' }>

/** Only Reins draws in the first two columns, so that untrusted text cannot spoof a prompt, a card or a dialog. */
export function drawEntry(entry: Entry, renderContext: RenderContext): string[] {
  const { width, style } = renderContext
  const inner = reduceWidth(renderContext, MARGIN.length)
  switch (entry.kind) {
    case 'prompt':
      return drawPrompt(entry.text, renderContext)
    case 'answer':
      return indentLines(drawMarkdown(entry.text, inner))
    case 'thinking':
      return renderContext.density === 'detailed'
        ? wrapText(style('dim', style('italic', escapeForDisplay(entry.text).trim())), width, MARGIN)
        : [drawThought(`Thought: ${entry.text.slice(0, width * 2)}`, renderContext)]
    case 'call':
      return drawFinishedCall(entry, renderContext)
    case 'notice': {
      const { mark, role } = NOTICES[entry.level]
      return wrapText(style(role, escapeForDisplay(entry.text).trim()), width, `${style(role, mark)} `)
    }
    case 'text':
      if (entry.isError) return drawEntry({ kind: 'notice', level: 'error', text: entry.text }, renderContext)
      if (entry.format === 'markdown') return indentLines(drawMarkdown(entry.text, inner))
      return indentLines(
        entry.format === 'diff' ? drawDiff(entry.text, inner) : wrapText(escapeForDisplay(entry.text), inner.width),
      )
    case 'table':
      return indentLines(drawResultTable(entry, inner))
  }
}

export const drawThought = (text: string, { width, style }: RenderContext): string =>
  MARGIN + style('dim', style('italic', fitToWidth(escapeToSingleLine(text), width - MARGIN.length)))

function drawPrompt(text: string, { width, style, density }: RenderContext): string[] {
  const isExpanded = density === 'detailed'
  const visibleText = isExpanded ? text : text.slice(0, PROMPT_LINES * width)
  const lines = wrapText(style('bold', escapeForDisplay(visibleText)), width, `${style('accent', '›')} `)
  if (isExpanded || (visibleText === text && lines.length <= PROMPT_LINES)) return lines
  return [...lines.slice(0, PROMPT_LINES - 1), style('dim', `${MARGIN}… (Ctrl+O to expand)`)]
}

function drawResultTable(
  { title, columns, rows, footer }: Extract<Entry, { kind: 'table' }>,
  renderContext: RenderContext,
): string[] {
  const cells = rows.map((row) => row.map(escapeToSingleLine))
  return [
    ...(title ? wrapText(renderContext.style('bold', escapeForDisplay(title)), renderContext.width) : []),
    ...drawTable(columns.map(escapeToSingleLine), cells, renderContext),
    ...(footer ? ['', ...wrapText(renderContext.style('dim', escapeForDisplay(footer)), renderContext.width)] : []),
  ]
}
