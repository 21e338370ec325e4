import type { Definition } from './outline.ts'

const MIN_LINES = 5
const MAX_LINES = 80
/** A comment, annotation or decorator belongs to the definition below it. */
const PREAMBLE = /^\s*(\/\/|\/\*|\*|#|@)/

/** A 1-based line range, with the definitions that start in it. */
export interface Chunk {
  first: number
  last: number
  definitions: Definition[]
}

/** Splits a file at definition boundaries. Every line is in exactly one chunk. */
export function splitIntoChunks(lines: string[], definitions: Definition[]): Chunk[] {
  const isPreamble = lines.map((line) => PREAMBLE.test(line))
  const starts = new Set(definitions.map((definition) => findPreambleStart(isPreamble, definition)))
  const definitionsByLine = Map.groupBy(definitions, ({ line }) => line)
  const chunks: Chunk[] = []
  let chunk: Chunk | undefined
  for (let line = 1; line <= lines.length; line++) {
    if (!chunk || line - chunk.first >= (starts.has(line) ? MIN_LINES : MAX_LINES)) {
      chunks.push((chunk = { first: line, last: line, definitions: [] }))
    }
    chunk.last = line
    for (const definition of definitionsByLine.get(line) ?? []) chunk.definitions.push(definition)
  }
  return chunks
}

function findPreambleStart(isPreamble: boolean[], { first }: Definition): number {
  let start = first
  while (first - start < MAX_LINES && isPreamble[start - 2]) start--
  return start
}
