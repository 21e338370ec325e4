import { searchDefinitions } from '@reins/base'
import { formatListingLine } from '@reins/catalog'
import { defineTool, type Tool } from '@reins/runtime'
import { getListingManager } from './listings.ts'
import { SEARCH_TOOL } from './listing-tracker.ts'
import { getListingLimits, listUsableAgents, listUsableSkills } from './available.ts'

const MAX_RESULTS = 8

export const createSearchTool = (): Tool =>
  defineTool({
    name: SEARCH_TOOL,
    description: 'Finds skills and agent types by keywords or name, and describes them.',
    parameters: { query: { type: 'string', required: true } },
    isEnabled: (conversation) => getListingManager(conversation).needsSearch,
    isParallel: () => true,
    access: () => ({ kind: 'none' }),
    summary: ({ query }) => query,
    run({ input: { query }, conversation }) {
      const { maxLength } = getListingLimits(conversation).skills
      const kinds = { Skills: listUsableSkills(conversation), 'Agent types': listUsableAgents(conversation) }
      const lines: string[] = []
      for (const [title, entries] of Object.entries(kinds)) {
        const exactMatches = entries.filter(({ name }) => name === query.trim())
        const found = new Set([...exactMatches, ...searchDefinitions(entries, query, MAX_RESULTS)])
        if (found.size > 0) lines.push(`${title}:`, ...[...found].map((entry) => formatListingLine(entry, maxLength)))
      }
      return { content: lines.join('\n') || 'Nothing matches. Try other words.' }
    },
  })
