import { formatCount } from '@reins/base'
import type { Conversation, ConversationEvents, ToolDisplay } from '@reins/runtime'
import { reduceWidth, type RenderContext } from '../screen/render-context.ts'
import { drawDiff } from '../text/diff.ts'
import {
  fitToWidth,
  formatDuration,
  formatHiddenLineCount,
  indentLines,
  MARGIN,
  measureWidth,
  takeLast,
  wrapText,
} from '../text/layout.ts'
import { escapeForDisplay, escapeToSingleLine, splitOutputLines } from '../text/escape.ts'
import { drawDisplay } from './display.ts'

const OUTPUT_LINES = 4
const DISPLAY_LINES = 30
const NO_OUTPUT = '(no output)'
const LONG_CALL_MS = 3000
/** Wider than any terminal line. */
const MAX_LINE_LENGTH = 1000

export interface Call {
  tool: string
  summary: string
  /** The user ran it with `!`, so its output is shown in full. */
  isUserCommand?: boolean | undefined
}

export interface RunningCall extends Call {
  startedAt: number
  /** The tail of its output so far. */
  output: string
}

export interface FinishedCall extends Call {
  output: string
  isError: boolean
  display?: ToolDisplay | undefined
}

export function describeCall(
  conversation: Conversation,
  { tool: name, input }: ConversationEvents['tool-start'],
): Call {
  const tool = conversation.tools.find(name)
  const firstText = Object.values(input).find((value) => typeof value === 'string') ?? ''
  try {
    return { tool: name, summary: tool?.summary(tool.parse(input), conversation) ?? firstText }
  } catch {
    // The tool result reports the validation error.
    return { tool: name, summary: firstText }
  }
}

export function drawRunningCall(call: RunningCall, renderContext: RenderContext): string[] {
  const elapsed = performance.now() - call.startedAt
  const head = drawHeading(
    renderContext.style('dim', '○'),
    call,
    elapsed > LONG_CALL_MS ? formatDuration(elapsed) : '',
    renderContext,
  )
  const output =
    call.output.trim() && renderContext.density !== 'compact'
      ? takeLast(splitOutputLines(call.output), OUTPUT_LINES)
      : []
  return [head, ...drawQuoted(output, renderContext)]
}

export function drawFinishedCall(call: FinishedCall, renderContext: RenderContext): string[] {
  const { style, density, width } = renderContext
  const mark = call.isError ? style('bad', '×') : style('good', '●')
  if (density === 'detailed' || call.isUserCommand) {
    const title = `${style('bold', escapeToSingleLine(call.tool))} ${escapeForDisplay(call.summary)}`
    return [...wrapText(title, width, `${mark} `), ...drawFullBody(call, renderContext)]
  }
  const head = drawHeading(mark, call, summarizeOutcome(call, renderContext), renderContext)
  return density === 'compact' && !call.isError ? [head] : [head, ...drawCollapsedBody(call, renderContext)]
}

/** The summary is truncated first, so that the outcome stays visible. */
function drawHeading(mark: string, { tool, summary }: Call, outcome: string, { width, style }: RenderContext): string {
  const start = `${mark} ${style('bold', escapeToSingleLine(tool))} `
  const end = outcome && style('dim', fitToWidth(` · ${outcome}`, Math.floor(width / 2)))
  const middle = fitToWidth(escapeToSingleLine(summary.slice(0, MAX_LINE_LENGTH)), width - measureWidth(start + end))
  return (start + middle).trimEnd() + end
}

function summarizeOutcome({ display, isError, output }: FinishedCall, { style, density }: RenderContext): string {
  if (isError) return ''
  if (display?.kind === 'summary') return escapeToSingleLine(display.text)
  if (display?.kind === 'diff')
    return `${style('added', `+${display.added}`)} ${style('removed', `-${display.removed}`)}`
  return density === 'compact' && output.trim() ? formatCount(output.trim().split('\n').length, 'line') : ''
}

function drawCollapsedBody({ display, isError, output }: FinishedCall, renderContext: RenderContext): string[] {
  const inner = reduceWidth(renderContext, MARGIN.length)
  if (display && !isError) {
    if (display.kind === 'diff') return indentLines(drawDiff(display.patch, inner, DISPLAY_LINES))
    const lines = display.kind === 'summary' ? [] : drawDisplay(display, inner)
    const hiddenCount = lines.length - DISPLAY_LINES
    return indentLines(
      hiddenCount > 1
        ? [...lines.slice(0, DISPLAY_LINES), renderContext.style('dim', formatHiddenLineCount(hiddenCount))]
        : lines,
    )
  }
  if (!output.trim() || output === NO_OUTPUT) return []
  const lines = splitOutputLines(output)
  // A denial is one sentence, so it is wrapped instead of truncated.
  const rows =
    isError && lines.length === 1 ? wrapText(lines.join('').slice(0, MAX_LINE_LENGTH), inner.width - 2) : lines
  if (rows.length <= OUTPUT_LINES + 1) return drawQuoted(rows, renderContext)
  // Keep the first line of an error, which states the cause, and the last lines, which are usually a summary.
  const first = isError ? rows.slice(0, 1) : []
  const hidden = formatHiddenLineCount(rows.length - OUTPUT_LINES - first.length)
  return drawQuoted([...first, hidden, ...takeLast(rows, OUTPUT_LINES)], renderContext)
}

function drawFullBody({ display, isError, output }: FinishedCall, renderContext: RenderContext): string[] {
  const inner = reduceWidth(renderContext, MARGIN.length)
  if (display && display.kind !== 'summary' && !isError) return indentLines(drawDisplay(display, inner))
  const bar = MARGIN + renderContext.style('line', '│ ')
  return output.trim() ? wrapText(splitOutputLines(output).join('\n'), renderContext.width, bar, bar) : []
}

function drawQuoted(lines: string[], { width, style }: RenderContext): string[] {
  const bar = MARGIN + style('line', '│ ')
  return lines.map((line) => bar + style('dim', fitToWidth(line.slice(0, MAX_LINE_LENGTH), width - measureWidth(bar))))
}
