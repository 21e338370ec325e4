import { stateFor, UserError } from '@reins/base'
import { Task } from '@reins/compat/transcripts'
import type { Conversation, ToolDisplay } from '@reins/runtime'
import * as z from 'zod/mini'

const RECORD_KEY = 'tasks'
const MAX_TASKS = 1000

const Stored = z.object({ lastId: z.number(), tasks: z.array(Task) })

/** The tasks of a conversation and its subagents. An id is never used twice. */
export class TaskList {
  readonly #record: Conversation['record']
  readonly #tasks: Map<string, Task>
  #lastId: number

  constructor(record: Conversation['record']) {
    const { lastId = 0, tasks = [] } = record.get(RECORD_KEY, Stored) ?? {}
    this.#record = record
    this.#lastId = lastId
    this.#tasks = new Map(tasks.map((task) => [task.id, task]))
  }

  get all(): Task[] {
    return [...this.#tasks.values()]
  }

  get lastId(): number {
    return this.#lastId
  }

  get display(): Extract<ToolDisplay, { kind: 'tasks' }> {
    return { kind: 'tasks', tasks: this.all.map(({ id, subject, status }) => ({ id, subject, status })) }
  }

  allocateId(): string {
    if (this.#tasks.size >= MAX_TASKS)
      throw new UserError('too-many', `There are ${MAX_TASKS} tasks. Delete some first.`)
    return String(++this.#lastId)
  }

  get(id: string): Task {
    const task = this.#tasks.get(id.replace(/^#/, ''))
    if (!task) throw new UserError('no-task', `Unknown task ID ${id}. TaskList shows the existing tasks.`)
    return task
  }

  /** Returns the IDs of the tasks that this task blocks. */
  listBlockedIds({ id }: Task): string[] {
    return this.all.filter(({ blockedBy }) => blockedBy.includes(id)).map((task) => task.id)
  }

  /** Returns the IDs of the incomplete tasks that block this task. */
  listOpenBlockers({ blockedBy }: Task): string[] {
    return blockedBy.filter((id) => this.#tasks.get(id)?.status !== 'completed')
  }

  /** Adds or replaces tasks atomically. Throws if they would form a dependency cycle. */
  upsert(...changed: Task[]): void {
    const after = new Map([...this.#tasks, ...changed.map((task) => [task.id, task] as const)])
    for (const { id, blockedBy } of changed) {
      // A set's iterator also visits the items that are added during iteration.
      const awaited = new Set(blockedBy)
      for (const other of awaited) for (const next of after.get(other)?.blockedBy ?? []) awaited.add(next)
      if (awaited.has(id)) throw new UserError('cycle', `Task ${id} would wait for itself.`)
    }
    for (const task of changed) this.#tasks.set(task.id, task)
    this.#record.set(RECORD_KEY, { lastId: this.#lastId, tasks: this.all })
  }

  replace({ lastId, tasks }: z.infer<typeof Stored>): void {
    this.#lastId = lastId
    this.#tasks.clear()
    for (const task of tasks) this.#tasks.set(task.id, task)
    this.#record.set(RECORD_KEY, { lastId, tasks })
  }

  delete({ id }: Task): void {
    this.#tasks.delete(id)
    const blockedTasks = this.all.filter(({ blockedBy }) => blockedBy.includes(id))
    this.upsert(...blockedTasks.map((task) => ({ ...task, blockedBy: task.blockedBy.filter((other) => other !== id) })))
  }

  formatTask(task: Task): string {
    const blockers = this.listOpenBlockers(task)
    const owner = task.owner ? ` (${task.owner})` : ''
    const blockedNote = blockers.length > 0 ? `, blocked by ${blockers.join(', ')}` : ''
    return `#${task.id} [${task.status}${blockedNote}] ${task.subject}${owner}`
  }
}

const getOwnTaskList = stateFor(({ record }: Conversation) => new TaskList(record))

export const getTaskList = ({ main }: Conversation): TaskList => getOwnTaskList(main)
