import { type CallReader, createCall, Cursor, type SchemaLookup, type TextCall } from './cursor.ts'
import { readHeaderCall, readJsonCall } from './json.ts'
import { readEntries } from './literals.ts'
import { readGlmCall, readKimiK3Call, readMinimaxM3Call, readXmlCall } from './tagged.ts'

/** Consecutive calls, with the tokens around them. */
export interface CallSequence {
  /** `source` is the text of the call, without the tokens around it. */
  calls: (TextCall & { source: string })[]
  /** The index after the last token. */
  end: number
  /** Whether any token encloses the calls. Without one, they may be ordinary JSON or code. */
  hasTokens: boolean
  /** Whether a token opens a further call that cannot be parsed. */
  isIncomplete: boolean
}

const createAlternation = (patterns: RegExp[]): RegExp =>
  new RegExp(String.raw`\s*(?:${patterns.map(({ source }) => source).join('|')})`, 'y')

// Servers remove some of these tokens and models omit others, so any combination is accepted.
const OPENING_TOKEN = createAlternation([
  /(?:\]<\]minimax\[>\[)?<(?:minimax:|seed:|longcat_)?(?:tool_calls?|function_calls?|tools|tool_use|TOOLCALL)>/,
  /<[｜|]DSML[｜|] ?(?:function_|tool_)?calls>/,
  /<[｜|]tool[▁_]calls?[▁_](?:section_)?begin[｜|]>/,
  /<\|(?:tool_call|python_tag\||python_start\||open\|>tools<\|sep\||start\|)>(?:assistant)?/,
  /<\|(?:tool_call|tool_call_start|START_ACTION)\|>/,
  /<start_function_call>|\[TOOL_(?:CALLS|REQUEST)\]|```tool_code/,
])
const CLOSING_TOKEN = createAlternation([
  /(?:\]<\]minimax\[>\[)?<\/(?:minimax:|seed:|longcat_)?(?:tool_calls?|function_calls?|tools|tool_use|TOOLCALL|function|s)>/,
  /<\/[｜|]DSML[｜|] ?(?:function_|tool_)?calls>/,
  /<[｜|](?:tool[▁_]calls?[▁_](?:section_)?end|end▁of▁sentence)[｜|]>/,
  /<\|(?:python_end|eom_id|eot_id|eom|eot|im_end|call|end|observation|close\|>(?:tools|message)<\|sep)\|>/,
  /<(?:tool_call\||turn\||\|tool_response|end_function_call|start_function_response|end_of_turn|eos)>/,
  /<\|(?:\/tool_call|END_ACTION)\|>|\[END_TOOL_REQUEST\]/,
])

/** Reads `call:NAME{key:value}` of Gemma 4 and FunctionGemma. */
const readGemmaCall: CallReader = (cursor, findSchema) => {
  const name = (cursor.read(/(?:call)?:(?:default_api:)?([\w.-]+)\s*\{/y) ?? cursor.read(/([\w-]+)\{(?=\w+:<)/y))?.[1]
  const entries = name && readEntries(cursor, /\s*\}/y, { schema: findSchema(name) })
  return entries ? createCall(name, entries, 'Gemma') : undefined
}

/** Reads `NAME(key=value)` of Llama and of the `tool_code` blocks of Gemma 3 and Gemini. */
const readPythonCall: CallReader = (cursor) => {
  const [, print, name] = cursor.read(/(print\()?(?:default_api\.|functions\.)?([\w-]+)\(/y) ?? []
  const entries = name && readEntries(cursor, /\s*\)/y)
  return entries && (!print || cursor.read(/\s*\)/y)) ? createCall(name, entries, 'Python') : undefined
}

const READERS = [
  readXmlCall,
  readJsonCall,
  readGemmaCall,
  readGlmCall,
  readHeaderCall,
  readPythonCall,
  readKimiK3Call,
  readMinimaxM3Call,
]

/** Parses the calls that start at index `start` of `text`. */
export function parseCallSequence(text: string, start: number, findSchema: SchemaLookup): CallSequence {
  const cursor = new Cursor(text, start)
  const sequence: CallSequence = { calls: [], end: start, hasTokens: false, isIncomplete: false }
  let isInList = false
  let isInFence = false
  for (;;) {
    const opener = cursor.read(OPENING_TOKEN)?.[0]
    if (opener) {
      isInFence ||= opener.endsWith('tool_code')
      sequence.hasTokens ||= !/tool_code|<tools>/.test(opener)
      sequence.isIncomplete = true
      continue
    }
    if (!isInList && cursor.read(/\s*\[(?=\s*(?:\{|[\w.-]+\())/y)) isInList = true
    const call = readCall(cursor, findSchema)
    if (call) {
      sequence.calls.push(call)
      sequence.isIncomplete = false
      cursor.read(/\s*[,;]/y)
    } else if (isInList && cursor.read(/\s*\]/y)) isInList = false
    else if (isInFence && cursor.read(/\s*```/y)) isInFence = false
    else if (cursor.read(CLOSING_TOKEN)) sequence.hasTokens = true
    else break
    sequence.end = cursor.index
  }
  sequence.isIncomplete ||= isInList || (isInFence && !cursor.peek(/\s*$/y))
  return sequence
}

/** Leaves `cursor` unchanged if no format matches. */
function readCall(cursor: Cursor, findSchema: SchemaLookup): CallSequence['calls'][number] | undefined {
  const start = cursor.index + (cursor.peek(/\s*/y)?.[0].length ?? 0)
  for (const readFormat of READERS) {
    const attempt = new Cursor(cursor.text, start)
    const call = readFormat(attempt, findSchema)
    if (!call) continue
    cursor.index = attempt.index
    return { ...call, source: cursor.text.slice(start, attempt.index) }
  }
  return undefined
}
