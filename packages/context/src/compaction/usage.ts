import { estimateTokens } from '@reins/catalog'
import { type Conversation, listDeclaredTools, listHistoryEntries, parseInstructionPath } from '@reins/runtime'
import { getContextSizeTracker } from './context-size.ts'
import { indexToolResults, isReminder } from '../history/entries.ts'
import { type CompactionLimits, getCompactionLimits } from './limits.ts'
import { countContentTokens, loadTokenizer, serializeToolSchema } from '../history/tokens.ts'

const CATEGORIES = [
  'System prompt',
  'System tools',
  'MCP tools',
  'Memory files',
  'Skills',
  'Reminders',
  'Summary',
  'Messages',
  'Tool results',
] as const
export type Category = (typeof CATEGORIES)[number]

interface UsageItem {
  category: Category
  /** A file or a tool. */
  name?: string | undefined
  tokens: number
}

export interface ContextUsage extends CompactionLimits {
  total: number
  /** Whether the provider reported the total. The items are always our own counts, scaled to it. */
  isCounted: boolean
  items: UsageItem[]
}

const SKILL_REMINDER = /^[^\n]*\bskills?\b/i

/** Returns the breakdown of the context window. Walks the entire history. */
export async function computeContextUsage(conversation: Conversation): Promise<ContextUsage> {
  const { countedTokens } = getContextSizeTracker(conversation)
  const count = countedTokens === undefined ? await loadTokenizer() : estimateTokens
  const entries = listHistoryEntries(conversation)
  const results = indexToolResults(entries)
  const items: UsageItem[] = [{ category: 'System prompt', tokens: count(conversation.systemPrompt.text) }]
  for (const tool of listDeclaredTools(conversation)) {
    const category = tool.name.startsWith('mcp__') ? 'MCP tools' : 'System tools'
    items.push({ category, name: tool.name, tokens: count(serializeToolSchema(tool, conversation)) })
  }
  for (const text of conversation.listReminders()) {
    const name = parseInstructionPath(text)
    items.push({
      category: name ? 'Memory files' : SKILL_REMINDER.test(text) ? 'Skills' : 'Reminders',
      name,
      tokens: count(text),
    })
  }
  for (const [index, { message }] of entries.entries()) {
    if (isReminder(message)) continue
    const plugin = message.source.kind === 'plugin' ? message.source.plugin : undefined
    const name = results.get(index)?.tool
    const category = name === 'Skill' ? 'Skills' : name ? 'Tool results' : plugin === 'compact' ? 'Summary' : 'Messages'
    items.push({ category, name, tokens: countContentTokens(message.content, count) })
  }
  const estimatedTotal = sumTokens(items)
  const total = countedTokens ?? estimatedTotal
  const scaled = items.map((item) => ({ ...item, tokens: (item.tokens * total) / estimatedTotal }))
  return { ...getCompactionLimits(conversation), total, isCounted: countedTokens !== undefined, items: scaled }
}

export const sumTokens = (items: { tokens: number }[]): number =>
  Math.round(items.reduce((sum, { tokens }) => sum + tokens, 0))

/** Returns the named items of `category`, summed by name, largest first. */
export function groupByName({ items }: ContextUsage, category: Category): { name: string; tokens: number }[] {
  const groups = Map.groupBy(
    items.filter((item) => item.category === category),
    ({ name }) => name,
  )
  return [...groups]
    .flatMap(([name, group]) => (name === undefined ? [] : [{ name, tokens: sumTokens(group) }]))
    .toSorted((a, b) => b.tokens - a.tokens)
}

/** Returns segments that sum to the context window: the categories in use, free space, and the compaction reserve. */
export function listSegments(
  usage: ContextUsage,
): { name: Category | 'Free space' | 'Autocompact buffer'; tokens: number }[] {
  const { items, total, window, threshold, isAutomatic } = usage
  const end = Math.max(total, isAutomatic ? threshold : window)
  return [
    ...CATEGORIES.map((name) => ({ name, tokens: sumTokens(items.filter(({ category }) => category === name)) })),
    { name: 'Free space' as const, tokens: end - total },
    { name: 'Autocompact buffer' as const, tokens: window - end },
  ].filter(({ tokens }) => tokens > 0)
}
