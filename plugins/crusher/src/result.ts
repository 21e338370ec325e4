import type { ToolCall, ToolResult } from '@reins/core'
import { isContentTool, isDiff, isViewingCommand } from './requested-text.ts'
import { crushFile, crushText } from './crush.ts'

/** A smaller saving is not worth the risk of a second call. */
const MAX_SIZE_RATIO = 0.75

/** Shrinks `result` in place. It changes only once the original is stored. */
export async function shortenResult(call: ToolCall, result: ToolResult): Promise<void> {
  if (isRequestedText(call)) return
  const { content, response, outputFile } = result
  // The output file of a running command is incomplete.
  const file = getField(response, 'backgroundTaskId') === undefined ? outputFile : undefined
  if (typeof content === 'string') {
    // The tool's own notes surround the output: a task's state before it, and an exit code after it.
    const start = call.tool.name === 'TaskOutput' ? content.indexOf('\n') + 1 : 0
    const stdout = getField(response, 'stdout')
    const end = typeof stdout === 'string' && content.startsWith(stdout) ? stdout.length : content.length
    const shortened = await shortenText(call, content.slice(start, end), file)
    result.content = content.slice(0, start) + shortened + content.slice(end)
    return
  }
  const isOneText = content.filter(({ type }) => type === 'text').length === 1
  result.content = await Promise.all(
    content.map(async (block) =>
      block.type === 'text'
        ? { ...block, text: await shortenText(call, block.text, isOneText ? file : undefined) }
        : block,
    ),
  )
}

/** Whether the result is text that the model asked to read, such as a file or a subagent's report. */
function isRequestedText({ tool, input, conversation }: ToolCall): boolean {
  if (tool.name !== 'TaskOutput') return isViewingCall(tool.name, input)
  const task = conversation.jobs.list().find(({ id }) => id === input['task_id'])?.work
  return task?.kind !== 'shell' || isViewingCommand(task.title)
}

const isViewingCall = (toolName: string, input: Record<string, unknown>): boolean =>
  toolName === 'Bash' ? isViewingCommand(String(input['command'])) : isContentTool(toolName)

/** Returns what the model would receive for `shown`, and stores nothing. A task's kind is unknown, so its output is kept. */
export function shortenRecordedText(toolName: string, input: Record<string, unknown>, shown: string): string {
  if (toolName === 'TaskOutput' || isViewingCall(toolName, input) || isDiff(shown)) return shown
  const { text, isTruncated } = crushText(shown, Infinity)
  return text.length > shown.length * MAX_SIZE_RATIO ? shown : `${text}\n${formatRetrievalNote('0', isTruncated)}`
}

function formatRetrievalNote(id: string, isTruncated: boolean, file?: string): string {
  const summary = isTruncated ? 'Too long to show: the parts marked "omitted" may matter' : 'Shortened'
  return `[${summary}. context_retrieve id ${id} returns any lines or matches${file ? `; the file is ${file}` : ''}.]`
}

/** `file` contains the complete output, with keys masked, if the tool truncated it to `shown`. */
async function shortenText({ conversation, signal }: ToolCall, shown: string, file?: string): Promise<string> {
  if (isDiff(shown)) return shown
  const { text, isTruncated } = file ? await crushFile(file, shown.length, signal) : crushText(shown, Infinity)
  if (!file && text.length > shown.length * MAX_SIZE_RATIO) return shown
  const id = await (file
    ? conversation.ctx.outputStore.saveFile(conversation, file)
    : conversation.ctx.outputStore.save(conversation, [shown]))
  // Removing escape sequences may have joined the parts of a key.
  const masked = conversation.ctx.models.mask(conversation.project, text)
  return `${masked}\n${formatRetrievalNote(id, isTruncated, file)}`
}

function getField(response: unknown, name: string): unknown {
  return typeof response === 'object' && response !== null ? Reflect.get(response, name) : undefined
}
