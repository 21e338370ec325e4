import type { Context } from '@deepseek-ai/cordis'
import type { McpServerControl } from '@reins/runtime'
import { runServerAction } from './commands/actions.ts'
import { recordApproval } from './config/admission.ts'
import { toServerListing } from './config/definitions.ts'
import { discoverServers } from './config/discovery.ts'
import { getPlannedDirectory } from './connection/environment.ts'
import { getSessionServers, loadSessionServers } from './conversation/session-servers.ts'
import { isServerAllowed, listResources } from './tools/resources.ts'

export const createServersService = (ctx: Context): McpServerControl => ({
  async survey(project) {
    const { entries } = await discoverServers(ctx, project)
    return entries.map(({ definition, blocker }) => ({
      ...toServerListing(definition, blocker?.state ?? 'pending'),
      problem: blocker?.problem,
    }))
  },
  async list(conversation) {
    const sessionServers = await loadSessionServers(conversation)
    return sessionServers.listAllMembers().map((member) => ({
      ...sessionServers.getListing(member),
      folder: getPlannedDirectory({ definition: member.definition, project: conversation.project }),
    }))
  },
  async approve(project, servers) {
    const projectServers = servers.filter(({ scope }) => scope === 'project')
    if (projectServers.length > 0) await recordApproval(project, projectServers, true)
  },
  start: async (conversation, server) => runServerAction(await loadSessionServers(conversation), 'start', server),
  stop: async (conversation, name) =>
    void (await runServerAction(await loadSessionServers(conversation), 'stop', { name })),
  async refresh(conversation) {
    await getSessionServers(conversation).refresh()
    await getSessionServers(conversation).waitUntilSettled()
  },
  async mentions(conversation, signal) {
    const { servers } = await loadSessionServers(conversation)
    const lists = servers
      .filter((server) => server.state === 'connected' && server.hasResources && isServerAllowed(conversation, server))
      .map(async (server) =>
        (await listResources(server, signal)).flatMap(({ uri, name }) =>
          uri ? { mention: `${server.name}:${uri}`, title: name ?? uri } : [],
        ),
      )
    return (await Promise.allSettled(lists)).flatMap((list) => (list.status === 'fulfilled' ? list.value : []))
  },
})
