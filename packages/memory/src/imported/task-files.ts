import { join } from 'node:path'
import { getErrorMessage, listDirectory, readJsonObject, readText } from '@reins/base'
import { Task, type TaskState } from '@reins/compat/transcripts'
import { type Project, readEnv } from '@reins/config'

/** Reads the list of Claude Code's Task tools for conversation `id`. An unreadable task is reported and skipped. */
export function readTaskFiles(project: Project, id: string): Omit<TaskState, 'todos'> {
  const sharedName = readEnv(project.env, 'CLAUDE_CODE_TASK_LIST_ID')?.replaceAll(/[^\w-]/g, '-')
  // With agent teams, the list is named after the team.
  const directory = (sharedName ? [sharedName] : [id, `session-${id.slice(0, 8)}`])
    .map((name) => join(project.paths.claudeHome, 'tasks', name))
    .find((candidate) => listDirectory(candidate).length > 0)
  if (!directory) return { lastId: 0, tasks: [] }
  const tasks = listDirectory(directory)
    .filter((name) => /^\d+\.json$/.test(name))
    .flatMap((name) => readTaskFile(project, join(directory, name)) ?? [])
    .toSorted((a, b) => Number(a.id) - Number(b.id))
  const ids = new Set(tasks.map((task) => task.id))
  const usedIds = [readText(join(directory, '.highwatermark')), ...ids].map(Number).filter(Number.isSafeInteger)
  return {
    lastId: Math.max(0, ...usedIds),
    tasks: tasks.map((task) => ({ ...task, blockedBy: task.blockedBy.filter((other) => ids.has(other)) })),
  }
}

function readTaskFile(project: Project, file: string): Task | undefined {
  try {
    return Task.parse(readJsonObject(file))
  } catch (error) {
    project.report({ kind: 'broken', file, message: `This task was not imported: ${getErrorMessage(error)}` })
    return undefined
  }
}
