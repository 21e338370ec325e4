import { readTextOrReport } from '@reins/base'
import { LIMITS, type Report } from '@reins/compat/diagnostics'
import { isRecord, parseLooseJson } from '@reins/compat/json'

export interface JsonFile {
  file: string
  text: string
  data: Record<string, unknown>
}

/** Returns undefined if the file does not exist, or if it is invalid, which is reported. */
export function readJson(file: string, report: Report, maxBytes: number = LIMITS.fileBytes): JsonFile | undefined {
  const text = readTextOrReport(file, report, maxBytes)
  if (text === undefined) return undefined
  const { value = {}, issue } = parseJson(text)
  if (!issue && isRecord(value)) return { file, text, data: value }
  report({ kind: 'broken', file, line: issue?.line ?? 1, message: issue?.message ?? 'Expected a JSON object.' })
  return undefined
}

/** Tries `JSON.parse` first: start-up may read a hundred files, and the loose parser is many times slower. */
function parseJson(text: string): ReturnType<typeof parseLooseJson> {
  try {
    return { value: JSON.parse(text) }
  } catch {
    return parseLooseJson(text)
  }
}

export const createFileReporter =
  (file: string, report: Report): Report =>
  (diagnostic) =>
    report({ file, ...diagnostic })
