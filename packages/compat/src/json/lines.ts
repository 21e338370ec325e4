import { visit } from 'jsonc-parser'
import type { JsonPath } from './values.ts'

/** No diagnostic refers to a more deeply nested value. */
const MAX_DEPTH = 12

/** Caches the last text, because one file can produce thousands of consecutive diagnostics. */
let cache: { text: string; lines: Map<string, number> } | undefined

/** Returns the line of `text` on which the value at `path` starts. */
export function findJsonPathLine(text: string, path: JsonPath): number | undefined {
  if (cache?.text !== text) cache = { text, lines: indexLines(text) }
  return cache.lines.get(JSON.stringify(path))
}

function indexLines(text: string): Map<string, number> {
  const lines = new Map<string, number>()
  const recordLine = (
    _offset: number,
    _length: number,
    line: number,
    _column: number,
    getPath: () => JsonPath,
  ): boolean => {
    const path = getPath()
    lines.set(JSON.stringify(path), line + 1)
    return path.length < MAX_DEPTH
  }
  try {
    visit(
      text,
      {
        onObjectBegin: recordLine,
        onArrayBegin: recordLine,
        onLiteralValue: (_value, ...position) => recordLine(...position),
      },
      { allowTrailingComma: true },
    )
  } catch (error) {
    // Deep nesting can overflow the library's stack. The lines recorded so far are still valid.
    if (!(error instanceof RangeError)) throw error
  }
  return lines
}
