/** A tool call that a model wrote as text. The name and any JSON arguments are exactly as it wrote them. */
export interface TextCall {
  name: string
  /** JSON, which may still be invalid. */
  arguments: string
  id?: string | undefined
  format: string
}

/** Returns the JSON Schema of the parameters of the tool `name`, or undefined if there is no such tool. */
export type SchemaLookup = (name: string) => unknown

/** Reads the call at the cursor. After a failure, the position of the cursor is unspecified. */
export type CallReader = (cursor: Cursor, findSchema: SchemaLookup) => TextCall | undefined

export const MAX_DEPTH = 64

/** A position in a text. */
export class Cursor {
  readonly text: string
  index: number

  constructor(text: string, index = 0) {
    this.text = text
    this.index = index
  }

  get isAtEnd(): boolean {
    return this.index >= this.text.length
  }

  /** Consumes the next match of `pattern`, which must be sticky to match here, or global to search ahead. */
  read(pattern: RegExp): RegExpExecArray | undefined {
    const match = this.peek(pattern)
    if (match) this.index = match.index + match[0].length
    return match
  }

  peek(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.index
    return pattern.exec(this.text) ?? undefined
  }

  /** Consumes the text up to and including the next match of the global `terminator`, and returns the text before it. */
  readUntil(terminator: RegExp): string | undefined {
    const start = this.index
    const match = this.read(terminator)
    return match && this.text.slice(start, match.index)
  }
}

/** Returns undefined if a key is repeated, since either value could be the intended one. */
export function createCall(name: string, entries: [string, unknown][], format: string): TextCall | undefined {
  const input = Object.fromEntries(entries)
  return Object.keys(input).length === entries.length ? { name, arguments: JSON.stringify(input), format } : undefined
}
