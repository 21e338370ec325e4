import type { ToolSchema } from '@reins/runtime/llm'

export type ToolSignature = Pick<ToolSchema, 'name' | 'parameters'>

/** Text with which a model starts or ends its reasoning or a tool call, and which its server should have parsed. */
export interface Marker {
  text: string
  /**
   * A `frame` only delimits a message. A `bare-call` is what remains of a call without its opening token, so it counts
   * only at a boundary.
   */
  kind: 'reasoning-start' | 'reasoning-end' | 'frame' | 'call' | 'bare-call'
  /** Must match the `LOOKAHEAD` characters after `text`. */
  next?: RegExp
  /** For `reasoning-start`, the texts that end the reasoning. */
  closers?: string[]
}

/** Markers, by their first character. */
export type MarkerIndex = ReadonlyMap<string, readonly Marker[]>

const LOOKAHEAD = 20
/** Does not match what follows a tag that is the subject or object of a sentence. */
const NOT_A_MENTION =
  /^(?![,;:)'"`]| \||\.(?:\s|$)| ?(?:\.\.\.|…) ?[<[]| (?:tags?|blocks?|tokens?|elements?|markers?|is|are|and|or|opens|closes|starts|ends|marks|wraps)\b)/

export const HARMONY_ANALYSIS = 'analysis'

const REASONING_TAGS = [
  ['<think>', '</think>'],
  ['<thinking>', '</thinking>'],
  ['<thought>', '</thought>'],
  ['<seed:think>', '</seed:think>'],
  ['<mm:think>', '</mm:think>'],
  ['[THINK]', '[/THINK]'],
  ['◁think▷', '◁/think▷'],
  ['<|START_THINKING|>', '<|END_THINKING|>'],
  ['<|inner_prefix|>', '<|inner_suffix|>'],
  ['<|channel>thought', '<channel|>'],
  ['<|open|>think<|sep|>', '<|close|>think<|sep|>'],
] as const

/** No chat template writes these, so a prompt that has one asks for it in the answer. */
export const PROMPTABLE_TAGS = ['<thinking>', '<thought>']

export const REASONING_CLOSERS: string[] = REASONING_TAGS.map(([, closer]) => closer)

const REASONING_MARKERS: Marker[] = [
  ...REASONING_TAGS.flatMap(([opener, closer]): Marker[] => [
    { text: opener, kind: 'reasoning-start', next: NOT_A_MENTION, closers: [closer] },
    { text: closer, kind: 'reasoning-end', next: new RegExp(`(?! [a-z])${NOT_A_MENTION.source}`) },
  ]),
  { text: '<|channel|>analysis<|message|>', kind: 'reasoning-start', closers: ['<|end|>', '<|start|>assistant'] },
  // Harmony without its special tokens: "analysisWe need to ...assistantfinalThe answer".
  {
    text: HARMONY_ANALYSIS,
    kind: 'reasoning-start',
    next: /^[A-Z]/,
    closers: ['assistantfinal', 'assistantcommentary', 'assistantanalysis'],
  },
]

const FRAMES = [
  '<|start|>assistant',
  '<|channel|>final<|message|>',
  '<|channel|>commentary<|message|>',
  '<|START_RESPONSE|>',
  '<|END_RESPONSE|>',
  '<|open|>response<|sep|>',
  '<|close|>response<|sep|>',
  '<|close|>message<|sep|>',
]

const END_TOKENS = ['<|end|>', '<|return|>', '<|im_end|>', '<|endoftext|>']

const CALL_TAGS = [
  '<tool_call>',
  '<tool_calls>',
  '<function_call>',
  '<function_calls>',
  '<tool_use>',
  '<TOOLCALL>',
  '<longcat_tool_call>',
  '<minimax:tool_call>',
  '<seed:tool_call>',
  '<start_function_call>',
  '<|tool_call>',
  '<|tool_call|>',
  '<|tool_calls|>',
  '<|tool_call_start|>',
  '<|tools_prefix|>',
  '<|START_ACTION|>',
  '<|tool_call_begin|>',
  '<|tool_calls_section_begin|>',
  '<|python_tag|>',
  '<|python_start|>',
  '[TOOL_CALLS]',
  '[TOOL_REQUEST]',
]

const CALL_PREFIXES = [
  '<function=',
  '<function name=',
  '<invoke name=',
  '<atem:function_calls>',
  '[Calling tool',
  '[Tool call:',
  ']<]minimax[>[',
  '<｜DSML｜',
  '<|DSML|',
  ...['<｜tool▁call', '<|tool▁call'].flatMap((prefix) => [`${prefix}▁begin`, `${prefix}s▁begin`]),
  '<｜tool_calls_begin',
  '<|open|>tools',
  '<|open|>call',
  '<|channel|>commentary to=',
  '<|channel|>analysis to=',
]

const JSON_CALL_KEY = String.raw`\s*["'](?:name|tool|type|function|arguments|parameters)["']`

const BARE_CALLS: [text: string, next?: RegExp][] = [
  ['{', new RegExp(`^${JSON_CALL_KEY}`)],
  ['[', new RegExp(String.raw`^\s*\{${JSON_CALL_KEY}`)],
  ['<tools>', /^\s*\{/],
  ['```tool_code'],
  ['call:', /^[\w:-]+(?:\{|$)/],
  ['functions.', /^[\w-]+(?::\d|$)/],
  ['to=functions.'],
  ['commentary to='],
  ['analysis to='],
  ['assistant to=functions.'],
  ['assistantcommentary to='],
  ['</tool_call>'],
  ['<tool_call|>'],
  ['<arg_key>'],
  ['<parameter='],
]

/** What follows the name of a tool in the Mistral, Gemma, GLM, Python and JavaScript formats. */
const AFTER_TOOL_NAME = /^(?:\[ARGS\]|\[CALL_ID\]|\(?\{\s*"|\{\w+:<|\s*<arg_key>|\(\s*\w+(?:\s*=|$))/

/** Without `toolNames`, no tool call is recognized. `answerTags` are opening tags that are not reasoning. */
export function createMarkerIndex(toolNames: readonly string[], answerTags: readonly string[] = []): MarkerIndex {
  const reasoningMarkers = REASONING_MARKERS.filter(({ text }) => !answerTags.includes(text.replace('/', '')))
  const markers = [...reasoningMarkers, ...FRAMES.map((text): Marker => ({ text, kind: 'frame' }))]
  markers.push(...END_TOKENS.map((text): Marker => ({ text, kind: 'frame', next: NOT_A_MENTION })))
  if (toolNames.length > 0) {
    markers.push(
      ...CALL_TAGS.map((text): Marker => ({ text, kind: 'call', next: NOT_A_MENTION })),
      ...CALL_PREFIXES.map((text): Marker => ({ text, kind: 'call' })),
      ...BARE_CALLS.map(([text, next]): Marker => ({ text, kind: 'bare-call', ...(next && { next }) })),
      ...toolNames.flatMap((name): Marker[] => [
        { text: name, kind: 'bare-call', next: AFTER_TOOL_NAME },
        { text: `[${name}(`, kind: 'bare-call' },
        { text: `<${name}>`, kind: 'call', next: /^\s*<[a-z_]+>/ },
      ]),
    )
  }
  return Map.groupBy(markers, ({ text }) => text.charAt(0))
}

/** Returns the first of `markers` that starts at `index`, or `incomplete` if that depends on text yet to arrive. */
export function matchMarker(
  markers: readonly Marker[],
  text: string,
  index: number,
  isFinal: boolean,
): Marker | 'incomplete' | undefined {
  for (const marker of markers) {
    const end = index + marker.text.length
    if (text.startsWith(marker.text, index)) {
      if (!marker.next) return marker
      if (!isFinal && text.length < end + LOOKAHEAD) return 'incomplete'
      if (marker.next.test(text.slice(end, end + LOOKAHEAD))) return marker
    } else if (!isFinal && text.length < end && marker.text.startsWith(text.slice(index))) return 'incomplete'
  }
  return undefined
}
