import { createHash } from 'node:crypto'
import { appendFileSync, mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { getErrorMessage, readTextOrReport, resolveRealPath, stateFor } from '@reins/base'
import type { Conversation } from '@reins/runtime'

/** Each line is `DIGEST whole|cut PATH`, with the path URL-encoded. The last line for a path applies. */
const JOURNAL = 'seen-files.v1'
const ENTRY = /^([\w-]+) (whole|cut) (\S+)\n/gm
const MAX_JOURNAL_BYTES = 64 * 1024 * 1024

/**
 * How much of a file the model was shown: all (`full`), part (`partial`), or the `shown` ones of its `total` lines or
 * cells.
 */
export type ReadExtent = 'full' | 'partial' | { shown: number[]; total: number }

interface ReadRecord {
  digest: string
  isPartial: boolean
  /** The lines or cells that have been read so far, until all of them have been. */
  parts?: Set<number> | undefined
}

/** How the content that the model has read compares with the file. */
export type ReadState = 'current' | 'partial' | 'changed' | 'unread'

const getJournalPath = ({ record }: Conversation): string => join(record.directory, JOURNAL)
const toJournalKey = (path: string): string => encodeURI(resolveRealPath(path).toWellFormed())

/**
 * A resume restores the history, and so the read records. A fork may end before a read, so it does not restore them.
 */
const getReadRecords = stateFor((conversation: Conversation) => {
  const text = readTextOrReport(getJournalPath(conversation), conversation.project.report, MAX_JOURNAL_BYTES) ?? ''
  return new Map<string, ReadRecord>(
    text.matchAll(ENTRY).map(([, digest = '', extent, key = '']) => [key, { digest, isPartial: extent === 'cut' }]),
  )
})

export function computeDigest(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('base64url').slice(0, 22)
}

export function getReadState(conversation: Conversation, path: string, bytes: Buffer): ReadState {
  const readRecord = getReadRecords(conversation).get(toJournalKey(path))
  if (!readRecord) return 'unread'
  if (readRecord.digest !== computeDigest(bytes)) return 'changed'
  return readRecord.isPartial ? 'partial' : 'current'
}

export function markFileRead(
  conversation: Conversation,
  path: string,
  digest: string,
  extent: ReadExtent = 'full',
): void {
  const files = getReadRecords(conversation)
  const key = toJournalKey(path)
  const last = files.get(key)
  const earlier = last?.digest === digest ? last : undefined
  if (earlier && !earlier.isPartial) return
  const parts = new Set([...(earlier?.parts ?? []), ...(typeof extent === 'string' ? [] : extent.shown)])
  const isPartial = typeof extent === 'string' ? extent === 'partial' : parts.size < extent.total
  files.set(key, { digest, isPartial, parts: isPartial ? parts : undefined })
  addToJournal(conversation, `${digest} ${isPartial ? 'cut' : 'whole'} ${key}\n`)
}

/**
 * A write error is only reported, so that a saved edit does not appear to fail. Without the line, a resumed model only
 * has to read again.
 */
function addToJournal(conversation: Conversation, line: string): void {
  const file = getJournalPath(conversation)
  try {
    mkdirSync(conversation.record.directory, { recursive: true, mode: 0o700 })
    // The leading newline keeps a line truncated by a crash from corrupting this one.
    appendFileSync(file, `\n${line}`, { mode: 0o600 })
  } catch (error) {
    conversation.project.report({ kind: 'broken', file, message: `Not saved: ${getErrorMessage(error)}` })
  }
}

export function clearReadRecords(conversation: Conversation): void {
  getReadRecords(conversation).clear()
  rmSync(getJournalPath(conversation), { force: true })
}
