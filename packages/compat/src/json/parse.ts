import { getNodeValue, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import { isNestedTooDeeply, MAX_NESTING } from './values.ts'

export interface LooseJson {
  /** Partial if there is an `issue`. */
  value: unknown
  issue?: { message: string; line: number }
}

const TOO_DEEP = { message: `The JSON is nested more than ${MAX_NESTING} levels deep.`, line: 1 }

/** Parses JSON that may contain comments and trailing commas. */
export function parseLooseJson(text: string): LooseJson {
  const parsed = parseStrictJson(text) ?? parseJsonWithComments(text)
  // Limiting the depth lets callers traverse the value recursively.
  return isNestedTooDeeply(parsed.value) ? { ...parsed, issue: TOO_DEEP } : parsed
}

/** The fast path, which matters for a file as large as ~/.claude.json. */
function parseStrictJson(text: string): LooseJson | undefined {
  try {
    return { value: JSON.parse(text) }
  } catch {
    return undefined
  }
}

function parseJsonWithComments(text: string): LooseJson {
  const errors: ParseError[] = []
  let value: unknown
  try {
    // The library's `parse` would make a `__proto__` key the prototype, whose settings would apply but never be listed.
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
    value = tree && structuredClone(getNodeValue(tree))
  } catch (error) {
    if (error instanceof RangeError) return { value, issue: TOO_DEEP }
    throw error
  }
  const [first] = errors
  if (!first) return { value }
  const cause = printParseErrorCode(first.error).replace(/(?<=.)[A-Z]/g, ' $&')
  const line = text.slice(0, first.offset).split('\n').length
  return { value, issue: { message: `Not valid JSON: ${cause.toLowerCase()}.`, line } }
}
