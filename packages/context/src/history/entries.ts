import { type ContentBlock, type HistoryEntry, type Message, parseToolArguments } from '@reins/runtime'
import { countContentTokens } from './tokens.ts'

type ResultBlock = Extract<ContentBlock, { type: 'tool-result' }>

interface CallInfo {
  tool: string
  input: Record<string, unknown>
}

export const estimateEntryTokens = (entries: readonly HistoryEntry[]): number =>
  entries.reduce((sum, { message }) => sum + countContentTokens(message.content), 0)

export const isReminder = ({ source }: Message): boolean => source.kind === 'plugin' && source.plugin === 'reins'

const findResultBlock = ({ content }: Message): ResultBlock | undefined =>
  content.find((block) => block.type === 'tool-result')

/**
 * Maps the index of each tool result to the result and its call. Some servers reuse the same call IDs in every reply.
 */
export function indexToolResults(entries: readonly HistoryEntry[]): Map<number, CallInfo & { result: ResultBlock }> {
  const calls = new Map<string, CallInfo>()
  const results = new Map<number, CallInfo & { result: ResultBlock }>()
  for (const [index, { message }] of entries.entries()) {
    for (const block of message.content) {
      if (block.type === 'tool-call')
        calls.set(block.id, { tool: block.name, input: parseToolArguments(block.arguments) })
      const call = block.type === 'tool-result' && calls.get(block.toolCallId)
      if (call) results.set(index, { ...call, result: block })
    }
  }
  return results
}

/**
 * Returns the start index of the latest entries that fit in `tokenBudget`, without separating a result from its call.
 */
export function findTailStart(entries: readonly HistoryEntry[], tokenBudget: number): number {
  let start = entries.length
  let size = 0
  for (const [index, { message }] of [...entries.entries()].toReversed()) {
    size += countContentTokens(message.content)
    if (size > tokenBudget) break
    if (!findResultBlock(message)) start = index
  }
  return start
}

/** Formats `entries` as plain text, which any model can read and `context_retrieve` can search. */
export function formatTranscript(entries: readonly HistoryEntry[]): string[] {
  return entries.map(
    ({ message }) => `[${getRoleLabel(message)}]\n${escapeRoleMarkers(toPlainText(message.content))}\n\n`,
  )
}

/** Without this, a tool's output could impersonate the user, and the summary would record it as their request. */
const escapeRoleMarkers = (text: string): string =>
  text.replace(/^\[(?:user|assistant|Reins)\][ \t]*$/gim, '\\$&').replace(/<(?=\/transcript)/gi, '<\\')

function getRoleLabel(message: Message): string {
  const result = findResultBlock(message)
  if (result) return result.isError ? 'tool error' : 'tool result'
  return message.role === 'assistant' ? 'assistant' : message.source.kind === 'user' ? 'user' : 'Reins'
}

function toPlainText(content: readonly ContentBlock[]): string {
  return content
    .flatMap((block) => {
      if (block.type === 'tool-call') return `Calls ${block.name} ${block.arguments}`
      if (block.type === 'tool-result') return toPlainText(block.content)
      return block.type === 'image' ? '(an image)' : block.type === 'text' ? block.text : []
    })
    .join('\n')
}
