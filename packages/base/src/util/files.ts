import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs'
import { LIMITS, type Report } from '@reins/compat/diagnostics'
import { decodeText, isValidText } from './encoding.ts'
import { getErrorMessage, isNotFoundError, UserError } from './errors.ts'

/** Returns the text of `file`, decoded according to its byte order mark, or undefined if the file does not exist. */
export function readText(file: string, maxBytes?: number): string | undefined {
  const bytes = readBytes(file, maxBytes)
  return bytes && decodeText(bytes)
}

/** As `readText`, but a failure or a lossy decoding is reported rather than thrown or ignored. */
export function readTextOrReport(file: string, report: Report, maxBytes?: number): string | undefined {
  try {
    const bytes = readBytes(file, maxBytes)
    if (bytes && !isValidText(bytes)) {
      const message = 'It is not UTF-8, so its non-ASCII characters may be misread.'
      report({ kind: 'repaired', file, message, fix: 'Save it as UTF-8.' })
    }
    return bytes && decodeText(bytes)
  } catch (error) {
    report({ kind: 'broken', file, message: `Skipped: ${getErrorMessage(error).replace(file, 'it')}` })
    return undefined
  }
}

function readBytes(file: string, maxBytes: number = LIMITS.fileBytes): Buffer | undefined {
  // The stat keeps a named pipe or a device from blocking the read.
  const stats = statIfPresent(file)
  if (!stats) return undefined
  if (!stats.isFile()) throw new UserError('not-a-file', `${file} is not a regular file.`)
  if (stats.size > maxBytes) {
    throw new UserError('too-large', `${file} has ${stats.size} bytes, and the limit is ${maxBytes}.`)
  }
  return readFileSync(file)
}

export function statIfPresent(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })
  } catch (error) {
    if (isNotFoundError(error)) return undefined
    throw error
  }
}

/** Lists the entry names in `directory`, sorted. Returns an empty array if it does not exist. */
export function listDirectory(directory: string): string[] {
  return statIfPresent(directory)?.isDirectory() ? readdirSync(directory).toSorted() : []
}
