import { UserError } from '@reins/base'
import { Credentials, readEnv } from '@reins/config'
import type { Conversation, Endpoint } from '@reins/runtime'
import * as z from 'zod/mini'

const MAX_RESULTS = 8

export interface WebSearchQuery {
  text: string
  allowed: string[]
  blocked: string[]
}

export interface SearchHit {
  url: string
  title?: string | null | undefined
  snippet?: string | null | undefined
}

/** One vendor's search API, with the API key that is sent only to that vendor. */
export interface SearchEngine {
  name: string
  url: string
  headers: Record<string, string>
  buildRequest(query: WebSearchQuery): object
  parseHits(response: unknown): SearchHit[]
  /** For a search that a model runs: adds the usage in `response` to the conversation's spending. */
  recordUsage?(response: unknown, ms: number): void
}

const text = z.nullish(z.string())
const Page = z.object({ url: z.string(), title: text })
const ExaResponse = z.object({ results: z.array(z.extend(Page, { highlights: z.nullish(z.array(z.string())) })) })
const PerplexityResponse = z.object({ results: z.array(z.extend(Page, { snippet: text })) })
const Block = z.object({
  type: z.string(),
  content: z.optional(z.unknown()),
  citations: z.nullish(z.array(z.object({ url: text, cited_text: text }))),
})
const MessageUsage = z.object({
  usage: z.object({
    input_tokens: z.number(),
    output_tokens: z.number(),
    server_tool_use: z.nullish(z.object({ web_search_requests: z.optional(z.number()) })),
  }),
})
const SearchFailure = z.object({ error_code: z.string() })

const joinUrl = (base: string, path: string): string => base.replace(/\/+$/, '') + path
const omitIfEmpty = (list: string[]): string[] | undefined => (list.length > 0 ? list : undefined)

/** A search vendor's API key has no other use, so it takes precedence. Next is the provider of the current model. */
export async function chooseEngine(conversation: Conversation, signal: AbortSignal): Promise<SearchEngine> {
  const { project, ctx } = conversation
  const variables = { ...new Credentials(project.paths).readEnvFile(), ...project.env }
  const { EXA_API_KEY: exaKey, PERPLEXITY_API_KEY: perplexityKey } = variables
  if (exaKey) return createExaEngine(readEnv(variables, 'EXA_BASE_URL'), exaKey)
  if (perplexityKey) return createPerplexityEngine(readEnv(variables, 'PERPLEXITY_BASE_URL'), perplexityKey)

  const providers = conversation.route.provider === 'anthropic' ? ['anthropic', 'deepseek'] : ['deepseek', 'anthropic']
  for (const provider of providers) {
    const endpoint = await ctx.models.endpoint(conversation, provider, 'web search', signal)
    if (!endpoint) continue
    const base = endpoint.baseUrl.replace(/(\/v1)?\/*$/, '')
    if (provider === 'anthropic') return createServerSideEngine('Anthropic', base, endpoint)
    return createServerSideEngine('DeepSeek', base.replace(/(\/anthropic)?$/, '/anthropic'), endpoint)
  }
  throw new UserError(
    'no-search-key',
    'WebSearch needs an API key. Ask the user to set EXA_API_KEY, PERPLEXITY_API_KEY, DEEPSEEK_API_KEY or ANTHROPIC_API_KEY.',
  )
}

const createExaEngine = (base: string, key: string): SearchEngine => ({
  name: 'Exa',
  url: joinUrl(base, '/search'),
  headers: { authorization: `Bearer ${key}` },
  buildRequest: ({ text: query, allowed, blocked }) => ({
    query,
    type: 'auto',
    numResults: MAX_RESULTS,
    contents: { highlights: { highlightsPerUrl: 1 } },
    includeDomains: omitIfEmpty(allowed),
    excludeDomains: omitIfEmpty(blocked),
  }),
  parseHits: (response) =>
    ExaResponse.parse(response).results.map((page) => ({ ...page, snippet: page.highlights?.[0] })),
})

const createPerplexityEngine = (base: string, key: string): SearchEngine => ({
  name: 'Perplexity',
  url: joinUrl(base, '/search'),
  headers: { authorization: `Bearer ${key}` },
  buildRequest: ({ text: query, allowed, blocked }) => ({
    query,
    max_results: MAX_RESULTS,
    max_tokens_per_page: 256,
    search_domain_filter: omitIfEmpty([...allowed, ...blocked.map((domain) => `-${domain}`)]),
  }),
  parseHits: (response) => PerplexityResponse.parse(response).results,
})

/** The Messages API searches only on a model's behalf, so a cheap model is asked to. */
function createServerSideEngine(name: string, base: string, endpoint: Endpoint): SearchEngine {
  const key = endpoint.headers['authorization']?.replace(/^Bearer /, '')
  return {
    name,
    url: joinUrl(base, '/v1/messages'),
    headers: {
      'anthropic-version': '2023-06-01',
      ...(name === 'DeepSeek' && key && { 'x-api-key': key }),
      ...endpoint.headers,
    },
    buildRequest: ({ text: query, allowed, blocked }) => ({
      model: endpoint.model,
      max_tokens: 2048,
      messages: [{ role: 'user', content: `Search the web for this, and answer in a few cited lines: ${query}` }],
      tools: [
        {
          type: 'web_search_20250305',
          name: 'web_search',
          max_uses: 3,
          allowed_domains: omitIfEmpty(allowed),
          blocked_domains: omitIfEmpty(blocked),
        },
      ],
    }),
    parseHits: (response) => parseMessageHits(name, z.object({ content: z.array(Block) }).parse(response).content),
    recordUsage(response, ms) {
      const usage = MessageUsage.safeParse(response).data?.usage
      if (!usage) return
      const webSearchCount = usage.server_tool_use?.web_search_requests
      endpoint.recordUsage({ inputTokens: usage.input_tokens, outputTokens: usage.output_tokens, webSearchCount }, ms)
    },
  }
}

function parseMessageHits(name: string, blocks: z.infer<typeof Block>[]): SearchHit[] {
  const searches = blocks.filter(({ type }) => type === 'web_search_tool_result').map(({ content }) => content)
  const lists = searches.filter((content) => Array.isArray(content))
  if (lists.length === 0) {
    const reason = SearchFailure.safeParse(searches[0]).data?.error_code ?? 'the server may not offer web search'
    throw new UserError(
      'no-search',
      `${name} ran no search: ${reason}. With EXA_API_KEY or PERPLEXITY_API_KEY set, that is used instead.`,
    )
  }
  const citations = blocks.flatMap((block) => block.citations ?? [])
  return lists
    .flat()
    .flatMap((item) => Page.safeParse(item).data ?? [])
    .map((page) => ({ ...page, snippet: citations.find(({ url }) => url === page.url)?.cited_text }))
}
