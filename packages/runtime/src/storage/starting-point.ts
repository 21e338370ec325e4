import { randomUUID } from 'node:crypto'
import { mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { createSaveError, tryAcquireLock, UserError } from '@reins/base'
import type { Project } from '@reins/config'
import type { OpenOptions } from '../conversation/conversations.ts'
import { ConversationRecord, findRecordDirectory, getRecordsDirectory, iterateSavedConversations } from './record.ts'
import { findSubagentRecord, getSubagentsDirectory } from './subagent-records.ts'

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i

/** The log that a conversation writes to, and the log that it starts from. */
export interface StartingPoint {
  id: string
  /** The ID of the history's source: this conversation on resume, or the original on fork. */
  from?: string | undefined
  record: ConversationRecord
  notice?: string | undefined
  release(): void
}

export function chooseStartingPoint(options: OpenOptions): StartingPoint {
  const { project, parent, resume, fork, forkAt, id: chosenId, ephemeral } = options
  const source = resume === undefined ? undefined : locateRecord(options, resume)
  const from = source && basename(source)
  const resumesOriginal = source && from && !fork && forkAt === undefined && !ephemeral
  if (resumesOriginal) {
    if (chosenId !== undefined && chosenId !== from) {
      throw new UserError(
        'id-with-resume',
        '--session-id can be combined with --continue or --resume only with --fork-session.',
      )
    }
    const release = lockConversation(project, from)
    if (release) return { id: from, from, record: new ConversationRecord(source, source), release }
  }

  const id = chosenId === undefined || resumesOriginal ? randomUUID() : validateNewId(options, chosenId)
  if (ephemeral) {
    const directory = mkdtempDisposableSync(join(tmpdir(), 'reins-'))
    return { id, from, record: new ConversationRecord(directory.path, source), release: () => directory.remove() }
  }
  const release = lockConversation(project, id)
  if (!release) throw new UserError('id-in-use', `The session id ${id} is in use by another process.`)
  const record = new ConversationRecord(
    join(parent ? getSubagentsDirectory(parent.record.directory) : getRecordsDirectory(project), id),
    source,
  )
  const notice = resumesOriginal ? `Conversation ${from} is open elsewhere, so this is a fork of it: ${id}.` : undefined
  return { id, from, record, notice, release }
}

function lockConversation({ paths }: Project, id: string): (() => void) | undefined {
  try {
    return tryAcquireLock(join(paths.reinsHome, 'locks'), id)
  } catch (error) {
    throw createSaveError(paths.reinsHome, error)
  }
}

function locateRecord({ project, parent, isScripted }: OpenOptions, idOrName: string | true): string {
  if (idOrName === true) {
    // Prefer the user's latest conversation over one that a script or hook started afterwards.
    const latestInteractive = isScripted
      ? undefined
      : iterateSavedConversations(project).find((saved) => !saved.isScripted)
    const [latest] = latestInteractive ? [latestInteractive] : iterateSavedConversations(project)
    if (latest) return latest.directory
    throw new UserError('no-conversation', `There is no conversation to continue in ${project.directory}.`)
  }
  const directory = parent
    ? findSubagentRecord(parent, idOrName)
    : (findRecordDirectory(project, idOrName) ??
      iterateSavedConversations(project).find(({ title }) => title === idOrName)?.directory)
  if (directory) return directory
  if (parent) throw new UserError('no-conversation', `The subagent ${idOrName} has been deleted. Start a new one.`)
  throw new UserError('no-conversation', `No conversation has the id or name ${idOrName}.`)
}

function validateNewId({ project }: OpenOptions, id: string): string {
  if (!UUID.test(id)) throw new UserError('bad-id', `The session id must be a UUID, and "${id}" is not one.`)
  if (findRecordDirectory(project, id))
    throw new UserError(
      'id-in-use',
      `The session id ${id} is already in use. Use --resume to continue that conversation.`,
    )
  return id
}
