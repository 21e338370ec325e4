import { STRUCTURED_OUTPUT_TOOL } from '@reins/config'
import { extractText, type Message } from '@reins/runtime'
import { CORRECTION_PREFIX, createMistakeError, formatCorrection, type Mistake } from './mistakes.ts'

const ANNOUNCES_WORK = /\b(?:let me|let's|I'll|I will|I need to|going to|next|start(?:ing)?)\b|:$/i
/** Tools that only record progress, so the text before their call may be the answer. */
const BOOKKEEPING_TOOLS = new Set(['TodoWrite', 'TaskUpdate'])

/** Limits the corrections for consecutive replies without an answer. */
export class CorrectionCounter {
  count = 0

  readonly #maxCount: number
  readonly #request: string | undefined

  /** `request` replaces what a correction asks of the model, which is a tool call or an answer by default. */
  constructor(maxCount: number, request?: string) {
    this.#maxCount = maxCount
    this.#request = request
  }

  /** Returns the correction for `mistake`. Throws if `model` has had its last one. */
  createCorrection(mistake: Mistake, model: string): string {
    if (this.count < this.#maxCount) return formatCorrection(mistake, ++this.count, this.#request)
    this.count = 0
    throw createMistakeError(mistake, model, this.#maxCount)
  }
}

export const isCorrection = ({ source }: Message, text: string): boolean =>
  source.kind === 'plugin' && text.startsWith(`<system-reminder>\n${CORRECTION_PREFIX}`)

/** Lists the messages after the model's last reply or correction, which are those that it now answers. */
export function listNewMessages(messages: readonly Message[]): Message[] {
  const followsReply = (message: Message): boolean =>
    message.role === 'assistant' || isCorrection(message, extractText(message.content))
  return messages.slice(messages.findLastIndex(followsReply) + 1)
}

/** Whether the model has already answered the last prompt in `messages`, so that it may have nothing to add. */
export function hasAnswered(messages: readonly Message[]): boolean {
  const hasFailedCall = (message: Message): boolean =>
    message.content.some((block) => block.type === 'tool-result' && block.isError)
  for (const message of messages.toReversed()) {
    if (message.source.kind === 'user' || hasFailedCall(message)) return false
    if (message.role !== 'assistant') continue
    const names = message.content.flatMap((block) => (block.type === 'tool-call' ? [block.name] : []))
    if (names.includes(STRUCTURED_OUTPUT_TOOL)) return true
    if (!names.every((name) => BOOKKEEPING_TOOLS.has(name))) return false
    const text = extractText(message.content).trim()
    if (text) return names.length === 0 || !ANNOUNCES_WORK.test(text)
  }
  return false
}
