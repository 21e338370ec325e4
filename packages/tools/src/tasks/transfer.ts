import { isDeepStrictEqual } from 'node:util'
import { type Task, TaskState } from '@reins/compat/transcripts'
import { type Conversation, IMPORTED_TASKS } from '@reins/runtime'
import { setTodos } from './checklist.ts'
import { getTaskList } from './task-list.ts'

/** The value of `IMPORTED_TASKS` that was last merged. */
const MERGED_KEY = 'tasks.merged'
const EMPTY_STATE: TaskState = { lastId: 0, tasks: [], todos: [] }

type Tasks = Omit<TaskState, 'todos'>

/** Applies what Claude Code has changed in its lists since the previous import. Returns whether anything changed. */
export function mergeImportedTasks(conversation: Conversation): boolean {
  const { record } = conversation
  const imported = record.get(IMPORTED_TASKS, TaskState) ?? EMPTY_STATE
  const base = record.get(MERGED_KEY, TaskState) ?? EMPTY_STATE
  if (isDeepStrictEqual(imported, base)) return false
  const list = getTaskList(conversation)
  list.replace(mergeTasks(base, { lastId: list.lastId, tasks: list.all }, imported))
  if (!isDeepStrictEqual(imported.todos, base.todos)) setTodos(conversation, imported.todos)
  record.set(MERGED_KEY, imported)
  return true
}

/**
 * A three-way merge, in which `imported` wins if both sides changed a task. If both created a task with the same ID, the
 * `local` one gets a new ID.
 */
function mergeTasks(base: Tasks, local: Tasks, imported: Tasks): Tasks {
  const [baseById, importedById] = [indexById(base.tasks), indexById(imported.tasks)]
  let lastId = Math.max(local.lastId, imported.lastId)
  const newIds = new Map(
    local.tasks.filter(({ id }) => importedById.has(id) && !baseById.has(id)).map(({ id }) => [id, String(++lastId)]),
  )
  const renumber = (id: string): string => newIds.get(id) ?? id
  const merged = indexById([
    ...local.tasks
      .filter(({ id }) => importedById.has(id) || !baseById.has(id))
      .map((task) => ({ ...task, id: renumber(task.id), blockedBy: task.blockedBy.map(renumber) })),
    ...imported.tasks.filter((task) => !isDeepStrictEqual(task, baseById.get(task.id))),
  ])
  const tasks = [...merged.values()]
    .map((task) => ({ ...task, blockedBy: task.blockedBy.filter((id) => merged.has(id)) }))
    .toSorted((a, b) => Number(a.id) - Number(b.id))
  return { lastId, tasks }
}

const indexById = (tasks: Task[]): Map<string, Task> => new Map(tasks.map((task) => [task.id, task]))
