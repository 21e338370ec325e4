import type { HunkLine } from './parse.ts'

const TAB_WIDTHS = [4, 2, 8]

type Converter = (indentation: string) => string

const getIndentation = (line: string): string => line.slice(0, line.search(/[^ \t]|$/))

/**
 * Corrects the added lines of a hunk whose old lines matched `fileLines` except for indentation. Returns undefined if
 * no shift, or conversion between tabs and spaces, explains the difference.
 */
export function reindentHunk(lines: HunkLine[], fileLines: string[]): HunkLine[] | undefined {
  const isAdded = ({ sign, text }: HunkLine): boolean => sign === '+' && text.trim() !== ''
  if (!lines.some(isAdded)) return lines
  const oldLines = lines
    .filter(({ sign }) => sign !== '+')
    .map((line, index) => ({
      ...line,
      sent: getIndentation(line.text),
      actual: getIndentation(fileLines[index] ?? ''),
    }))
    .filter(({ text }) => text.trim() !== '')
  // Added lines are indented like those that they replace, even where the context is not.
  const removed = oldLines.filter(({ sign }) => sign === '-')
  const samples = removed.length > 0 ? removed : oldLines
  const { sent = '', actual = '' } = samples[0] ?? {}
  const isCorrect =
    samples.some((line) => line.sent !== '' && line.sent === line.actual) ||
    // Without its leading " " sign, a context line loses one space.
    samples.every((line) => line.sent === line.actual || (line.sign === ' ' && ` ${line.sent}` === line.actual))
  if (isCorrect) return lines
  const converters: Converter[] = [
    ...TAB_WIDTHS.map((width) => (text: string) => text.replaceAll(' '.repeat(width), '\t')),
    ...TAB_WIDTHS.map((width) => (text: string) => text.replaceAll('\t', ' '.repeat(width))),
    (text) => actual.slice(0, Math.max(0, actual.length - sent.length)) + text,
    (text) => text.slice(sent.length - actual.length),
  ]
  const convert = converters.find((each) => samples.every((line) => each(line.sent) === line.actual))
  if (!convert) return undefined
  return lines.map((line) => (isAdded(line) ? { ...line, text: line.text.replace(/^[ \t]*/, convert) } : line))
}
