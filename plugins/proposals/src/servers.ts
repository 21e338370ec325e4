import type { Context } from '@deepseek-ai/cordis'
import { awaitUnlessAborted, formatCount, truncateToLine, UserError } from '@reins/base'
import {
  type Conversation,
  type McpServerControl,
  mcpServers,
  prepareProposal,
  type Proposal,
  type ProposalKind,
  type ServerListing,
  TRUST_HINT,
} from '@reins/core'

type Fact = [label: string, value: string]

const INERT_SCOPES = new Set(['cursor', 'codex', 'preset'])
const RUNNING_STATES = new Set(['connected', 'pending', 'failed', 'needs-auth'])
const MAX_LIST_LENGTH = 1000

async function requireMcpServers({ ctx }: Conversation): Promise<McpServerControl> {
  const servers = await mcpServers(ctx)
  if (!servers) throw new UserError('no-mcp', 'This profile has no MCP servers.')
  return servers
}

async function getServerListing(conversation: Conversation, name: string): Promise<ServerListing> {
  const listings = await (await requireMcpServers(conversation)).list(conversation)
  const server = listings.find((entry) => entry.name === name) ?? listings.find((entry) => `mcp:${entry.name}` === name)
  if (server) return server
  const inert = listings.filter(({ state }) => state === 'inert').map((entry) => entry.name)
  throw new UserError(
    'no-server',
    `There is no MCP server ${name}. Inert: ${truncateToLine(inert.join(', '), MAX_LIST_LENGTH) || 'none'}.`,
  )
}

async function getServerInputs({ name }: ServerListing, conversation: Conversation): Promise<unknown> {
  const { digest, file, state } = await getServerListing(conversation, name)
  return [digest, file, RUNNING_STATES.has(state) || state]
}

const stopServer = async ({ name }: ServerListing, conversation: Conversation): Promise<void> =>
  (await requireMcpServers(conversation)).stop(conversation, name)

const startProposal: ProposalKind<ServerListing> = {
  name: 'mcp',
  inputs: getServerInputs,
  async commit(server, conversation, signal) {
    const servers = await requireMcpServers(conversation)
    // The start is abortable, because an unresponsive server takes 30 seconds to time out.
    if (await awaitUnlessAborted(servers.start(conversation, server), signal)) return
    await servers.stop(conversation, server.name)
    signal.throwIfAborted()
  },
  async verify({ name }, conversation) {
    const { state, tools, problem } = await getServerListing(conversation, name)
    if (state === 'needs-auth') return `${name} has started, and waits for the user to type /mcp login ${name}.`
    if (state !== 'connected') throw new UserError('not-connected', `${name} did not connect. ${problem ?? ''}`.trim())
    return `${name} is connected, with ${formatCount(tools.length, 'tool')}. ${truncateToLine(tools.join(', '), MAX_LIST_LENGTH)}`.trim()
  },
  undo: stopServer,
}

const stopProposal: ProposalKind<ServerListing> = {
  name: 'mcp',
  inputs: getServerInputs,
  commit: stopServer,
  async verify({ name }, conversation) {
    const { state } = await getServerListing(conversation, name)
    if (RUNNING_STATES.has(state)) throw new UserError('still-running', `${name} is still running.`)
    return `${name} has stopped, and its tools were removed.`
  },
}

export async function proposeServer(
  ctx: Context,
  conversation: Conversation,
  action: 'start' | 'stop',
  name: string,
): Promise<Proposal> {
  const server = await getServerListing(conversation, name)
  const isStart = action === 'start'
  const blocker = isStart ? getStartBlocker(server) : getStopBlocker(server)
  if (blocker) throw new UserError('not-now', `Cannot ${action} ${server.name}: ${blocker}`.trim())
  return prepareProposal(ctx, conversation, isStart ? startProposal : stopProposal, {
    title: `${isStart ? 'Start' : 'Stop'} the MCP server ${server.name} for this conversation`,
    facts: listFacts(server),
    data: server,
  })
}

function getStartBlocker({ state, problem = '' }: ServerListing): string | undefined {
  if (state === 'held') return `its project is not trusted. ${TRUST_HINT}`
  return state === 'inert' ? undefined : `only an inert server can be started, and its state is ${state}. ${problem}`
}

function getStopBlocker({ state, scope }: ServerListing): string | undefined {
  if (!RUNNING_STATES.has(state)) return 'it is not running.'
  return INERT_SCOPES.has(scope) ? undefined : 'the user configured it, and can disable it with /mcp.'
}

function listFacts({ summary, details, file, folder }: ServerListing): Fact[] {
  const connectionFacts: Fact[] =
    folder === undefined
      ? [['Connects to', summary]]
      : [
          ['Runs', summary],
          ['Directory', folder],
        ]
  return [
    ...connectionFacts,
    ['Defined in', file === 'preset' ? 'a preset of Reins' : file],
    ...details.filter((line) => !line.startsWith('Directory ')).map((line): Fact => ['With', line]),
  ]
}
