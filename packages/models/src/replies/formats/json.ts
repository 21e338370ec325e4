// The formats whose arguments are a JSON object.
import { getValueAtPath, isRecord, parseLooseJson } from '@reins/compat/json'
import { type CallReader, Cursor, type TextCall } from './cursor.ts'
import { readLiteral } from './literals.ts'

const NAME_KEYS = ['name', 'tool', 'tool_name', 'function']
const ARGUMENT_KEYS = ['arguments', 'parameters', 'input', 'args']
const ENVELOPE_KEYS = new Set(['type', 'id', 'tool_call_id', ...NAME_KEYS, ...ARGUMENT_KEYS])

/** What precedes the arguments. The groups are `name`, and `id` if the model expects it back. */
const HEADERS: [format: string, pattern: RegExp][] = [
  [
    'Harmony',
    /(?:assistant ?)?(?:(?:<\|channel\|>)?(?:commentary|analysis) )?to=(?:functions\.)?(?<name>[\w.-]+?)\s*(?:(?:<\|channel\|>)?(?:commentary|analysis) ?)?(?:<\|constrain\|> ?)?(?:json|code)?\s*(?:<\|message\|>\s*)?(?=\{)/y,
  ],
  ['Kimi', /(?<id>(?:functions\.)?(?<name>[\w.-]+):\d+)\s*(?:<\|tool_call_argument_begin\|>\s*)?(?=\{)/y],
  ['DeepSeek', /function<[｜|]tool▁sep[｜|]>(?<name>[\w.-]+)\s*(?:```(?:json)?\s*)?(?=\{)/y],
  ['DeepSeek', /(?:functions\.)?(?<name>[\w.-]+)\s*<[｜|](?:tool▁sep|tool_call_argument_begin)[｜|]>\s*(?=\{)/y],
  ['JavaScript', /(?:functions\.)?(?<name>[\w-]+)\((?=\{)/y],
  ['Mistral', /(?<name>[\w.-]+)(?:\[CALL_ID\](?<id>\w+))?(?:\[ARGS\])?\s*(?=\{)/y],
]

/** Reads one JSON value without validating it, so that the repair of arguments receives what the model wrote. */
export function readJsonSource(cursor: Cursor): string | undefined {
  const { text, index: start } = cursor
  if (!cursor.peek(/["[{]/y)) return cursor.read(/[\w.+-]+/y)?.[0]
  let depth = 0
  let isInString = false
  for (let index = start; index < text.length; index++) {
    const character = text[index]
    if (isInString && character === '\\') index++
    else if (character === '"') isInString = !isInString
    else if (!isInString && (character === '{' || character === '[')) depth++
    else if (!isInString && (character === '}' || character === ']')) depth--
    if (depth === 0 && !isInString) {
      cursor.index = index + 1
      return text.slice(start, cursor.index)
    }
  }
  return undefined
}

export const readHeaderCall: CallReader = (cursor) => {
  for (const [format, pattern] of HEADERS) {
    const match = cursor.read(pattern)
    if (!match) continue
    const { name = '', id } = match.groups ?? {}
    const json = readJsonSource(cursor)
    if (match[0].includes('```')) cursor.read(/\s*```/y)
    if (match[0].endsWith('(') && !cursor.read(/\s*\)/y)) return undefined
    return json === undefined ? undefined : { name, arguments: json, id, format }
  }
  return undefined
}

/** Reads `{"name": ..., "arguments": ...}`, as Hermes, Qwen, Llama and early Mistral models write it. */
export const readJsonCall: CallReader = (cursor) => {
  const start = cursor.index
  const members = readMembers(cursor)
  if (members) return toCall(members)
  // The original Hermes prompt shows a Python dictionary.
  cursor.index = start
  const value = cursor.peek(/\{\s*'/y) && readLiteral(cursor)
  return isRecord(value) ? toCall(readMembers(new Cursor(JSON.stringify(value)))) : undefined
}

/** Reads a JSON object, and returns the source text of each value. */
function readMembers(cursor: Cursor): Map<string, string> | undefined {
  const members = new Map<string, string>()
  if (!cursor.read(/\{/y)) return undefined
  while (!cursor.read(/\s*\}/y)) {
    const key = cursor.read(/\s*"(\w+)"\s*:\s*/y)?.[1]
    const source = key && !members.has(key) && readJsonSource(cursor)
    if (!source) return undefined
    members.set(key, source)
    cursor.read(/\s*,/y)
  }
  return members
}

function toCall(outer: Map<string, string> | undefined): TextCall | undefined {
  const nested = outer?.get('function')
  const members = nested?.startsWith('{') ? readMembers(new Cursor(nested)) : outer
  if (!members || members.keys().some((key) => !ENVELOPE_KEYS.has(key))) return undefined
  const name = parseLooseJson(NAME_KEYS.map((key) => members.get(key)).find(Boolean) ?? '').value
  const source = ARGUMENT_KEYS.map((key) => members.get(key)).find(Boolean) ?? '{}'
  const json = source.startsWith('"') ? parseLooseJson(source).value : source
  if (typeof name !== 'string' || typeof json !== 'string') return undefined
  // A tool's definition has the same keys as a call, with a schema in place of the arguments.
  const isDefinition = members.has('parameters') && getValueAtPath(parseLooseJson(json).value, ['type']) === 'object'
  return isDefinition ? undefined : { name, arguments: json, format: 'JSON' }
}
