import { formatCount, getErrorMessage, tokenizeQuery, truncateToLine, UserError } from '@reins/base'
import type { Capability, Conversation, ToolResult } from '@reins/core'
import { listCapabilities } from './capabilities.ts'
import { rankCapabilities } from './rank.ts'

const MAX_QUERY_LENGTH = 500
const MAX_HITS = 8
const MAX_RELATED = 3
const MAX_DESCRIPTION_LENGTH = 160

export const NO_HIT = 'No capability matches.'

interface SearchResult {
  /** The hits. For a gap, the few that are partly related. */
  capabilities: Capability[]
  isGap: boolean
}

export async function searchCapabilities(
  conversation: Conversation,
  query: string,
  limit: number,
): Promise<SearchResult> {
  if (query.length > MAX_QUERY_LENGTH || tokenizeQuery(query).length === 0) {
    throw new UserError('bad-input', `Search with a few keywords, of at most ${MAX_QUERY_LENGTH} characters in all.`)
  }
  const { hits, related } = rankCapabilities(await listCapabilities(conversation), query.trim())
  if (hits.length > 0) return { capabilities: hits.slice(0, limit), isGap: false }
  await conversation.ctx.proposals
    .recordCapabilityGap(conversation, query)
    .catch((error: unknown) => conversation.notify('warning', `The gap was not recorded: ${getErrorMessage(error)}`))
  return { capabilities: related.slice(0, MAX_RELATED), isGap: true }
}

export async function searchForModel(conversation: Conversation, query: string): Promise<ToolResult> {
  const { capabilities, isGap } = await searchCapabilities(conversation, query, MAX_HITS)
  const lines = capabilities.map(
    ({ ref, state, source, description, next }) =>
      `${ref} (${state}, from ${source}): ${truncateToLine(description, MAX_DESCRIPTION_LENGTH)}\n  Next: ${next}`,
  )
  if (!isGap) return { content: lines.join('\n'), display: { kind: 'summary', text: formatCount(lines.length, 'hit') } }
  const canForge = conversation.tools.has('plugin_forge')
  const advice = `Try other words, or use the tools that you have${canForge ? ', or write one with plugin_forge' : ''}.`
  return {
    content: [`${NO_HIT} ${advice}`, ...(lines.length > 0 ? ['Partly related:', ...lines] : [])].join('\n'),
    display: { kind: 'summary', text: NO_HIT },
  }
}
