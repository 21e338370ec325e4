import { formatCodeBlock, splitSubcommand, stripControlCharacters, UserError } from '@reins/base'
import type { CommandResult, Conversation, PickerItem, ServerListing } from '@reins/runtime'
import { getSessionServers, type SessionServers } from '../conversation/session-servers.ts'
import type { PoolMember } from '../conversation/pool.ts'
import { type ActionName, ACTIONS, isActionName, runServerAction } from './actions.ts'
import { formatServerDetails, formatServerState } from '../status-text.ts'

const ACTION_NAMES = Object.keys(ACTIONS).filter(isActionName)

export async function runMcpCommand(
  args: string,
  conversation: Conversation,
  signal: AbortSignal,
): Promise<CommandResult> {
  const sessionServers = getSessionServers(conversation)
  await sessionServers.refresh()
  const [verb, name] = splitSubcommand(args)
  if (!verb) return createServerPicker(sessionServers)
  if (!isActionName(verb)) throw new UserError('usage', `Usage: /mcp, or /mcp ${ACTION_NAMES.join('|')} SERVER`)
  const isForAll = ['enable', 'disable', 'reconnect'].includes(verb) && (name === '' || name === 'all')
  if (!isForAll) return formatOutcome([await runServerAction(sessionServers, verb, { name }, signal)])
  const applicable = sessionServers.members.filter((member) => ACTIONS[verb].isApplicable(member, sessionServers))
  return formatOutcome(
    await Promise.all(applicable.map(({ definition }) => runServerAction(sessionServers, verb, definition, signal))),
  )
}

function createServerPicker(sessionServers: SessionServers): CommandResult {
  const items = sessionServers.listAllMembers().map((member): PickerItem => {
    const listing = sessionServers.getListing(member)
    return {
      label: stripControlCharacters(listing.name),
      detail: `${formatServerState(listing)} · ${listing.scope}`,
      preview: () => formatCodeBlock(formatServerDetails(listing)),
      choose: () => createServerMenu(sessionServers, member),
    }
  })
  items.push(...createApproveAllItems(sessionServers))
  return {
    kind: 'picker',
    title: 'MCP servers',
    items,
    empty: 'No MCP servers are configured. Add one with `reins mcp add`.',
  }
}

function createApproveAllItems(sessionServers: SessionServers): PickerItem[] {
  const unapproved = sessionServers.members
    .map((member) => sessionServers.getListing(member))
    .filter(({ state }) => state === 'unapproved')
  if (unapproved.length < 2) return []
  return [
    {
      label: 'Approve all',
      detail: `${unapproved.length} pending approval`,
      preview: () => formatCodeBlock(unapproved.map(formatServerDetails).join('\n')),
      choose: async () =>
        formatOutcome(
          await Promise.all(unapproved.map((listing) => runServerAction(sessionServers, 'approve', listing))),
        ),
    },
  ]
}

function createServerMenu(sessionServers: SessionServers, member: PoolMember): CommandResult {
  const listing = sessionServers.getListing(member)
  const preview = (): string => formatCodeBlock(formatServerDetails(listing))
  const createItem = (verb: ActionName): PickerItem => ({
    label: ACTIONS[verb].label,
    preview,
    choose: async () => formatOutcome([await runServerAction(sessionServers, verb, listing)]),
  })
  const items = ACTION_NAMES.filter((verb) => ACTIONS[verb].isApplicable(member, sessionServers)).map(createItem)
  if (items.length === 0) return { kind: 'text', text: formatServerDetails(listing) }
  const tools = {
    label: 'List its tools',
    preview,
    choose: (): CommandResult => ({ kind: 'text', text: listing.tools.join('\n') }),
  }
  return {
    kind: 'picker',
    title: stripControlCharacters(listing.name),
    items: listing.tools.length > 0 ? [tools, ...items] : items,
  }
}

function formatOutcome(servers: ServerListing[]): CommandResult {
  const lines = servers.map((server) => `${server.name}: ${formatServerState(server)}. ${server.problem ?? ''}`.trim())
  return {
    kind: 'text',
    text: stripControlCharacters(lines.join('\n')) || 'There is no server to change.',
    isError: servers.some(({ state }) => state === 'failed'),
  }
}
