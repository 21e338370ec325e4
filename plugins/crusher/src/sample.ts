// Loads the parts of a large file that `truncateEntries` could select, without any per-line work on the rest.
import { readSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { setImmediate as yieldToEventLoop } from 'node:timers/promises'
import { type Entry, parseEntries } from './entry.ts'
import { createTemplateCounter, listErrors } from './errors.ts'
import { createGap } from './truncate.ts'

/** A byte range of the file. */
interface Section {
  start: number
  end: number
  /** The number of lines with an error between the previous section and this one. */
  skippedErrorCount: number
}

/** The 1-based line that contains the byte at `offset`. */
interface LineCheckpoint {
  offset: number
  line: number
}

const CHUNKS_BETWEEN_YIELDS = 32
/** V8 allocates a longer string outside the young generation, where it is slower to collect. */
const SCAN_BYTES = 64 * 1024
const BYTES_BEFORE_ERROR = 400
const BYTES_AFTER_ERROR = 3000
const MAX_SAME_ERRORS = 20
const MAX_ERROR_SECTIONS = 300
const LINE_FEED = 0x0a

/** Returns the first and last `endBytes` of `file` and the surroundings of its errors, with gaps between them. */
export async function sampleFile(file: string, size: number, endBytes: number, signal: AbortSignal): Promise<Entry[]> {
  await using handle = await open(file)
  const { sections, checkpoints } = await scanFile(handle.fd, size, endBytes, signal)
  const entries: Entry[] = []
  for (const { start, end, skippedErrorCount } of sections) {
    const checkpoint = checkpoints.findLast(({ offset }) => offset <= start) ?? { offset: 0, line: 1 }
    const buffer = Buffer.alloc(end - checkpoint.offset)
    readSync(handle.fd, buffer, { position: checkpoint.offset })
    const line = checkpoint.line + countLineFeeds(buffer.subarray(0, start - checkpoint.offset))
    const bytes = buffer.subarray(start - checkpoint.offset)
    // A section starts and ends at a line boundary, unless it is inside one long line.
    const firstByte = start > 0 ? bytes.subarray(0, BYTES_BEFORE_ERROR / 2).indexOf(LINE_FEED) + 1 : 0
    const lastLineEnd = bytes.lastIndexOf(LINE_FEED) + 1
    const isEndAligned = lastLineEnd > Math.max(firstByte, bytes.length - BYTES_AFTER_ERROR / 2)
    const text = bytes.toString('utf8', firstByte, end < size && isEndAligned ? lastLineEnd : bytes.length)
    const prefix = start > 0 && firstByte === 0 ? '[… omitted] ' : ''
    const suffix = end < size && !isEndAligned ? ' [… omitted]' : ''
    const firstLine = line + Number(firstByte > 0)
    const nextLine = (entries.at(-1)?.lastLine ?? 0) + 1
    if (firstLine > nextLine) entries.push(createGap(nextLine, firstLine - 1, skippedErrorCount))
    for (const entry of parseEntries(prefix + text + suffix, firstLine)) entries.push(entry)
  }
  return entries
}

async function scanFile(
  descriptor: number,
  size: number,
  endBytes: number,
  signal: AbortSignal,
): Promise<{ sections: Section[]; checkpoints: LineCheckpoint[] }> {
  const checkpoints: LineCheckpoint[] = []
  const sections: Section[] = []
  const countTemplate = createTemplateCounter()
  let skippedErrorCount = 0
  let sampledErrorCount = 0
  const addSection = (start: number, end: number): void => {
    const previous = sections.at(-1)
    if (previous && start <= previous.end) previous.end = Math.max(previous.end, end)
    else sections.push({ start, end, skippedErrorCount })
    skippedErrorCount = 0
  }

  addSection(0, endBytes)
  const tailStart = size - endBytes
  const buffer = Buffer.alloc(SCAN_BYTES)
  for (let offset = 0, line = 1; offset < size;) {
    if (checkpoints.push({ offset, line }) % CHUNKS_BETWEEN_YIELDS === 0) await yieldToEventLoop(undefined, { signal })
    // With Latin-1, a string index is a byte offset, and the error words are ASCII.
    const text = buffer.toString('latin1', 0, readSync(descriptor, buffer, { position: offset }))
    if (text === '') break
    // The end of the last line is scanned with the next chunk, so that no word is split.
    const scannedLength =
      text.length < SCAN_BYTES ? text.length : Math.max(text.lastIndexOf('\n') + 1, text.length - BYTES_BEFORE_ERROR)
    let nextIndex = 0
    for (const index of listErrors(text)) {
      if (index < nextIndex || index >= scannedLength || offset + index > tailStart + BYTES_BEFORE_ERROR) continue
      const lineEnd = text.indexOf('\n', index)
      const message = text.slice(index, Math.min(lineEnd < 0 ? Infinity : lineEnd, index + BYTES_AFTER_ERROR))
      nextIndex = index + message.length
      const position = offset + index
      if (position + message.length < (sections.at(-1)?.end ?? 0) - BYTES_AFTER_ERROR / 2) continue
      if (sampledErrorCount < MAX_ERROR_SECTIONS && countTemplate(message) <= MAX_SAME_ERRORS) {
        sampledErrorCount++
        addSection(Math.max(0, position - BYTES_BEFORE_ERROR), Math.min(size, position + BYTES_AFTER_ERROR))
      } else if (position >= (sections.at(-1)?.end ?? 0)) skippedErrorCount++
    }
    line += countLineFeeds(buffer.subarray(0, scannedLength))
    offset += scannedLength
  }
  addSection(tailStart, size)
  return { sections, checkpoints }
}

/** Tests four bytes at a time, which is several times faster than `indexOf`. `bytes` must be 4-byte aligned. */
function countLineFeeds(bytes: Buffer): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2)
  let count = bytes.subarray(words.byteLength).filter((byte) => byte === LINE_FEED).length
  for (let index = 0; index < words.length; index++) {
    const difference = (words[index] ?? 0) ^ 0x0a0a0a0a
    const isZeroByByte = ~(((difference & 0x7f7f7f7f) + 0x7f7f7f7f) | difference) & 0x80808080
    count += Math.imul(isZeroByByte >>> 7, 0x01010101) >>> 24
  }
  return count
}
