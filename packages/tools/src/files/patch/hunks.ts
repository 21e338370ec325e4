import { decodeText, encodeText, isValidText, parseByteOrderMark, UserError } from '@reins/base'
import { assertNoOmission } from '../change/omission.ts'
import { CONVERSION_HINT } from '../change/rewrite.ts'
import { assertNotBinary } from '../read/view-text.ts'
import { listSideLines, locateHunks } from './locate.ts'
import type { Hunk } from './parse.ts'

/**
 * Returns `bytes` with `hunks` applied, and a note for each inexact match. Context lines, line endings, the encoding and
 * a missing final newline are preserved.
 */
export function applyHunks(path: string, bytes: Buffer, hunks: Hunk[]): { bytes: Buffer; notes: string[] } {
  if (hunks.length === 0) return { bytes, notes: [] }
  assertNotBinary(bytes, path)
  const isValid = isValidText(bytes)
  if (!isValid) assertAsciiChanges(hunks)
  const { markLength } = parseByteOrderMark(bytes)
  // Latin-1 maps each byte to one character and back, whatever the real encoding is.
  const text = isValid ? decodeText(bytes) : bytes.toString('latin1', markLength)
  const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? ([] as string[])
  const hasFinalNewline = text === '' || text.endsWith('\n')
  if (!hasFinalNewline) lines.push(`${lines.pop()}${getLineEnding(lines.at(-1))}`)
  // Read shows undecodable bytes as U+FFFD, so context lines are compared in that form.
  const shownLines = isValid ? lines : lines.map((line) => Buffer.from(line, 'latin1').toString())
  const located = locateHunks(shownLines.map(stripLineEnding), hunks)

  const parts: string[] = []
  let index = 0
  for (const { hunk, start } of located) {
    assertNoOmission(listSideLines(hunk, '-').join('\n'), listSideLines(hunk, '+').join('\n'))
    parts.push(lines.slice(index, start).join(''))
    index = start
    for (const { sign, text: line } of hunk.lines) {
      if (sign === '+') parts.push(line + getLineEnding(lines[Math.max(0, index - 1)]))
      else if (sign === ' ') parts.push(lines[index++] ?? '')
      else index++
    }
  }
  const joined = parts.join('') + lines.slice(index).join('')
  const newText = hasFinalNewline ? joined : stripLineEnding(joined)
  return {
    bytes: isValid
      ? encodeText(newText, bytes)
      : Buffer.concat([bytes.subarray(0, markLength), Buffer.from(newText, 'latin1')]),
    notes: located
      .filter(({ ignores }) => ignores)
      .map(({ number, start, ignores }) => `Hunk ${number} matched line ${start + 1} except for ${ignores}.`),
  }
}

const getLineEnding = (line: string | undefined): string => (line?.endsWith('\r\n') ? '\r\n' : '\n')

const stripLineEnding = (line: string): string =>
  line.endsWith('\n') ? line.slice(0, -getLineEnding(line).length) : line

function assertAsciiChanges(hunks: Hunk[]): void {
  const line = hunks.flatMap(({ lines }) => lines).find(({ sign, text }) => sign !== ' ' && /\P{ASCII}/u.test(text))
  if (!line) return
  throw new UserError(
    'not-utf8',
    `The file is not UTF-8 and its encoding is unknown, so a patch can add and remove only ASCII lines, but it has "${line.sign}${line.text}". ${CONVERSION_HINT}`,
  )
}
