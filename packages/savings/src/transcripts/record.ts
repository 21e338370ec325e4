// Unlike an import, which keeps the active branch of a main conversation, this keeps everything that was billed.
import { getValueAtPath, isNestedTooDeeply, isRecord } from '@reins/compat/json'
import { type ContentBlock, parseTokenCount } from '@reins/runtime'
import { CallId, type ImageBlock } from '@reins/runtime/llm'

type Data = Record<string, unknown>

export interface Usage {
  inputTokens: number
  outputTokens: number
  cacheReadTokens: number
  cacheWriteTokens: number
  /** The part of `cacheWriteTokens` that has the 1-hour lifetime. */
  longWriteTokens: number
  webSearchCount: number
}

/** One line of a transcript. */
export interface TranscriptRecord {
  uuid: string | undefined
  parentUuid: string | undefined
  sessionId: string | undefined
  cwd: string | undefined
  /** The version of Claude Code. */
  version: string | undefined
  time: number | undefined
  isSidechain: boolean
  /** An `input` is a prompt, a tool result, or context that Claude Code added. */
  kind: 'reply' | 'input' | 'summary' | 'manual-compaction' | 'auto-compaction' | 'other'
  isPrompt: boolean
  content: ContentBlock[]
  /** A reply is saved as one block per line, and its lines share `key`. */
  reply: { key: string | undefined; model: string; usage: Usage } | undefined
}

/** Only the type of an image affects its estimated size and its pruning. */
const IMAGE = { type: 'image' } as ImageBlock

const toText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined)

/** Returns undefined if `line` is not a JSON object. */
export function parseRecord(line: string): TranscriptRecord | undefined {
  let data: unknown
  try {
    data = JSON.parse(line)
  } catch {
    return undefined
  }
  if (!isRecord(data)) return undefined
  const message = isRecord(data['message']) ? data['message'] : {}
  const reply = data['type'] === 'assistant' ? parseReply(data, message) : undefined
  const kind = reply ? 'reply' : classifyRecord(data)
  const content = kind === 'other' ? [] : parseContent(message['content'])
  return {
    uuid: toText(data['uuid']),
    parentUuid: toText(data['parentUuid']),
    sessionId: toText(data['sessionId']),
    cwd: toText(data['cwd']),
    version: toText(data['version']),
    time: Date.parse(toText(data['timestamp']) ?? '') || undefined,
    isSidechain: data['isSidechain'] === true,
    kind,
    isPrompt: kind === 'input' && data['isMeta'] !== true && content.every(({ type }) => type !== 'tool-result'),
    content,
    reply,
  }
}

function classifyRecord(data: Data): TranscriptRecord['kind'] {
  if (data['type'] === 'user') return data['isCompactSummary'] === true ? 'summary' : 'input'
  if (data['subtype'] !== 'compact_boundary') return 'other'
  return getValueAtPath(data, ['compactMetadata', 'trigger']) === 'manual' ? 'manual-compaction' : 'auto-compaction'
}

/** API errors are saved as synthetic replies, for which no request was billed. */
function parseReply(data: Data, { id, model, usage }: Data): TranscriptRecord['reply'] {
  if (model === '<synthetic>' || !isRecord(usage)) return undefined
  const longWriteTokens = parseTokenCount(getValueAtPath(usage, ['cache_creation', 'ephemeral_1h_input_tokens']))
  const shortWriteTokens = parseTokenCount(getValueAtPath(usage, ['cache_creation', 'ephemeral_5m_input_tokens']))
  return {
    key: typeof id === 'string' ? `${id}:${toText(data['requestId']) ?? ''}` : toText(data['uuid']),
    model: toText(model) ?? 'unknown',
    usage: {
      inputTokens: parseTokenCount(usage['input_tokens']),
      outputTokens: parseTokenCount(usage['output_tokens']),
      cacheReadTokens: parseTokenCount(usage['cache_read_input_tokens']),
      cacheWriteTokens: parseTokenCount(usage['cache_creation_input_tokens']) || shortWriteTokens + longWriteTokens,
      longWriteTokens,
      webSearchCount: parseTokenCount(getValueAtPath(usage, ['server_tool_use', 'web_search_requests'])),
    },
  }
}

function parseContent(content: unknown, isInResult = false): ContentBlock[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }]
  return Array.isArray(content) ? content.filter(isRecord).flatMap((block) => parseBlock(block, isInResult) ?? []) : []
}

function parseBlock(block: Data, isInResult: boolean): ContentBlock | undefined {
  const { type, input } = block
  if (type === 'text') return { type, text: toText(block['text']) ?? '' }
  if (type === 'image' || type === 'document') return IMAGE
  if (isInResult) return undefined
  if (type === 'thinking' || type === 'redacted_thinking')
    return { type: 'reasoning', text: toText(block['thinking']) ?? '' }
  if (type === 'tool_use') {
    const json = isRecord(input) && !isNestedTooDeeply(input) ? JSON.stringify(input) : '{}'
    return {
      type: 'tool-call',
      id: CallId(toText(block['id']) ?? ''),
      name: toText(block['name']) ?? '',
      arguments: json,
    }
  }
  if (type !== 'tool_result') return undefined
  return {
    type: 'tool-result',
    toolCallId: CallId(toText(block['tool_use_id']) ?? ''),
    content: parseContent(block['content'], true),
    isError: block['is_error'] === true,
  }
}
