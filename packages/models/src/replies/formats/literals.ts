// Values in the syntax of JSON, Python and Gemma, and their conversion to the type that a schema declares.
import { getValueAtPath, isRecord } from '@reins/compat/json'
import { Cursor, MAX_DEPTH } from './cursor.ts'

const CONSTANTS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['none', null],
])
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\n': '', '\\': '\\', '"': '"', "'": "'" }
const STRING_START = /(r?)("""|'''|"|')/y
const GEMMA_QUOTE = /<\|"\|>|<escape>/y
const SCALAR = /(?:-?\d+(?:\.\d+)?(?:e[+-]?\d+)?|true|false|null|none)(?=\s*(?:[,)\]}]|$))/iy
/** A double may not hold every digit. */
const LARGE_INTEGER = /^-?[1-9]\d{15,}$/
const KEY = /[\w$-]+/y
const NEXT_KEY = /\s*([\w$-]+):/y

/** Returns the schema and its alternatives. */
function listVariants(schema: unknown): Record<string, unknown>[] {
  if (!isRecord(schema)) return []
  return [schema, ...[schema['anyOf'], schema['oneOf'], schema['allOf']].flat().flatMap(listVariants)]
}

export const listTypes = (schema: unknown): unknown[] =>
  listVariants(schema).flatMap(({ type, enum: values }) => type ?? (Array.isArray(values) ? typeof values[0] : []))

const findSubschema = (schema: unknown, path: string[]): unknown =>
  listVariants(schema)
    .map((variant) => getValueAtPath(variant, path))
    .find(isRecord)

export const findPropertySchema = (schema: unknown, key: string): unknown => findSubschema(schema, ['properties', key])
export const findItemSchema = (schema: unknown): unknown => findSubschema(schema, ['items'])

/**
 * Converts the unquoted `text` to the type that `schema` declares. `isString` is the model's own declaration, which
 * applies if the schema has none. Text that is not of the type is returned unchanged, for validation to report.
 */
export function convertText(text: string, schema: unknown, isString?: boolean): unknown {
  const types = listTypes(schema)
  const isStructured = /^\s*[[{]/.test(text)
  const mayBeLiteral = types.includes('string')
    ? (text === 'null' && types.includes('null')) ||
      (isStructured && (types.includes('array') || types.includes('object')))
    : types.length > 0 || (isString === undefined ? schema !== undefined && isStructured : !isString)
  if (!mayBeLiteral) return text
  const cursor = new Cursor(text.trim())
  const value = readLiteral(cursor)
  return value !== undefined && cursor.isAtEnd ? value : text
}

/**
 * Reads a value, or returns undefined. `bare` permits strings without quotes, as Gemma's are once a server has removed
 * its special tokens, and contains the schema that decides where they end.
 */
export function readLiteral(cursor: Cursor, bare?: { schema: unknown; parent?: unknown }, depth = 0): unknown {
  if (depth > MAX_DEPTH) return undefined
  const start = cursor.index
  cursor.read(/\s*/y)
  if (cursor.read(GEMMA_QUOTE)) return cursor.readUntil(/<\|"\|>|<escape>/g)
  if (bare && listTypes(bare.schema).includes('string')) {
    const quoted = readString(cursor)
    if (quoted !== undefined && cursor.peek(/\s*[,}\]]/y)) return quoted
    cursor.index = start
    return readBareString(cursor, bare.parent)
  }
  if (cursor.read(/\{/y)) {
    const entries = readEntries(cursor, /\s*\}/y, bare, depth)
    return entries && Object.fromEntries(entries)
  }
  if (cursor.read(/[[(]/y))
    return readList(cursor, /\s*[\])]/y, () =>
      readLiteral(cursor, bare && { schema: findItemSchema(bare.schema) }, depth + 1),
    )
  const scalar = cursor.read(SCALAR)?.[0].toLowerCase()
  if (scalar && LARGE_INTEGER.test(scalar)) return JSON.rawJSON(scalar)
  if (scalar) return CONSTANTS.has(scalar) ? CONSTANTS.get(scalar) : Number(scalar)
  return cursor.peek(STRING_START) || !bare ? readString(cursor) : readBareString(cursor, bare.parent)
}

/** Reads `key: value` or `key=value` pairs, up to and including `closer`. */
export function readEntries(
  cursor: Cursor,
  closer: RegExp,
  bare?: { schema: unknown },
  depth = 0,
): [string, unknown][] | undefined {
  return readList(cursor, closer, (): [string, unknown] | undefined => {
    cursor.read(/\s*/y)
    const key = cursor.peek(/["'<]/y) ? readLiteral(cursor, undefined, depth + 1) : cursor.read(KEY)?.[0]
    if (typeof key !== 'string' || !cursor.read(/\s*[:=]/y)) return undefined
    const child = bare && { schema: findPropertySchema(bare.schema, key), parent: bare.schema ?? {} }
    const value = readLiteral(cursor, child, depth + 1)
    return value === undefined ? undefined : [key, value]
  })
}

function readList<Item>(cursor: Cursor, closer: RegExp, readItem: () => Item | undefined): Item[] | undefined {
  const items: Item[] = []
  while (!cursor.read(closer)) {
    const item = readItem()
    if (item === undefined || !(cursor.read(/\s*,/y) ?? cursor.peek(closer))) return undefined
    items.push(item)
  }
  return items
}

/** Reads a JSON or Python string. An unknown escape sequence keeps its backslash, as in Python. */
function readString(cursor: Cursor): string | undefined {
  const [, rawPrefix, quote] = cursor.read(STRING_START) ?? []
  if (!quote) return undefined
  const { text, index: start } = cursor
  let end = start
  while (end < text.length && !text.startsWith(quote, end)) end += text[end] === '\\' ? 2 : 1
  if (end >= text.length) return undefined
  cursor.index = end + quote.length
  const body = text.slice(start, end)
  if (rawPrefix) return body
  return body.replaceAll(/\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|([^]))/g, (sequence, unit, byte, character: string) =>
    character ? (ESCAPES[character] ?? sequence) : String.fromCharCode(Number.parseInt(unit ?? byte, 16)),
  )
}

/** Reads up to the closing bracket, or the comma before the next item or the next property of `parent`. */
function readBareString(cursor: Cursor, parent: unknown): string | undefined {
  const start = cursor.index
  const hasProperties = isRecord(getValueAtPath(parent, ['properties']))
  let depth = 0
  for (let match; (match = cursor.read(/[,[\]{}]/g));) {
    if ('[{'.includes(match[0])) depth++
    else if (match[0] !== ',') depth--
    const key = match[0] === ',' ? cursor.peek(NEXT_KEY)?.[1] : undefined
    const isNextProperty = key !== undefined && (!hasProperties || findPropertySchema(parent, key) !== undefined)
    if (depth < 0 || (depth === 0 && match[0] === ',' && (parent === undefined || isNextProperty))) {
      cursor.index = match.index
      return cursor.text.slice(start, match.index)
    }
  }
  return undefined
}
