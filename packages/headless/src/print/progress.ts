import { createStyler, escapeInvisibleCharacters, sanitizeForTerminal, type Styler, truncateToLine } from '@reins/base'
import { type Conversation, type ConversationEvent, type ConversationEvents, extractText } from '@reins/runtime'

const DEFAULT_WIDTH = 120
const MARGIN = 8
const MAX_DIFF_LINES = 12

/**
 * Prints the agent's progress: intermediate text, and each tool call with its result. The caller prints the final
 * answer.
 */
export class ProgressPrinter {
  readonly #stream: NodeJS.WriteStream
  readonly #style: Styler
  /** The label of each running tool call, by call ID. */
  readonly #labels = new Map<string, string>()
  /** The ID of the tool call on the last printed line, if any. */
  #lastPrintedCallId: string | undefined
  #hasWritten = false

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream
    this.#style = createStyler(stream)
  }

  readonly printEvent = (conversation: Conversation, event: ConversationEvent): void => {
    const lines = this.#formatEvent(conversation, event)
    if (lines.length === 0) return
    const indent = conversation.parent ? '    ' : ''
    this.#stream.write(lines.map((line) => `${indent}${line}\n`).join(''))
    this.#lastPrintedCallId = event.type === 'tool-start' ? event.callId : undefined
    this.#hasWritten = true
  }

  #formatEvent(conversation: Conversation, event: ConversationEvent): string[] {
    const style = this.#style
    switch (event.type) {
      case 'reply': {
        const isIntermediate = !conversation.parent && event.content.some(({ type }) => type === 'tool-call')
        const text = isIntermediate ? sanitizeForTerminal(extractText(event.content)).trim() : ''
        return text ? [this.#hasWritten ? `\n${text}` : text] : []
      }
      case 'tool-start': {
        const label = this.#truncateToWidth(
          escapeInvisibleCharacters(`${event.tool} ${summarizeToolCall(conversation, event)}`),
        )
        this.#labels.set(event.callId, label)
        return [`${style('cyan', '●')} ${style('bold', label)}`]
      }
      case 'tool-end':
        return this.#formatToolResult(conversation, event)
      case 'retry':
        return [
          style(
            'yellow',
            this.#truncateToWidth(`Retrying in ${Math.ceil(event.delayMs / 1000)} s: ${event.failure.message}`),
          ),
        ]
      default:
        return []
    }
  }

  #formatToolResult({ directory }: Conversation, event: ConversationEvents['tool-end']): string[] {
    const { callId, display, isError } = event
    // Tool calls run concurrently, so a result that does not directly follow its call is prefixed with the call's
    // label.
    const prefix = callId === this.#lastPrintedCallId ? '' : `${truncateToLine(this.#labels.get(callId) ?? '', 40)}: `
    this.#labels.delete(callId)
    if (display?.kind === 'diff' && !isError) return this.#formatDiff(display.patch)
    const summary =
      display?.kind === 'summary' && !isError
        ? display.text
        : summarizeToolResult(event).replaceAll(`${directory}/`, '')
    return summary ? [`  ${this.#style(isError ? 'red' : 'dim', `└ ${this.#truncateToWidth(prefix + summary)}`)}`] : []
  }

  #formatDiff(patch: string): string[] {
    const changed = patch.split('\n').filter((line) => /^[+-]/.test(line))
    const visibleLines = changed
      .slice(0, MAX_DIFF_LINES)
      .map(
        (line) =>
          `  ${this.#style(line.startsWith('+') ? 'green' : 'red', sanitizeForTerminal(line.slice(0, this.#width).toWellFormed()))}`,
      )
    const omittedCount = changed.length - visibleLines.length
    return omittedCount > 0 ? [...visibleLines, this.#style('dim', `  and ${omittedCount} more lines`)] : visibleLines
  }

  get #width(): number {
    return Math.max((this.#stream.columns || DEFAULT_WIDTH) - MARGIN, MARGIN)
  }

  #truncateToWidth(text: string): string {
    return truncateToLine(sanitizeForTerminal(text.slice(0, 2000)), this.#width)
  }
}

function summarizeToolCall(
  conversation: Conversation,
  { tool: name, input }: ConversationEvents['tool-start'],
): string {
  const tool = conversation.tools.find(name)
  try {
    return tool?.summary(tool.parse(input), conversation) ?? ''
  } catch {
    // The tool result reports the validation error.
    return ''
  }
}

/**
 * Returns the first line of an error, which states the cause, or the last line of other output, which is usually a
 * summary.
 */
function summarizeToolResult({ content, isError }: ConversationEvents['tool-end']): string {
  const text = extractText(content).trim()
  if (isError)
    return text
      .split('\n', 1)
      .join('')
      .replace(/^Error: /, '')
  return text.slice(text.lastIndexOf('\n') + 1)
}
