// Describes each tool call of a history: what pruning it would save, and which files it shows.
import { stateFor } from '@reins/base'
import { estimateTokens } from '@reins/catalog'
import { extractText, type HistoryEntry, type Message, parseToolArguments } from '@reins/runtime'
import type { ToolCallBlock } from '@reins/runtime/llm'
import { formatLogId, formatResultStub, shortenArguments } from '../history/stubs.ts'

/** The results of these tools are instructions, the user's answers, or reports of long work. */
const NEVER_PRUNED_TOOLS = new Set([
  'Skill',
  'Agent',
  'Task',
  'SendMessage',
  'AskUserQuestion',
  'EnterPlanMode',
  'ExitPlanMode',
  'ToolSearch',
])
/** The argument that holds what a tool wrote, which may be the model's only copy of that text. */
const WRITTEN_ARGUMENTS = new Map([
  ['Write', 'content'],
  ['Edit', 'new_string'],
  ['NotebookEdit', 'new_source'],
  ['apply_patch', 'input'],
  ['TodoWrite', 'todos'],
])
const MIN_SAVED_TOKENS = 12
/** A simple command that prints files, with its arguments. */
const FILE_VIEWER =
  /(?:^|[;&|(\n])[ \t]*(?:cat|bat|sed|head|tail|nl|awk|git (?:show|diff)) (?:'[^']*'|"[^"]*"|[^;&|\n<>])*/g
const FILE_NAME = /(?<![\w-])[\w-]+\.[a-z]\w{0,9}(?![\w./-])|\b(?:Makefile|Dockerfile|Gemfile)\b/g
/** Longer commands are scripts, and the patterns above are not linear in every case. */
const MAX_VIEWER_COMMAND_LENGTH = 4000
const LINE_NUMBER = /^ *(\d+)\D/
/** The start of a file as `cat -n` prints it. */
const NUMBERED_LISTING = /^ *\d+[\t→].*\n *\d+[\t→]/
const PARTIAL_VIEW_NOTE = /^\[(?:PARTIAL|Lines )/m

/** A replacement text, and the tokens that it saves. */
export interface Shortening {
  text: string
  savedTokens: number
}

export interface CallDescription {
  block: ToolCallBlock
  /** The stub for the result, if it can be pruned. */
  result: Shortening | undefined
  /** The arguments with every large value shortened. */
  allArguments: Shortening | undefined
  /** Likewise, but with the written text intact. */
  otherArguments: Shortening | undefined
  /** The file that the call read or wrote, or the tool's name for the task list. */
  path: string | undefined
  /** The lines of `path` that the result or the arguments contain. `last` is infinite for the entire file. */
  lines: { first: number; last: number } | undefined
  /** The base names of the files that the call used. Commands name a file relative to an unknown directory. */
  fileNames: string[]
  /** Whether the result is the content of a file. */
  isRead: boolean
}

const getCache = stateFor((_result: Message): { description?: CallDescription | undefined } => ({}))

/** Describes the call in `reply` that `resultEntry` answers. Returns undefined for any other entry. */
export function describeCall(reply: HistoryEntry, resultEntry: HistoryEntry): CallDescription | undefined {
  return (getCache(resultEntry.message).description ??= createDescription(reply, resultEntry))
}

function createDescription(reply: HistoryEntry, resultEntry: HistoryEntry): CallDescription | undefined {
  const [result] = resultEntry.message.content
  if (result?.type !== 'tool-result') return undefined
  const blockIndex = reply.message.content.findIndex(
    (block) => block.type === 'tool-call' && block.id === result.toolCallId,
  )
  const block = reply.message.content[blockIndex]
  if (block?.type !== 'tool-call' || NEVER_PRUNED_TOOLS.has(block.name)) return undefined

  const input = parseToolArguments(block.arguments)
  const text = extractText(result.content)
  // A denial may contain the user's instructions, and an image cannot be retrieved.
  const isKept =
    (result.isError && /\buser\b/i.test(text.slice(0, 200))) || result.content.some(({ type }) => type !== 'text')
  const shortenInput = (keptKeys: string[]): Shortening | undefined =>
    Object.keys(input).length === 0
      ? undefined
      : toShortening(block.arguments, shortenArguments(input, formatLogId(reply, blockIndex), keptKeys))
  const allArguments = shortenInput([])
  const writtenKey = result.isError ? undefined : WRITTEN_ARGUMENTS.get(block.name)
  const path = block.name === 'TodoWrite' ? block.name : getString(input['file_path'] ?? input['notebook_path'])
  const viewedNames = block.name === 'Bash' ? listViewedFiles(getString(input['command']) ?? '') : []
  return {
    block,
    result: isKept ? undefined : toShortening(text, formatResultStub(text, formatLogId(resultEntry, 0))),
    allArguments,
    otherArguments: allArguments && writtenKey ? shortenInput([writtenKey]) : allArguments,
    path,
    lines: result.isError ? undefined : findShownLines(block.name, input, text),
    fileNames: path ? [path.slice(path.lastIndexOf('/') + 1)] : viewedNames,
    // A command that prints a file often fails in a later part, such as a `grep` without matches.
    isRead: viewedNames.length > 0 || NUMBERED_LISTING.test(text) || (block.name === 'Read' && !result.isError),
  }
}

const getString = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined)

function toShortening(original: string, text: string): Shortening | undefined {
  const savedTokens = estimateTokens(original) - estimateTokens(text)
  return savedTokens >= MIN_SAVED_TOKENS ? { text, savedTokens } : undefined
}

function listViewedFiles(command: string): string[] {
  const viewers = command.slice(0, MAX_VIEWER_COMMAND_LENGTH).match(FILE_VIEWER) ?? []
  return viewers.flatMap((viewer) => viewer.match(FILE_NAME) ?? [])
}

function findShownLines(tool: string, input: Record<string, unknown>, result: string): CallDescription['lines'] {
  if (tool === 'Write' || tool === 'TodoWrite') return { first: 1, last: Infinity }
  const first = tool === 'Read' && Number(LINE_NUMBER.exec(result)?.[1])
  if (!first) return undefined
  const end = result.slice(-1000)
  if (first === 1 && !input['limit'] && !PARTIAL_VIEW_NOTE.test(end)) return { first, last: Infinity }
  const lastLine = end.split('\n').findLast((line, index) => index > 0 && LINE_NUMBER.test(line))
  return { first, last: lastLine ? Number.parseInt(lastLine, 10) : first }
}
