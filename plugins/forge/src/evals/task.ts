import { isAbsolute, join } from 'node:path'
import { getAssetPath, listDirectory, statIfPresent, UserError } from '@reins/base'
import { type Project, TRUST_HINT } from '@reins/core'
import * as z from 'zod/mini'
import { computeSha256, readRecord } from '../storage.ts'
import { readTree, resolveWithin, type Tree } from './tree.ts'

const TASK_FILE = 'task.json'

const Path = z.string().check(z.refine((path) => path !== '' && !isAbsolute(path) && !path.split('/').includes('..')))
const Pattern = z.string().check(z.refine(isPattern))
const Count = z.int().check(z.minimum(0))
const Limit = z.int().check(z.minimum(1), z.maximum(86_400))

const Check = z.union([
  z.strictObject({ file: Path, contains: z.optional(z.string()), matches: z.optional(Pattern) }),
  z.strictObject({ absent: Path }),
  z.strictObject({ unchanged: Path }),
  z.strictObject({ run: z.string(), exitCode: z.optional(Count), prints: z.optional(z.string()) }),
  z.strictObject({ tool: z.string(), input: z.optional(Pattern), min: z.optional(Count), max: z.optional(Count) }),
])

const TaskFile = z.strictObject({
  prompt: z.string().check(z.minLength(1)),
  checks: z.array(Check).check(z.minLength(1)),
  maxSteps: z._default(Limit, 30),
  maxSeconds: z._default(Limit, 300),
})

export type Check = z.infer<typeof Check>

/** Read completely before a run, so that every trial gets the same task. */
export interface Task extends z.infer<typeof TaskFile> {
  name: string
  directory: string
  digest: string
  files: Tree
  /** Files that the check commands use. The model never sees them. */
  checkFiles: Tree
  solution: Tree
}

/** Returns the task directories in ascending precedence. */
export function listTaskDirectories({ paths, root }: Project): [shipped: string, user: string, project: string] {
  return [getAssetPath('plugins/forge/assets/tasks'), join(paths.reinsHome, 'evals'), join(root, '.reins', 'evals')]
}

/** The tasks with these names, or all. */
export function loadTasks(project: Project, names: string[]): Task[] {
  const [shipped, user, projectTasks] = listTaskDirectories(project)
  const taskDirectories = project.trusted ? [shipped, user, projectTasks] : [shipped, user]
  const directoryByTask = new Map(
    taskDirectories.flatMap((taskDirectory) =>
      listTaskNames(taskDirectory).map((name) => [name, taskDirectory] as const),
    ),
  )
  return [...new Set(names.length > 0 ? names : directoryByTask.keys())].map((name) => {
    const taskDirectory = directoryByTask.get(name)
    if (taskDirectory) return readTask(name, resolveWithin(taskDirectory, name))
    if (listTaskNames(projectTasks).includes(name))
      throw new UserError('untrusted', `The task ${name} requires a trusted project. ${TRUST_HINT}`)
    throw new UserError('no-task', `There is no task ${name}. There are: ${[...directoryByTask.keys()].join(', ')}.`)
  })
}

const listTaskNames = (taskDirectory: string): string[] =>
  listDirectory(taskDirectory).filter((name) => statIfPresent(join(taskDirectory, name, TASK_FILE)))

function readTask(name: string, directory: string): Task {
  const definition = readRecord(resolveWithin(directory, TASK_FILE), TaskFile)
  if (!definition) throw new UserError('no-task', `${directory} has no ${TASK_FILE}.`)
  const readPart = (part: string): Tree => readTree(resolveWithin(directory, part), '.')
  const content = { ...definition, files: readPart('files'), checkFiles: readPart('checks') }
  return { ...content, name, directory, digest: computeSha256(JSON.stringify(content)), solution: readPart('solution') }
}

function isPattern(source: string): boolean {
  try {
    return new RegExp(source) instanceof RegExp
  } catch {
    return false
  }
}
