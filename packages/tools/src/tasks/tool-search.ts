import { type ListingEntry, rankByBm25, truncateToLine } from '@reins/base'
import { type Conversation, defineTool, type Tool, TOOL_SEARCH } from '@reins/runtime'
import { TASK_TOOLS } from './task-tools.ts'

const DEFAULT_RESULTS = 5
const MAX_RESULTS = 20
const MAX_INDEXED_LENGTH = 2000
const CAMEL_CASE_BOUNDARY = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u

export const toolSearchTool: Tool = defineTool({
  name: TOOL_SEARCH,
  description: 'Loads more tools, by name ("select:A,B") or by keywords ("+word" must match).',
  parameters: {
    query: { type: 'string', required: true },
    max_results: { type: 'integer' },
  },
  isParallel: () => true,
  access: () => ({ kind: 'none' }),
  summary: ({ query }) => query,
  async run({ input: { query, max_results }, conversation }) {
    const tools = conversation.tools.list()
    const deferred = tools.filter((tool) => tool.deferred)
    const selection = /^\s*select:(.*)/is.exec(query)?.[1]
    const names = (selection ?? query).split(/[\s,]+/).filter(Boolean)
    const unknown = names.filter((name) => !findToolByName(tools, name))
    const count = Math.min(Math.max(1, max_results || DEFAULT_RESULTS), MAX_RESULTS)
    const matches =
      selection !== undefined || unknown.length === 0
        ? names.flatMap((name) => findToolByName(tools, name)?.name ?? [])
        : searchTools(conversation, deferred, query).slice(0, count)
    // The task tools are always used together.
    const family = TASK_TOOLS.some(({ name }) => matches.includes(name)) ? TASK_TOOLS : []
    const loaded = [...new Set([...matches, ...family.filter((tool) => tools.includes(tool)).map(({ name }) => name)])]
    conversation.tools.load(loaded)
    const report = [
      loaded.length > 0 ? `Ready to call: ${loaded.join(', ')}` : 'No tool matches. Try other keywords.',
      ...(selection !== undefined && unknown.length > 0 ? [`Not found: ${unknown.join(', ')}`] : []),
    ]
    return {
      content: report.join('\n'),
      response: { matches, query, total_deferred_tools: deferred.length },
      display: { kind: 'summary', text: truncateToLine(report.join('. '), 200) },
    }
  },
})

/** The listing names a server once for all its tools, so a model may omit that prefix. */
function findToolByName(tools: Tool[], requestedName: string): Tool | undefined {
  const exact = tools.find(({ name }) => name === requestedName)
  const suffixMatches = tools.filter(({ name }) =>
    `__${name}`.toLowerCase().endsWith(`__${requestedName.toLowerCase()}`),
  )
  return exact ?? (suffixMatches.length === 1 ? suffixMatches[0] : undefined)
}

function searchTools(conversation: Conversation, tools: Tool[], query: string): string[] {
  const entries = tools.map((tool) => ({
    name: tool.name,
    description: conversation.tools.getDescription(tool).slice(0, MAX_INDEXED_LENGTH),
  }))
  const required = (query.match(/(?<!\S)\+\S+/g) ?? []).flatMap(tokenize)
  const hasRequiredTerms = ({ name, description }: ListingEntry): boolean => {
    const words = tokenize(`${name} ${description}`)
    return required.every((term) => words.some((word) => word.startsWith(term)))
  }
  const ranked = rankByBm25(entries, tokenize(query), { tokenize, nameWeight: 3, isApproximate: true })
  return (required.length > 0 ? ranked.filter(hasRequiredTerms) : ranked).map(({ name }) => name)
}

/** "GitHub" yields "github", "git" and "hub". No word is dropped or stemmed: "get" and "list" tell tools apart. */
function tokenize(text: string): string[] {
  return (text.match(/[\p{L}\p{N}]+/gu) ?? []).flatMap((word) => {
    const lowerCase = word.toLowerCase()
    const parts = word === lowerCase ? [] : word.split(CAMEL_CASE_BOUNDARY)
    return parts.length > 1 ? [lowerCase, ...new Set(parts.map((part) => part.toLowerCase()))] : lowerCase
  })
}
