import { closeSync, openSync, readSync } from 'node:fs'
import { LineShortener } from './line-shortener.ts'

const LINE_FEED = 0x0a
/** A longer line goes through `LineShortener`. */
const BUFFER_BYTES = 1024 * 1024

/** Reads files line by line, in memory that depends on neither the size of a file nor that of a line. */
export class LineReader {
  readonly #buffer = Buffer.allocUnsafe(BUFFER_BYTES)
  readonly #shortener = new LineShortener()
  readonly #onRead: (byteCount: number) => void

  constructor(onRead: (byteCount: number) => void) {
    this.#onRead = onRead
  }

  *readLines(path: string): Generator<string> {
    const buffer = this.#buffer
    const shortener = this.#shortener
    const descriptor = openSync(path, 'r')
    let carriedBytes = 0
    let isLongLine = false
    const finishLine = (bytes: Buffer): string => {
      if (!isLongLine) return bytes.toString()
      isLongLine = false
      shortener.append(bytes)
      return shortener.finish()
    }
    try {
      for (;;) {
        const byteCount = readSync(descriptor, buffer, carriedBytes, buffer.length - carriedBytes, null)
        const chunk = buffer.subarray(0, carriedBytes + byteCount)
        if (byteCount === 0) return yield finishLine(chunk)
        this.#onRead(byteCount)
        let start = 0
        for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
          yield finishLine(chunk.subarray(start, end))
          start = end + 1
        }
        carriedBytes = chunk.copy(buffer, 0, start)
        if (carriedBytes < buffer.length) continue
        shortener.append(buffer)
        isLongLine = true
        carriedBytes = 0
      }
    } finally {
      shortener.finish()
      closeSync(descriptor)
    }
  }
}
