import { cpSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { getErrorMessage, isDiskFull, listDirectory, readVersionedJson, replaceFile, stateFor } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import * as z from 'zod/mini'

const FORMAT_VERSION = 1
const MAX_CHECKPOINTS = 200
const MAX_BYTES = 64 * 1024 * 1024
const MESSAGE_IDS_KEY = 'rewind.messageIds'

const Progress = z.record(z.string(), z.unknown())
const MessageIds = z.array(z.tuple([z.string(), z.number()]))

/**
 * A state checkpoint is the features' state in the record, such as the task list, in a file named after the log's
 * length at that time.
 */
const getCheckpointsDirectory = (recordDirectory: string): string => join(recordDirectory, 'moments')

const listCheckpointSeqs = (directory: string): number[] =>
  listDirectory(directory)
    .map(Number)
    .filter(Number.isInteger)
    .toSorted((a, b) => a - b)

/** Throws if a newer version of Reins wrote the file. */
const readStateCheckpoint = (file: string): Record<string, unknown> =>
  readVersionedJson(file, FORMAT_VERSION, MAX_BYTES)

const getLastSaved = stateFor((_: Conversation) => ({ text: '' }))

export function saveStateCheckpoint(conversation: Conversation): void {
  const { record, log } = conversation
  const text = JSON.stringify({ version: FORMAT_VERSION, progress: record.progress })
  if (text === getLastSaved(conversation).text) return
  const directory = getCheckpointsDirectory(record.directory)
  try {
    const file = join(directory, String(log.length))
    readStateCheckpoint(file)
    replaceFile(file, text)
    for (const old of listCheckpointSeqs(directory).slice(0, -MAX_CHECKPOINTS)) rmSync(join(directory, String(old)))
    getLastSaved(conversation).text = text
  } catch (error) {
    // A full disk has just failed the turn, or will fail the next, with its own error message.
    if (isDiskFull(error)) return
    conversation.notify('warning', `A rewind will not restore this turn's task list: ${getErrorMessage(error)}`)
  }
}

/**
 * A fork starts with the original's latest record. If it was forked at an earlier point, this restores the state at
 * that point.
 */
export function restoreStateAtForkPoint(conversation: Conversation): void {
  const { record, log, origin } = conversation
  // The previous turn may have been killed before it saved a checkpoint.
  if (origin === 'resume') return saveStateCheckpoint(conversation)
  if (record.forkedFrom === undefined) return
  const forkSeq = log.seedLength
  const source = getCheckpointsDirectory(record.forkedFrom)
  const seqs = listCheckpointSeqs(source)
  if (seqs.length === 0) return
  cpSync(source, getCheckpointsDirectory(record.directory), {
    recursive: true,
    filter: (file) => !(Number(basename(file)) > forkSeq),
  })
  if (seqs.every((seq) => seq <= forkSeq)) return
  const last = seqs.findLast((seq) => seq <= forkSeq)
  const stored = last === undefined ? {} : readStateCheckpoint(join(source, String(last)))
  record.progress = Progress.safeParse(stored['progress']).data ?? {}
}

/** The Agent SDK identifies a rewind target by its message ID. */
export function recordMessageId({ record, log }: Conversation, id: string): void {
  const known = record.get(MESSAGE_IDS_KEY, MessageIds) ?? []
  record.set(MESSAGE_IDS_KEY, [...known, [id, log.length]].slice(-MAX_CHECKPOINTS))
}

export function findMessageSeq({ record }: Conversation, id: string): number | undefined {
  return record.get(MESSAGE_IDS_KEY, MessageIds)?.findLast(([other]) => other === id)?.[1]
}
