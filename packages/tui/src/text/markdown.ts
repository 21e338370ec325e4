import type { RenderContext } from '../screen/render-context.ts'
import { Highlighter } from './highlight.ts'
import { styleInline } from './inline.ts'
import { takeLast, wrapText } from './layout.ts'
import { escapeForDisplay } from './escape.ts'
import { drawTable } from './table.ts'

const FENCE = /^( *)(`{3,}(?=[^`]*$)|~{3,}) *([\w+#-]*)(.*)/
const HEADING = /^ {0,3}#{1,6} +(.*)/
const RULE = /^ {0,3}([-*_])(?: *\1){2,} *$/
const QUOTE = /^ *> ?(.*)/
const ITEM = /^( *)(?:[-*+]|(\d{1,9}[.)])) +(.*)/
const TABLE_ROW = /^ *\|/
const TABLE_RULE = /^[ |:]*-[ |:-]*$/
const MAX_INDENT = 16
/** Limits on how much unfinished content is drawn in each frame. */
const PREVIEW_LIMITS = { characters: 3000, tableRows: 30 }

interface CodeBlock {
  fence: string
  indent: number
  highlighter: Highlighter
  pendingLines: string[]
}

/**
 * Draws Markdown line by line, so that a finished line never changes and can go to the scrollback immediately. Only a
 * table is buffered until it ends. As a result, emphasis cannot span lines.
 */
export class MarkdownStream {
  #partial = ''
  #code: CodeBlock | undefined
  #table: string[] = []
  #hasOutput = false
  #hasPendingBlankLine = false

  /** Appends `text`, and returns the lines that are now final. */
  push(text: string, renderContext: RenderContext): string[] {
    const end = text.lastIndexOf('\n') + 1
    const completeText = end > 0 ? this.#partial + text.slice(0, end) : ''
    this.#partial = end > 0 ? text.slice(end) : this.#partial + text
    const lines = escapeForDisplay(completeText).split('\n').slice(0, -1)
    return [...lines.flatMap((line) => this.#processLine(line, renderContext)), ...this.#flushCode(renderContext)]
  }

  end(renderContext: RenderContext): string[] {
    return [...this.push(this.#partial ? '\n' : '', renderContext), ...this.#flushTable(renderContext)]
  }

  /** Draws the content that has arrived but is not final. */
  drawPreview(renderContext: RenderContext): string[] {
    const line = escapeForDisplay(this.#partial.slice(-PREVIEW_LIMITS.characters))
    const rows = [...this.#table.slice(0, 2), ...takeLast(this.#table.slice(2), PREVIEW_LIMITS.tableRows)]
    const isHidden = !line.trim() || FENCE.test(line) || (!this.#code && TABLE_ROW.test(line))
    const drawPartialLine = (): string[] =>
      this.#code ? drawCode(this.#code, [line], renderContext, true) : drawLine(line, renderContext)
    const lines = [...drawRows(rows, renderContext), ...(isHidden ? [] : drawPartialLine())]
    return this.#hasPendingBlankLine && lines.length > 0 ? ['', ...lines] : lines
  }

  #processLine(line: string, renderContext: RenderContext): string[] {
    const [, spaces = '', fence, language = '', infoRest = ''] = FENCE.exec(line) ?? []
    if (this.#code) {
      if (fence?.startsWith(this.#code.fence) && line.trim() === fence) return this.#closeCode(renderContext)
      this.#code.pendingLines.push(line)
      return []
    }
    if (TABLE_ROW.test(line)) {
      this.#table.push(line)
      return []
    }
    const table = this.#flushTable(renderContext)
    if (fence) this.#code = { fence, indent: spaces.length, highlighter: new Highlighter(language), pendingLines: [] }
    // The rest of a fence's info string is shown, so that a proposal cannot hide text there.
    const text = fence ? infoRest.trim() && language + infoRest : line
    if (text.trim()) return [...table, ...this.#prependBlankLine(drawLine(text, renderContext))]
    if (!fence) this.#hasPendingBlankLine = this.#hasOutput
    return table
  }

  #closeCode(renderContext: RenderContext): string[] {
    const lines = this.#flushCode(renderContext)
    this.#code = undefined
    return lines
  }

  #flushCode(renderContext: RenderContext): string[] {
    return this.#code?.pendingLines.length
      ? this.#prependBlankLine(drawCode(this.#code, this.#code.pendingLines.splice(0), renderContext))
      : []
  }

  #flushTable(renderContext: RenderContext): string[] {
    return this.#prependBlankLine(drawRows(this.#table.splice(0), renderContext))
  }

  /** Prepends the pending blank line. Leading and trailing blank lines are dropped, and consecutive ones collapse. */
  #prependBlankLine(lines: string[]): string[] {
    if (lines.length === 0) return lines
    const gap = this.#hasPendingBlankLine ? [''] : []
    this.#hasOutput = true
    this.#hasPendingBlankLine = false
    return [...gap, ...lines]
  }
}

export function drawMarkdown(text: string, renderContext: RenderContext): string[] {
  const stream = new MarkdownStream()
  return [...stream.push(text, renderContext), ...stream.end(renderContext)]
}

function drawLine(line: string, { width, style }: RenderContext): string[] {
  const heading = HEADING.exec(line)?.[1]
  if (heading !== undefined) return wrapText(style('bold', style('accent', styleInline(heading, style))), width)
  if (RULE.test(line)) return [style('line', '─'.repeat(Math.max(width, 0)))]
  const quote = QUOTE.exec(line)?.[1]
  const bar = style('line', '│ ')
  if (quote !== undefined) return wrapText(style('italic', styleInline(quote, style)), width, bar, bar)
  const [, spaces = '', number, item] = ITEM.exec(line) ?? []
  const marker = `${spaces.slice(0, MAX_INDENT)}${style('dim', number ?? '•')} `
  if (item !== undefined) return wrapText(styleInline(item, style), width, marker)
  const text = line.trimStart()
  return wrapText(styleInline(text, style), width, ' '.repeat(Math.min(line.length - text.length, MAX_INDENT)))
}

/** Code has no border, so that it can be selected and pasted unchanged. */
function drawCode(
  { indent, highlighter }: CodeBlock,
  source: string[],
  renderContext: RenderContext,
  isPreview = false,
): string[] {
  const lines = source.map((line) => line.slice(Math.min(indent, line.length - line.trimStart().length)))
  const coloured = renderContext.highlightsCode
    ? highlighter.highlightLines(lines, renderContext.style, { isPreview })
    : lines
  return coloured.flatMap((line) => wrapText(line, renderContext.width, ' '.repeat(Math.min(indent, MAX_INDENT) + 2)))
}

function drawRows(source: string[], renderContext: RenderContext): string[] {
  const [header, rule = '', ...rows] = source
  if (header === undefined || !TABLE_RULE.test(rule)) return source.flatMap((line) => drawLine(line, renderContext))
  const parseCells = (row: string): string[] =>
    row
      .trim()
      .replace(/^\||(?<!\\)\|$/g, '')
      .split(/(?<!\\)\|/)
      .map((cell) => styleInline(cell.trim().replaceAll('\\|', '|'), renderContext.style))
  return drawTable(parseCells(header), rows.map(parseCells), renderContext)
}
