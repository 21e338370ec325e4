// A file is UTF-8 unless its byte order mark says otherwise. No other encoding is guessed: a wrong guess corrupts it.
import { isUtf8 } from 'node:buffer'

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be'

const BYTE_ORDER_MARKS: [Encoding, hex: string][] = [
  ['utf-8', 'efbbbf'],
  ['utf-16le', 'fffe'],
  ['utf-16be', 'feff'],
]

/** Git searches the same number of bytes for a NUL. */
const BINARY_PROBE_BYTES = 8000

export function parseByteOrderMark(bytes: Buffer): { encoding: Encoding; markLength: number } {
  const start = bytes.toString('hex', 0, 3)
  const [encoding = 'utf-8', hex = ''] = BYTE_ORDER_MARKS.find(([, mark]) => start.startsWith(mark)) ?? []
  return { encoding, markLength: hex.length / 2 }
}

/** Decodes a file, without its byte order mark. Bytes that are not UTF-8 become U+FFFD. */
export function decodeText(bytes: Buffer): string {
  const { encoding, markLength } = parseByteOrderMark(bytes)
  if (encoding !== 'utf-16be') return bytes.toString(encoding, markLength)
  const evenLength = bytes.length - (bytes.length % 2)
  return Buffer.from(bytes.subarray(markLength, evenLength)).swap16().toString('utf-16le')
}

/** Encodes `text` with the encoding and the byte order mark of the file `original`. */
export function encodeText(text: string, original: Buffer): Buffer {
  const { encoding, markLength } = parseByteOrderMark(original)
  const marked = markLength > 0 ? `\uFEFF${text}` : text
  return encoding === 'utf-16be' ? Buffer.from(marked, 'utf-16le').swap16() : Buffer.from(marked, encoding)
}

/** Whether `decodeText` is lossless for `bytes`, so that `encodeText` restores them. */
export function isValidText(bytes: Buffer): boolean {
  return parseByteOrderMark(bytes).encoding === 'utf-8' ? isUtf8(bytes) : bytes.length % 2 === 0
}

export function isBinary(bytes: Buffer): boolean {
  const isTruncatedUtf16 = parseByteOrderMark(bytes).encoding !== 'utf-8' && !isValidText(bytes)
  return isTruncatedUtf16 || decodeText(bytes.subarray(0, BINARY_PROBE_BYTES)).includes('\0')
}

export const normalizeLineEndings = (text: string): string =>
  text.includes('\r') ? text.replaceAll('\r\n', '\n') : text
