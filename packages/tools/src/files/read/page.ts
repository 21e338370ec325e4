const DEFAULT_LINES = 2000
const MAX_LINE_LENGTH = 10_000

export interface LineRange {
  /** The first line, 1-based. */
  offset?: number | undefined
  limit?: number | undefined
}

export function addLineNumbers(lines: string[], first: number, tag?: (line: string) => string): string {
  return lines.map((line, index) => `${first + index}${tag?.(line) ?? ''}\t${line}`).join('\n')
}

/** Selects a range of lines from streamed text, retaining only what will be shown. */
export class LinePage {
  readonly first: number
  readonly lines: string[] = []
  /** The numbers of the lines that are shown untruncated. */
  readonly completeLineNumbers: number[] = []
  /** The number of complete lines so far. */
  total = 0
  /** Whether part of the requested range was omitted. */
  isTruncated = false
  isFull = false

  readonly #range: LineRange
  readonly #maxLineLength: number
  #remainingChars: number
  #line = ''
  #lineLength = 0

  constructor(range: LineRange, maxChars: number) {
    this.#range = range
    this.first = Math.max(1, range.offset ?? 1)
    this.#remainingChars = maxChars
    // A line that is requested alone may fill the entire page.
    this.#maxLineLength = range.limit === 1 ? maxChars : Math.min(maxChars, MAX_LINE_LENGTH)
  }

  get hasBegun(): boolean {
    return this.total + 1 >= this.first
  }

  addText(text: string): void {
    for (let start = 0; start < text.length;) {
      const lineFeed = text.indexOf('\n', start)
      const end = lineFeed === -1 ? text.length : lineFeed
      if (this.hasBegun && !this.isFull && this.#line.length <= this.#maxLineLength) {
        this.#line += text.slice(start, Math.min(end, start + this.#maxLineLength + 1))
      }
      this.#lineLength += end - start
      if (lineFeed !== -1) this.#endLine()
      start = end + 1
    }
  }

  finish(): void {
    if (this.#lineLength > 0) this.#endLine()
  }

  #endLine(): void {
    if (this.hasBegun && !this.isFull) this.#appendLine(this.#line.replace(/\r$/, ''))
    this.total++
    this.#line = ''
    this.#lineLength = 0
  }

  #appendLine(line: string): void {
    const { limit } = this.#range
    const isLong = line.length > this.#maxLineLength
    const shown = isLong ? `${line.slice(0, this.#maxLineLength).toWellFormed()}… [line truncated]` : line
    this.#remainingChars -= shown.length + String(this.total).length + 2
    const fits = this.lines.length === 0 || (this.#remainingChars >= 0 && this.lines.length < (limit ?? DEFAULT_LINES))
    if (fits) this.lines.push(shown)
    if (fits && !isLong) this.completeLineNumbers.push(this.total + 1)
    this.isTruncated ||= isLong || !fits
    this.isFull = !fits || this.lines.length === limit
  }
}
