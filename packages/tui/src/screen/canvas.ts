import { CURSOR_MARKER } from '@earendil-works/pi-tui'
import { fitToWidth, measureWidth } from '../text/layout.ts'

/**
 * Synchronized output with auto-wrap off, so that a terminal that measures a line differently cannot shift the rows.
 */
const BEGIN_FRAME = '\x1B[?2026h\x1B[?25l\x1B[?7l'
const END_FRAME = '\x1B[?7h\x1B[?2026l'
export const SHOW_CURSOR = '\x1B[?25h'
const ERASE_LINE = '\x1B[2K'
/**
 * Erases from the second column, because tmux copies the window to its history when it is erased from the top-left
 * corner.
 */
const ERASE_DOWN = `\r${ERASE_LINE}\x1B[C\x1B[J\r`
const ENTER_FULL_SCREEN = '\x1B[?1049h\x1B[H'
const LEAVE_FULL_SCREEN = '\x1B[?1049l'

const moveCursorUp = (rows: number): string => (rows > 0 ? `\x1B[${rows}A` : '')

export interface Frame {
  lines: string[]
  /** Drawn on the alternate screen, which preserves the scrollback. */
  fullScreen?: boolean | undefined
}

export interface Size {
  columns: number
  rows: number
}

/**
 * Converts frames to terminal output. Finished lines are written once to the scrollback; only the live rows below them
 * are redrawn. pi-tui's own renderer keeps every line, and clears the scrollback on a resize.
 */
export class Canvas {
  #finished: string[] = []
  #live: string[] = []
  #cursor = { row: 0, column: 0, isShown: false }
  #size: Size = { columns: 0, rows: 0 }
  #isFullScreen = false

  append(lines: string[]): void {
    for (const line of lines) this.#finished.push(line)
  }

  /** Resets the live rows after another process has used the terminal, or after it was cleared. */
  reset(): void {
    this.#live = []
    this.#cursor = { row: 0, column: 0, isShown: false }
  }

  draw({ lines, fullScreen = false }: Frame, size: Size): string {
    const reset = this.#resetIfChanged(size, fullScreen)
    const marked = lines.length > 0 ? lines.slice(-size.rows) : ['']
    const live = marked.map((line) => fitToWidth(line.replace(CURSOR_MARKER, ''), size.columns))
    const next = fullScreen ? live : [...this.#finished.splice(0), ...live]
    const cursor = findCursor(marked)
    const [before, from] = [this.#live, this.#cursor]
    const rows = next.map((line, row) => (line === before[row] ? '' : `${ERASE_LINE}${line}\x1B[0m`))
    this.#live = live
    this.#cursor = cursor
    const isSame = live.length === before.length && !rows.some(Boolean)
    if (isSame && JSON.stringify(from) === JSON.stringify(cursor)) return ''
    return [
      BEGIN_FRAME + reset,
      `${moveCursorUp(from.row)}\r${rows.join('\r\n')}`,
      next.length < before.length ? `\r\n${ERASE_DOWN}${moveCursorUp(1)}` : '',
      `${moveCursorUp(live.length - 1 - cursor.row)}\x1B[${cursor.column + 1}G`,
      (cursor.isShown ? SHOW_CURSOR : '') + END_FRAME,
    ].join('')
  }

  #resetIfChanged(size: Size, fullScreen: boolean): string {
    const isResized = size.columns !== this.#size.columns || size.rows !== this.#size.rows
    if (!isResized && fullScreen === this.#isFullScreen) return ''
    // A terminal that became narrower has rewrapped the live rows, so more rows are above the cursor.
    const above = this.#live
      .slice(0, this.#cursor.row)
      .reduce((rows, line) => rows + (Math.ceil(measureWidth(line) / size.columns) || 1), 0)
    const erase = moveCursorUp(above + Math.floor(this.#cursor.column / size.columns)) + ERASE_DOWN
    const change = fullScreen ? ENTER_FULL_SCREEN : LEAVE_FULL_SCREEN
    const output = erase + (fullScreen === this.#isFullScreen ? '' : change)
    this.reset()
    this.#size = size
    this.#isFullScreen = fullScreen
    return output
  }
}

function findCursor(lines: string[]): { row: number; column: number; isShown: boolean } {
  const row = lines.findLastIndex((line) => line.includes(CURSOR_MARKER))
  const [before] = lines[row]?.split(CURSOR_MARKER) ?? []
  return before === undefined
    ? { row: 0, column: 0, isShown: false }
    : { row, column: measureWidth(before), isShown: true }
}
