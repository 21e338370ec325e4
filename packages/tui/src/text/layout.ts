import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from '@earendil-works/pi-tui'
import { formatCount } from '@reins/base'
import type { RenderContext } from '../screen/render-context.ts'
import type { TextRole } from '../screen/theme.ts'

export const MARGIN = '  '

const SGR_PATTERN = /\x1B\[[\d;]*m/g
const SINGLE_WIDTH_PATTERN = /^[ -~·×…›•↑↓─│└●○◐⠀-⣿]*$/

/**
 * Returns the width of `text` in terminal cells. Most lines skip grapheme segmentation, which would dominate the frame
 * time.
 */
export function measureWidth(text: string): number {
  const plain = text.replace(SGR_PATTERN, '')
  return SINGLE_WIDTH_PATTERN.test(plain) ? plain.length : visibleWidth(text)
}

export const fitToWidth = (line: string, width: number): string =>
  measureWidth(line) <= width ? line : truncateToWidth(line, Math.max(width, 1), '…')

export const padToWidth = (text: string, width: number): string =>
  text + ' '.repeat(Math.max(0, width - measureWidth(text)))

/**
 * Wraps `text` to `width`. The first line gets the prefix `first`; later lines get `rest`, which defaults to spaces of
 * the same width.
 */
export function wrapText(
  text: string,
  width: number,
  first = '',
  rest: string = ' '.repeat(measureWidth(first)),
): string[] {
  const availableWidth = Math.max(width - measureWidth(first), 2)
  return text
    .split('\n')
    .flatMap((line) => (measureWidth(line) <= availableWidth ? [line] : wrapTextWithAnsi(line, availableWidth)))
    .map((line, index) => (index === 0 ? first : rest) + line)
}

export const indentLines = (lines: string[], prefix: string = MARGIN): string[] =>
  lines.map((line) => line && prefix + line)

export const takeLast = <Item>(items: Item[], count: number): Item[] => (count > 0 ? items.slice(-count) : [])

export const formatHiddenLineCount = (lineCount: number): string => `… ${formatCount(lineCount, 'more line')} (Ctrl+O)`

export function formatDuration(ms: number): string {
  const seconds = Math.floor(ms / 1000)
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m ${seconds % 60}s`
}

export const joinSegments = (segments: (string | false | undefined)[], separator = ' · '): string =>
  segments.filter(Boolean).join(separator)

/** Returns `path` relative to `directory` if it is under it, or else with the home directory abbreviated to `~`. */
export function abbreviatePath(path: string, home: string, directory?: string): string {
  if (directory && path.startsWith(`${directory}/`)) return path.slice(directory.length + 1)
  return `${path}/`.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path
}

/** Draws a horizontal rule across the window, with an optional title. */
export function drawRule({ width, style }: RenderContext, role: TextRole, title = ''): string {
  const start = title && `${style(role, '─')} ${fitToWidth(title, width - 4)} `
  return start + style(role, '─'.repeat(Math.max(0, width - measureWidth(start))))
}
