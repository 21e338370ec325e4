import type { Readable } from 'node:stream'

const MAX_LINE_MEGABYTES = 64
const MAX_LINE_BYTES = MAX_LINE_MEGABYTES * 1024 * 1024
const NEWLINE = 10

export const LINE_TOO_LONG = `it exceeds ${MAX_LINE_MEGABYTES} MB`

/**
 * Yields each line of `stream`, or undefined for a line over the size limit. `readline` has no limit, and also splits
 * at U+2028, which may occur inside a JSON string.
 */
export async function* readLines(stream: Readable): AsyncGenerator<string | undefined> {
  const decoder = new TextDecoder()
  let pieces: Buffer[] = []
  let bytes = 0
  for await (const data of stream) {
    for (let rest: Buffer = data; rest.length > 0;) {
      const piece = rest.subarray(0, rest.indexOf(NEWLINE) + 1 || rest.length)
      rest = rest.subarray(piece.length)
      const wasWithinLimit = bytes <= MAX_LINE_BYTES
      bytes += piece.length
      if (bytes <= MAX_LINE_BYTES) pieces.push(piece)
      else if (wasWithinLimit) {
        pieces = []
        yield undefined
      }
      if (piece.at(-1) !== NEWLINE) continue
      if (pieces.length > 0) yield decoder.decode(Buffer.concat(pieces))
      pieces = []
      bytes = 0
    }
  }
  if (pieces.length > 0) yield decoder.decode(Buffer.concat(pieces))
}
