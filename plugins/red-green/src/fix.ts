import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { readVersionedJson, replaceFile, stateFor } from '@reins/base'
import type { Conversation } from '@reins/core'
import * as z from 'zod/mini'
import { createKindFilter } from './kinds.ts'
import { listChangedFiles, type Snapshot, takeSnapshot } from './snapshot.ts'

const RECORD_KEY = 'redGreen'
const SNAPSHOT_VERSION = 1
const MAX_SNAPSHOT_BYTES = 64 * 1024 * 1024
const MAX_LISTED_FILES = 10

/** `folder` and `file` are relative to the project root. These keys are stored. */
const Test = z.object({ command: z.string(), folder: z.string(), file: z.string() })
export type Test = z.infer<typeof Test>

/** A bug fix in progress. Snapshots are large, so it stores only their file paths. */
const Fix = z.object({
  /** The snapshot before the fix. Once a test has failed, it is the snapshot at that failure. */
  before: z.string(),
  /** The test that was seen to fail. */
  test: z.optional(Test),
  /** The snapshot from when the test passed. */
  passed: z.optional(z.string()),
})
export type Fix = z.infer<typeof Fix>

/** Returns the state for the current turn of the main conversation. */
export const getTurnState = stateFor((_main: Conversation) => ({
  /** Settles once it is known whether the prompt asks for a bug fix. */
  classified: Promise.resolve(),
  hasWorked: false,
  continuationCount: 0,
}))

/** Returns the active fix. Subagents share it, so that they cannot bypass it. */
export const getFix = ({ main }: Conversation): Fix | undefined => main.record.get(RECORD_KEY, Fix)

export const setFix = ({ main }: Conversation, fix: Fix | undefined): void => main.record.set(RECORD_KEY, fix)

/** Always writes a new file, because a rewind or a fork may return to an earlier snapshot. */
export function saveSnapshot({ main }: Conversation, snapshot: Snapshot): string {
  const file = join(main.record.directory, 'red-green', `${randomUUID()}.json`)
  replaceFile(file, JSON.stringify({ version: SNAPSHOT_VERSION, files: [...snapshot] }))
  return file
}

const Files = z.array(z.tuple([z.string(), z.string()]))

export function loadSnapshot(file: string): Snapshot {
  return new Map(Files.safeParse(readVersionedJson(file, SNAPSHOT_VERSION, MAX_SNAPSHOT_BYTES)['files']).data)
}

export async function beginFix(conversation: Conversation): Promise<Fix> {
  const fix = { before: saveSnapshot(conversation, await takeSnapshot(conversation)) }
  setFix(conversation, fix)
  return fix
}

export function listChangedSources(conversation: Conversation, { before }: Fix, current: Snapshot): string[] {
  return listChangedFiles(loadSnapshot(before), current).filter(createKindFilter(conversation, 'source'))
}

export function formatFileList(names: string[]): string {
  const more = names.length - MAX_LISTED_FILES
  return names.slice(0, MAX_LISTED_FILES).join(', ') + (more > 0 ? ` and ${more} more` : '')
}
