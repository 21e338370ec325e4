import { join } from 'node:path'
import { formatCount, getErrorMessage, tokenizeQuery, truncateToLine, UserError } from '@reins/base'
import type { Conversation, ToolCall, ToolResult } from '@reins/core'
import type { Passage } from '../indexer/ranking.ts'
import { toDisplayPath } from '../paths.ts'
import { tryReadSource } from '../source.ts'
import { getCurrentIndex, resolveIndexedPath } from './current-index.ts'
import { type EmbeddingResult, embedQueryAndPassages } from './embeddings.ts'

const DEFAULT_LIMIT = 6
const MAX_LIMIT = 30
const MAX_PASSAGES_PER_FILE = 2
const LINES_SHOWN = 5
const MAX_LINE_LENGTH = 160

export async function searchCode(
  call: ToolCall<{ query: string; path?: string; limit?: number }>,
): Promise<ToolResult> {
  const { conversation, input, signal } = call
  const { query } = input
  if (!query.trim()) throw new UserError('bad-input', 'query is empty. Describe what the code does.')
  const limit = Math.min(Math.max(1, input.limit || DEFAULT_LIMIT), MAX_LIMIT)
  const scopePath = resolveIndexedPath(call)
  const index = await getCurrentIndex(call)
  const { embedding, note } = await embedQueryAndPassages(call, index).catch((error: unknown): EmbeddingResult => {
    signal.throwIfAborted()
    return { note: `[Searched by keywords only, since embedding failed: ${getErrorMessage(error)}]` }
  })
  const hits = diversifyResults(
    index.filterDenied(await index.request('searchPassages', { query, scopePath, embedding })),
  ).slice(0, limit)
  const shown = hits.map((hit) => formatPassage(conversation, hit, new Set(tokenizeQuery(query))))
  return {
    content: [...(hits.length > 0 ? shown : ['No matches. Try other words, or Grep.']), note]
      .filter(Boolean)
      .join('\n\n'),
    display: { kind: 'summary', text: formatCount(hits.length, 'result') },
  }
}

/** Moves a file's passages beyond `MAX_PASSAGES_PER_FILE` to the end, so that one file cannot fill the results. */
function diversifyResults(passages: Passage[]): Passage[] {
  const byFile = Map.groupBy(passages, ({ path }) => path)
  const isSurplus = (passage: Passage): number =>
    +((byFile.get(passage.path)?.indexOf(passage) ?? 0) >= MAX_PASSAGES_PER_FILE)
  return passages.toSorted((a, b) => isSurplus(a) - isSurplus(b))
}

/** Formats the passage's location and its lines that contain the most query terms. */
function formatPassage(conversation: Conversation, { path, first, last, title }: Passage, terms: Set<string>): string {
  const file = join(conversation.directory, path)
  const lines = (tryReadSource(file)?.split('\n') ?? [])
    .slice(first - 1, last)
    .map((line, index) => ({ number: first + index, text: truncateToLine(line, MAX_LINE_LENGTH) }))
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text))
    .map((line) => ({ ...line, score: terms.intersection(new Set(tokenizeQuery(line.text))).size }))
    .toSorted((a, b) => b.score - a.score)
    .slice(0, LINES_SHOWN)
    .toSorted((a, b) => a.number - b.number)
  const heading =
    `${toDisplayPath(conversation, file)}:${first}-${last} ${truncateToLine(title, MAX_LINE_LENGTH)}`.trimEnd()
  return [heading, ...lines.map(({ number, text }) => `${number}\t${text}`)].join('\n')
}
