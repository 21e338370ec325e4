import { getValueAtPath, isNestedTooDeeply, isRecord } from '../json/index.ts'
import type { TranscriptCall, TranscriptPart, TranscriptResult } from './message.ts'

type Data = Record<string, unknown>

/** One line of a transcript, with only what an import needs. */
export interface TranscriptEntry {
  uuid?: string | undefined
  parent?: string | undefined
  /** A `link` entry has no content, but is the parent of other entries. */
  kind: 'prompt' | 'context' | 'reply' | 'link'
  parts: TranscriptPart[]
  /** For a prompt, the accompanying parts that the user did not type. */
  injected: TranscriptPart[]
  /** A reply is saved as one block per line, and its lines share this ID. */
  replyId?: string | undefined
  model?: string | undefined
  calls: Omit<TranscriptCall, 'result'>[]
  results: [callId: string, result: TranscriptResult][]
  /** Set on a compaction boundary: the range of older entries that was preserved, and the entry that it follows. */
  preserved?: { after: string | undefined; first: string | undefined; last: string | undefined } | undefined
  /** A title that the user chose, or a generated one. */
  title?: { text: string; isUserDefined: boolean } | undefined
  /** The entry is a reply or an API error, so a model request preceded it. */
  isResponse: boolean
  cwd?: string | undefined
  /** Print mode or the Agent SDK wrote the entry. */
  isScripted: boolean
}

/** Matches the text that Claude Code injects into a user message. */
const INJECTED =
  /^\s*(?:<(?:system-reminder|local-command-\w+|bash-\w+|ide_\w+|task-notification)>|\[Request interrupted)/

const getStringAtPath = (data: unknown, ...path: string[]): string | undefined => {
  const value = getValueAtPath(data, path)
  return typeof value === 'string' ? value.toWellFormed() : undefined
}

/** Returns undefined for a subagent's line, and for a line truncated by a crash. */
export function parseTranscriptEntry(line: string): TranscriptEntry | undefined {
  const data = parseJsonObject(line)
  if (!data || data['isSidechain'] === true) return undefined
  const isQueued = getStringAtPath(data, 'attachment', 'type') === 'queued_command'
  const blocks = toBlocks(getValueAtPath(data, isQueued ? ['attachment', 'prompt'] : ['message', 'content']))
  const parts = blocks.flatMap(parseParts)
  const kind = classifyEntry(data, parts, isQueued)
  const segment = getValueAtPath(data, ['compactMetadata', 'preservedSegment'])
  const title =
    getStringAtPath(data, 'customTitle') ?? getStringAtPath(data, 'aiTitle') ?? getStringAtPath(data, 'summary')
  return {
    uuid: getStringAtPath(data, 'uuid'),
    parent: getStringAtPath(data, 'parentUuid'),
    kind,
    parts: kind === 'prompt' ? parts.filter((part) => !isInjected(part)).map(restoreSlashCommand) : parts,
    injected: kind === 'prompt' ? parts.filter(isInjected) : [],
    replyId: getStringAtPath(data, 'message', 'id'),
    model: getStringAtPath(data, 'message', 'model'),
    calls: blocks.flatMap(parseToolCalls),
    results: blocks.flatMap(parseToolResults),
    preserved: isRecord(segment)
      ? {
          after: getStringAtPath(segment, 'anchorUuid'),
          first: getStringAtPath(segment, 'headUuid'),
          last: getStringAtPath(segment, 'tailUuid'),
        }
      : undefined,
    title: title ? { text: title, isUserDefined: 'customTitle' in data } : undefined,
    isResponse: kind === 'reply' || data['isApiErrorMessage'] === true,
    cwd: getStringAtPath(data, 'cwd'),
    isScripted: getStringAtPath(data, 'entrypoint')?.startsWith('sdk-') ?? false,
  }
}

export const joinTextParts = (parts: TranscriptPart[]): string =>
  parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n')

function parseJsonObject(line: string): Data | undefined {
  try {
    const data: unknown = JSON.parse(line.trim())
    return isRecord(data) ? data : undefined
  } catch {
    return undefined
  }
}

function classifyEntry(data: Data, parts: TranscriptPart[], isQueued: boolean): TranscriptEntry['kind'] {
  // API errors are saved as synthetic replies.
  if (data['type'] === 'assistant')
    return getStringAtPath(data, 'message', 'model') === '<synthetic>' ? 'link' : 'reply'
  if ((data['type'] !== 'user' && !isQueued) || parts.length === 0) return 'link'
  return parts.every(isInjected) || data['isMeta'] === true || data['isCompactSummary'] === true ? 'context' : 'prompt'
}

const isInjected = (part: TranscriptPart): boolean => part.type === 'text' && INJECTED.test(part.text)

/** A slash command is saved as tags. */
function restoreSlashCommand(part: TranscriptPart): TranscriptPart {
  if (part.type !== 'text' || !part.text.startsWith('<command-')) return part
  const getTagContent = (tag: string): string => part.text.split(`<${tag}>`)[1]?.split(`</${tag}>`)[0] ?? ''
  return { type: 'text', text: `${getTagContent('command-name')} ${getTagContent('command-args')}`.trim() || part.text }
}

function toBlocks(content: unknown): Data[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }]
  return Array.isArray(content) ? content.filter(isRecord) : []
}

/** Thinking blocks are omitted: they are signed for a different prompt and tools, so no provider would accept them. */
function parseParts(block: Data): TranscriptPart[] {
  const [mediaType, base64] = [getStringAtPath(block, 'source', 'media_type'), getStringAtPath(block, 'source', 'data')]
  if (block['type'] === 'image' && mediaType && base64) return [{ type: 'image', mediaType, base64 }]
  if (block['type'] === 'image' || block['type'] === 'document') {
    return [{ type: 'text', text: `[This ${block['type']} was not imported.]` }]
  }
  const text = block['type'] === 'text' ? getStringAtPath(block, 'text') : undefined
  return text?.trim() ? [{ type: 'text', text }] : []
}

function parseToolCalls(block: Data): TranscriptEntry['calls'] {
  const [id, name, input] = [getStringAtPath(block, 'id'), getStringAtPath(block, 'name'), block['input']]
  if (block['type'] !== 'tool_use' || !id || !name) return []
  return [{ id, name, input: isRecord(input) && !isNestedTooDeeply(input) ? input : {} }]
}

function parseToolResults(block: Data): TranscriptEntry['results'] {
  const id = block['type'] === 'tool_result' && getStringAtPath(block, 'tool_use_id')
  return id
    ? [[id, { parts: toBlocks(block['content']).flatMap(parseParts), isError: block['is_error'] === true }]]
    : []
}
