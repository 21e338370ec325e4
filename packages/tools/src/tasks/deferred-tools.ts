import { stateFor } from '@reins/base'
import { type Conversation, TOOL_SEARCH } from '@reins/runtime'

export const DEFERRED_TOOLS_HEADING = `More tools, to load with ${TOOL_SEARCH}:`
/** A server with more tools than this is only counted, and the model searches it by keyword. */
const MAX_NAMED = 40

/** Derived from the history, so that it is also correct after a resume or a rewind. */
const getAnnouncements = stateFor((conversation: Conversation) => ({ lines: findAnnouncedLines(conversation) }))

function findAnnouncedLines(conversation: Conversation): Set<string> {
  const announcements = conversation.listReminders().filter((text) => text.startsWith(DEFERRED_TOOLS_HEADING))
  return new Set(announcements.flatMap((text) => text.split('\n')))
}

/** Returns one line for the built-in tools, and one for each MCP server. */
export function formatToolListing(names: string[]): string[] {
  const byServer = Map.groupBy(names, (name) => /^mcp__.+?__/.exec(name)?.[0] ?? '')
  return [...byServer].map(([prefix, group]) => {
    if (!prefix || group.length === 1) return group.join(', ')
    if (group.length > MAX_NAMED) return `${prefix}* (${group.length} tools; search by keyword)`
    return `${prefix}{${group.map((name) => name.slice(prefix.length)).join(',')}}`
  })
}

/**
 * Names are appended as they appear. If they were in a tool's description, a server that connects late would invalidate
 * the prompt cache.
 */
export function announceDeferredTools(conversation: Conversation): void {
  const deferred = conversation.tools.list().filter((tool) => tool.deferred)
  const announcedLines = getAnnouncements(conversation).lines
  const newLines = formatToolListing(deferred.map(({ name }) => name)).filter((line) => !announcedLines.has(line))
  if (newLines.length === 0 || !conversation.tools.listLoaded().some(({ name }) => name === TOOL_SEARCH)) return
  for (const line of newLines) announcedLines.add(line)
  conversation.remind([DEFERRED_TOOLS_HEADING, ...newLines].join('\n'))
}

export function reloadAnnouncements(conversation: Conversation): void {
  getAnnouncements(conversation).lines = findAnnouncedLines(conversation)
}
