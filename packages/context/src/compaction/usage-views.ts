import { relative } from 'node:path'
import { isInside } from '@reins/base'
import type { CommandResult, Conversation } from '@reins/runtime'
import { describeLimits } from './commands.ts'
import { formatTokens } from '../history/tokens.ts'
import { type Category, computeContextUsage, type ContextUsage, groupByName, listSegments, sumTokens } from './usage.ts'

const BAR_WIDTH = 24
const EIGHTHS = ' ▏▎▍▌▋▊▉'
const DETAILED_CATEGORIES: readonly Category[] = ['MCP tools', 'Memory files', 'Tool results']
const MAX_DETAILS = 3
const GRID_SIDE = 10
const COLORS = ['blue', 'cyan', 'green', 'yellow', 'magenta', 'red']

/** `/context`. With `all`, lists every file and tool rather than the largest. */
export async function runContextCommand(args: string, conversation: Conversation): Promise<CommandResult> {
  const usage = await computeContextUsage(conversation)
  const { total, window, isCounted } = usage
  const { directory, route } = conversation
  const formatPercent = (tokens: number): string => `${((100 * tokens) / window).toFixed(1)}%`
  const rows = listSegments(usage).flatMap(({ name, tokens }) => {
    const isEmpty = name === 'Free space' || name === 'Autocompact buffer'
    const details = isEmpty || (args !== 'all' && !DETAILED_CATEGORIES.includes(name)) ? [] : groupByName(usage, name)
    return [
      [name, formatTokens(tokens), formatPercent(tokens), renderBar(tokens / window, isEmpty)],
      ...details.slice(0, args === 'all' ? undefined : MAX_DETAILS).map((item) => {
        const isProjectFile = name === 'Memory files' && isInside(directory, item.name)
        return [`· ${isProjectFile ? relative(directory, item.name) : item.name}`, formatTokens(item.tokens), '', '']
      }),
    ]
  })
  const source = isCounted
    ? "The total is the provider's count, and the parts are estimates."
    : 'All figures are estimates.'
  return {
    kind: 'table',
    title: `${route.model}: ${formatTokens(total)} of ${formatTokens(window)} tokens (${formatPercent(total)})`,
    columns: ['Part', 'Tokens', 'Share', ''],
    rows,
    footer: `${describeLimits(conversation)} ${source}`,
  }
}

function renderBar(fraction: number, isEmpty: boolean): string {
  const eighths = Math.max(1, Math.round(Math.min(fraction, 1) * BAR_WIDTH * 8))
  return isEmpty ? '░'.repeat(Math.round(eighths / 8)) : ('█'.repeat(eighths >> 3) + EIGHTHS[eighths % 8]).trimEnd()
}

/** The Agent SDK's `getContextUsage()`. */
export async function getSdkContextUsage(conversation: Conversation): Promise<object> {
  const usage = await computeContextUsage(conversation)
  const { total, window, threshold, isAutomatic } = usage
  const categories = listSegments(usage).map((share, index) => ({ ...share, color: COLORS[index % COLORS.length] }))
  const last = conversation.iterateHistoryInReverse().find((event) => event.type === 'reply')?.usage
  return {
    categories,
    totalTokens: total,
    maxTokens: window,
    rawMaxTokens: window,
    percentage: Math.round((100 * total) / window),
    gridRows: buildGrid(categories, usage),
    model: conversation.route.model,
    memoryFiles: groupByName(usage, 'Memory files').map(({ name, tokens }) => ({
      path: name,
      type: isInside(conversation.directory, name) ? 'Project' : 'User',
      tokens,
    })),
    mcpTools: groupByName(usage, 'MCP tools').map((tool) => ({
      ...tool,
      serverName: tool.name.split('__')[1],
      isLoaded: true,
    })),
    agents: [],
    autoCompactThreshold: threshold,
    isAutoCompactEnabled: isAutomatic,
    apiUsage: last
      ? {
          input_tokens: last.inputTokens,
          output_tokens: last.outputTokens,
          cache_creation_input_tokens: last.cacheWriteTokens ?? 0,
          cache_read_input_tokens: last.cacheReadTokens ?? 0,
        }
      : null,
  }
}

/** Each square represents an equal part of the context window, and belongs to the category at its midpoint. */
function buildGrid(
  categories: { name: string; tokens: number; color: string | undefined }[],
  { window }: ContextUsage,
): object[][] {
  const createSquare = (index: number): object => {
    const middle = ((index + 0.5) * window) / GRID_SIDE ** 2
    const {
      name,
      tokens = 0,
      color,
    } = categories.find((_, categoryIndex) => sumTokens(categories.slice(0, categoryIndex + 1)) >= middle) ?? {}
    const percentage = Math.round((100 * tokens) / window)
    return { color, isFilled: name !== 'Free space', categoryName: name, tokens, percentage, squareFullness: 1 }
  }
  const side = [...Array(GRID_SIDE).keys()]
  return side.map((row) => side.map((column) => createSquare(row * GRID_SIDE + column)))
}
