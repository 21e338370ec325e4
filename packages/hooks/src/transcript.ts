import { createHash } from 'node:crypto'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  findRepository,
  getErrorMessage,
  readCurrentBranch,
  replaceFile,
  stateFor,
  statIfPresent,
  VERSION,
} from '@reins/base'
import {
  type ContentBlock,
  type Conversation,
  extractText,
  type LoggedMessage,
  parseToolArguments,
} from '@reins/runtime'

type Json = Record<string, unknown>

/** The entries that this process has written. Its first write replaces the file, so a crash or a fork leaves no gap. */
const getTranscriptProgress = stateFor((_conversation: Conversation) => ({
  entries: 0,
  lastUuid: null as string | null,
}))

/** Updates the conversation's transcript in Claude Code's JSONL format, and returns its path. */
export function flushTranscript(conversation: Conversation): string {
  const { record, parent, id, project } = conversation
  const file = join(record.directory, `${parent ? 'agent-' : ''}${id}.jsonl`)
  const progress = getTranscriptProgress(conversation)
  try {
    if (!statIfPresent(file)) Object.assign(progress, { entries: 0, lastUuid: null })
    const { log } = conversation
    const { text, lastUuid } = formatTranscriptLines(
      conversation,
      log.listLoggedMessages(progress.entries),
      progress.lastUuid,
    )
    if (progress.entries === 0) replaceFile(file, text)
    else if (text) appendFileSync(file, text)
    Object.assign(progress, { entries: log.length, lastUuid })
  } catch (error) {
    // Do not throw: a blocking hook must still run when the disk is full.
    Object.assign(progress, { entries: 0, lastUuid: null })
    project.report({
      kind: 'broken',
      file,
      message: `The transcript for hooks is out of date: ${getErrorMessage(error)}`,
    })
  }
  return file
}

/** Converts a tool result to the Messages API format: a string if it is only text, otherwise blocks. */
export function toApiContent(content: ContentBlock[]): string | Json[] {
  return content.every(({ type }) => type === 'text') ? extractText(content) : content.flatMap(toApiBlocks)
}

function formatTranscriptLines(
  { id, main, parent, cwd, directory }: Conversation,
  entries: LoggedMessage[],
  previous: string | null,
): { text: string; lastUuid: string | null } {
  const repository = findRepository(directory)
  const common = {
    isSidechain: parent !== undefined,
    userType: 'external',
    cwd,
    sessionId: main.id,
    agentId: parent && id,
    version: VERSION,
    gitBranch: repository && readCurrentBranch(repository),
  }
  let text = ''
  let lastUuid = previous
  for (const entry of entries) {
    const uuid = deriveUuid(`${id}:${entry.seq}`)
    text += `${JSON.stringify({ parentUuid: lastUuid, ...common, ...toTranscriptLine(entry), uuid, timestamp: new Date(entry.time) })}\n`
    lastUuid = uuid
  }
  return { text, lastUuid }
}

function toTranscriptLine(message: LoggedMessage): Json {
  const { content } = message
  if (message.kind === 'tool-result')
    return { type: 'user', message: { role: 'user', content: content.flatMap(toApiBlocks) } }
  if (message.kind !== 'reply') {
    const flags =
      message.kind === 'summary' ? { isCompactSummary: true } : message.kind === 'context' && { isMeta: true }
    return { type: 'user', message: { role: 'user', content: toApiContent(content) }, ...flags }
  }
  const { usage } = message
  return {
    type: 'assistant',
    message: {
      id: message.id,
      type: 'message',
      role: 'assistant',
      model: message.model,
      content: content.flatMap(toApiBlocks),
      stop_reason: content.some(({ type }) => type === 'tool-call') ? 'tool_use' : 'end_turn',
      usage: {
        input_tokens: usage?.inputTokens ?? 0,
        cache_creation_input_tokens: usage?.cacheWriteTokens ?? 0,
        cache_read_input_tokens: usage?.cacheReadTokens ?? 0,
        output_tokens: usage?.outputTokens ?? 0,
      },
    },
  }
}

function toApiBlocks(block: ContentBlock): Json[] {
  switch (block.type) {
    case 'text':
      return [{ type: 'text', text: block.text }]
    case 'reasoning':
      return [{ type: 'thinking', thinking: block.text }]
    case 'tool-call':
      return [{ type: 'tool_use', id: block.id, name: block.name, input: parseToolArguments(block.arguments) }]
    case 'tool-result': {
      const { toolCallId, content, isError = false } = block
      return [{ type: 'tool_result', tool_use_id: toolCallId, content: toApiContent(content), is_error: isError }]
    }
    default:
      return [{ type: block.type }]
  }
}

/** Deterministic, so that a script's saved position stays valid when the file is rewritten. */
function deriveUuid(name: string): string {
  const hex = createHash('sha256').update(name).digest('hex')
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5')
}
