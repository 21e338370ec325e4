import { setTimeout as sleep } from 'node:timers/promises'
import { type Environment, formatCount, stateFor, stripControlCharacters, truncateToLine, UserError } from '@reins/base'
import { parseLooseJson } from '@reins/compat/json'
import { readEnv } from '@reins/config'
import type { Conversation, ToolResult } from '@reins/runtime'
import { $ZodError } from 'zod/v4/core'
import { sendRequest } from './http.ts'
import { chooseEngine, type SearchEngine, type SearchHit, type WebSearchQuery } from './search-engines.ts'

const MAX_HITS = 12
const MAX_SNIPPET_LENGTH = 400
const TIMEOUT_MS = 90_000
const RETRY_DELAYS_MS = [500, 2000]
const RETRYABLE_STATUSES = new Set([429, 502, 503, 529])

const getSearchCounter = stateFor((_main: Conversation) => ({ searches: 0 }))

export async function searchWeb(
  conversation: Conversation,
  query: WebSearchQuery,
  signal: AbortSignal,
): Promise<ToolResult> {
  const { env } = conversation.project
  if (query.text.trim() === '') throw new UserError('bad-input', 'The query is empty.')
  if (query.allowed.length > 0 && query.blocked.length > 0) {
    throw new UserError('bad-input', 'Pass allowed_domains or blocked_domains, not both.')
  }
  const limit = readEnv(env, 'CLAUDE_CODE_MAX_WEB_SEARCHES_PER_SESSION')
  if (++getSearchCounter(conversation.main).searches > limit) {
    // Not an error, which would invite a retry.
    return {
      content: `All ${limit} searches are used up. Continue with what you have, or ask the user to raise CLAUDE_CODE_MAX_WEB_SEARCHES_PER_SESSION.`,
    }
  }

  const startedAt = Date.now()
  const engine = await chooseEngine(conversation, signal)
  const body = await sendSearchRequest(engine, query, env, AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]))
  const parsedBody = parseLooseJson(body).value
  engine.recordUsage?.(parsedBody, Date.now() - startedAt)
  const distinct = new Map(parseHits(engine, parsedBody).map((hit) => [hit.url, hit]))
  const hits = [...distinct.values()].filter(({ url }) => matchesDomainFilters(url, query)).slice(0, MAX_HITS)
  const content = hits.map(({ url, title }) => ({ title: title ?? url, url }))
  return {
    content: stripControlCharacters(hits.map(formatHit).join('\n\n')) || 'Nothing was found.',
    response: {
      query: query.text,
      results: [{ tool_use_id: engine.name, content }],
      durationSeconds: (Date.now() - startedAt) / 1000,
    },
    display: { kind: 'summary', text: `${formatCount(hits.length, 'result')} from ${engine.name}` },
  }
}

async function sendSearchRequest(
  engine: SearchEngine,
  query: WebSearchQuery,
  env: Environment,
  signal: AbortSignal,
): Promise<string> {
  const headers = { ...engine.headers, 'content-type': 'application/json' }
  const request = { env, signal, headers, method: 'POST', body: JSON.stringify(engine.buildRequest(query)) }
  for (let attempt = 0; ; attempt++) {
    const { response, body } = await sendRequest(new URL(engine.url), request)
    if (response.ok) return body.toString()
    const delay = RETRYABLE_STATUSES.has(response.status) ? RETRY_DELAYS_MS[attempt] : undefined
    if (delay === undefined) {
      // Some vendors quote the API key that they reject.
      const responseText = truncateToLine(body.toString('utf8', 0, 2000).replace(/[\w-]{24,}/g, '…'), 300)
      throw new UserError('search-failed', `${engine.name} returned ${response.status}: ${responseText}`)
    }
    await sleep(delay, undefined, { signal })
  }
}

function parseHits(engine: SearchEngine, parsedBody: unknown): SearchHit[] {
  try {
    return engine.parseHits(parsedBody)
  } catch (cause) {
    if (!(cause instanceof $ZodError)) throw cause
    throw new UserError('search-failed', `${engine.name} did not return search results.`, { cause })
  }
}

/** Not every vendor honours the domain lists. */
function matchesDomainFilters(url: string, { allowed, blocked }: WebSearchQuery): boolean {
  const host = URL.parse(url)?.hostname
  const matchesEntry = (entry: string): boolean => {
    const domain = entry.toLowerCase().replace(/^(\w+:\/\/)?(\*\.)?/, '')
    const [name = '', ...path] = domain.split('/')
    return `.${host}`.endsWith(`.${name}`) && url.toLowerCase().includes(path.join('/'))
  }
  return host !== undefined && (allowed.length === 0 || allowed.some(matchesEntry)) && !blocked.some(matchesEntry)
}

const formatHit = ({ url, title, snippet }: SearchHit): string =>
  [truncateToLine(title ?? '', 200), truncateToLine(url, 2000), truncateToLine(snippet ?? '', MAX_SNIPPET_LENGTH)]
    .filter(Boolean)
    .join('\n')
