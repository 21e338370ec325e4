import type { Report } from '@reins/compat/diagnostics'
import { readTextOrReport } from '../util/files.ts'

/** Reads a Markdown file for the model. A binary file is reported and skipped. */
export function readMarkdown(file: string, report: Report): string | undefined {
  const text = readTextOrReport(file, report)
  if (!text?.includes('\0')) return text
  report({ kind: 'broken', file, line: 1, message: 'Skipped: it is not UTF-8 text.', fix: 'Save it as UTF-8.' })
  return undefined
}
