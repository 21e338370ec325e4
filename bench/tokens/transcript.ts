// Parses a Claude Code transcript into the replies that call tools, each with its recorded results.
import { readFileSync } from 'node:fs'

/** Keeps Claude Code below its automatic compaction threshold. */
const MAX_HISTORY_LENGTH = 440_000

export interface RecordedCall {
  name: string
  input: Record<string, unknown>
  output: string
  isError?: boolean
  details?: Entry['toolUseResult']
}

export interface RecordedReply {
  text: string
  toolCalls: RecordedCall[]
}

export interface Transcript {
  cwd: string
  replies: RecordedReply[]
}

type Block =
  | { type: 'text'; text: string }
  | { type: 'tool_use'; id: string; name: string; input: Record<string, unknown> }
  | { type: 'tool_result'; tool_use_id: string; content?: string | { text?: string }[]; is_error?: boolean }

interface Entry {
  type?: string
  cwd?: string
  isSidechain?: boolean
  isCompactSummary?: boolean
  message?: { id?: string; content?: string | Block[] }
  toolUseResult?: { originalFile?: unknown; file?: { content?: unknown; startLine?: number; numLines?: number } }
}

/** Returns the replies up to the first compaction or `MAX_HISTORY_LENGTH`, whichever comes first. */
export function readTranscript(path: string): Transcript {
  const entries = readFileSync(path, 'utf8').split('\n').flatMap(parseEntry)
  let historyLength = 0
  const replies = listReplies(entries).filter(({ text, toolCalls }) => {
    historyLength += text.length
    for (const { input, output } of toolCalls) historyLength += JSON.stringify(input).length + output.length
    return toolCalls.length > 0 && historyLength < MAX_HISTORY_LENGTH
  })
  return { cwd: entries.find((entry) => entry.cwd)?.cwd ?? '/', replies }
}

function parseEntry(line: string): Entry[] {
  try {
    return [JSON.parse(line.trim()) ?? {}]
  } catch {
    // Recorded files contain blank and truncated lines.
    return []
  }
}

function listReplies(entries: Entry[]): RecordedReply[] {
  const isSidechain = entries.find((entry) => entry.message)?.isSidechain
  const replies = new Map<string | undefined, RecordedReply>()
  const calls = new Map<string, RecordedCall>()
  for (const entry of entries) {
    if (entry.isCompactSummary && calls.size > 0) break
    if (entry.isSidechain !== isSidechain || !Array.isArray(entry.message?.content)) continue
    for (const block of entry.message.content) {
      if (block.type === 'tool_result') {
        const { tool_use_id: id, content } = block
        const output = typeof content === 'string' ? content : (content ?? []).map(({ text }) => text ?? '').join('\n')
        Object.assign(calls.get(id) ?? {}, { output, isError: block.is_error, details: entry.toolUseResult })
      }
      if (entry.type !== 'assistant') continue
      const reply = replies.getOrInsert(entry.message.id, { text: '', toolCalls: [] })
      if (block.type === 'text') reply.text += block.text
      if (block.type === 'tool_use' && !calls.has(block.id))
        reply.toolCalls.push(calls.getOrInsert(block.id, { name: block.name, input: block.input, output: '' }))
    }
  }
  return [...replies.values()]
}
