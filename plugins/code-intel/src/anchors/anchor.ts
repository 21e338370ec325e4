import { crc32 } from 'node:zlib'

const DIGITS = 3
const RADIX = 36

/** Returns the hash suffix that follows the line number in an anchor. */
export const computeLineTag = (line: string): string =>
  `#${(crc32(line) % RADIX ** DIGITS).toString(RADIX).padStart(DIGITS, '0')}`

export const formatWithAnchors = (lines: string[], firstLine: number): string =>
  lines.map((line, index) => `${firstLine + index}${computeLineTag(line)}\t${line}`).join('\n')
