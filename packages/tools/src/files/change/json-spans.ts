import type { Span } from './replace.ts'

/**
 * Returns the spans of the direct children of the array or object at `start`, in text that is valid JSON. For an object,
 * keys and values alternate. A parser's syntax tree of a large notebook takes a second to build; this skips each string
 * with `indexOf`.
 */
export function listChildSpans(json: string, start: number): Span[] {
  const spans: Span[] = []
  const token = /["[\]{}]|[\w.+-]+/g
  token.lastIndex = start + 1
  let [depth, childStart] = [0, 0]
  for (let match; (match = token.exec(json));) {
    if (depth === 0) childStart = match.index
    if (match[0] === '"') token.lastIndex = findStringEnd(json, match.index)
    else if (match[0] === '[' || match[0] === '{') depth++
    else if (match[0] === ']' || match[0] === '}') depth--
    if (depth < 0) break
    if (depth === 0) spans.push({ start: childStart, end: token.lastIndex })
  }
  return spans
}

/** Returns the spans of an object's values by key. As in `JSON.parse`, the last duplicate wins. */
export function mapValueSpans(json: string, start: number): Map<string, Span> {
  const spans = listChildSpans(json, start)
  const values = new Map<string, Span>()
  for (const [index, value] of spans.entries()) {
    const key = index % 2 === 1 ? spans[index - 1] : undefined
    if (key) values.set(JSON.parse(json.slice(key.start, key.end)), value)
  }
  return values
}

function findStringEnd(json: string, start: number): number {
  for (let quote = json.indexOf('"', start + 1); ; quote = json.indexOf('"', quote + 1)) {
    let backslashCount = 0
    while (json[quote - backslashCount - 1] === '\\') backslashCount++
    if (backslashCount % 2 === 0) return quote + 1
  }
}
