import { setTimeout as sleep } from 'node:timers/promises'
import type { RequestOptions } from '@modelcontextprotocol/client'
import { MAX_TIMER_MS, raceWithAbort, UserError } from '@reins/base'
import * as z from 'zod/mini'
import { getRootCauseMessage } from '../protocol/failures.ts'
import type { McpSession } from './session.ts'
import { CallResult } from '../protocol/schemas.ts'

const POLL_MS = 1000
const MIN_POLL_MS = 100

const Task = z.object({
  taskId: z.string(),
  status: z.string(),
  statusMessage: z.nullish(z.string()),
  pollInterval: z.nullish(z.number()),
})
type Task = z.infer<typeof Task>
const Created = z.object({ task: Task })

export type CallOptions = Pick<RequestOptions, 'onprogress'> & { signal: AbortSignal }

/**
 * Calls a tool as a task. The SDK's implementation is not used: it never cancels a task, and drops the result of a
 * failed one.
 */
export async function callAsTask(session: McpSession, params: object, options: CallOptions): Promise<CallResult> {
  const { signal } = options
  signal.throwIfAborted()
  // Without the signal, since a task is cancelled by its id and never by that of its request.
  const created = session.request('tools/call', { ...params, task: {} }, Created, {})
  const outcome = created.then(({ task }) =>
    waitForTaskResult(session, task, options).catch((cause: unknown) => {
      // Whatever the cause, the call has run and must not be repeated.
      throw new UserError('task-failed', getRootCauseMessage(cause), { cause })
    }),
  )
  try {
    return await raceWithAbort(outcome, signal)
  } finally {
    if (signal.aborted) void Promise.allSettled([created.then(({ task }) => cancelTask(session, task))])
  }
}

async function waitForTaskResult(
  session: McpSession,
  created: Task,
  { signal, onprogress }: CallOptions,
): Promise<CallResult> {
  const { taskId } = created
  for (let task = created; task.status === 'working'; task = await session.request('tasks/get', { taskId }, Task, {})) {
    onprogress?.({ progress: 0, message: task.statusMessage ?? 'Working' })
    const delayMs = Math.min(Math.max(task.pollInterval ?? POLL_MS, MIN_POLL_MS), MAX_TIMER_MS)
    await sleep(delayMs, undefined, { signal })
  }
  // If the task needs input, this request triggers its elicitations.
  return session.request('tasks/result', { taskId }, CallResult, {})
}

async function cancelTask(session: McpSession, { taskId }: Task): Promise<void> {
  if (session.client.getServerCapabilities()?.tasks?.cancel) await session.request('tasks/cancel', { taskId }, Task, {})
}
