import { open } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { getErrorMessage, listDirectory, statIfPresent, truncateToLine, UserError } from '@reins/base'
import {
  buildThread,
  findLatestTodos,
  joinTextParts,
  parseTranscriptEntry,
  type TranscriptEntry,
} from '@reins/compat/transcripts'
import type { Project } from '@reins/config'
import { getExportLinksDirectory, type ImportableConversation, type ImportedContent } from '@reins/runtime'
import { getClaudeProjectDirectory, toClaudeProjectName } from '../instructions/auto-memory.ts'
import { readTaskFiles } from './task-files.ts'

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i
const MAX_LISTED = 200
const MAX_BYTES = 512 * 1024 * 1024
/** The bytes read from the end of a file in order to list it. */
const TAIL_BYTES = 64 * 1024
/** A first prompt can contain images, or follow many other lines. */
const MAX_HEAD_BYTES = 16 * 1024 * 1024

/** The history may now be sent to another provider, which must not receive the first provider's API key. */
type Mask = <Value>(value: Value) => Value

interface TranscriptFile {
  file: string
  size: number
  updatedAt: Date
}

/** Lists Claude Code's conversations for the project's directory. An ID is also searched for in every other project. */
export async function listTranscripts(
  project: Project,
  idOrTitle: string | undefined,
  mask: Mask,
): Promise<ImportableConversation[]> {
  const isId = idOrTitle !== undefined && UUID.test(idOrTitle)
  const found = statTranscripts(isId ? listCandidateFiles(project, idOrTitle) : listProjectFiles(project))
  const listed: ImportableConversation[] = []
  for (const each of found.slice(0, MAX_LISTED)) {
    try {
      const importable = await describeTranscript(project, each, mask)
      const hasContent = importable.firstPrompt !== undefined || importable.title !== undefined
      if (isId || (idOrTitle === undefined ? hasContent : importable.title === idOrTitle)) listed.push(importable)
    } catch (error) {
      if (isId)
        throw new UserError('unreadable-log', `${each.file} cannot be read: ${getErrorMessage(error)}`, {
          cause: error,
        })
      project.report({ kind: 'ignored', file: each.file, message: `Skipped: ${getErrorMessage(error)}` })
    }
  }
  return listed
}

/** Like `claude --continue`, an interactive start prefers an interactive conversation to a later one of a script. */
export async function findLatestTranscript(
  project: Project,
  isScripted: boolean,
  mask: Mask,
): Promise<ImportableConversation | undefined> {
  let latest: TranscriptFile | undefined
  for (const candidate of statTranscripts(listProjectFiles(project))) {
    const entry = await findFirstExchange(candidate.file)
    if (!entry || isOtherDirectory(entry.cwd, project.directory)) continue
    if (isScripted || !entry.isScripted) return describeTranscript(project, candidate, mask)
    latest ??= candidate
  }
  return latest && describeTranscript(project, latest, mask)
}

/** Returns undefined for a transcript that has only titles, subagent lines, or local commands such as /usage. */
async function findFirstExchange(file: string): Promise<TranscriptEntry | undefined> {
  try {
    for await (const entry of readEntries(file)) {
      if (entry.isResponse || (entry.kind === 'prompt' && !joinTextParts(entry.parts).startsWith('/'))) return entry
    }
    return undefined
  } catch (cause) {
    throw new UserError('unreadable-log', `${file} cannot be read: ${getErrorMessage(cause)}`, { cause })
  }
}

/** Claude Code stores the transcripts of `/a/b-c` and `/a/b/c` in the same directory. */
const isOtherDirectory = (cwd: string | undefined, directory: string): boolean =>
  cwd !== undefined &&
  cwd.normalize() !== directory.normalize() &&
  toClaudeProjectName(cwd) === toClaudeProjectName(directory)

