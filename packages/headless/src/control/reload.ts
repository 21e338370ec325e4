import { UserError } from '@reins/base'
import { getCatalog } from '@reins/catalog'
import { type ControlRequest, type Conversation, mcpServers } from '@reins/runtime'
import { collectInventory } from '../messages/init.ts'
import { listCommands } from './initialize.ts'

export async function reloadSkills(_request: ControlRequest, conversation: Conversation): Promise<object> {
  const catalog = getCatalog(conversation)
  catalog.invalidate()
  const names = new Set((await catalog.load()).skills.map(({ name }) => name))
  return { skills: listCommands(conversation).filter(({ name }) => names.has(name)) }
}

export async function reloadPlugins(_request: ControlRequest, conversation: Conversation): Promise<object> {
  const { ctx } = conversation
  const command = ctx.slashCommands.findRegistered(conversation, 'reload-plugins')
  if (!command) throw new UserError('unsupported', 'This profile has no plugins.')
  await command.run('', conversation, new AbortController().signal)
  await (await mcpServers(ctx))?.refresh(conversation)
  const { agents, plugins, mcp_servers: servers, plugin_errors: errors = [] } = await collectInventory(conversation)
  return {
    commands: listCommands(conversation),
    agents,
    plugins,
    mcpServers: servers,
    error_count: [errors].flat().length,
  }
}
