// The formats that put each argument between tags, as text without quotes or escapes.
import { type CallReader, createCall, type Cursor, MAX_DEPTH } from './cursor.ts'
import { readJsonSource } from './json.ts'
import { convertText, findItemSchema, findPropertySchema, listTypes } from './literals.ts'

/** DeepSeek's prefix of each tag name. */
const DSML = String.raw`(?:[｜|]DSML[｜|] ?)?`
const NAME = String.raw`(?:\s*=|\s+name\s*=)\s*["']?([^\s"'<>]+)["']?`
const FUNCTION_START = String.raw`<${DSML}(function|invoke)${NAME}\s*>`
const FUNCTION_END = String.raw`</${DSML}(?:function|invoke)>`
const CALL_END = String.raw`(?:${FUNCTION_END}|(?=</(?:\w+:)?tool_call>))`
const PARAMETER_START = String.raw`<${DSML}parameter${NAME}(?: string="(true|false)")?\s*>`

const FUNCTION_START_PATTERN = new RegExp(FUNCTION_START, 'y')
const CALL_END_PATTERN = new RegExp(String.raw`\s*${CALL_END}`, 'y')
const PARAMETER_START_PATTERN = new RegExp(String.raw`\s*${PARAMETER_START}`, 'y')
const VALUE_DELIMITER = new RegExp(
  [
    String.raw`(?<nestedStart>${FUNCTION_START}(?=\s*<${DSML}parameter))`,
    String.raw`(?<valueEnd></${DSML}parameter>(?=\s*(?:<${DSML}parameter|${CALL_END})))`,
    String.raw`(?<functionEnd>${FUNCTION_END})`,
    String.raw`(?<=\n)<parameter=(?<nextKey>[\w-]+)>`,
  ].join('|'),
  'g',
)

/** Reads `<function=NAME>` of Qwen3-Coder and Llama, or `<invoke name="NAME">` of MiniMax M2, DeepSeek and Claude. */
export const readXmlCall: CallReader = (cursor, findSchema) => {
  const [, tag, name] = cursor.read(FUNCTION_START_PATTERN) ?? []
  if (!name) return undefined
  if (cursor.read(/\s*(?=\{)/y)) {
    const json = readJsonSource(cursor)
    cursor.read(CALL_END_PATTERN)
    return json === undefined ? undefined : { name, arguments: json, format: 'Llama' }
  }
  const schema = findSchema(name)
  const entries: [string, unknown][] = []
  while (!cursor.read(CALL_END_PATTERN)) {
    const [, key, isString] = cursor.read(PARAMETER_START_PATTERN) ?? []
    const text = key && readParameterText(cursor, schema)
    if (!key || text === undefined) return undefined
    // Qwen's template puts each value on lines of its own.
    const value = tag === 'function' ? text.replace(/^\r?\n/, '').replace(/\n$/, '') : text
    entries.push([key, convertText(value, findPropertySchema(schema, key), isString ? isString === 'true' : undefined)])
  }
  return createCall(name, entries, 'XML')
}

/** A value may contain tags, even a complete call, and its closing tag may be missing. */
function readParameterText(cursor: Cursor, schema: unknown): string | undefined {
  const { text, index: start } = cursor
  let depth = 0
  for (let match; (match = cursor.read(VALUE_DELIMITER));) {
    const { nestedStart, valueEnd, functionEnd, nextKey } = match.groups ?? {}
    if (nestedStart) depth++
    else if (depth > 0) depth -= functionEnd ? 1 : 0
    else if (valueEnd) {
      const value = text.slice(start, match.index)
      // Models sometimes write the closing tag twice.
      return value.includes('<parameter') ? value : value.replace(/<\/parameter>\n$/, '')
    } else if (
      nextKey ? !schema || findPropertySchema(schema, nextKey) : cursor.peek(/\s*(?:<\/[\w:]*tool_call>|$)/y)
    ) {
      const value = text.slice(start, match.index)
      cursor.index = match.index
      // The value has its closing tag after all, followed by text that belongs to no parameter.
      return value.includes('</parameter>') ? undefined : value
    }
  }
  return undefined
}

export const readGlmCall: CallReader = (cursor, findSchema) => {
  const name = cursor.read(/([\w.-]+)\s*(?=<arg_key>|<\/tool_call>)/y)?.[1]
  if (!name) return undefined
  const entries: [string, unknown][] = []
  while (!cursor.peek(/\s*(?:<\/tool_call>|$)/y)) {
    const key = cursor.read(/\s*<arg_key>([^<]+)<\/arg_key>\s*<arg_value>/y)?.[1]?.trim()
    const text = key && cursor.readUntil(/<\/arg_value>(?=\s*(?:<arg_key>|<\/tool_call>|$))/g)
    // A value with the start of another argument has lost its closing tag.
    if (!key || text === undefined || /<\/arg_key>\s*<arg_value>/.test(text)) return undefined
    entries.push([key, convertText(text, findPropertySchema(findSchema(name), key))])
  }
  return createCall(name, entries, 'GLM')
}

export const readKimiK3Call: CallReader = (cursor, findSchema) => {
  const name = cursor.read(/<\|open\|>call tool="([^"]+)"[^<]*<\|sep\|>/y)?.[1]
  if (!name) return undefined
  const entries: [string, unknown][] = []
  while (!cursor.read(/\s*<\|close\|>call<\|sep\|>/y)) {
    const [, key, type] = cursor.read(/\s*<\|open\|>argument key="([^"]+)"(?: type="(\w+)")?<\|sep\|>/y) ?? []
    const text = key && cursor.readUntil(/<\|close\|>argument<\|sep\|>/g)
    if (!key || text === undefined) return undefined
    entries.push([key, convertText(text, findPropertySchema(findSchema(name), key), (type ?? 'string') === 'string')])
  }
  return createCall(name, entries, 'Kimi K3')
}

