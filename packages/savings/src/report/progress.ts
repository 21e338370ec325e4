import type { WriteStream } from 'node:tty'

const REDRAW_INTERVAL_MS = 100
const MAX_BAR_COLUMNS = 30
const CLEAR_LINE = '\r\u001B[K'

/** A one-line progress bar, drawn only if `stream` is a terminal, and erased when it is disposed. */
export class ProgressBar implements Disposable {
  readonly #stream: WriteStream
  #drawnAt = -Infinity

  constructor(stream: WriteStream) {
    this.#stream = stream
  }

  update(readBytes: number, totalBytes: number): void {
    if (!this.#stream.isTTY || performance.now() - this.#drawnAt < REDRAW_INTERVAL_MS) return
    this.#drawnAt = performance.now()
    const columns = this.#stream.columns || 80
    // A transcript can grow while it is read.
    const fraction = Math.min(1, readBytes / (totalBytes || 1))
    const label = `Replaying ${String(Math.floor(fraction * 100)).padStart(3)}% of ${Math.ceil(totalBytes / 1e6)} MB `
    const barColumns = Math.max(0, Math.min(MAX_BAR_COLUMNS, columns - label.length - 1))
    const bar = '█'.repeat(Math.round(fraction * barColumns)).padEnd(barColumns, '░')
    this.#stream.write(CLEAR_LINE + (label + bar).slice(0, columns - 1))
  }

  [Symbol.dispose](): void {
    if (this.#drawnAt > -Infinity) this.#stream.write(CLEAR_LINE)
  }
}
