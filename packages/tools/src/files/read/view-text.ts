import { createReadStream } from 'node:fs'
import { StringDecoder } from 'node:string_decoder'
import {
  decodeText,
  formatCount,
  isBinary,
  isValidText,
  parseByteOrderMark,
  readFileHead,
  UserError,
} from '@reins/base'
import { findExtension } from '@reins/runtime'
import { addLineNumbers, LinePage } from './page.ts'
import type { FileView, ViewRequest } from './view.ts'

const CHUNK_BYTES = 256 * 1024
const DECODED_CHUNK_BYTES = 32 * 1024
/** The most that is read of a large file after the first requested line. Only an extremely long line reaches it. */
const MAX_PAGE_BYTES = 16 * 1024 * 1024
const MAX_SEEK_SECONDS = 20

const NOT_UTF8_NOTE =
  '[The file is not UTF-8: \uFFFD marks bytes that cannot be decoded. Edit can change only its ASCII text.]'

export function viewText(bytes: Buffer, request: ViewRequest): FileView {
  assertNotBinary(bytes, request.path)
  const page = new LinePage(request, request.maxChars)
  const { encoding, markLength } = parseByteOrderMark(bytes)
  if (encoding === 'utf-8') {
    // Short-lived chunks are several times cheaper than one string of the file's size.
    const decoder = new StringDecoder()
    for (let start = markLength; start < bytes.length; start += DECODED_CHUNK_BYTES) {
      page.addText(decoder.write(bytes.subarray(start, start + DECODED_CHUNK_BYTES)))
    }
    page.addText(decoder.end())
  } else page.addText(decodeText(bytes))
  page.finish()
  const view = createTextView(page, request, true)
  return isValidText(bytes) ? view : { ...view, content: `${view.content}\n${NOT_UTF8_NOTE}` }
}

/** Streams a file that is too large to load, and stops as soon as the page is full. */
export async function viewLargeText(request: ViewRequest): Promise<FileView> {
  const { path, signal } = request
  const start = readFileHead(path, CHUNK_BYTES)
  assertNotBinary(start, path)
  const decoder = new TextDecoder(parseByteOrderMark(start).encoding)
  const page = new LinePage(request, request.maxChars)
  const deadline = performance.now() + MAX_SEEK_SECONDS * 1000
  let pageBytes = 0
  let isAtEnd = true
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES, signal })) {
    page.addText(decoder.decode(chunk, { stream: true }))
    if (page.hasBegun) pageBytes += CHUNK_BYTES
    else if (performance.now() > deadline) {
      throw new UserError(
        'too-far',
        `Line ${page.first} was not reached in ${MAX_SEEK_SECONDS} seconds. Use Grep or tail.`,
      )
    }
    isAtEnd = !page.isFull && pageBytes <= MAX_PAGE_BYTES
    if (!isAtEnd) break
  }
  page.finish()
  const view = createTextView(page, request, isAtEnd)
  if (!view.content.includes('\uFFFD')) return view
  return { ...view, content: `${view.content}\n[\uFFFD marks bytes that are not UTF-8.]` }
}

export function assertNotBinary(bytes: Buffer, path: string): void {
  if (isBinary(bytes))
    throw new UserError('binary', `${path} is a binary file. Use a shell command that knows its format.`)
}

/** If `isAtEnd` is false, the file has more lines than were counted. */
function createTextView(
  page: LinePage,
  { path, conversation }: ViewRequest,
  isAtEnd: boolean,
): FileView & { content: string } {
  const { lines, first, total, isTruncated } = page
  const file = {
    filePath: path,
    content: lines.join('\n'),
    numLines: lines.length,
    startLine: first,
    totalLines: total,
    ...(isTruncated && { truncatedByTokenCap: true }),
  }
  const tag = findExtension(conversation.ctx, conversation, 'getLineTagger')?.(conversation)
  return {
    content: [addLineNumbers(lines, first, tag), formatPageNote(page, isAtEnd)]
      .filter(Boolean)
      .join('\n')
      .toWellFormed(),
    response: { type: 'text', file },
    display: { kind: 'summary', text: formatCount(lines.length, 'line') },
    extent: { shown: page.completeLineNumbers, total },
    isDiffable: page.completeLineNumbers.length === lines.length,
  }
}

function formatPageNote({ lines, first, total, isTruncated }: LinePage, isAtEnd: boolean): string | undefined {
  if (total === 0) return '[The file is empty.]'
  if (lines.length === 0) return `[The file has only ${formatCount(total, 'line')}.]`
  const last = first + lines.length - 1
  const rangeText = `Lines ${first}-${last} of ${isAtEnd ? total : 'a very large file'}.`
  const hasMore = last < total || !isAtEnd
  if (!isTruncated) return hasMore ? `[${rangeText}]` : undefined
  return `[PARTIAL view. ${rangeText} ${hasMore ? `Continue at offset ${last + 1}, or use Grep.` : 'Read a truncated line with limit 1.'}]`
}
