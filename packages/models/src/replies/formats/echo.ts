import { type ContentBlock, type Message, parseToolArguments } from '@reins/runtime'
import { unwrapCall } from '../../wire/call-tool.ts'
import { isCorrection } from '../corrections.ts'
import { type MarkerIndex, matchMarker } from '../markers.ts'
import type { SchemaLookup, TextCall } from './cursor.ts'
import { parseCallSequence } from './parse.ts'

/** A failed parse may scan the rest of the text, so their number is limited to keep the total time linear. */
export const MAX_FAILED_PARSES = 64
const MAX_WORD_COUNT = 8

/** The line prefixes of Read, Grep, `cat -n`, a diff, a comment and a block quote. */
const LINE_PREFIX = /^(?: {0,8}\d+[\t→:-]|[^\s:<{"]{1,200}[:-]\d+[:-]|[\w/-]{1,200}\.\w{1,8}:|(?:[-+>#*]|\/\/) ?)/gm
const ENCODED_CHARACTER = /\\u([\da-f]{4})|\\[nrt]|%[\da-f]{2}|&(?:lt|gt|quot|amp|#\d+|#x[\da-f]+);/gi

/** Keeps only letters and digits, so that whitespace, quoting and escaping make no difference. */
function computeFingerprint(text: string): string {
  return text
    .replaceAll(ENCODED_CHARACTER, (_, unit?: string) => (unit ? String.fromCharCode(Number.parseInt(unit, 16)) : ''))
    .replaceAll(/[^\p{L}\p{N}]+/gu, '')
}

/** Identifies a call in any format and with its arguments in any order. */
function computeCallKey(call: TextCall): string {
  const { name, json } = unwrapCall(call)
  const entries = Object.entries(parseToolArguments(json)).map((entry) => computeFingerprint(JSON.stringify(entry)))
  return [name.toLowerCase(), ...(entries.length > 0 ? entries.toSorted() : [computeFingerprint(json)])].join(' ')
}

/** Whether consecutive `inputLines` contain `lines`, with any prefixes, such as those of a log or `git blame`. */
const containsLines = (inputLines: string[], lines: string[]): boolean =>
  inputLines.some((_, start) => lines.every((line, offset) => inputLines[start + offset]?.includes(line)))

const unescapeJson = (text: string): string =>
  text.replaceAll(/\\(["\\n])/g, (_, character: string) => (character === 'n' ? '\n' : character))

function listTexts(content: readonly ContentBlock[]): string[] {
  return content.flatMap((block) =>
    block.type === 'tool-result' ? listTexts(block.content) : block.type === 'text' ? [block.text] : [],
  )
}

interface InputIndex {
  /** Of the input as it is, without its line prefixes, and without JSON escapes. */
  fingerprints: string[]
  lineFingerprints: string[]
  callKeys: Set<string>
  /** Whether `callKeys` may lack calls, because too many parses failed. */
  isPartial: boolean
}

/** Finds calls that the model copied from its input: a file, a page, a tool result or a prompt. */
export class EchoDetector {
  readonly #inputs: string[]
  readonly #markers: MarkerIndex
  readonly #findSchema: SchemaLookup
  readonly #fingerprints = new Map<string, string>()
  readonly #indexes = new Map<string, InputIndex>()

  constructor(
    messages: readonly Message[],
    system: string | undefined,
    markers: MarkerIndex,
    findSchema: SchemaLookup,
  ) {
    // A correction quotes the model's own call, which it may then repeat.
    this.#inputs = messages
      .filter(({ role }) => role !== 'assistant')
      .flatMap((message) => listTexts(message.content).filter((text) => !isCorrection(message, text)))
      .concat(system ?? [])
    this.#markers = markers
    this.#findSchema = findSchema
  }

  /** Whether the input contains `source`, the text of something that could not be parsed. */
  containsText(source: string): boolean {
    const fingerprint = computeFingerprint(source)
    const fingerprints = this.#inputs.values().flatMap((input) => this.#getIndex(input).fingerprints)
    return /\p{L}{3}/u.test(fingerprint) && fingerprints.some((text) => text.includes(fingerprint))
  }

  containsCall(call: TextCall & { source: string }): boolean {
    const fingerprint = computeFingerprint(call.source)
    // Without a tag or key of its format, the fingerprint also matches prose and error messages about the tool.
    const isDistinctive = fingerprint !== computeFingerprint(call.name + call.arguments)
    const key = computeCallKey(call)
    const lines = call.source.split('\n').map(computeFingerprint)
    const { name, json } = unwrapCall(call)
    const namePattern = new RegExp(RegExp.escape(name), 'i')
    // Indexing is slow, so an input must first have these. Shorter words include literals, whose spelling varies.
    const words = [...new Set(json.replaceAll(ENCODED_CHARACTER, ' ').match(/\p{L}{6,}/gu))].slice(0, MAX_WORD_COUNT)
    return this.#inputs.some((input) => {
      if (!namePattern.test(input)) return false
      const inputFingerprint = this.#fingerprints.getOrInsertComputed(input, computeFingerprint)
      if (!words.every((word) => inputFingerprint.includes(word))) return false
      const { fingerprints, lineFingerprints, callKeys, isPartial } = this.#getIndex(input)
      if (isDistinctive && lines.length > 1 && containsLines(lineFingerprints, lines)) return true
      return (
        callKeys.has(key) || ((isDistinctive || isPartial) && fingerprints.some((text) => text.includes(fingerprint)))
      )
    })
  }

  #getIndex(input: string): InputIndex {
    return this.#indexes.getOrInsertComputed(input, () => {
      const variants = [...new Set([input, input.replaceAll(LINE_PREFIX, ''), unescapeJson(input)])]
      const index = {
        fingerprints: variants.map(computeFingerprint),
        lineFingerprints: input.split('\n').map(computeFingerprint),
        callKeys: new Set<string>(),
        isPartial: false,
      }
      for (const text of variants) this.#addCalls(text, index)
      return index
    })
  }

  /** Unlike in a reply, a call counts anywhere, such as in a code block. */
  #addCalls(text: string, inputIndex: InputIndex): void {
    let failureCount = 0
    for (let index = 0; index < text.length && failureCount < MAX_FAILED_PARSES; index++) {
      const candidates = this.#markers.get(text.charAt(index))
      const marker = candidates && matchMarker(candidates, text, index, true)
      if (typeof marker !== 'object' || !marker.kind.endsWith('call')) continue
      const { calls, end } = parseCallSequence(text, index, this.#findSchema)
      for (const call of calls) inputIndex.callKeys.add(computeCallKey(call))
      if (calls.length > 0) index = end - 1
      else failureCount++
    }
    inputIndex.isPartial ||= failureCount === MAX_FAILED_PARSES
  }
}
