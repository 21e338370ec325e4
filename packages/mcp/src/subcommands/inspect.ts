import type { Context } from '@deepseek-ai/cordis'
import { UserError } from '@reins/base'
import { toQualifiedName } from '@reins/compat/mcp'
import { type Project, TRUST_HINT } from '@reins/config'
import type { ServerListing } from '@reins/runtime'
import { formatServerDetails, formatServerState } from '../status-text.ts'
import { recordApproval } from '../config/admission.ts'
import { type ServerDefinition, toServerListing } from '../config/definitions.ts'
import { discoverServers, listInertEntries, type ServerEntry } from '../config/discovery.ts'
import { ServerPool } from '../conversation/pool.ts'
import type { SignInPrompt } from '../oauth/sign-in.ts'

export { openInBrowser } from '../oauth/browser.ts'

const STATE_ICONS: Partial<Record<ServerListing['state'], string>> = { connected: '✔', failed: '✘', 'needs-auth': '!' }

export async function listServers(ctx: Context, project: Project): Promise<string> {
  const servers = await checkServers(project, (await discoverServers(ctx, project)).entries)
  const width = Math.max(...servers.map(({ name }) => name.length))
  const lines = servers.flatMap((server) => [
    `${STATE_ICONS[server.state] ?? '-'} ${server.name.padEnd(width)}  ${formatServerState(server)} (${server.scope})  ${server.summary}`,
    ...(server.problem ? [`    ${server.problem}`] : []),
  ])
  return lines.join('\n') || 'There are no MCP servers. Add one with `reins mcp add`.'
}

export async function showServer(ctx: Context, project: Project, name: string): Promise<string> {
  return (await checkServers(project, [await getServerEntry(ctx, project, name)])).map(formatServerDetails).join('\n')
}

export async function approveServer(ctx: Context, project: Project, name: string): Promise<string> {
  const { definition, blocker } = await getServerEntry(ctx, project, name)
  if (definition.source.scope !== 'project')
    throw new UserError('not-now', `${name} is not in .mcp.json, so it needs no approval.`)
  if (blocker?.state === 'held' || blocker?.problem)
    throw new UserError('not-now', `Cannot approve ${name}. ${blocker.problem ?? TRUST_HINT}`)
  return approveDefinitions(project, [definition])
}

/** A server that the user has rejected stays rejected. */
export async function approvePending(ctx: Context, project: Project): Promise<string> {
  if (!project.trusted) throw new UserError('not-now', `Cannot approve the servers. ${TRUST_HINT}`)
  const { entries } = await discoverServers(ctx, project)
  const unapproved = entries
    .filter(({ blocker }) => blocker?.state === 'unapproved')
    .map(({ definition }) => definition)
  return unapproved.length > 0 ? approveDefinitions(project, unapproved) : 'No server is pending approval.'
}

async function approveDefinitions(project: Project, servers: ServerDefinition[]): Promise<string> {
  await recordApproval(project, servers, true)
  return servers.map((server) => `Approved ${server.name}: ${toServerListing(server, 'pending').summary}`).join('\n')
}

export async function logIn(ctx: Context, project: Project, name: string, promptUser: SignInPrompt): Promise<string> {
  const { signIn } = await import('../oauth/sign-in.ts')
  await signIn(project, await getSignInDefinition(ctx, project, name), promptUser, new AbortController().signal)
  return `Signed in to ${name}.`
}

export async function logOut(ctx: Context, project: Project, name: string): Promise<string> {
  const { signOut } = await import('../oauth/sign-in.ts')
  const wasSignedIn = await signOut(project, (await getServerEntry(ctx, project, name)).definition)
  return wasSignedIn ? `Signed out of ${name}.` : `You were not signed in to ${name}.`
}

/** Starts each server that may run, records its state, and stops it. */
async function checkServers(project: Project, entries: ServerEntry[]): Promise<ServerListing[]> {
  const pool = new ServerPool(project)
  try {
    await pool.update(entries)
    await Promise.all(pool.servers.map(({ settled }) => settled))
    return pool.members.map(({ definition, blocker, server }) => {
      const unset = server?.missingVariables.length ? `Not set: ${server.missingVariables.join(', ')}.` : undefined
      const advice = { held: TRUST_HINT, unapproved: `Run \`reins mcp approve ${definition.name}\`.` }
      const state = server?.state ?? blocker?.state ?? 'pending'
      return {
        ...toServerListing(definition, state),
        problem: (server ?? blocker)?.problem ?? (state === 'held' || state === 'unapproved' ? advice[state] : unset),
        tools: server?.tools.map((tool) => toQualifiedName(definition.name, tool.name)) ?? [],
      }
    })
  } finally {
    await pool.update([])
  }
}

async function getServerEntry(ctx: Context, project: Project, name: string): Promise<ServerEntry> {
  const { entries } = await discoverServers(ctx, project)
  const sameName = [
    ...entries,
    ...listInertEntries(
      project,
      entries.map(({ definition }) => definition.name),
    ),
  ].filter(({ definition }) => definition.name === name)
  const entry = sameName.find(({ blocker }) => !blocker) ?? sameName[0]
  if (entry) return entry
  throw new UserError('unknown-server', `Unknown MCP server ${name}. \`reins mcp list\` shows the configured servers.`)
}

/** A sign-in sends requests to the server, so it is not allowed for a server that may not run. */
async function getSignInDefinition(ctx: Context, project: Project, name: string): Promise<ServerDefinition> {
  const { definition, blocker } = await getServerEntry(ctx, project, name)
  if (!blocker || blocker.state === 'inert') return definition
  throw new UserError(
    'not-now',
    `Cannot sign in to ${name} (${formatServerState(toServerListing(definition, blocker.state))}).`,
  )
}
