import { existsSync, renameSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import {
  formatCount,
  getErrorMessage,
  listDirectory,
  readVersionedJson,
  removeStaleTempFiles,
  resolveRealPath,
} from '@reins/base'
import type { Conversation } from '@reins/core'
import * as z from 'zod/mini'
import { getJournalDirectory } from '../paths.ts'
import { hasContent, JOURNAL_VERSION, lockJournal, restoreFiles } from './journal.ts'

const Journal = z.object({ files: z.array(z.object({ path: z.string(), before: z.string(), after: z.string() })) })

/** Rolls back each rename whose process exited before completing it. */
export function recoverRenames(conversation: Conversation): void {
  const directory = getJournalDirectory(conversation)
  for (const name of listDirectory(directory).filter((item) => item.endsWith('.json'))) {
    const journal = join(directory, name)
    const release = lockJournal(directory, basename(name, '.json'))
    if (!release) continue
    try {
      const outcome = recoverJournal(journal)
      if (!outcome) continue
      conversation.notify('warning', outcome)
      conversation.remind(outcome)
    } catch (error) {
      conversation.notify(
        'error',
        `An interrupted rename could not be recovered from ${journal}: ${getErrorMessage(error)}`,
      )
    } finally {
      release()
    }
  }
}

function recoverJournal(journal: string): string | undefined {
  // The process that wrote the journal may have finished since the directory was listed.
  if (!existsSync(journal)) return undefined
  const { files } = Journal.parse(readVersionedJson(journal, JOURNAL_VERSION, Infinity))
  for (const directory of new Set(files.map(({ path }) => dirname(resolveRealPath(path)))))
    removeStaleTempFiles(directory)
  const isComplete = files.every(({ path, after }) => hasContent(path, after))
  const unrestoredPaths = isComplete ? [] : restoreFiles(files)
  if (unrestoredPaths.length > 0) {
    const backupPath = `${journal}.kept`
    renameSync(journal, backupPath)
    return `An interrupted rename was rolled back, except in ${unrestoredPaths.join(', ')}, which changed since or cannot be written. The old bytes are in ${backupPath}.`
  }
  rmSync(journal)
  return isComplete ? undefined : `An interrupted rename across ${formatCount(files.length, 'file')} was rolled back.`
}
