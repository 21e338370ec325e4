import { extractText, type Message } from '@reins/runtime'
import { toWireName } from '../../wire/tool-names.ts'
import { listNewMessages } from '../corrections.ts'
import { MarkdownTracker } from '../markdown-tracker.ts'
import { createMarkerIndex, type Marker, type MarkerIndex, matchMarker, type ToolSignature } from '../markers.ts'
import type { Mistake } from '../mistakes.ts'
import type { SchemaLookup, TextCall } from './cursor.ts'
import { EchoDetector, MAX_FAILED_PARSES } from './echo.ts'
import { asksAboutFormat, classifyLeadIn, continuesSentence, explainsCall, type Intent } from './lead-in.ts'
import { type CallSequence, parseCallSequence } from './parse.ts'

export interface CallContext {
  tools: readonly ToolSignature[]
  /** The request, from which a call may have been copied. */
  messages: readonly Message[]
  system?: string | undefined
  isReasoning?: boolean
}

/** The text from index `start` on is not a part of the answer. */
export type CallVerdict = { start: number } & (
  | { kind: 'calls'; calls: TextCall[] }
  | { kind: 'mistake'; mistake: Mistake }
)

/** How much of a call that cannot be parsed is examined. */
const HEAD_LENGTH = 200
/** The start of a call without its tokens, where it cannot be ordinary JSON or code. The group is the tool's name. */
const BARE_CALL_HEAD =
  /^(?:call:|(?:\w* ?to=)?functions\.|```tool_code\s+(?:print\()?(?:default_api\.)?|\[?\s*\{\s*"name":\s*"(?=[\w-]+",\s*"arguments")|(?=[\w-]+(?:\[ARGS\]|\s*<arg_key>)))([\w-]+)/

/**
 * Decides whether `text` ends with tool calls to run. `before` is the part of the block that precedes it. Returns
 * undefined if all of `text` is an answer, which may quote calls.
 */
export function classifyText(before: string, text: string, context: CallContext): CallVerdict | undefined {
  const { tools, messages, system, isReasoning = false } = context
  const schemas = new Map(
    tools.flatMap(({ name, parameters }) => [name, toWireName(name)].map((key) => [key.toLowerCase(), parameters])),
  )
  const findSchema: SchemaLookup = (name) => schemas.get(name.toLowerCase())
  const markers = createMarkerIndex(tools.map(({ name }) => name))
  const echoes = new EchoDetector(messages, system, markers, findSchema)
  const fullText = before + text
  const scanner = new MarkerScanner(fullText, markers)
  let proseStart = 0
  let hasQuoted = false
  let failureCount = 0

  for (let marker; failureCount < MAX_FAILED_PARSES && (marker = scanner.findNext(before.length));) {
    const { index } = scanner
    const sequence = parseCallSequence(fullText, index, findSchema)
    const isParsed = sequence.calls.length > 0 && !sequence.isIncomplete
    if (!isParsed) failureCount++
    const rest = fullText.slice(index)
    if (!isCallAttempt(marker, sequence, rest, findSchema)) {
      scanner.skipTo(Math.max(index + 1, sequence.end))
      continue
    }
    const prose = fullText.slice(proseStart, index)
    const isMention = !isParsed && continuesSentence(prose) && !namesTool(rest, findSchema)
    const leadIn = isMention ? 'quotes' : classifyLeadIn(prose, isReasoning)
    // In a reply that has quoted a call, a later one is also quoted unless the text announces it.
    const intent = leadIn !== 'acts' && hasQuoted ? 'quotes' : leadIn
    const outcome = isParsed
      ? judgeCalls(sequence, fullText.slice(sequence.end), intent, echoes, context)
      : judgeUnparsableCall(rest, intent, echoes, context)
    const start = index - before.length
    if (outcome === 'run') return { kind: 'calls', start, calls: sequence.calls }
    if (outcome !== 'quoted') return { kind: 'mistake', start, mistake: { kind: outcome, sentText: rest } }
    hasQuoted = true
    proseStart = Math.max(index + marker.text.length, sequence.end)
    scanner.skipTo(isParsed ? proseStart : index + 1, isParsed)
  }
  return undefined
}

const namesTool = (text: string, findSchema: SchemaLookup): boolean =>
  text
    .slice(0, HEAD_LENGTH)
    .split(/[^\w-]+/)
    .some(findSchema)

/** Without a token of a format, text is a call only if it names a tool. */
function isCallAttempt(marker: Marker, sequence: CallSequence, text: string, findSchema: SchemaLookup): boolean {
  // Ordinary XML has these elements too.
  if (marker.text.endsWith(' name=') && !sequence.hasTokens && !namesTool(text, findSchema))
    return /^[^>]*>\s*<parameter name=/.test(text.slice(0, HEAD_LENGTH))
  if (marker.kind === 'call' || sequence.hasTokens || sequence.calls[0]?.source.includes('<|"|>')) return true
  if (sequence.calls.length > 0) {
    const isOnlyName = ({ format, source }: CallSequence['calls'][number]): boolean =>
      format === 'JSON' && !/arguments|parameters|input|args/.test(source)
    return sequence.calls.every((call) => findSchema(call.name) !== undefined && !isOnlyName(call))
  }
  return marker.text.startsWith('<')
    ? /<\/(?:tool_call|function)>\s*$/.test(text.slice(-HEAD_LENGTH))
    : findSchema(BARE_CALL_HEAD.exec(text.slice(0, HEAD_LENGTH))?.[1] ?? '') !== undefined
}

type Outcome = 'run' | 'quoted' | Mistake['kind']

function judgeCalls(
  { calls }: CallSequence,
  textAfter: string,
  intent: Intent,
  echoes: EchoDetector,
  { messages, isReasoning }: CallContext,
): Outcome {
  const isLast = !/\S/.test(textAfter)
  if (intent === 'quotes' || (!isLast && isReasoning)) return 'quoted'
  if (!isLast && intent !== 'acts' && explainsCall(textAfter)) return 'quoted'
  const echoCount = calls.filter((call) => echoes.containsCall(call)).length
  if (echoCount > 0) return intent === 'acts' || echoCount < calls.length ? 'copied-call' : 'quoted'
  const mayBeRequested = listNewMessages(messages).some(
    ({ source, content }) => source.kind === 'user' && asksAboutFormat(extractText(content)),
  )
  if (mayBeRequested) return isLast || intent === 'acts' ? 'ambiguous-call' : 'quoted'
  return isLast && intent !== 'unclear' ? 'run' : 'ambiguous-call'
}

function judgeUnparsableCall(text: string, intent: Intent, echoes: EchoDetector, context: CallContext): Outcome {
  const [firstLine = ''] = text.slice(0, HEAD_LENGTH).split('\n')
  const isSubject = /^\S+[>\]] \p{Ll}+ \p{L}/u.test(firstLine)
  if (intent === 'quotes' || isSubject || context.isReasoning) return 'quoted'
  return intent !== 'acts' && echoes.containsText(text.slice(0, HEAD_LENGTH)) ? 'quoted' : 'unparsable-call'
}

/** Finds the tool call markers of a text that are outside code and block quotes. */
class MarkerScanner {
  index = 0

  readonly #text: string
  readonly #markers: MarkerIndex
  readonly #tracker = new MarkdownTracker()

  constructor(text: string, markers: MarkerIndex) {
    this.#text = text
    this.#markers = markers
  }

  /** Advances `index` to the next marker, but at least to `minIndex`. */
  findNext(minIndex: number): Marker | undefined {
    for (; this.index < this.#text.length; this.#tracker.advance(this.#text.charAt(this.index++))) {
      const character = this.#text.charAt(this.index)
      const candidates = this.index >= minIndex && this.#markers.get(character)
      const position = this.#tracker.peek(character)
      const marker = candidates && position !== 'quoted' && matchMarker(candidates, this.#text, this.index, true)
      if (typeof marker !== 'object') continue
      // The stream has checked the position of the first marker, which may follow a token that is not in the text.
      const isAtBoundary = position === 'boundary' || this.index === minIndex
      if (marker.kind === 'call' || (marker.kind === 'bare-call' && isAtBoundary)) return marker
    }
    return undefined
  }

  /** If the skipped text `isCall`, its backticks are not Markdown. */
  skipTo(index: number, isCall = false): void {
    for (; this.index < index; this.index++) this.#tracker.advance(isCall ? 'x' : this.#text.charAt(this.index))
  }
}
