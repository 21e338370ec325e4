import { parseLooseJson } from './parse.ts'
import { MAX_NESTING } from './values.ts'

export interface AnswerFormat<Answer> {
  /** Returns undefined for a value that is not an answer. */
  parse(value: unknown): Answer | undefined
  /** Set for a verdict. A refusal takes precedence over every other answer, and counts even in malformed JSON. */
  isRefusal?(answer: Answer): boolean
  /** Accepts an approval only if it is the entire reply, apart from a code fence. */
  requiresBareApproval?: boolean
}

interface Span {
  start: number
  end: number
}

/** A `key: value` member as models miswrite it: with any quoting, or truncated at the output limit. */
const LOOSE_MEMBER = /[{,]\s*["']?(\w+)["']?\s*:\s*(?:"((?:[^"\\\n]|\\.)*)|'([^'\n]*)|(\w+))/g

/**
 * Extracts the JSON answer from a model's `reply`, which may also contain prose, code fences and quoted JSON.
 * Returns undefined if there is no answer, or if the reply is ambiguous and contains no refusal.
 */
export function extractJsonAnswer<Answer>(reply: string, format: AnswerFormat<Answer>): Answer | undefined {
  const values = findJsonValues(reply)
  const refusal = findRefusal(reply, values, format)
  if (refusal !== undefined) return refusal
  const candidates = values.flatMap(({ value, ...span }) => {
    const answer = format.parse(value)
    return answer === undefined ? [] : [{ answer, ...span }]
  })
  const last = candidates.at(-1)
  if (!last) return undefined
  const [before, after] = [reply.slice(0, last.start), reply.slice(last.end)]
  if (format.requiresBareApproval && !/^(?:```(?:json)?)?(?:```)?$/.test(before.trim() + after.trim())) return undefined
  if (!format.isRefusal) {
    return new Set(candidates.map(({ answer }) => JSON.stringify(answer))).size === 1 ? last.answer : undefined
  }
  // An approval in the middle of a sentence, or nested in malformed JSON, may be a quotation or a hypothetical.
  const isEmbedded = /^[^\n\p{L}]*\p{Ll}/u.test(after) || before.trimEnd().endsWith('":')
  return isEmbedded ? undefined : last.answer
}

function findRefusal<Answer>(
  reply: string,
  values: (Span & { value: unknown })[],
  format: AnswerFormat<Answer>,
): Answer | undefined {
  if (!format.isRefusal) return undefined
  const isRefusal = (answer: Answer | undefined): boolean => answer !== undefined && format.isRefusal?.(answer) === true
  const listAnswers = (value: unknown): Answer[] => {
    const answer = format.parse(value)
    if (answer !== undefined) return [answer]
    return typeof value === 'object' && value !== null ? Object.values(value).flatMap(listAnswers) : []
  }
  const wellFormed = values.flatMap(({ value }) => listAnswers(value)).findLast(isRefusal)
  if (wellFormed !== undefined) return wellFormed

  const gaps = [0, ...values.map(({ end }) => end)].map((start, index) => reply.slice(start, values[index]?.start))
  const members = Array.from(
    gaps.join('\n').replace(/[“”]/g, '"').matchAll(LOOSE_MEMBER),
    ([, key = '', double, single, bare]) => {
      const text = double ?? single ?? bare ?? ''
      return [key, /^(?:true|false)$/i.test(text) ? /^t/i.test(text) : text] as const
    },
  )
  const refusing = members.find((member) => isRefusal(format.parse(Object.fromEntries([member]))))
  if (!refusing) return undefined
  const merged = format.parse(Object.fromEntries([...members, refusing]))
  return isRefusal(merged) ? merged : format.parse(Object.fromEntries([refusing]))
}

/** Returns the outermost well-formed objects and arrays in `text`, in order. */
function findJsonValues(text: string): (Span & { value: unknown })[] {
  const values: (Span & { value: unknown })[] = []
  for (const { start, end } of findBracketPairs(text).toSorted((a, b) => a.start - b.start)) {
    if (start < (values.at(-1)?.end ?? 0)) continue
    const { value, issue } = parseLooseJson(text.slice(start, end))
    if (!issue) values.push({ start, end, value })
  }
  return values
}

/** A quote opens a string only after JSON punctuation, so that an unpaired quote in prose hides no bracket. */
function findBracketPairs(text: string): Span[] {
  const pairs: Span[] = []
  const starts: number[] = []
  for (const { 0: token, index } of text.matchAll(/"(?<=[{[,:]\s*")(?:[^"\\\n]|\\.)*"(?=\s*[,:\]}])|[{}[\]]/g)) {
    if (token === '{' || token === '[') starts.push(index)
    const start = token === '}' || token === ']' ? starts.pop() : undefined
    // The limit bounds how often one character is parsed.
    if (start !== undefined && starts.length <= MAX_NESTING) pairs.push({ start, end: index + 1 })
  }
  return pairs
}
