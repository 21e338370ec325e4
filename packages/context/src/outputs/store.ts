import { randomBytes } from 'node:crypto'
import { mkdirSync, rmSync, statSync, utimesSync } from 'node:fs'
import { copyFile, link, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { isInside, listDirectory, stateFor, statIfPresent, UserError } from '@reins/base'
import type { Conversation } from '@reins/runtime'

/** A text in chunks. */
export type TextChunks = Iterable<string> | AsyncIterable<string>

const FORMAT_VERSION = 1
const MAX_BYTES = 512 * 1024 * 1024
const MAX_FILES = 5000
/** Eviction runs at a conversation's first save, and again each time it has saved this many bytes. */
const EVICTION_INTERVAL_BYTES = 8 * 1024 * 1024

const getBytesSinceEviction = stateFor((_main: Conversation) => ({ bytes: Infinity }))

/** One directory for all conversations, so an ID stays valid in forks and across agents. */
const getSharedOutputDirectory = ({ project }: Conversation): string =>
  join(project.paths.reinsHome, 'outputs', `v${FORMAT_VERSION}`)

/** An ephemeral conversation stores outputs in its temporary record directory, so they are deleted with it. */
function getOutputDirectory(conversation: Conversation): string {
  const { project, record } = conversation.main
  return isInside(project.paths.reinsHome, record.directory)
    ? getSharedOutputDirectory(conversation)
    : join(record.directory, 'outputs')
}

/** Stores `text` for `context_retrieve`, with secrets masked, and returns its unguessable ID. */
export function saveOutput(conversation: Conversation, text: TextChunks): Promise<string> {
  return createOutput(conversation, (file) => writeFile(file, maskTextChunks(conversation, text), { mode: 0o600 }))
}

/** Like `saveOutput`, for a tool's `outputFile`, which is private and in which keys are already masked. */
export function saveOutputFile(conversation: Conversation, source: string): Promise<string> {
  // A hard link takes no time and no disk space, but not every file system has them.
  return createOutput(conversation, (file) => link(source, file).catch(() => copyFile(source, file)))
}

async function createOutput(conversation: Conversation, write: (file: string) => Promise<void>): Promise<string> {
  const directory = getOutputDirectory(conversation)
  const id = randomBytes(6).toString('hex')
  const file = join(directory, id)
  mkdirSync(directory, { recursive: true, mode: 0o700 })
  try {
    await write(file)
  } catch (error) {
    rmSync(file, { force: true })
    throw error
  }
  const saved = getBytesSinceEviction(conversation.main)
  saved.bytes += statSync(file).size
  if (saved.bytes > EVICTION_INTERVAL_BYTES) {
    saved.bytes = 0
    evictOldOutputs(directory)
  }
  return id
}

/** Returns the file of stored output `id`, and marks it as recently used. */
export function getOutputFile(conversation: Conversation, id: string): string {
  const directories = /^[0-9a-f]{12}$/.test(id)
    ? [getOutputDirectory(conversation), getSharedOutputDirectory(conversation)]
    : []
  const file = directories.map((directory) => join(directory, id)).find(statIfPresent)
  if (!file) {
    throw new UserError(
      'no-output',
      `No stored output has the id ${id}. Check the id; if it is right, the output was evicted, so make the call again.`,
    )
  }
  utimesSync(file, new Date(), new Date())
  return file
}

async function* maskTextChunks({ ctx, project }: Conversation, text: TextChunks): AsyncGenerator<string> {
  const masker = ctx.models.masker(project)
  for await (const chunk of text) yield masker.add(chunk)
  yield masker.end()
}

/** Removes the least recently used outputs until the rest fit `MAX_BYTES` and `MAX_FILES`. */
function evictOldOutputs(directory: string): void {
  const files = listDirectory(directory).flatMap((name) => {
    const stats = statIfPresent(join(directory, name))
    return stats ? [{ name, size: stats.size, usedAt: stats.mtimeMs }] : []
  })
  let bytes = 0
  for (const [index, { name, size }] of files.toSorted((a, b) => b.usedAt - a.usedAt).entries()) {
    bytes += size
    if (index > 0 && (bytes > MAX_BYTES || index >= MAX_FILES)) rmSync(join(directory, name), { force: true })
  }
}
