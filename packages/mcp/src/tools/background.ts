import { escapeReminderTags, getErrorMessage } from '@reins/base'
import { readEnv } from '@reins/config'
import { extractText, registerBackgroundHandler, type ToolCall, type ToolResult } from '@reins/runtime'
import { Deadline } from '../protocol/deadline.ts'

type Work = (signal: AbortSignal, backgroundDeadline: Deadline) => Promise<ToolResult>

/** Runs `work`. If it takes too long, or the user requests it, it continues as a background task. */
export async function runWithBackgrounding({ conversation, tool, signal }: ToolCall, work: Work): Promise<ToolResult> {
  const { parent, host, project } = conversation
  // A script may end before the result arrives.
  const movesAutomatically =
    !parent &&
    conversation.jobs.isEnabled &&
    (host?.ask !== undefined || readEnv(project.env, 'CLAUDE_AUTO_BACKGROUND_TASKS'))
  using backgroundDeadline = new Deadline(
    movesAutomatically ? readEnv(project.env, 'CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS') : 0,
    '',
  )
  const moved = Promise.withResolvers<undefined>()
  const move = (): void => moved.resolve(undefined)
  const stopController = new AbortController()
  const stop = (): void => stopController.abort()
  signal.throwIfAborted()
  signal.addEventListener('abort', stop)
  backgroundDeadline.signal.addEventListener('abort', move)
  const withdrawOffer = parent ? undefined : registerBackgroundHandler(conversation, move)
  const running = work(stopController.signal, backgroundDeadline)
  try {
    const result = await Promise.race([running, moved.promise])
    if (result) return result
  } finally {
    signal.removeEventListener('abort', stop)
    withdrawOffer?.()
  }

  let output = ''
  const done = running
    .catch((error: unknown): ToolResult => ({ content: getErrorMessage(error), isError: true }))
    .then(({ content, isError }) => {
      output = extractText(content)
      return { status: isError ? ('failed' as const) : ('completed' as const) }
    })
  const job = conversation.jobs.start({
    kind: 'mcp',
    title: tool.name,
    done,
    stop,
    read: () => escapeReminderTags(output),
    peek: () => output,
  })
  conversation.trackBackgroundWork(job.done)
  return { content: `The call continues as the background task ${job.id}. You will be told its result.` }
}
