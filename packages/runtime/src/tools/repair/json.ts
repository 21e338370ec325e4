// A repair library is not used, because those complete truncated text and guess where a string ends.
import { isNestedTooDeeply, MAX_NESTING } from '@reins/compat/json'

const TOKEN = /\s*(?:"[^"\\]*(?:\\[^][^"\\]*)*"|'[^'\\]*(?:\\[^][^'\\]*)*'|[{}[\]:,]|[\w$.+-]+)/gy
const CODE_FENCE = /^```\w{0,20}([^]*)```$/
const TRAILING_TEMPLATE_TOKENS = /(?:<[|｜][^<>]{1,40}>|<\/[\w:]{1,40}>|\s){1,16}$/
const PYTHON_LITERALS = new Map([
  ['True', 'true'],
  ['False', 'false'],
  ['None', 'null'],
])

/**
 * Parses JSON that may have a code fence, trailing commas, unquoted keys, Python literals, raw control characters or
 * invalid escapes. Returns undefined for text that is truncated or has more than one reading.
 *
 * A number that a double would respell, such as `1.10` or a 64-bit ID, is returned as `JSON.rawJSON`.
 */
export function parseLenientJson(text: string): unknown {
  const value = parseExactJson(text) ?? parseExactJson(toStrictJson(text) ?? '')
  return isNestedTooDeeply(value) ? undefined : value
}

export function parseExactJson(text: string): unknown {
  try {
    return JSON.parse(text, (_key, value: unknown, { source }: { source?: string } = {}) =>
      typeof value === 'number' && source !== undefined && source !== String(value) ? JSON.rawJSON(source) : value,
    )
  } catch {
    return undefined
  }
}

function toStrictJson(text: string): string | undefined {
  const unwrapped = text.trim().replace(TRAILING_TEMPLATE_TOKENS, '')
  const source = (CODE_FENCE.exec(unwrapped)?.[1] ?? unwrapped).trim()
  const matches = source.match(TOKEN) ?? []
  if (matches.join('').length < source.length) return undefined
  const tokens = matches.map((match) => match.trimStart())
  const values = new Set<string>()
  let current = ''
  let depth = 0
  for (const [index, token] of tokens.entries()) {
    // Some servers' parsers append a closing brace to complete arguments.
    if (token === '}' && depth === 0) continue
    const converted = convertToken(token, tokens[index + 1])
    if (converted === undefined) return undefined
    current += `${converted} `
    if (token === '{' || token === '[') depth++
    if (token === '}' || token === ']') depth--
    if (depth > MAX_NESTING) return undefined
    if (depth > 0) continue
    values.add(current)
    current = ''
  }
  // Some servers stream `{}` before the arguments, or the arguments twice.
  if (values.size > 1) values.delete('{ } ')
  return depth === 0 && values.size === 1 ? [...values][0] : undefined
}

function convertToken(token: string, nextToken: string | undefined): string | undefined {
  if (token.startsWith('"') || token.startsWith("'")) return convertString(token)
  if (token === ',' && (nextToken === '}' || nextToken === ']')) return ''
  if (nextToken === ':' && /^[\w$-]+$/.test(token)) return `"${token}"`
  return PYTHON_LITERALS.get(token) ?? token
}

/** An invalid escape, such as `\d` in a regular expression, keeps its backslash. */
function convertString(token: string): string | undefined {
  const isSingleQuoted = token.startsWith("'")
  const body = token.slice(1, -1)
  if (hasAmbiguousEscapes(body, isSingleQuoted)) return undefined
  const escaped = body.replace(/\\(?:['"\\/bfnrt]|u[\da-fA-F]{4})|["\\\p{Cc}]/gu, (match) => {
    if (match === "\\'") return "'"
    return match.length > 1 ? match : JSON.stringify(match).slice(1, -1)
  })
  return `"${escaped}"`
}

function hasAmbiguousEscapes(body: string, isSingleQuoted: boolean): boolean {
  // After this, each backslash starts a control escape, a quote escape or an invalid escape.
  const text = body.replace(/\\(?:["\\/]|u[\da-fA-F]{4})/g, '"')
  // Models mean either a quote or both characters by `\'`. Python reads `\x41` and `\0` as one character.
  if (isSingleQuoted ? /\\[x0-7]/.test(text) : text.includes("\\'")) return true
  // Next to raw line breaks, `\n` may belong to a string literal in source code.
  if (text.includes('\n') && text.includes('\\n')) return true
  // Next to an invalid escape, a valid one may be literal too: `\bword\d`, `C:\new\Users`, `src\lib\test`.
  return (
    /\\[^'bfnrt]/.test(text) && /\\[bf]|\\[nrt][\w .-]+\\[^\W_bfnrt]\w|\\[^\W_bfnrt][\w .-]{2,}\\[nrt]\w/.test(text)
  )
}
