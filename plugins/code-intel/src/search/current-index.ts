import { existsSync } from 'node:fs'
import { join, relative } from 'node:path'
import { isInside, raceWithAbort, resolveRealPath, stateFor, UserError } from '@reins/base'
import { deniedFileTest, type ToolCall } from '@reins/core'
import { INDEXED_EXTENSIONS } from '../indexer/languages.ts'
import { scanFiles } from '../listing.ts'
import { getDataPath, hashDirectoryPath, resolveInputPath } from '../paths.ts'
import { type DirectorySession, getSession } from '../session.ts'
import { IndexThread } from './thread.ts'

const FORMAT_VERSION = 1
const PROGRESS_INTERVAL_MS = 1000

interface IndexState {
  thread?: IndexThread
  /** The settings and permission rules that determined the excluded files. Subagents have their own rules. */
  rules?: { settings: object; paths: string } | undefined
}

const getIndexState = stateFor((session: DirectorySession) => {
  const state: IndexState = {}
  session.onClose(async () => state.thread?.close())
  return state
})

export interface CurrentIndex {
  request: IndexThread['request']
  /** Removes denied files, which another process with different rules may have indexed. */
  filterDenied<Row extends { path: string }>(rows: Row[]): Row[]
}

/** Updates and returns the index of the working directory. */
export async function getCurrentIndex(call: ToolCall<unknown>): Promise<CurrentIndex> {
  const { conversation, signal } = call
  const { directory } = conversation
  const state = getIndexState(getSession(conversation))
  if (state.thread?.isTerminated !== false) {
    const file = getDataPath(conversation, `index-${FORMAT_VERSION}`, `${hashDirectoryPath(directory)}.sqlite`)
    state.thread = new IndexThread({ directory, file })
  }
  const { thread } = state
  const isDenied = deniedFileTest(conversation)
  const index: CurrentIndex = {
    request: (name, ...args) => raceWithAbort(thread.request(name, ...args), signal),
    filterDenied: (rows) => rows.filter(({ path }) => !isDenied(join(directory, path))),
  }
  thread.onProgress = createProgressReporter(call, 'Indexing', 'files')
  try {
    await refreshIndex(call, state, index)
  } finally {
    thread.onProgress = undefined
  }
  return index
}

async function refreshIndex(
  { conversation, signal }: ToolCall<unknown>,
  state: IndexState,
  index: CurrentIndex,
): Promise<void> {
  const { settings } = conversation.project
  const paths = JSON.stringify([
    conversation.ctx.permissions.listRuleGlobs(conversation, 'deny', 'Read'),
    conversation.ctx.permissions.listRuleGlobs(conversation, 'ask', 'Read'),
  ])
  if (state.rules?.settings === settings && state.rules.paths === paths && (await index.request('refreshFiles'))) return
  const scan = await scanFiles(conversation, INDEXED_EXTENSIONS, signal)
  const files = index.filterDenied(scan.files.map((path) => ({ path }))).map(({ path }) => path)
  // The worker indexes the files even if the call is aborted.
  state.rules = { settings, paths }
  await index.request('syncFiles', { ...scan, files })
}

export function createProgressReporter(
  { conversation, id: callId }: ToolCall<unknown>,
  verb: string,
  noun: string,
): (done: number, total: number) => void {
  let shownAt = 0
  return (done, total) => {
    if (Date.now() - shownAt < PROGRESS_INTERVAL_MS) return
    shownAt = Date.now()
    conversation.emit({ type: 'tool-output', callId, text: `${verb}: ${done} of ${total} ${noun}\n` })
  }
}

/** Returns the call's `path` relative to the indexed directory. The directory itself is the empty string. */
export function resolveIndexedPath({ conversation, input }: ToolCall<{ path?: string }>): string {
  const { directory } = conversation
  const path = input.path ? resolveRealPath(resolveInputPath(conversation, input.path)) : directory
  if (!isInside(directory, path)) throw new UserError('outside', `Only ${directory} is indexed. Use Grep for ${path}.`)
  if (!existsSync(path)) throw new UserError('missing', `${path} does not exist.`)
  return relative(directory, path)
}
