import type { ToolDisplay } from '@reins/runtime'
import type { RenderContext } from '../screen/render-context.ts'
import { drawDiff } from '../text/diff.ts'
import { wrapText } from '../text/layout.ts'
import { drawMarkdown } from '../text/markdown.ts'
import { escapeForDisplay, escapeToSingleLine } from '../text/escape.ts'

export type Task = Extract<ToolDisplay, { kind: 'tasks' }>['tasks'][number]

/** Draws a tool call's effect in full. An unknown kind is shown as JSON. */
export function drawDisplay(display: ToolDisplay, renderContext: RenderContext): string[] {
  switch (display.kind) {
    case 'summary':
      return wrapText(escapeForDisplay(display.text), renderContext.width)
    case 'diff':
      return drawDiff(display.patch, renderContext)
    case 'markdown':
      return drawMarkdown(display.text, renderContext)
    case 'tasks':
      return display.tasks.flatMap((task) => wrapText(drawTask(task, renderContext), renderContext.width))
    default:
      return wrapText(escapeForDisplay(JSON.stringify(display, null, 2)), renderContext.width)
  }
}

export function drawTask({ subject, status }: Task, { style }: RenderContext): string {
  const text = escapeToSingleLine(subject)
  if (status === 'completed') return `${style('good', '●')} ${style('dim', style('struck', text))}`
  return status === 'in_progress' ? `${style('accent', '◐')} ${style('bold', text)}` : `${style('dim', '○')} ${text}`
}
