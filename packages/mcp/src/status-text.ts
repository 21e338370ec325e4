import { formatCount, stripControlCharacters } from '@reins/base'
import type { ServerListing, ServerState } from '@reins/runtime'

const STATE_LABELS: Record<ServerState, string> = {
  connected: 'connected',
  pending: 'connecting',
  failed: 'failed',
  'needs-auth': 'needs sign-in',
  inert: 'inert',
  held: 'pending trust',
  unapproved: 'pending approval',
  rejected: 'rejected',
  disabled: 'disabled',
  blocked: 'blocked',
}

export const APPROVAL_HINT = '`reins mcp approve NAME` or `reins mcp approve --all`'

export const formatServerState = ({ state, tools }: ServerListing): string =>
  state === 'connected' ? `connected, ${formatCount(tools.length, 'tool')}` : STATE_LABELS[state]

/** Formats every known detail of `server`, one per line. */
export function formatServerDetails(server: ServerListing): string {
  const { name, scope, file, description, summary, details, problem } = server
  const lines = [
    description,
    `State: ${formatServerState(server)}`,
    problem,
    `From: ${file === scope ? scope : `${file} (${scope})`}`,
    `Runs: ${summary}`,
    ...details,
  ]
  return stripControlCharacters([name, ...lines.filter(Boolean)].join('\n  '))
}
