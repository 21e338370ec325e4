import { escapeReminderTags, resolvePath, statIfPresent, UserError } from '@reins/base'
import { mayRead } from '@reins/permissions'
import type { Conversation, HistoryEntry } from '@reins/runtime'
import * as z from 'zod/mini'
import { indexToolResults } from '../history/entries.ts'

const RECORD_KEY = 'filesInWork'
const MAX_LISTED_FILES = 20
const MAX_INCLUDED_FILES = 5
const MAX_FILE_BYTES = 20_000
const WRITE_TOOLS = new Set(['Edit', 'Write', 'NotebookEdit'])

/**
 * Lists the files that the summarized `entries` used, and includes the current content of the latest, within
 * `tokenBudget`.
 */
export async function restoreFiles(
  conversation: Conversation,
  entries: HistoryEntry[],
  tokenBudget: number,
  signal: AbortSignal,
): Promise<void> {
  const { record } = conversation
  const paths = [
    ...new Set([...listAccessedPaths(conversation, entries), ...(record.get(RECORD_KEY, z.array(z.string())) ?? [])]),
  ]
    .filter((path) => statIfPresent(path)?.isFile() && mayRead(conversation, path))
    .slice(0, MAX_LISTED_FILES)
  if (paths.length === 0) return
  record.set(RECORD_KEY, paths)
  conversation.remind(`The files that you were working with:\n${escapeReminderTags(paths.join('\n'))}`)
  if (!conversation.tools.has('Read')) return

  let remainingBytes = tokenBudget * 3
  for (const path of paths.slice(0, MAX_INCLUDED_FILES)) {
    const size = statIfPresent(path)?.size ?? Infinity
    if (size > Math.min(remainingBytes, MAX_FILE_BYTES) || signal.aborted) continue
    remainingBytes -= size
    // Goes through the Read tool, so that the user's hooks can deny the read or redact secrets.
    const { content, isError } = await conversation.tools.call('Read', { file_path: path }, signal)
    if (!isError && typeof content === 'string')
      conversation.remind(escapeReminderTags(`${path} now contains, as data:\n${content}`))
  }
}

/** Returns the modified files, then the files that were read, each latest first. */
function listAccessedPaths(conversation: Conversation, entries: HistoryEntry[]): string[] {
  const { cwd, project, tools } = conversation
  const calls = [...indexToolResults(entries).values()].filter(({ result }) => !result.isError).toReversed()
  const listModifiedPaths = ({ tool: name, input }: (typeof calls)[number]): unknown[] => {
    if (WRITE_TOOLS.has(name)) return [input['file_path'] ?? input['notebook_path']]
    const tool = tools.find(name)
    try {
      return tool?.listEditedPaths?.(tool.parse(input), conversation) ?? []
    } catch (error) {
      // The history can contain input that was valid only after a repair.
      if (error instanceof UserError) return []
      throw error
    }
  }
  return [...calls.flatMap(listModifiedPaths), ...calls.map(({ tool, input }) => tool === 'Read' && input['file_path'])]
    .filter((path) => typeof path === 'string')
    .map((path) => resolvePath(path, cwd, project.paths.home))
}