/** Returns the transcripts of main conversations among `files`, newest first. */
function statTranscripts(files: string[]): TranscriptFile[] {
  return files
    .filter((file) => file.endsWith('.jsonl') && UUID.test(basename(file, '.jsonl')))
    .flatMap((file): TranscriptFile[] => {
      const stats = statIfPresent(file)
      return stats?.isFile() ? [{ file, size: stats.size, updatedAt: stats.mtime }] : []
    })
    .toSorted((a, b) => b.updatedAt.getTime() - a.updatedAt.getTime())
}

const listProjectDirectories = (project: Project): string[] => [
  getClaudeProjectDirectory(project, project.directory),
  getExportLinksDirectory(project),
]

const listProjectFiles = (project: Project): string[] =>
  listProjectDirectories(project).flatMap((directory) => listDirectory(directory).map((name) => join(directory, name)))

function listCandidateFiles(project: Project, id: string): string[] {
  const name = `${id}.jsonl`
  const own = listProjectDirectories(project)
    .map((directory) => join(directory, name))
    .filter((file) => statIfPresent(file))
  if (own.length > 0) return own
  const projects = join(project.paths.claudeHome, 'projects')
  return listDirectory(projects).map((directory) => join(projects, directory, name))
}

async function describeTranscript(
  project: Project,
  { file, size, updatedAt }: TranscriptFile,
  mask: Mask,
): Promise<ImportableConversation> {
  const entries: TranscriptEntry[] = []
  let firstPrompt: string | undefined
  for await (const entry of readEntries(file, 0, MAX_HEAD_BYTES)) {
    entries.push(entry)
    const text = entry.kind === 'prompt' ? truncateToLine(mask(joinTextParts(entry.parts).slice(0, 1000)), 200) : ''
    // A bare command, such as /model, does not describe the conversation.
    if (text) firstPrompt = text
    if (text && !/^\/\S+$/.test(text)) break
  }
  entries.push(...(await Array.fromAsync(readEntries(file, Math.max(0, size - TAIL_BYTES)))))
  const titles = entries.flatMap(({ title }) => title ?? [])
  const title = titles.findLast(({ isUserDefined }) => isUserDefined) ?? titles.at(-1)
  return {
    id: basename(file, '.jsonl'),
    title: title && truncateToLine(mask(title.text), 200),
    firstPrompt,
    updatedAt,
    savedBy: 'Claude Code',
    revision: `${size}:${updatedAt.getTime()}`,
    read: () => readTranscript(project, file, size, mask),
  }
}

async function readTranscript(project: Project, file: string, size: number, mask: Mask): Promise<ImportedContent> {
  if (size > MAX_BYTES) throw new UserError('too-large', `${file} has ${size} bytes, and the limit is ${MAX_BYTES}.`)
  const entries = await Array.fromAsync(readEntries(file))
  const thread = buildThread(entries)
  if (thread.length === 0) throw new UserError('no-conversation', `${file} contains no message that Reins can read.`)
  const taskState = { ...readTaskFiles(project, basename(file, '.jsonl')), todos: findLatestTodos(thread, entries) }
  return { thread: thread.map(mask), taskState: mask(taskState) }
}

async function* readEntries(file: string, start = 0, end = Infinity): AsyncGenerator<TranscriptEntry> {
  const handle = await open(file)
  try {
    // `readLines` is unsuitable: it also splits at U+2028, which JSON does not escape.
    let fragments: string[] = []
    for await (const chunk of handle.createReadStream({ start, end, encoding: 'utf8', autoClose: false })) {
      const [rest = '', ...lines] = String(chunk).split('\n')
      fragments.push(rest)
      for (const line of lines) {
        yield* parseLine(fragments)
        fragments = [line]
      }
    }
    yield* parseLine(fragments)
  } finally {
    await handle.close()
  }
}

const parseLine = (fragments: string[]): TranscriptEntry[] => [parseTranscriptEntry(fragments.join('')) ?? []].flat()