/** MiniMax M3 writes each argument as an element with its name, and puts a special token before every tag. */
export const readMinimaxM3Call: CallReader = (cursor, findSchema) => {
  const name = cursor.read(/\]<\]minimax\[>\[<invoke name=["']?([^\s"'<>]+)["']?>/y)?.[1]
  const entries = name && readElements(cursor, findSchema(name), 0)
  return entries ? createCall(name, entries, 'MiniMax M3') : undefined
}

const ELEMENT_START = /\s*\]<\]minimax\[>\[<([^\s/<>]+)>/y
const ELEMENT_END = /\s*\]<\]minimax\[>\[<\/[^\s<>]+>/y

/** Reads the children of an element, and its closing tag. */
function readElements(cursor: Cursor, schema: unknown, depth: number): [string, unknown][] | undefined {
  const entries: [string, unknown][] = []
  while (!cursor.read(ELEMENT_END)) {
    const key = cursor.read(ELEMENT_START)?.[1]
    if (!key || depth > MAX_DEPTH) return undefined
    const value = readElementValue(cursor, findPropertySchema(schema, key) ?? findItemSchema(schema), depth)
    if (value === undefined) return undefined
    entries.push([key, value])
  }
  return entries
}

function readElementValue(cursor: Cursor, schema: unknown, depth: number): unknown {
  const types = listTypes(schema)
  const isContainer = !types.includes('string') && (types.includes('array') || types.includes('object'))
  if (!cursor.peek(ELEMENT_START) && !(isContainer && cursor.peek(ELEMENT_END))) {
    const text = cursor.readUntil(/(?=\]<\]minimax\[>\[)/g)
    return text !== undefined && cursor.read(ELEMENT_END) ? convertText(text, schema) : undefined
  }
  const entries = readElements(cursor, schema, depth + 1)
  const isArray = types.length > 0 ? types.includes('array') : entries?.every(([key]) => key === 'item')
  return entries && (isArray ? entries.map(([, value]) => value) : Object.fromEntries(entries))
}
