import {
  decodeText,
  encodeText,
  isBinary,
  isValidText,
  MAX_IN_MEMORY_BYTES,
  normalizeLineEndings,
  parseByteOrderMark,
  UserError,
} from '@reins/base'
import { expandToLines, getLineNumber } from '../diff/lines.ts'
import { describeNearestMatch } from './nearest.ts'
import { findSpans, replaceAllMatches, replaceEntireText } from './replace.ts'

const MAX_LISTED_MATCHES = 10
const MAX_REPLACEMENTS = 1_000_000
/** The worst case of `Buffer.indexOf` grows with the length of the needle. */
const MAX_NEEDLE_BYTES = 128
const NON_ASCII = /\P{ASCII}/u
/** The lowest trail byte of any multi-byte encoding: GB 18030 uses digits, and Shift-JIS, GBK and Big5 start at `@`. */
const MIN_TRAIL_BYTE = 0x30
export const CONVERSION_HINT = 'If the user agrees, convert the file to UTF-8 with iconv.'

export interface Replacement {
  old_string: string
  new_string: string
  replace_all?: boolean | undefined
}

/** Returns the content of the file at `path` with the replacement applied, and every other byte unchanged. */
export function replaceText(path: string, bytes: Buffer, edit: Replacement): { bytes: Buffer; count: number } {
  const { old_string, new_string, replace_all } = edit
  if (!old_string.isWellFormed()) {
    throw new UserError('bad-input', 'old_string contains half of a surrogate pair. Include the complete character.')
  }
  const isValid = isValidText(bytes)
  const region = decodeSearchRegion(bytes, old_string, isValid)
  if (!isValid) assertSafeInAnyEncoding(path, region, edit)
  const matches = [...findSpans(region.text, old_string, { overlapping: true }).take(MAX_LISTED_MATCHES)]
  if (matches.length === 0) {
    const hint = describeNearestMatch(normalizeLineEndings(decodeText(bytes)), old_string)
    throw new UserError('no-match', `old_string is not in the file. ${hint}`)
  }
  if (matches.length > 1 && !replace_all) {
    const lines = new Set(matches.map(({ start }) => region.getLineNumber(start)))
    throw new UserError(
      'ambiguous',
      `old_string matches more than once (line ${[...lines].join(', ')}). Add the text around it, or set replace_all.`,
    )
  }
  if (replace_all) assertWithinLimits(region.text, bytes.length, edit)
  const { text, count } = replaceAllMatches(region.text, old_string, new_string)
  return { bytes: region.splice(text), count }
}

/** The part of a file that contains every match, so that a small edit of a large file decodes only a few lines. */
interface SearchRegion {
  text: string
  /** Returns the line number, in the file, of an offset in `text`. */
  getLineNumber(offset: number): number
  /** Returns the file's bytes with `newText` instead of `text`. */
  splice(newText: string): Buffer
}

function decodeSearchRegion(bytes: Buffer, oldString: string, isValid: boolean): SearchRegion {
  const { encoding, markLength } = parseByteOrderMark(bytes)
  if (encoding !== 'utf-8') {
    const text = decodeText(bytes)
    return {
      text,
      getLineNumber: (offset) => getLineNumber(text, offset),
      splice: (newText) => encodeText(newText, bytes),
    }
  }
  // A match contains each line of `oldString` verbatim, whatever the file's line endings are.
  const lines = oldString.split('\n')
  const longestLine = lines.reduce((longest, line) => (line.length > longest.length ? line : longest))
  const needle = Buffer.from(longestLine).subarray(0, MAX_NEEDLE_BYTES)
  const first = bytes.indexOf(needle)
  const needleRange = first === -1 ? { start: 0, end: 0 } : { start: first, end: bytes.lastIndexOf(needle) }
  const { start: lineStart, end } = expandToLines(bytes, needleRange, lines.length)
  const start = Math.max(lineStart, markLength)
  // Latin-1 maps each byte to one character and back, whatever the real encoding is.
  const regionEncoding = isValid ? 'utf8' : 'latin1'
  const text = bytes.toString(regionEncoding, start, end)
  let firstLineNumber: number | undefined
  return {
    text,
    getLineNumber: (offset) => (firstLineNumber ??= getLineNumber(bytes, start)) + getLineNumber(text, offset) - 1,
    splice: (newText) =>
      Buffer.concat([bytes.subarray(0, start), Buffer.from(newText, regionEncoding), bytes.subarray(end)]),
  }
}

/**
 * An edit is correct in every ASCII-compatible encoding if it is ASCII and each match starts at a character boundary.
 */
function assertSafeInAnyEncoding(path: string, region: SearchRegion, { old_string, new_string }: Replacement): void {
  for (const [parameter, value] of Object.entries({ old_string, new_string })) {
    const [character] = NON_ASCII.exec(value) ?? []
    if (character === undefined) continue
    throw new UserError(
      'not-utf8',
      `${path} is not UTF-8 and its encoding is unknown, so Edit can match and write only ASCII, but ${parameter} contains "${character}". Leave that text out, or use an escape sequence. ${CONVERSION_HINT}`,
    )
  }
  if (old_string.charCodeAt(0) < MIN_TRAIL_BYTE) return
  const unsafeMatch = findSpans(region.text, old_string).find(({ start }) => region.text.charCodeAt(start - 1) > 0x7f)
  if (!unsafeMatch) return
  throw new UserError(
    'not-utf8',
    `${path} is not UTF-8, and the match on line ${region.getLineNumber(unsafeMatch.start)} follows a non-ASCII byte, so its "${old_string[0]}" may be part of a multi-byte character. Start old_string with other ASCII text, such as a space or a quote. ${CONVERSION_HINT}`,
  )
}

/** Short strings can describe a change that would not fit in memory. */
function assertWithinLimits(text: string, fileSize: number, { old_string, new_string }: Replacement): void {
  const count = findSpans(text, old_string)
    .take(MAX_REPLACEMENTS + 1)
    .reduce((sum) => sum + 1, 0)
  if (count > MAX_REPLACEMENTS) {
    throw new UserError('too-many', 'old_string matches more than a million times. Use a shell command.')
  }
  const growth = Buffer.byteLength(new_string) - Buffer.byteLength(old_string)
  if (fileSize + count * growth > MAX_IN_MEMORY_BYTES) {
    throw new UserError(
      'too-large',
      `The file would grow past ${MAX_IN_MEMORY_BYTES / 2 ** 20} MB. Use a shell command.`,
    )
  }
}

/** Returns `content` in the encoding and line endings of the file that it replaces, since Read shows neither. */
export function replaceContent(path: string, bytes: Buffer | undefined, content: string): Buffer {
  if (!bytes || isBinary(bytes)) return Buffer.from(content)
  if (!isValidText(bytes)) {
    throw new UserError(
      'not-utf8',
      `${path} is not UTF-8, so Write would lose the characters that Read could not decode. Use Edit on its ASCII text. ${CONVERSION_HINT}`,
    )
  }
  const hasByteOrderMark = parseByteOrderMark(bytes).markLength > 0
  const newText = replaceEntireText(decodeText(bytes), hasByteOrderMark ? content.replace(/^\uFEFF/, '') : content)
  return encodeText(newText, bytes)
}
