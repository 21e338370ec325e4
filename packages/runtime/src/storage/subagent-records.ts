import { basename, dirname, join } from 'node:path'
import { listDirectory, statIfPresent } from '@reins/base'
import type { Conversation } from '../conversation/conversation.ts'
import { getRecordsDirectory } from './record.ts'

/** Subagent records are stored inside the parent's record directory. */
export const getSubagentsDirectory = (parentDirectory: string): string => join(parentDirectory, 'subagents')

/** Whether this conversation saved subagent `id` itself, as opposed to inheriting it through a fork. */
export const ownsSubagent = ({ record }: Conversation, id: string): boolean =>
  statIfPresent(join(getSubagentsDirectory(record.directory), id)) !== undefined

/** Returns the record directory of subagent `id`. Searches this conversation, then this project, then all others. */
export function findSubagentRecord({ project, record }: Conversation, id: string): string | undefined {
  const projectRecords = getRecordsDirectory(project)
  const searchRoots = [
    getSubagentsDirectory(record.directory),
    projectRecords,
    ...listChildPaths(dirname(projectRecords)).filter((other) => other !== projectRecords),
  ]
  return Iterator.from(searchRoots)
    .flatMap(walkRecords)
    .find((directory) => basename(directory) === id)
}

const listChildPaths = (directory: string): string[] => listDirectory(directory).map((name) => join(directory, name))

function* walkRecords(directory: string): Generator<string> {
  const records = listChildPaths(directory)
  yield* records
  for (const record of records) yield* walkRecords(getSubagentsDirectory(record))
}
