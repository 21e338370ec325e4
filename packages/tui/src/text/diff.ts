import type { RenderContext } from '../screen/render-context.ts'
import { formatHiddenLineCount, wrapText } from './layout.ts'
import { escapeForDisplay } from './escape.ts'

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/
const GIT_HEADER = /^diff --git "?a\/.* "?b\/(.*?)"?$/
const GIT_DETAIL = /^(?:index |--- |\+\+\+ )/
const NUMBER_WIDTH = 4

/**
 * Draws a unified diff with line numbers: bare hunks, or git's output for several files. The +/- signs keep it readable
 * without colour.
 */
export function drawDiff(patch: string, { width, style }: RenderContext, maxLines = Infinity): string[] {
  const lines: string[] = []
  const oldSide: HunkSide = { nextLineNumber: 0, remainingLines: 0 }
  const newSide: HunkSide = { nextLineNumber: 0, remainingLines: 0 }
  const source = patch.split('\n')
  let followsHunk = false
  for (const [index, raw] of source.entries()) {
    // One line of a minified file can fill thousands of rows.
    const line = escapeForDisplay(raw.slice(0, (maxLines + 1) * width).replace(/\r$/, ''))
    const hunk = HUNK.exec(line)
    const file = GIT_HEADER.exec(line)?.[1]
    if (hunk) {
      Object.assign(oldSide, { nextLineNumber: Number(hunk[1]), remainingLines: Number(hunk[2] ?? 1) })
      Object.assign(newSide, { nextLineNumber: Number(hunk[3]), remainingLines: Number(hunk[4] ?? 1) })
      if (followsHunk) lines.push(style('dim', '…'.padStart(NUMBER_WIDTH)))
      followsHunk = true
    } else if (file !== undefined) {
      lines.push(...(index > 0 ? [''] : []), ...wrapText(style('bold', file), width))
      followsHunk = false
    } else if (oldSide.remainingLines + newSide.remainingLines > 0 && /^[-+ ]/.test(line)) {
      const sign = line.charAt(0)
      const numbers = [sign !== '+' && takeLineNumber(oldSide), sign !== '-' && takeLineNumber(newSide)]
      const styleLine = (text: string): string =>
        sign === ' ' ? text : style(sign === '+' ? 'added' : 'removed', text)
      const gutter = `${style('dim', String(numbers[1] || numbers[0]).padStart(NUMBER_WIDTH))} ${styleLine(sign)} `
      for (const row of wrapText(styleLine(line.slice(1)), width, gutter)) lines.push(row)
    } else if (followsHunk || !GIT_DETAIL.test(line) || !patch.startsWith('diff --git')) {
      for (const row of wrapText(style('dim', line), width)) lines.push(row)
    }
    if (lines.length > maxLines)
      return [...lines.slice(0, maxLines), style('dim', formatHiddenLineCount(source.length - index))]
  }
  return lines
}

interface HunkSide {
  nextLineNumber: number
  remainingLines: number
}

function takeLineNumber(side: HunkSide): number {
  side.remainingLines--
  return side.nextLineNumber++
}
