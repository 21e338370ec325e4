import * as z from 'zod/mini'
import type { TranscriptEntry } from './entry.ts'
import type { TranscriptMessage } from './message.ts'

export const TASK_STATUSES = ['pending', 'in_progress', 'completed'] as const

/** A task of the Task tools. Claude Code stores each one as `tasks/LIST/ID.json`. */
export const Task = z.object({
  id: z.string(),
  subject: z.string(),
  description: z._default(z.string(), ''),
  status: z.enum(TASK_STATUSES),
  blockedBy: z._default(z.array(z.string()), []),
  activeForm: z.optional(z.string()),
  owner: z.optional(z.string()),
  metadata: z.optional(z.record(z.string(), z.unknown())),
})
export type Task = z.infer<typeof Task>

/** The checklist of TodoWrite, which Claude Code stores only in the input of its calls. */
export const Todos = z.array(
  z.object({ content: z.string(), status: z.enum(TASK_STATUSES), activeForm: z.optional(z.string()) }),
)
export type Todos = z.infer<typeof Todos>

/** Both lists of a conversation. `lastId` also counts deleted tasks. */
export const TaskState = z.object({ lastId: z.number(), tasks: z.array(Task), todos: Todos })
export type TaskState = z.infer<typeof TaskState>

/** Returns the input of the last TodoWrite call that succeeded in `thread`, or in the entries that it summarizes. */
export function findLatestTodos(thread: readonly TranscriptMessage[], entries: readonly TranscriptEntry[]): Todos {
  const [first] = thread
  const summaryIndex = first?.kind === 'context' ? entries.findIndex(({ uuid }) => uuid === first.id) : 0
  const summarized = entries.slice(0, Math.max(0, summaryIndex))
  const results = new Map(summarized.flatMap((entry) => entry.results))
  const calls = [
    ...summarized.flatMap((entry) => entry.calls).map((call) => ({ ...call, result: results.get(call.id) })),
    ...thread.flatMap((message) => (message.kind === 'reply' ? message.calls : [])),
  ]
  const latest = calls.findLast(({ name, result }) => name === 'TodoWrite' && result?.isError === false)
  return Todos.safeParse(latest?.input['todos']).data ?? []
}
