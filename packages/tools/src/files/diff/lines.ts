const LF = 0x0a

export interface ByteRange {
  start: number
  end: number
}

/** Returns the 1-based number of the line that contains `offset`. */
export function getLineNumber(content: string | Buffer, offset: number): number {
  const findLineFeed = (from: number): number =>
    typeof content === 'string' ? content.indexOf('\n', from) : content.indexOf(LF, from)
  let lineNumber = 1
  for (let index = findLineFeed(0); index !== -1 && index < offset; index = findLineFeed(index + 1)) lineNumber++
  return lineNumber
}

/** Extends a range to line boundaries, and then by `lineCount` lines in each direction. */
export function expandToLines(bytes: Buffer, { start, end }: ByteRange, lineCount: number): ByteRange {
  for (let step = 0; step <= lineCount; step++) {
    // After the first step, the byte before `start` is the LF of the previous line.
    const searchFrom = start - (step === 0 ? 1 : 2)
    start = searchFrom < 0 ? 0 : bytes.lastIndexOf(LF, searchFrom) + 1
    end = bytes.indexOf(LF, end) + 1 || bytes.length
  }
  return { start, end }
}
