// The texts that replace pruned results and arguments. Their IDs refer to the conversation's log, which is never
// evicted.
import { formatCount, truncateToLine } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import { type Conversation, extractText, type HistoryEntry, parseToolArguments } from '@reins/runtime'

/** A shorter argument saves too little to hide it. */
const MAX_KEPT_LENGTH = 110
const EXCERPT_LENGTH = 24
const ARGUMENT_STUB = /…\[pruned: context_retrieve id \w+\]$/
const LOG_ID = /^(\d+)x(\d+)(\w\w)$/

/** Detects an ID from another conversation's log. */
const computeChecksum = (messageId: string): string => messageId.replace(/\W/g, '').slice(-2)

export const formatLogId = ({ seq, message }: HistoryEntry, blockIndex: number): string =>
  `${seq}x${blockIndex}${computeChecksum(message.id)}`

/** Returns the result or the arguments that the stub with `id` replaced, or undefined if `log` has no such ID. */
export function findLoggedText(log: Conversation['log'], id: string): string | undefined {
  const [, seq, blockIndex, checksum] = LOG_ID.exec(id) ?? []
  const message = seq ? log.findMessage(Number(seq)) : undefined
  const block = message && computeChecksum(message.id) === checksum ? message.content[Number(blockIndex)] : undefined
  if (block?.type === 'tool-call') return formatArguments(parseToolArguments(block.arguments))
  return block?.type === 'tool-result' ? extractText(block.content) : undefined
}

const isArgumentStub = (value: unknown): boolean =>
  typeof value === 'string' && ARGUMENT_STUB.test(value.slice(-MAX_KEPT_LENGTH))

export function formatResultStub(text: string, id: string): string {
  const lines = formatCount(text.split('\n').length, 'line')
  const excerpt = truncateToLine(text.slice(0, 400), EXCERPT_LENGTH)
  return `[Pruned ${lines}: ${excerpt} context_retrieve id ${id}]`
}

/** Returns `input` as JSON, with each large value cut to its start, except a path and those under `keptKeys`. */
export function shortenArguments(input: Record<string, unknown>, id: string, keptKeys: readonly string[]): string {
  const entries = Object.entries(input).map(([key, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value)
    if (text.length <= MAX_KEPT_LENGTH || key.endsWith('path') || keptKeys.includes(key)) return [key, value]
    return [key, `${text.slice(0, EXCERPT_LENGTH).toWellFormed()}…[pruned: context_retrieve id ${id}]`]
  })
  return JSON.stringify(Object.fromEntries(entries))
}

/** Formats the arguments of a call for retrieval. Strings are not escaped, so that their lines can be paged. */
function formatArguments(input: Record<string, unknown>): string {
  return Object.entries(input)
    .map(([key, value]) => `[${key}]\n${typeof value === 'string' ? value : JSON.stringify(value, undefined, 1)}\n`)
    .join('')
}

/** A model that imitates its own earlier calls would write a stub into a file, or run one as a command. */
export function rejectArgumentStubs(input: unknown): string | undefined {
  const [key] = (isRecord(input) && Object.entries(input).find(([, value]) => isArgumentStub(value))) || []
  return key && `${key} ends with the marker of a pruned argument. Reins adds those to old calls: send the full value.`
}
